//! A game or a match in play.

mod saver;
mod solo;
mod teacher;
mod versus;

use std::rc::Rc;
use std::time::Duration;

use blockfall_bot::practice::Finesse;
use blockfall_engine::{MILLISECOND, Match, Micros, SECOND};
use blockfall_formats::replay::{Contest, Recorder};
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Canvas, Event, Nav, Response};

pub use saver::GameSaver;

use crate::community::{Community, Entry};
use crate::records::is_false_start;
use crate::session::{Seat, Session, SessionEvent};
use crate::settings::Command;
use crate::ui::{
    Cx, DoublePress, FinishedGame, Handle, NewGame, Reply, Route, Screen, Ui, hints, input, respond_to, touch_controls,
};
use crate::view::{
    GameLayout, GameView, Icon, MatchLayout, MatchView, SharedLayout, SharedView, countdown, record_labels, stars,
};
use solo::SoloHud;
use teacher::Teacher;

/// How often a clock with hundredths is redrawn. It is no multiple of ten, so that the last digit changes too.
const PRECISE_CLOCK: Micros = 33 * MILLISECOND;

enum Hud {
    Solo(Box<SoloHud>),
    Match(Box<MatchView>),
    Shared(Box<SharedView>),
}

/// The one control.
#[derive(Clone, Copy, Hash)]
struct PauseButton;

pub struct PlayScreen {
    session: Session<Recorder<Contest>>,
    again: NewGame,
    /// `None` for a game that is not recorded.
    saver: Option<GameSaver>,
    community: Handle<Community>,
    entry: Option<Rc<Entry>>,
    hud: Hud,
    teacher: Teacher,
    opens_paused: bool,
    /// Whether the screen on top is this game's own pause menu or result.
    is_in_dialog: bool,
    left_for_later: Reply<()>,
    restart: DoublePress,
    form: Form,
}

impl PlayScreen {
    pub fn new(
        ui: &Ui,
        session: Session<Recorder<Contest>>,
        again: NewGame,
        saver: Option<GameSaver>,
        community: Handle<Community>,
    ) -> Self {
        let hud = match session.game().versus().zip(again.versus) {
            Some((versus, config)) => Hud::Match(match_view(ui, versus, config.opponent)),
            None if again.sharing.is_some() => Hud::Shared(shared_view(ui, session.game(), &again)),
            None => Hud::Solo(SoloHud::new(ui, session.game(), saver.as_ref(), again.ghost.clone()).into()),
        };
        let form = Form::default();
        form.hide_focus(true);
        Self {
            form,
            session,
            again,
            saver,
            community,
            entry: None,
            hud,
            teacher: Teacher::default(),
            opens_paused: false,
            is_in_dialog: false,
            left_for_later: Reply::default(),
            restart: DoublePress::default(),
        }
    }

    pub fn opening_paused(self) -> Self {
        Self { opens_paused: true, ..self }
    }

    /// The pause menu, or the result screen once the game has ended.
    fn dialog(&mut self) -> Route {
        self.is_in_dialog = true;
        let (played, again) = (self.session.game(), self.again.clone());
        if !self.session.is_over() {
            return Route::Pause(again, played.setup().pieces.clone(), self.left_for_later.clone());
        }
        let (finesse, splits) = match &self.hud {
            Hud::Solo(hud) => (hud.finesse.clone(), hud.splits(&played.games()[0])),
            _ => (Finesse::default(), Vec::new()),
        };
        let rank = self.saver.as_ref().and_then(GameSaver::rank);
        let entry = self.entry.clone();
        Route::Result(FinishedGame { played: played.clone(), again, finesse, splits, rank, entry }.into())
    }

