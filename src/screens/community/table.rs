//! A table: its entries, each to watch or to race, and a button that plays for it.

use std::rc::Rc;

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response};
use serde_json::Value;

use super::feed::Feed;
use super::id::Id;
use super::replay::ReplayDownload;
use super::rows;
use super::visit::{Visit, main_button};
use crate::community::{text as shown, with_query};
use crate::journey::{Journey, daily};
use crate::system::System;
use crate::ui::{Cx, Ghost, Handle, NewGame, Place, Reply, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{community_labels, draw_strip, record_labels, text};

const RACE: &str = "community-race";
const WATCH: &str = "records-watch";
const PLAYER: &str = "community-see-player";
const REPORT: &str = "community-report";
/// The player's own entry, where it is not among the rows.
const OWN: Id = Id::Named("own");
/// The daily challenges that still earn stars.
const WEEK: u32 = 7;

pub struct TableScreen {
    visit: Visit,
    journey: Handle<Journey>,
    system: System,
    id: String,
    /// Whether its game starts as soon as it has arrived.
    starts: bool,
    feed: Feed,
    /// The entry that was last chosen.
    chosen: Value,
    answer: Reply<&'static str>,
    /// That entry's replay, for a race.
    fetching: Option<ReplayDownload>,
    form: Form,
}

impl TableScreen {
    pub fn new(visit: Visit, journey: Handle<Journey>, system: System, id: String, starts: bool) -> Self {
        let (feed, chosen, answer, fetching) = Default::default();
        Self { visit, journey, system, id, starts, feed, chosen, answer, fetching, form: Form::new(Id::Main) }
    }

    fn new_game(&self, ui: &mut Ui) -> Option<NewGame> {
        let (table, today) = (&self.feed.head.data, self.system.today());
        match (today.saturating_sub(WEEK - 1)..=today).find(|&day| table["daily"] == record_labels::utc_day(day)) {
            Some(day) => {
                let game = NewGame::of_stage(daily::challenge(day), self.journey.clone());
                Some(NewGame { server: Some(self.visit.server.address.clone()), ..game })
            }
            None => self.visit.new_game(ui, table),
        }
    }

    fn result(&self, ui: &Ui) -> String {
        community_labels::result(&ui.strings, &self.feed.head.data["setup"], &self.chosen)
    }

    fn ask_about(&mut self, ui: &Ui, entry: Value) -> Route {
        self.chosen = entry;
        let mut answers = vec![RACE, WATCH, PLAYER, REPORT, "dialog-cancel"];
        answers.retain(|&answer| answer != REPORT || !self.visit.is_own(ui, &self.chosen["player"]));
        Route::Question {
            title: shown(&self.chosen["name"]),
            text: self.result(ui),
            answers,
            reply: self.answer.clone(),
        }
    }

    fn start_race(&mut self, ui: &mut Ui) -> Option<Route> {
        let replay = self.fetching.as_mut()?.poll(ui)?;
        self.fetching = None;
        let ghost = Ghost { replay: replay?, name: shown(&self.chosen["name"]), result: self.result(ui) };
        Some(Route::Play(NewGame { ghost: Some(Rc::new(ghost)), ..self.new_game(ui)? }))
    }
}

impl Screen for TableScreen {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        match respond_to(cx, self, event)? {
            Response::Back => Some(Route::Back),
            Response::Chosen(Id::Main) => self.new_game(cx.shared).map(Route::Play),
            Response::Chosen(OWN) => Some(self.ask_about(cx.shared, self.feed.head.data["own"].clone())),
            Response::Chosen(Id::Row(index)) => {
                Some(self.ask_about(cx.shared, self.feed.rows.get(index)?.data.clone()))
            }
            Response::Chosen(id) => {
                self.feed.choose(&self.visit.server, &self.form, id);
                None
            }
            _ => None,
        }
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        let target = with_query(&format!("tables/{}", self.id), &[("player", self.visit.own_id(cx.shared).as_deref())]);
        if self.feed.update(&self.visit.server, target) && std::mem::take(&mut self.starts) {
            return self.new_game(cx.shared).map(Route::Play);
        }
        self.start_race(cx.shared)
    }

    fn cover(&mut self, _: &mut Cx<'_>) {
        self.fetching = None;
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.visit.send_report();
        let entry = community_labels::number(&self.chosen["id"]).to_string();
        match self.answer.take() {
            Some(RACE) => self.fetching = Some(ReplayDownload::start(&self.visit.server, &entry)),
            Some(WATCH) => return Some(self.visit.go(Place::Replay(entry))),
            Some(PLAYER) => return Some(self.visit.go(Place::Player(community_labels::id_in(&self.chosen["player"])))),
            Some(REPORT) => return Some(self.visit.ask_to_report(cx.shared, "entry", &self.chosen["id"])),
            _ => self.feed.refresh(&self.visit.server),
        }
        None
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, table, own) = (&ui.strings, &self.feed.head.data, &self.feed.head.data["own"]);
        let mut about = Node::column([]).gap(Gap::Tiny).flex(200.0).min_width(0.0);
        if let Some((setup, palette)) = self.feed.head.game(ui) {
            about = about.with([
                text::name(community_labels::table_name(strings, table)),
                text::note(env, community_labels::table_details(strings, table)),
                Node::picture(|canvas, rect| draw_strip(canvas, &setup.pieces, palette, rect)).height(40.0),
            ]);
        }
        let play = main_button(ui, if self.fetching.is_some() { "community-loading" } else { "title-play" });
        let about = Node::row([about.weight(1000.0), play.flex(140.0)]).gap(Gap::Medium).align_center().wrap();
        let mut top = vec![about.panel().pad(Gap::Medium)];
        // Beyond the first few, it would be out of sight.
        if community_labels::number(&own["rank"]) > 5 {
            top.push(rows::plain(ui, env, OWN, ("entries", own), table, true));
        }
        let rows = rows::maker(ui, env, &self.visit, &self.feed, false);
        let body = self.feed.view(ui, env, &self.form, (top, "community-no-entries"), rows);
        page::page(ui, env, "community-table", body, hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
