//! A community's first screen: its tables, its gallery and its ratings.

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response};

use super::feed::Feed;
use super::id::Id;
use super::rows;
use super::visit::{Visit, button};
use crate::ui::{Cx, Place, Route, Screen, Ui, hints, page, respond_to};
use crate::view::text;

/// The path of each list on the server, which also names its messages.
const TABS: [&str; 3] = ["tables", "games", "ratings"];
const GALLERY: usize = 1;
const SORTS: [&str; 4] = ["new", "played", "easy", "hard"];
const QUICK_MATCH: &str = "quick-match";
const ACCOUNT: &str = "account";

pub struct HomeScreen {
    visit: Visit,
    tab: usize,
    sort: usize,
    feed: Feed,
    form: Form,
}

impl HomeScreen {
    pub fn new(visit: Visit) -> Self {
        Self { visit, tab: 0, sort: 0, feed: Feed::default(), form: Form::new(Id::Tab(0)) }
    }
}

impl Screen for HomeScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let shown = (self.tab, self.sort);
        match respond_to(cx, self, event)? {
            Response::Back => return Some(Route::Back),
            Response::Chosen(Id::Named(QUICK_MATCH)) => return Some(self.visit.go(Place::QuickMatch)),
            Response::Chosen(Id::Named(ACCOUNT)) => return Some(self.visit.go(Place::Account)),
            Response::Chosen(Id::Tab(tab)) => self.tab = tab,
            Response::Chosen(Id::Sort) => self.sort = (self.sort + 1) % SORTS.len(),
            Response::Stepped(Id::Sort, step) => {
                self.sort = (self.sort as i32 + step).rem_euclid(SORTS.len() as i32) as usize
            }
            Response::Chosen(id) => {
                self.feed.choose(&self.visit.server, &self.form, id);
                return rows::follow(cx.shared, &self.visit, &self.feed, id);
            }
            _ => {}
        }
        if shown != (self.tab, self.sort) {
            self.feed = Feed::default();
        }
        None
    }

    fn update(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        let sort = if self.tab == GALLERY { format!("?sort={}", SORTS[self.sort]) } else { String::new() };
        self.feed.update(&self.visit.server, format!("{}{sort}", TABS[self.tab]));
        None
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        // The player has left this community.
        if !self.visit.is_member(cx.shared) {
            return Some(Route::Back);
        }
        self.feed.refresh(&self.visit.server);
        None
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let strings = &ui.strings;
        let title = Node::column([
            text::title(env, strings.get("community")),
            text::line(env.theme().dim, self.visit.server.address.host()),
        ]);
        let header = page::header(ui, title, [button(ui, ACCOUNT).weight(0.0)]);
        let tab = |(index, name): (usize, &&str)| {
            let tab =
                Node::button(Id::Tab(index), strings.get(&format!("community-{name}"))).pad_xy(Gap::Small, Gap::Tiny);
            tab.selected(index == self.tab).flex(76.0).min_height(44.0)
        };
        let tabs = Node::row(TABS.iter().enumerate().map(tab)).gap(Gap::Tiny).wrap().group();
        let mut top = vec![button(ui, QUICK_MATCH).primary(), tabs];
        let sort = strings.get(&format!("community-sort-{}", SORTS[self.sort]));
        top.extend((self.tab == GALLERY).then(|| Node::stepper(Id::Sort, sort).label(strings.get("community-sort"))));
        let rows = rows::maker(ui, env, &self.visit, &self.feed, self.tab == GALLERY);
        let body = self.feed.view(ui, env, &self.form, (top, &format!("community-no-{}", TABS[self.tab])), rows);
        page::screen(env, [header, body], hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
