//! The dialogs over a room: the match's menu, the preset messages, and leaving.

use blockfall_engine::Action;
use blockfall_net::{Command, Phrase};

use super::RoomScreen;
use super::id::Page;
use crate::ui::{Cx, Route, Ui};
use crate::view::room_labels;

const RESUME: &str = "pause-resume";
const CANCEL: &str = "dialog-cancel";
const SAY: &str = "room-say";
const GIVE_UP: &str = "room-give-up";
const SETTINGS: &str = "settings";
const LOBBY: &str = "room-to-lobby";
const STOP: &str = "room-stop";
const LEAVE: &str = "room-leave";
const LEAVE_FOR_SURE: &str = "pause-leave";

impl RoomScreen {
    fn ask(&self, ui: &Ui, title: &str, text: Option<&str>, answers: Vec<&'static str>) -> Route {
        let (title, text) = (ui.strings.get(title), text.map(|id| ui.strings.get(id)).unwrap_or_default());
        Route::Question { title, text, answers, reply: self.answer.clone() }
    }

    pub(super) fn menu(&self, ui: &Ui) -> Route {
        let (is_online, own) = (self.venue.is_some(), self.session.own_game());
        let is_in_play = own.is_some_and(|game| !game.is_over());
        let answers = [
            (RESUME, true),
            (SAY, is_online),
            (GIVE_UP, is_in_play && self.client().countdown().is_none()),
            (LOBBY, own.is_none() || is_online && self.client().is_host()),
            (SETTINGS, true),
            (STOP, self.client().is_host() && self.room().is_some_and(|room| room.is_playing)),
            (LEAVE, true),
        ];
        let answers = answers.into_iter().filter(|&(_, is_offered)| is_offered).map(|(answer, _)| answer).collect();
        match is_online {
            true => self.ask(ui, "room-menu", Some("room-goes-on"), answers),
            false => self.ask(ui, "pause-title", None, answers),
        }
    }

    pub(super) fn ask_for_phrase(&self, ui: &Ui) -> Route {
        self.ask(ui, SAY, None, Phrase::ALL.map(room_labels::phrase_id).into_iter().chain([CANCEL]).collect())
    }

    /// It asks first if anyone else is there.
    pub(super) fn ask_to_leave(&self, ui: &Ui) -> Route {
        let is_playing = self.room().is_some_and(|room| room.is_playing);
        if self.is_alone() || self.is_ranked && !is_playing {
            return Route::Back;
        }
        let is_hosting = self.venue.as_ref().is_some_and(|venue| venue.host().is_some());
        let text = match () {
            () if self.is_ranked => "quick-match-leaving",
            () if is_hosting => "room-leave-closes",
            () => "room-leave-about",
        };
        self.ask(ui, "room-leave-title", Some(text), vec![CANCEL, LEAVE_FOR_SURE])
    }

    pub(super) fn follow_answer(&mut self, cx: &mut Cx<'_>, answer: &str) -> Option<Route> {
        match answer {
            SAY => return Some(self.ask_for_phrase(cx.shared)),
            SETTINGS => return Some(Route::Settings),
            LEAVE => return Some(self.ask_to_leave(cx.shared)),
            LEAVE_FOR_SURE => return Some(Route::Back),
            GIVE_UP => self.session.input(Action::Resign, cx.now()),
            LOBBY => self.turn_to(Page::Lobby),
            STOP => self.send(Command::Stop),
            _ => self.send(Command::Say(Phrase::ALL.into_iter().find(|&it| room_labels::phrase_id(it) == answer)?)),
        }
        None
    }
}
