//! One drill in play.

use std::time::Duration;

use blockfall_bot::Bot;
use blockfall_bot::practice::{DrillGoal, Habit, PositionDrill, Sandbox, Verdict};
use blockfall_engine::{Action, Game};
use blockfall_kit::Canvas;
use blockfall_kit::layout::{Env, Node};

use crate::i18n::Strings;
use crate::session::{Pause, Session};
use crate::ui::fumen::MAX_QUEUE_SHOWN;
use crate::ui::{Ui, advice, plan};
use crate::view::{self, Figure, GameLayout, GameView, Well, practice};

pub struct Attempt {
    drill: PositionDrill,
    bot: Bot,
    pub session: Session<Sandbox>,
    pub view: GameView,
    pub verdict: Verdict,
    /// How many pieces had locked when the verdict was reached.
    judged: u32,
    pub shows_solution: bool,
    /// Whether what is to be built is outlined.
    has_outline: bool,
    /// Only the first try counts for the schedule.
    pub has_counted: bool,
}

impl Attempt {
    pub fn new(ui: &Ui, drill: PositionDrill, bot: Bot, was_passed: bool) -> Self {
        let mut game = drill.solution.after(0).clone();
        game.input(game.time(), Action::SetHandling(ui.settings.handling));
        Self {
            view: GameView::new(&game, ui.settings.display),
            session: Session::practice(Sandbox::new(game, false)),
            verdict: Verdict::Open(drill.solution.steps().len()),
            judged: 0,
            shows_solution: false,
            has_outline: drill.goal == DrillGoal::Build && !was_passed,
            has_counted: false,
            drill,
            bot,
        }
    }

    pub fn game(&self) -> &Game {
        self.session.game().game()
    }

    pub fn is_open(&self) -> bool {
        matches!(self.verdict, Verdict::Open(_))
    }

    /// Judges any piece that has locked. Returns whether that decided the attempt.
    pub fn judge(&mut self, now: Duration) -> bool {
        let pieces = self.game().stats().pieces;
        if !self.is_open() || std::mem::replace(&mut self.judged, pieces) == pieces && !self.game().is_over() {
            return false;
        }
        self.verdict = match self.drill.judge(&self.bot, self.session.game().history()) {
            // A hold can top out too.
            Verdict::Open(_) if self.game().is_over() => Verdict::Failed(None),
            verdict => verdict,
        };
        if !self.is_open() {
            self.session.pause(Pause::UntilPress, now);
        }
        !self.is_open()
    }

    pub fn retry(&mut self, now: Duration) {
        self.session.pause(Pause::UntilPress, now);
        self.session.jump(now, Sandbox::rewind);
        (self.verdict, self.judged) = (Verdict::Open(self.drill.solution.steps().len()), 0);
    }

    /// What the drill is called, and what it asks for.
    pub fn task(&self, strings: &Strings) -> (String, String) {
        let (solution, count) = (&self.drill.solution, self.drill.solution.steps().len());
        let reach =
            || strings.with("drill-reach", &[("goal", plan::outcome(strings, solution).unwrap_or_default().into())]);
        let build = if self.has_outline { "drill-build" } else { "drill-build-again" };
        match self.drill.goal {
            DrillGoal::Avoid(habit @ Habit::MissesPerfectClear) => (plan::habit(strings, habit), reach()),
            DrillGoal::Avoid(habit) => (plan::habit(strings, habit), strings.get(&format!("drill-{}", habit.name()))),
            DrillGoal::Build => (strings.get("drill-of-fumen"), strings.with(build, &[("count", count.into())])),
            _ => (strings.get("drill-of-fumen"), reach()),
        }
    }

    /// How many of the solution's moves have been made, if the board is as they leave it.
    fn followed(&self) -> Option<usize> {
        let made = self.game().stats().pieces as usize;
        (self.is_open() && self.drill.solution.after(made).board().stack() == self.game().board().stack())
            .then_some(made)
    }

    /// The keys for the solution's next move, while that is shown.
    pub fn keys<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        let step = self.drill.solution.steps().get(self.followed().filter(|_| self.shows_solution)?)?;
        let mut next = step.advice.clone();
        next.hold = self.game().active()?.piece != next.placement.piece;
        Some(advice::keys(env, ui, next.hold, &next.way(self.game())?))
    }

    pub fn layout<'a>(&'a self, ui: &'a Ui, env: &Env<'_>) -> GameLayout<'a> {
        let (game, strings, theme) = (self.game(), &ui.strings, env.theme());
        let (left, banner) = match self.verdict {
            Verdict::Open(left) => (left, None),
            Verdict::Passed => (0, Some((strings.get("puzzle-solved"), theme.accent))),
            Verdict::Failed(Some(habit)) => {
                let text = strings.with("drill-failed-by", &[("habit", plan::habit(strings, habit).into())]);
                (0, Some((text, theme.danger)))
            }
            _ => (0, Some((strings.get("drill-failed"), theme.danger))),
        };
        // Show only the drill's own pieces, not those that the randomizer would deal after them.
        let first_hold = self.drill.solution.after(0).hold().is_none() && game.hold().is_some();
        let dealt = 1 + game.stats().pieces as usize + usize::from(first_hold);
        // A position from a game shows as many as the player saw there.
        let most = match self.drill.goal {
            DrillGoal::Avoid(_) => game.rules().previews.into(),
            _ => MAX_QUEUE_SHOWN,
        };
        GameLayout {
            queue: game.setup().queue.len().saturating_sub(dealt).min(most),
            figures: vec![Figure::new(strings, "puzzle-left", left)],
            own_well: Some(Box::new(|canvas, well| self.draw_well(canvas, well))),
            overlay: banner.map(|(text, color)| practice::banner(text, color)),
            ..GameLayout::new(&self.view, strings, game)
        }
    }

    fn draw_well(&self, canvas: &mut Canvas<'_>, well: &Well) {
        let game = self.game();
        if !self.is_open() {
            return self.view.draw_stack(canvas, game, well);
        }
        self.view.draw_well(canvas, game, well);
        // Until a line is cleared, the outline holds for pieces that are placed in another order.
        let first = self.followed().or((game.rows() == 0).then_some(0));
        if let Some(first) = first.filter(|_| self.shows_solution || self.has_outline) {
            let highlight = self.shows_solution.then_some(canvas.theme().accent);
            view::plan::draw_ghosts(canvas, well, &self.view.palette, &self.drill.solution, first, highlight);
        }
    }
}