    /// Sends a recorded solo game or a daily challenge to a community, if it has a result that a table could take.
    fn enter_in_table(&mut self, ui: &Ui) {
        let (played, again) = (self.session.game(), &self.again);
        let has_result = match (&again.stage, self.saver.as_ref().and_then(GameSaver::rank)) {
            (Some(run), _) => run.stage.day.is_some() && !run.stage.stars(played).is_empty(),
            // A game that was left counts only as a new best.
            (None, Some(rank)) => rank.record.ranked_value() > Some(0) && (played.is_over() || rank.is_new_best()),
            (None, None) => false,
        };
        if has_result && self.entry.is_none() && played.games().len() == 1 {
            let (community, replay) = (&mut *self.community.borrow_mut(), || played.replay());
            self.entry = community.enter(&ui.settings.together, again.server.as_ref(), again.seed.is_some(), &replay);
        }
    }

    /// It takes two presses, so that a slip does not end a game. A race that has hardly begun restarts at once.
    fn restart(&mut self, now: Duration) -> Option<Route> {
        let game = self.session.game();
        let is_sure =
            self.session.is_over() || game.setup().mode.is_timed() && is_false_start(game) || self.restart.press(now);
        is_sure.then(|| Route::Replace(Route::Play(self.again.clone()).into()))
    }
}

impl Screen for PlayScreen {
    fn enter(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        self.opens_paused.then(|| self.dialog())
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        input::play(cx, &mut self.session, event);
        if self.again.versus.is_none() && input::is_press(cx, event, Command::Restart) {
            return self.restart(cx.now());
        }
        // The keys play, so only the pointer and screen readers reach the pause button.
        let is_click =
            Nav::of(event).is_none() && matches!(respond_to(cx, self, event), Some(Response::Chosen(PauseButton)));
        (input::is_pause(cx, event) || is_click || *event == Event::Interrupted).then(|| self.dialog())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.restart.update(cx);
        if let Hud::Solo(hud) = &mut self.hud {
            hud.update(cx.shared, &mut self.session, self.saver.as_ref());
            self.teacher.update(cx, &self.session.game().games()[0]);
        }
        let game = self.session.game();
        if let Some(ended) = self.session.ended_at() {
            let due = ended + if game.versus().is_some() { <Session>::ROUND_BREAK } else { GameView::ENDING };
            cx.wake_at(due);
            return (due <= cx.now()).then(|| self.dialog());
        }
        let autosave = self.saver.as_mut().and_then(|saver| saver.autosave(game));
        let tick = self.session.next_tick(if game.setup().mode.is_timed() { PRECISE_CLOCK } else { SECOND });
        autosave.and_then(|time| self.session.moment_of(time)).into_iter().chain(tick).for_each(|at| cx.wake_at(at));
        None
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        // The display settings may have changed.
        match (&mut self.hud, self.session.game().versus()) {
            (Hud::Match(view), Some(versus)) => {
                *view = match_view(cx.shared, versus, self.again.versus.map_or(0, |it| it.opponent))
            }
            (Hud::Shared(view), _) => *view = shared_view(cx.shared, self.session.game(), &self.again),
            (Hud::Solo(hud), _) => hud.restyle(cx.shared, &self.session.game().games()[0]),
            _ => {}
        }
        // Play never goes on unasked after another screen, such as a dropped replay.
        (!std::mem::take(&mut self.is_in_dialog)).then(|| self.dialog())
    }

    fn leave(&mut self, cx: &mut Cx<'_>) {
        match &mut self.saver {
            Some(saver) if cx.is_closing() => saver.save(self.session.game()),
            Some(saver) if self.left_for_later.take().is_some() => saver.suspend(self.session.game()),
            Some(saver) => saver.finish(self.session.game()),
            None => {}
        }
        if self.again.stage.is_none() {
            self.enter_in_table(cx.shared);
        }
    }

    fn session(&mut self) -> Option<&mut Session> {
        Some(&mut self.session)
    }

    fn session_event(&mut self, cx: &mut Cx<'_>, event: &SessionEvent) {
        self.saver.iter_mut().for_each(|saver| saver.observe(event, self.session.game()));
        if let (Some(run), SessionEvent::RoundOver) = (&self.again.stage, event) {
            run.finish(self.session.game());
        }
        if matches!(event, SessionEvent::RoundOver) {
            self.enter_in_table(cx.shared);
            // The app sends it in its next update.
            cx.wake_at(cx.now());
        }
        if matches!(self.hud, Hud::Solo(_)) {
            self.teacher.observe(cx, event);
        }
        match &mut self.hud {
            Hud::Solo(hud) => hud.observe(event, cx.now()),
            Hud::Match(view) => view.observe(event, cx.now()),
            Hud::Shared(view) => view.observe(event, cx.now()),
        }
    }

