//! A solo game on screen, with its finesse and how it compares with the player's best.

use std::rc::Rc;
use std::time::Duration;

use blockfall_bot::practice::Finesse;
use blockfall_engine::Game;
use blockfall_formats::replay::{Contest, Recorder, Replay};
use blockfall_kit::layout::{Device, Env, Node};
use blockfall_kit::{Align, Color, Text};

use super::GameSaver;
use crate::records::{Ranking, Record, ReplayError, Split, Splits};
use crate::session::{Rival, Session, SessionEvent, history_of};
use crate::settings::{Figures, RaceBest};
use crate::storage::Pending;
use crate::ui::{Ghost, Ui, advice};
use crate::view::{Figure, GameLayout, GameView, labels, race, record_labels};

pub struct SoloHud {
    pub view: GameView,
    pub finesse: Finesse,
    splits: Splits,
    /// The splits of the best race, while they are being read and afterwards.
    loading_splits: Option<Pending<Option<Splits>>>,
    best_splits: Option<Splits>,
    /// The replay of the best game, once it has been asked for.
    loading_rival: Option<Pending<Result<Replay, ReplayError>>>,
    rival_view: Option<GameView>,
    /// Another player's game, which takes the place of the best.
    ghost: Option<Rc<Ghost>>,
}

impl SoloHud {
    pub fn new(ui: &Ui, played: &Recorder<Contest>, saver: Option<&GameSaver>, ghost: Option<Rc<Ghost>>) -> Self {
        let game = &played.games()[0];
        let (is_race, is_resumed) = (game.setup().mode.is_race(), game.time() > 0);
        Self {
            view: GameView::new(game, ui.settings.display),
            // For a resumed game, replay its history to count the faults so far.
            finesse: if is_resumed { history_of(&played.replay(), 0).finesse() } else { Finesse::new(game) },
            splits: (is_race && is_resumed).then(|| Splits::of(played.replay())).flatten().unwrap_or_default(),
            loading_splits: saver.filter(|_| is_race && ghost.is_none()).map(GameSaver::best_splits),
            best_splits: ghost.as_ref().filter(|_| is_race).and_then(|ghost| Splits::of(ghost.replay.clone())),
            ghost,
            loading_rival: None,
            rival_view: None,
        }
    }

    pub fn restyle(&mut self, ui: &Ui, game: &Game) {
        self.view = GameView::new(game, ui.settings.display);
        self.rival_view = self.rival_view.take().map(|_| self.view.clone());
    }

    /// Takes in what has been read, and lets the best game race in `session` for as long as the settings ask for it.
    pub fn update(&mut self, ui: &Ui, session: &mut Session<Recorder<Contest>>, saver: Option<&GameSaver>) {
        if let Some(splits) = self.loading_splits.as_ref().and_then(Pending::take) {
            self.best_splits = splits;
        }
        if let Some(ghost) = self.ghost.clone() {
            if self.rival_view.is_none() {
                self.race(ui, session, ghost.replay.clone());
            }
            return;
        }
        let is_timed = session.game().setup().mode.is_timed();
        if ui.settings.race_best == RaceBest::Never || ui.settings.race_best == RaceBest::Timed && !is_timed {
            (self.loading_rival, self.rival_view) = (None, None);
            return session.set_rival(None);
        }
        if self.loading_rival.is_none() {
            self.loading_rival = saver.and_then(GameSaver::best_replay);
        }
        // Without its replay, the best game is only a number to beat.
        if let Some(Ok(replay)) = self.loading_rival.as_ref().and_then(Pending::take) {
            self.race(ui, session, replay);
        }
    }

    fn race(&mut self, ui: &Ui, session: &mut Session<Recorder<Contest>>, replay: Replay) {
        let rival = Rival::new(replay);
        self.rival_view = Some(GameView::new(rival.game(), ui.settings.display));
        session.set_rival(Some(rival));
    }

    pub fn rival<'a>(&'a self, session: &'a Session<Recorder<Contest>>) -> Option<race::Rival<'a>> {
        let name = self.ghost.as_ref().map(|ghost| ghost.name.as_str());
        Some(race::Rival { view: self.rival_view.as_ref()?, game: session.rival()?, name })
    }

    pub fn observe(&mut self, event: &SessionEvent, now: Duration) {
        self.view.observe(event, 0, now);
        let SessionEvent::Played(step) = event else { return };
        self.finesse.observe(&step.game, step.action);
        self.splits.observe(&step.game);
    }

    /// The splits that a race has reached.
    pub fn splits(&self, game: &Game) -> Vec<Split> {
        let mode = game.setup().mode;
        let goal = mode.goal().filter(|_| mode.is_race());
        goal.map(|goal| self.splits.marks(goal, self.best_splits.as_ref())).unwrap_or_default()
    }

    pub fn layout<'a>(
        &'a self,
        ui: &'a Ui,
        env: &Env<'_>,
        session: &'a Session<Recorder<Contest>>,
        saver: Option<&GameSaver>,
    ) -> GameLayout<'a> {
        let (theme, fault, game) = (env.theme(), self.finesse.last_fault(), &session.game().games()[0]);
        let mut layout = GameLayout::new(&self.view, &ui.strings, game).with_amount(env, ui.settings.figures);
        let best = saver.and_then(GameSaver::earlier_best).filter(|best| best.ranked_value() > Some(0));
        layout.note = match &self.ghost {
            Some(ghost) => {
                Some(self.with_split(env, format!("{} {}", labels::short(&ghost.name), ghost.result), false))
            }
            None => best.map(|best| self.best(ui, env, game, &best)),
        };
        layout.rival = self.rival(session);
        if game.setup().mode.is_race() {
            layout.splits = self.splits(game);
        }
        if ui.settings.figures < Figures::All {
            return layout;
        }
        // After a fault, the share of pieces without one turns red, and the shorter way shows.
        let finesse = Figure::new(&ui.strings, "figure-finesse", format!("{}%", self.finesse.percent()));
        layout.figures.insert(2, Figure { color: fault.map(|_| theme.danger), ..finesse });
        layout.advice = fault.filter(|_| env.device() != Device::Touch).map(|fault| {
            let title = Text::new(ui.strings.get("finesse-shorter")).size(13.0).color(theme.dim).align(Align::Right);
            Node::column([Node::text(title.wrapped()), advice::keys(env, ui, false, &fault.way).justify_end()])
        });
        layout
    }

    /// The best result, and in a race how far ahead of it the game is.
    fn best(&self, ui: &Ui, env: &Env<'_>, game: &Game, best: &Record) -> (String, Color) {
        let text = ui.strings.with("records-best", &[("best", record_labels::result(&ui.strings, best).into())]);
        self.with_split(env, text, best.ranking == Ranking::Score && game.score() > best.score)
    }

    fn with_split(&self, env: &Env<'_>, text: String, is_beaten: bool) -> (String, Color) {
        match self.best_splits.as_ref().and_then(|best| self.splits.behind(best)) {
            Some(behind) => {
                let (difference, color) = race::difference(env, behind);
                (format!("{text}  {difference}"), color)
            }
            None if is_beaten => (text, env.theme().accent),
            None => (text, env.theme().dim),
        }
    }
}
