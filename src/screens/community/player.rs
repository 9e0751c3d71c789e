//! A player's rating, games and entries.

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response};

use super::feed::Feed;
use super::id::Id;
use super::rows;
use super::visit::{Visit, button};
use crate::community::text as shown;
use crate::ui::{Cx, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{community_labels, text};

const REPORT: &str = "community-report";

pub struct PlayerScreen {
    visit: Visit,
    id: String,
    feed: Feed,
    form: Form,
}

impl PlayerScreen {
    pub fn new(visit: Visit, id: String) -> Self {
        Self { visit, id, feed: Feed::default(), form: Form::default() }
    }
}

impl Screen for PlayerScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Back => Some(Route::Back),
            Response::Chosen(Id::Named(REPORT)) => {
                Some(self.visit.ask_to_report(cx.shared, "player", &self.feed.head.data["id"]))
            }
            Response::Chosen(id) => {
                self.feed.choose(&self.visit.server, &self.form, id);
                rows::follow(cx.shared, &self.visit, &self.feed, id)
            }
            _ => None,
        }
    }

    fn update(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        let is_first = self.feed.head.data.is_null();
        if self.feed.update(&self.visit.server, format!("players/{}", self.id))
            && is_first
            && !self.feed.rows.is_empty()
        {
            self.form.set_focus(Id::Row(0));
        }
        None
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.visit.send_report();
        self.feed.refresh(&self.visit.server);
        None
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, player) = (&ui.strings, &self.feed.head.data);
        let about = player.is_object().then(|| {
            let rating = community_labels::rating(&player["rating"]);
            let facts = community_labels::joined([
                rating.map(|rating| format!("{} {rating}", strings.get("community-rating"))),
                rating.map(|_| community_labels::wins(strings, &player["rating"])),
                Some(strings.with("community-since", &[("date", shown(&player["joined"]).into())])),
            ]);
            let lines = Node::column([text::name(shown(&player["name"])), text::note(env, facts)]);
            let report = (!self.visit.is_own(ui, &player["url"])).then(|| button(ui, REPORT).rigid());
            let about =
                Node::row([lines.flex(150.0).min_width(0.0)]).with(report).gap(Gap::Small).align_center().wrap();
            about.panel().pad(Gap::Medium)
        });
        let rows = rows::maker(ui, env, &self.visit, &self.feed, false);
        let body = self.feed.view(ui, env, &self.form, (Vec::from_iter(about), "community-no-results"), rows);
        page::page(ui, env, "community-player", body, hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