    fn has_music(&self) -> bool {
        self.session.is_running()
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (played, is_paused) = (self.session.game(), self.session.is_paused());
        let (game, count) = (&played.games()[0], self.session.countdown());
        // While the clock stands, the board would be free time to think.
        let is_hidden = (is_paused || count.is_some()) && !self.session.is_over();
        let is_shared = self.session.seats().get(1).is_some_and(Seat::is_player);
        let mut corner = Some(Icon::Pause.button(PauseButton, ui.strings.get("hint-pause")).enabled(!is_paused));
        let stage = self.again.stage.as_ref().map(|run| &run.stage);
        let targets = stage.map(|stage| stars::strip(env, &ui.strings, stage, game, corner.take()));
        let (view, node) = match (&self.hud, played.versus()) {
            (Hud::Match(view), Some(versus)) => {
                let layout = MatchLayout::new(view, &ui.strings, versus);
                (&view.views[0], MatchLayout { is_hidden, is_shared, countdown: count, corner, ..layout }.node(env))
            }
            (Hud::Solo(hud), _) => {
                let layout = match stage {
                    Some(stage) => GameLayout {
                        rival: hud.rival(&self.session),
                        ..stars::layout(&hud.view, &ui.strings, stage, game)
                    },
                    None => hud.layout(ui, env, &self.session, self.saver.as_ref()),
                };
                let lesson = self.teacher.view(ui, env, &hud.view, game).filter(|_| !is_hidden);
                let overlay = count.map(|it| countdown(env, it)).or(lesson);
                (&hud.view, GameLayout { is_hidden, corner, overlay, ..layout }.node(env))
            }
            (Hud::Shared(view), _) => {
                let (layout, overlay) =
                    (SharedLayout::new(view, &ui.strings, played.games()), count.map(|it| countdown(env, it)));
                (&view.view, SharedLayout { is_hidden, corner, overlay, ..layout }.node(env))
            }
            _ => return Node::empty(),
        };
        let node = if is_shared { node } else { touch_controls::playable(ui, env, view, game, node) };
        let keys = match is_shared {
            true => Some(versus::keys(env, ui, game)),
            false => hints::bar(env, &hints::game(env, ui, Some(game), "hint-pause")),
        };
        // The request for a second press lies over the hints, so that the well keeps its size.
        let keys = keys.map(|keys| match self.restart.hints(env, ui).and_then(|hints| hints::bar(env, &hints)) {
            Some(request) => keys.overlay(request),
            None => keys,
        });
        let game =
            Node::column(targets).with([node]).with(touch_controls::hint(ui, env, game)).gap(Gap::Tiny).pad(Gap::Small);
        Node::column([game.grow()]).with(keys)
    }

    fn draw_first(&self, canvas: &mut Canvas<'_>) {
        let game = &self.session.game().games()[0];
        match &self.hud {
            Hud::Solo(hud) => hud.view.move_piece(canvas, game),
            Hud::Match(view) => view.views[0].move_piece(canvas, game),
            Hud::Shared(_) => {}
        }
    }

    fn form(&self) -> &Form {
        &self.form
    }
}

fn match_view(ui: &Ui, versus: &Match, opponent: u8) -> Box<MatchView> {
    MatchView::new(versus, record_labels::players(&ui.strings, opponent), ui.settings.display).into()
}

fn shared_view(ui: &Ui, played: &Contest, again: &NewGame) -> Box<SharedView> {
    let partner = again.sharing.as_ref().map_or(0, |sharing| sharing.partner);
    SharedView::new(&played.games()[0], &ui.strings, partner, ui.settings.display).into()
}
