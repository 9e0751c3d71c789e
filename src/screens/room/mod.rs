//! A room, online or against bots. It is one screen with several pages, because the room decides when a match starts.

mod id;
mod invite;
mod lobby;
mod member;
mod news;
mod play;
mod questions;
mod results;
mod setup;
mod status;

use std::time::Duration;

use blockfall_engine::Game;
use blockfall_formats::replay::Replay;
use blockfall_kit::layout::{Env, Form, Node};
use blockfall_kit::{Canvas, Event, Response};
use blockfall_net::{Client, Command, MemberId, Phrase, RoomState, Status};

use crate::network::Venue;
use crate::records::{MatchFigures, Records};
use crate::session::RoomSession;
use crate::system::{self, System};
use crate::ui::{Cx, Entrance, GamePicker, Handle, ReplayInfo, Reply, ResultGuard, Route, Screen, Ui, respond_to};
use crate::view::{GroupView, Palette};
use id::{Id, Page};

pub struct RoomScreen {
    session: RoomSession,
    /// `None` offline.
    venue: Option<Venue>,
    picker: GamePicker,
    records: Handle<Records>,
    system: System,
    page: Page,
    form: Form,
    /// The colours of the room's pieces.
    palette: Option<Palette>,
    /// Each member's latest message since the last match began.
    said: Vec<(MemberId, Phrase)>,
    boards: Option<GroupView>,
    /// The seat that shows in full.
    watched: usize,
    /// When the boards of a match that has ended give way to its results.
    results_at: Option<Duration>,
    guard: ResultGuard,
    /// The last match, once it has been kept.
    replay: Option<Replay>,
    figures: Option<MatchFigures>,
    /// Whether the last match to begin is rated. Only then has a room no host.
    is_ranked: bool,
    is_covered: bool,
    answer: Reply<&'static str>,
    new_name: Reply<String>,
}

impl RoomScreen {
    pub fn new(
        client: Client,
        venue: Option<Venue>,
        picker: GamePicker,
        records: Handle<Records>,
        system: System,
    ) -> Self {
        Self {
            session: RoomSession::new(client),
            venue,
            picker,
            records,
            system,
            page: Page::Lobby,
            form: Form::new(Id::Main),
            palette: None,
            said: Vec::new(),
            boards: None,
            watched: 0,
            results_at: None,
            guard: ResultGuard::new(Duration::ZERO),
            replay: None,
            figures: None,
            is_ranked: false,
            is_covered: false,
            answer: Reply::default(),
            new_name: Reply::default(),
        }
    }

    fn client(&self) -> &Client {
        &self.session.client
    }

    fn send(&mut self, command: Command) {
        self.session.client.send(command);
    }

    /// The room, while the client is in it or on its way back.
    fn room(&self) -> Option<&RoomState> {
        self.client().room().filter(|_| matches!(self.client().status(), Status::Joined | Status::Reconnecting))
    }

    /// Whether no other person is here.
    fn is_alone(&self) -> bool {
        self.room().is_none_or(|room| room.members.iter().filter(|member| member.bot.is_none()).count() == 1)
    }

    fn turn_to(&mut self, page: Page) {
        self.form = match (std::mem::replace(&mut self.page, page), page) {
            (from @ (Page::Member(_) | Page::Setup), Page::Lobby) => Form::new(Id::Go(from)),
            (_, Page::Lobby) => Form::new(Id::Main),
            (_, Page::Results) if self.is_ranked => Form::new(Id::Leave),
            (_, Page::Results) => Form::new(Id::Rematch),
            _ => Form::default(),
        };
        self.form.hide_focus(page == Page::Match);
    }

