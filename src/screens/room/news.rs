//! Follows what happens in the room, also under another screen.

use blockfall_engine::Verdict;
use blockfall_kit::layout::Device;
use blockfall_net::{ClientEvent, Closed, RoomKey, Status};

use super::RoomScreen;
use super::id::Page;
use crate::audio::{Effect, play_events};
use crate::network::Venue;
use crate::session::{InputTarget, RoomEvent, Session, SessionEvent, vibration_of};
use crate::ui::{Cx, ResultGuard, Ui, input};
use crate::view::{GroupView, Palette, room_labels};

impl RoomScreen {
    /// Returns whether the player's own match has begun.
    pub(super) fn follow_room(&mut self, cx: &mut Cx<'_>) -> bool {
        let now = cx.now();
        self.session.aids = cx.shared.settings.aids;
        self.session.set_handling(input::handling(cx));
        let mut has_begun = false;
        for event in self.session.update(now) {
            has_begun |= matches!(event, RoomEvent::Other(ClientEvent::MatchStarted)) && self.session.seat().is_some();
            match event {
                RoomEvent::Play(event) => self.show_play(cx, &event),
                RoomEvent::Other(event) => self.show_news(cx, event),
            }
        }
        if self.results_at.take_if(|due| *due <= now).is_some() && self.page == Page::Match {
            self.guard = ResultGuard::new(now);
            self.turn_to(Page::Results);
        }
        if self.page == Page::Setup {
            self.picker.update(cx.shared);
        }
        self.session.next_wake(now).into_iter().chain(self.results_at).for_each(|time| cx.wake_at(time));
        has_begun
    }

    fn show_play(&mut self, cx: &mut Cx<'_>, event: &SessionEvent) {
        self.boards.iter_mut().for_each(|boards| boards.observe(event, cx.now()));
        let Some(played) = self.client().played().filter(|_| self.page == Page::Match) else { return };
        let (group, seat) = (played.group(), self.client().seat().map(usize::from));
        match *event {
            SessionEvent::Countdown(0) => Effect::Go.play(cx.audio()),
            SessionEvent::Countdown(_) => {
                Effect::Countdown.play(cx.audio());
                self.watched = seat.unwrap_or(self.watched);
                // An arrow may still be down from the last round.
                let held = input::seat_inputs(cx).held_at_start(self.session.seats(), false);
                held.into_iter()
                    .filter(|_| !self.is_covered)
                    .for_each(|(_, action)| self.session.input(action, cx.now()));
            }
            SessionEvent::Played(ref step) if step.seat == self.watched => {
                play_events(&step.game, &step.events, !group.config().is_race, cx.audio());
                if Some(step.seat) == seat && cx.shared.settings.touch.vibration && cx.input().device() == Device::Touch
                {
                    vibration_of(step).into_iter().for_each(|length| cx.vibrate(length));
                }
            }
            SessionEvent::RoundOver => {
                let Some(team) = seat.map(|seat| group.config().seats[seat].team) else { return };
                match group.winner() {
                    Some(winner) => if winner == team { Effect::Victory } else { Effect::Defeat }.play(cx.audio()),
                    // The winner of a race has heard that from its game.
                    None if group.verdict() == Some(Verdict::Won(team)) && !group.config().is_race => {
                        Effect::Win.play(cx.audio())
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn show_news(&mut self, cx: &mut Cx<'_>, event: ClientEvent) {
        let now = cx.now();
        let ui = &mut *cx.shared;
        match event {
            ClientEvent::Status(status) => {
                self.guard = ResultGuard::new(now);
                self.form.hide_focus(self.page == Page::Match && self.room().is_some());
                self.status_changed(ui, status);
            }
            ClientEvent::RoomChanged => self.room_changed(ui),
            ClientEvent::MatchStarted => {
                (self.said, self.replay, self.figures, self.results_at) = Default::default();
                self.is_ranked = self.room().is_some_and(|room| room.host.is_none());
                let in_play = self.client().games().iter().position(|game| !game.is_over());
                self.watched = self.client().seat().map(usize::from).or(in_play).unwrap_or(0);
                self.restyle(ui);
                self.turn_to(Page::Match);
            }
            ClientEvent::MatchOver => {
                self.keep_replay(ui);
                self.results_at = Some(now + <Session>::ROUND_BREAK);
            }
            ClientEvent::Attack { from, to, rows } => {
                self.boards.iter_mut().for_each(|boards| boards.show_attack(from.into(), to.into(), rows, now));
            }
            ClientEvent::InputsDropped => ui.notices.refuse(ui.strings.get("room-inputs-dropped")),
            ClientEvent::Said(member, phrase) => {
                self.said.retain(|&(other, _)| other != member);
                self.said.push((member, phrase));
                // The lobby shows it beside the name.
                let name = self.room().and_then(|room| room.member(member)).filter(|_| self.page != Page::Lobby);
                if let Some(name) = name.map(|member| member.name.as_str()) {
                    let phrase = ui.strings.get(room_labels::phrase_id(phrase));
                    ui.notices.info(ui.strings.with("room-said", &[("name", name.into()), ("phrase", phrase.into())]));
                }
            }
            ClientEvent::Refused(refusal) => ui.notices.refuse(room_labels::refusal(&ui.strings, refusal)),
            _ => {}
        }
    }

    fn status_changed(&mut self, ui: &mut Ui, status: Status) {
        let client = &self.session.client;
        match status {
            Status::Joined => {
                if let (Some(venue), Some(room), Some(token)) = (&self.venue, client.room_id(), client.token()) {
                    venue.note_joined(RoomKey::Id(room), token);
                }
            }
            Status::Reconnecting if self.session.seat().is_some() => {
                ui.notices.refuse(ui.strings.get("room-seat-plays-on"))
            }
            Status::Closed(reason) => {
                self.keep_replay(ui);

                if reason == Closed::ServerNewer && self.venue.as_ref().is_some_and(Venue::update_page) {
                    ui.info("room-updating");
                }
            }
            _ => {}
        }
    }

    fn room_changed(&mut self, ui: &mut Ui) {
        let setup = self.client().room_game().map(|game| game.setup());
        self.palette = setup.map(|setup| Palette::new(&setup.rules.look, &setup.pieces, ui.settings.display));
        if self.venue.as_mut().is_some_and(|venue| venue.announce(&self.session.client).is_err()) {
            ui.notices.warn(ui.strings.get("invite-not-announced"));
        }
        let is_gone = match self.page {
            Page::Member(member) => self.room().is_some_and(|room| room.member(member).is_none()),
            Page::Setup => !self.client().is_host(),
            _ => false,
        };
        if is_gone {
            self.turn_to(Page::Lobby);
        }
    }

    /// Makes the views of the match's games.
    pub(super) fn restyle(&mut self, ui: &Ui) {
        self.boards = self.client().played().map(|played| {
            let names = played.players().iter().map(|player| room_labels::name(&ui.strings, &player.name, player.bot));
            let mut boards = GroupView::new(played.group(), names.collect(), ui.settings.display);
            for (seat, view) in (0..).zip(&mut boards.views) {
                view.hides_ghost = !ui.settings.aids.ghost || Some(seat) != self.client().seat();
            }
            boards
        });
    }
}
