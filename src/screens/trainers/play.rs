//! One round on screen: its session, its outline, its figures, and its solution as that is shown.

use std::time::Duration;

use blockfall_bot::Landing;
use blockfall_bot::practice::FinessePath;
use blockfall_engine::{Action, Remaining};
use blockfall_kit::Canvas;
use blockfall_kit::layout::Env;

use super::labels;
use crate::i18n::Strings;
use crate::practice::trainers::{Attempt, Certainty, Goal, MASTERED, Outlook, Round, Trainer, Verdict};
use crate::session::{Pause, Session};
use crate::ui::exercise::STEP_TIME;
use crate::ui::{Cx, Ui};
use crate::view::{Figure, GameLayout, GameView, Well, practice};

/// Search steps per frame. They are few, since a piece is in play meanwhile.
const STEPS_PER_FRAME: usize = 3;

pub struct Play {
    pub session: Session<Attempt>,
    pub view: GameView,
    /// The player's level when the round was dealt.
    level: u32,
    outlook: Option<Outlook>,
    /// The count of pieces that the outlook is for.
    outlook_at: Option<u32>,
    /// When the next move of the solution is made, and the keys for it, while that is being shown.
    pub showing: Option<(Duration, Option<FinessePath>)>,
    pub was_shown: bool,
    /// A round counts once, however often it is tried.
    pub is_counted: bool,
}

impl Play {
    pub fn new(ui: &Ui, round: Round, level: u32) -> Self {
        Self {
            view: GameView::new(&round.start, ui.settings.display).without_last_word(),
            session: Session::practice(Attempt::new(round)),
            level,
            outlook: None,
            outlook_at: None,
            showing: None,
            was_shown: false,
            is_counted: false,
        }
    }

    pub fn attempt(&self) -> &Attempt {
        self.session.game()
    }

    pub fn go_back(&mut self, now: Duration, how: fn(&mut Attempt)) {
        self.session.pause(Pause::UntilPress, now);
        self.session.jump(now, how);
        (self.showing, self.was_shown, self.outlook_at) = (None, false, None);
    }

    pub fn show_solution(&mut self, now: Duration) {
        self.go_back(now, Attempt::rewind);
        self.was_shown = true;
        self.show_next_move(now);
    }

    /// The solution's move for the next piece.
    fn next_move(&self) -> Option<Landing> {
        self.attempt().round().solution.get(self.attempt().game().stats().pieces as usize).copied()
    }

    /// Whether the move that is being shown starts with a hold.
    pub fn shows_hold(&self) -> bool {
        self.next_move().map(|it| it.placement.piece) != self.attempt().game().active().map(|at| at.piece)
    }

    fn show_next_move(&mut self, now: Duration) {
        self.showing = self.next_move().filter(|_| self.attempt().verdict().is_none()).map(|landing| {
            let mut game = self.attempt().game().clone();
            game.input(game.time(), Action::SetPiece(landing.placement.piece));
            (now + STEP_TIME, FinessePath::find(&game, landing.placement, landing.spin))
        });
    }

    pub fn update(&mut self, cx: &mut Cx<'_>) {
        let now = cx.now();
        if let Some(landing) = self.next_move().filter(|_| self.showing.as_ref().is_some_and(|it| it.0 <= now)) {
            self.session.edit(now, |attempt| attempt.place(landing));
            self.show_next_move(now);
        }
        self.showing.iter().for_each(|showing| cx.wake_at(showing.0));

        let pieces = Some(self.attempt().game().stats().pieces).filter(|_| self.showing.is_none());
        if std::mem::replace(&mut self.outlook_at, pieces) != pieces || pieces.is_none() {
            self.outlook = pieces.and_then(|_| Outlook::of(self.session.game()));
        }
        if let Some(outlook) = self.outlook.as_mut().filter(|outlook| outlook.is_searching()) {
            (0..STEPS_PER_FRAME).for_each(|_| outlook.step());
            cx.wake_at(now);
            if outlook.is_hopeless() {
                self.session.jump(now, Attempt::rule_out_perfect);
            }
        }
    }

    /// What the round asks for now.
    pub fn task(&self, strings: &Strings, trainer: &Trainer) -> String {
        let (attempt, round) = (self.attempt(), self.attempt().round());
        let counted = |id, count: u32| strings.with(id, &[("count", count.into())]);
        match round.goal {
            Goal::Perfect(height) if attempt.perfect_height().is_some() => counted("train-do-perfect", height.into()),
            Goal::Outline | Goal::Perfect(_) if self.level == MASTERED => strings.get("train-do-memory"),
            Goal::Outline | Goal::Perfect(_) => strings.get("train-do-outline"),
            Goal::Spin { spin, rows, pieces } => {
                let piece = round.solution.last().map_or(0, |last| last.placement.piece);
                let clear = labels::clear(strings, trainer, piece, spin, rows);
                strings.with("train-do-spin", &[("clear", clear.into()), ("count", pieces.into())])
            }
            Goal::Dig(pieces) => {
                strings.with("train-do-dig", &[("count", pieces.into()), ("bot", round.solution.len().into())])
            }
            Goal::Combo(pieces) => counted("train-do-combo", pieces),
            Goal::Place(_) => match round.taps_needed {
                Some(rate) => counted("train-do-tap", rate),
                None => strings.get("train-do-tuck"),
            },
            Goal::Lines(rows) => counted("train-do-lines", rows),
        }
    }