    fn choose(&mut self, cx: &mut Cx<'_>, id: Id) -> Option<Route> {
        let replay = || self.replay.clone().map(Box::new);
        let info = ReplayInfo { seat: self.client().seat().unwrap_or(0), ..ReplayInfo::default() };
        match id {
            Id::Go(page) => self.turn_to(page),
            Id::Main => self.go_on(),
            Id::Rematch => {
                self.turn_to(Page::Lobby);
                self.go_on();
            }
            Id::Seat => self.send(Command::SetSeated(!self.client().me()?.is_seated)),
            Id::AddBot => self.send(Command::AddBot(cx.shared.settings.versus.bot_level as u8)),
            Id::AcceptOffer => self.send(Command::AcceptOffer),
            Id::Replay => return Some(Route::Replay(replay()?, info)),
            Id::Review => return Some(Route::Review(replay()?, info, info.seat)),
            Id::Retry => self.session.client.retry(),
            Id::Leave => return Some(self.ask_to_leave(cx.shared)),
            Id::Say => return Some(self.ask_for_phrase(cx.shared)),
            Id::Menu => return Some(self.menu(cx.shared)),
            Id::Rename => return Some(cx.shared.ask_for_name(self.client().me()?.name.clone(), &self.new_name)),
            Id::Copy | Id::Share => self.pass_link_on(cx, id == Id::Share),
            Id::UseServer => {
                let server = cx.shared.settings.together.server.parse().ok()?;
                return Some(Route::Replace(Route::Room(Entrance::Create(server)).into()));
            }
            Id::Target => self.next_targeting(),
            Id::MakeHost | Id::Remove | Id::Public | Id::Lock => self.step(cx.shared, id, 1),
            _ => {}
        }
        None
    }

    fn step(&mut self, ui: &mut Ui, id: Id, step: i32) {
        match (id, self.page) {
            (Id::Address, _) => self.venue.iter_mut().for_each(|venue| venue.step_address(step)),
            (Id::Watched, _) => self.page_boards(step),
            (_, Page::Member(member)) => _ = self.change_member(ui, member, id, step),
            _ => _ = self.change_setup(ui, id, step),
        }
    }
}

impl Screen for RoomScreen {
    fn run(&mut self, cx: &mut Cx<'_>) -> bool {
        self.follow_room(cx)
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let page = self.room().map(|_| self.page);
        if page == Some(Page::Match) {
            return self.match_event(cx, event);
        }
        if matches!(page, None | Some(Page::Results)) && self.guard.blocks(cx, event) {
            return None;
        }
        if *event == Event::Focused(true) {
            self.step(cx.shared, Id::Address, 0);
        }
        match respond_to(cx, self, event)? {
            Response::Chosen(id) => return self.choose(cx, id),
            Response::Stepped(id, step) => self.step(cx.shared, id, step),
            Response::Back if matches!(page, None | Some(Page::Lobby)) => return self.choose(cx, Id::Leave),
            Response::Back => self.turn_to(Page::Lobby),
            _ => {}
        }
        None
    }

    fn cover(&mut self, cx: &mut Cx<'_>) {
        self.is_covered = true;
        self.session.client.set_paused(true, cx.now());
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.is_covered = false;
        self.session.client.set_paused(false, cx.now());
        // The display settings may have changed.
        self.restyle(cx.shared);
        if let Some(name) = cx.shared.take_name(&self.new_name) {
            self.send(Command::SetName(name));
        }
        let answer = self.answer.take()?;
        self.follow_answer(cx, answer)
    }

    fn leave(&mut self, cx: &mut Cx<'_>) {
        // A page that closes may be reloading, and then wants its seat back.
        if !(system::IS_BROWSER && cx.is_closing()) {
            self.keep_replay(cx.shared);
            self.session.client.leave();
            system::show_link(None);
        }
    }

    fn has_music(&self) -> bool {
        self.page == Page::Match && self.room().is_some_and(|room| room.is_playing)
    }

    fn draw_first(&self, canvas: &mut Canvas<'_>) {
        let view = self.boards.as_ref().and_then(|boards| boards.views.get(self.watched));
        view.zip(self.room_game()).into_iter().for_each(|(view, game)| view.move_piece(canvas, game));
    }

    fn room_game(&self) -> Option<&Game> {
        self.client().games().get(self.watched).copied()
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let Some(room) = self.room() else { return self.status_view(ui, env) };
        let page = match self.page {
            Page::Lobby => None,
            Page::Member(member) => room.member(member).map(|member| self.member_view(ui, env, room, member)),
            Page::Setup => Some(self.setup_view(ui, env, room)),
            Page::Invite => Some(self.invite_view(ui, env, room)),
            Page::Match => self.match_view(ui, env),
            Page::Results => self.results_view(ui, env, room),
        };
        page.unwrap_or_else(|| self.lobby_view(ui, env, room))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
