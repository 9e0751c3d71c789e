//! What the community's screens share: the server that they show, and the things that several of them do.

use blockfall_engine::Setup;
use blockfall_formats::link::{self, Names};
use blockfall_kit::Role;
use blockfall_kit::layout::{Env, Gap, Node};
use serde_json::{Value, json};

use super::id::Id;
use crate::community::{Community, Failure, Server};
use crate::ui::{Handle, NewGame, Place, Reply, Route, Ui};
use crate::view::{community_labels, text};

const MAX_REASON_CHARS: usize = 500;

pub struct Visit {
    pub community: Handle<Community>,
    pub server: Server,
    /// The kind and the id of the thing whose report is being typed.
    reported: (&'static str, Value),
    reason: Reply<String>,
}

impl Visit {
    pub fn new(community: Handle<Community>, server: Server) -> Self {
        Self { community, server, reported: ("", Value::Null), reason: Reply::default() }
    }

    pub fn go(&self, place: Place) -> Route {
        Route::Community(Some(self.server.address.clone()), place)
    }

    pub fn is_member(&self, ui: &Ui) -> bool {
        ui.settings.together.community.parse().as_ref() == Ok(&self.server.address)
    }

    /// The player's id, if they have joined this server and it has said who they are.
    pub fn own_id(&self, ui: &Ui) -> Option<String> {
        self.community.borrow().own_id().filter(|_| self.is_member(ui)).map(str::to_owned)
    }

    /// Whether `player`, the URL of a player's page, is the player's own.
    pub fn is_own(&self, ui: &Ui, player: &Value) -> bool {
        self.own_id(ui) == Some(community_labels::id_in(player))
    }

    /// The set-up of a table or a published game. A notice says why it cannot be read.
    pub fn read(ui: &mut Ui, thing: &Value) -> Option<(Setup, Names)> {
        link::read_named(thing["code"].as_str()?).inspect_err(|fault| ui.warn_of("share-refused", fault)).ok()
    }

    /// A game for the table of `thing`, which is a table or a published game.
    pub fn new_game(&self, ui: &mut Ui, thing: &Value) -> Option<NewGame> {
        let (setup, _) = Self::read(ui, thing)?;
        let seed = (thing["setup"]["fixed_seed"] == true).then_some(setup.seed);
        Some(NewGame { seed, server: Some(self.server.address.clone()), ..NewGame::of(setup) })
    }

    /// Starts a published game, and counts a member as one of its players.
    pub fn play(&self, ui: &mut Ui, game: &Value) -> Option<Route> {
        if self.is_member(ui) {
            let target = format!("api/games/{}/play", community_labels::number(&game["id"]));
            self.community.borrow_mut().run(self.server.post(&target, Vec::new()), None);
        }
        self.new_game(ui, game).map(Route::Play)
    }

    /// Asks what is wrong with a thing. [`Visit::send_report`] follows.
    pub fn ask_to_report(&mut self, ui: &Ui, kind: &'static str, id: &Value) -> Route {
        if !self.is_member(ui) {
            return self.go(Place::Join);
        }
        self.reported = (kind, id.clone());
        prompt(ui, "community-report-reason", String::new(), MAX_REASON_CHARS, &self.reason)
    }

    pub fn send_report(&self) {
        if let Some(reason) = self.reason.take() {
            let body = json!({"kind": self.reported.0, "id": self.reported.1, "reason": reason}).to_string();
            self.community.borrow_mut().run(self.server.post("api/reports", body.into()), Some("community-reported"));
        }
    }
}

pub fn prompt(ui: &Ui, title: &str, text: String, max_chars: usize, reply: &Reply<String>) -> Route {
    Route::Prompt { title: ui.strings.get(title), text, max_chars, reply: reply.clone() }
}

/// Asks before something that cannot be undone. `action` is the id of its button, and starts those of the question.
pub fn confirm(ui: &Ui, action: &'static str, reply: &Reply<&'static str>) -> Route {
    let [title, text] = ["title", "text"].map(|part| ui.strings.get(&format!("{action}-{part}")));
    Route::Question { title, text, answers: vec!["dialog-cancel", action], reply: reply.clone() }
}

pub fn refuse(ui: &mut Ui, failure: &Failure) {
    ui.notices.refuse(community_labels::failure(&ui.strings, failure));
}

/// A button whose id is that of its message.
pub fn button<'a>(ui: &Ui, id: &'static str) -> Node<'a> {
    Node::button(Id::Named(id), ui.strings.get(id)).min_height(44.0)
}

pub fn main_button<'a>(ui: &Ui, id: &str) -> Node<'a> {
    Node::button(Id::Main, ui.strings.get(id)).min_height(46.0).primary()
}

/// A value under its caption, which is also its id. Choosing it changes it.
pub fn field<'a>(ui: &Ui, env: &Env<'_>, id: &'static str, value: String) -> Node<'a> {
    let value =
        if value.is_empty() { text::note(env, ui.strings.get("community-not-given")) } else { text::name(value) };
    let lines = Node::column([text::caption(env, &ui.strings.get(id)), value]).flex(0.0).min_width(0.0);
    Node::tile(Id::Named(id), [lines, crate::view::Icon::Pencil.node()]).pad_xy(Gap::Medium, Gap::Small)
}

pub fn problem<'a>(ui: &Ui, env: &Env<'_>, failure: &Failure) -> Node<'a> {
    text::problem(env.theme().danger, community_labels::failure(&ui.strings, failure)).role(Role::Status)
}

/// A column in the middle of the screen, which scrolls.
pub fn sheet<'a>(parts: Vec<Node<'a>>) -> Node<'a> {
    Node::scroll("sheet", Node::column([Node::column(parts).gap(Gap::Medium).max_width(crate::ui::page::MEDIUM)]))
}