    fn figures(&self, strings: &Strings) -> Vec<Figure> {
        let (attempt, game) = (self.attempt(), self.attempt().game());
        let level = || Figure::new(strings, "figure-level", game.level());
        let rows_left = |rows: u32| Figure::new(strings, "figure-rows-left", rows);
        match attempt.round().goal {
            Goal::Outline | Goal::Perfect(_) => Vec::from_iter(self.outlook.as_ref().map(|outlook| {
                let (solved, queues) = outlook.counts();
                // Rounded down, but to 0 only if there is no way at all.
                let percent = (100 * solved / queues).max(solved.min(1));
                let value = match outlook.certainty() {
                    Certainty::Exact => format!("{percent}%"),
                    Certainty::Sampled => format!("~{percent}%"),
                    Certainty::AtLeast if solved > 0 => format!("{percent}%+"),
                    Certainty::AtLeast => (if outlook.is_searching() { "…" } else { "?" }).to_owned(),
                };
                Figure::new(strings, "train-chance", value)
            })),
            Goal::Spin { .. } | Goal::Dig(_) => {
                let left = Figure::new(strings, "puzzle-left", attempt.pieces_left().unwrap_or(0));
                let rows = if let Some(Remaining::Rows(rows)) = game.remaining() { Some(rows) } else { None };
                [left].into_iter().chain(rows.map(rows_left)).collect()
            }
            Goal::Combo(wanted) => {
                vec![Figure::new(strings, "train-in-a-row", format!("{}/{wanted}", attempt.combo()))]
            }
            Goal::Place(_) if attempt.round().taps_needed.is_some() => {
                vec![
                    Figure::new(strings, "train-taps", attempt.tap_rate().map_or("–".into(), labels::tap_rate)),
                    level(),
                ]
            }
            Goal::Place(_) => vec![level()],
            Goal::Lines(rows) => vec![rows_left(rows.saturating_sub(game.rows())), level()],
        }
    }

    fn draw_guides(&self, canvas: &mut Canvas<'_>, well: &Well) {
        let (attempt, game, accent) = (self.attempt(), self.attempt().game(), canvas.theme().accent);
        // After a miss, the outline shows in full until the next round.
        let strength = if self.is_counted { 1.0 } else { 1.0 - self.level as f32 / MASTERED as f32 };
        let shown = self.showing.as_ref().and(self.next_move()).map(|landing| landing.placement);
        for (piece, cells) in attempt.guide().into_iter().filter(|_| strength > 0.0) {
            let color = self.view.palette.piece(piece).color_on(canvas);
            let fill = if shown.or(game.active()).is_some_and(|at| at.piece == piece) { 0.42 } else { 0.14 };
            cells.iter().for_each(|&(x, y)| canvas.rect(well.cell_rect(x, y), color.faded(fill * strength)));
            practice::draw_contour(canvas, well, &cells, color.faded(0.8 * strength), 0.5);
        }
        if let Some(height) = attempt.perfect_height().filter(|&height| height > 0 && attempt.verdict().is_none()) {
            let below = well.cell_rect(0, i32::from(height) - 1).y - well.rect.y;
            canvas.rect(well.rect.row(below - 1.0, 2.0), accent.faded(0.5));
        }
        let target = match attempt.round().goal {
            Goal::Place(at) => Some(at).filter(|_| attempt.verdict() != Some(Verdict::Won)),
            _ => shown,
        };
        let target: Vec<_> = target.into_iter().flat_map(|at| game.cells(at)).collect();
        target.iter().for_each(|&(x, y)| canvas.rect(well.cell_rect(x, y), accent.faded(0.16)));
        practice::draw_contour(canvas, well, &target, accent, 0.0);
    }

    /// The game, with the round's own figures before `more`.
    pub fn layout<'a>(&'a self, ui: &'a Ui, env: &Env<'_>, more: Vec<Figure>) -> GameLayout<'a> {
        let (attempt, strings, theme) = (self.attempt(), &ui.strings, env.theme());
        let verdict = attempt.verdict().map(|verdict| match verdict {
            Verdict::Won if self.was_shown => ("puzzle-shown", theme.text),
            Verdict::Won => ("train-won", theme.accent),
            Verdict::Misplaced => ("train-misplaced", theme.danger),
            Verdict::NoSpin => ("train-no-spin", theme.danger),
            Verdict::DeadEnd => ("train-dead-end", theme.danger),
            Verdict::NoPerfect => ("train-no-perfect", theme.danger),
            Verdict::OutOfPieces => ("train-out-of-pieces", theme.danger),
            Verdict::ComboBroke => ("train-combo-broke", theme.danger),
            Verdict::ToppedOut => ("train-topped-out", theme.danger),
        });
        let (game, view) = (attempt.game(), &self.view);
        let layout = GameLayout::new(view, strings, game);
        let pieces = attempt.pieces_left().filter(|_| !game.rules().hold).unwrap_or(u32::MAX);
        GameLayout {
            queue: layout.queue.min(pieces.saturating_sub(1) as usize),
            has_rules_name: false,
            figures: [self.figures(strings), more].concat(),
            own_well: verdict
                .map(|_| Box::new(|canvas: &mut Canvas<'_>, well: &Well| view.draw_stack(canvas, game, well)) as _),
            over_well: Some(Box::new(|canvas, well| self.draw_guides(canvas, well))),
            overlay: verdict.map(|(id, color)| practice::banner(strings.get(id), color)),
            ..layout
        }
    }
}
