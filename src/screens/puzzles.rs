//! Puzzles, one after another.

use std::task::Poll;
use std::time::Duration;

use blockfall_bot::practice::{FinessePath, Puzzle, PuzzleGoal, PuzzleSearch, PuzzleStatus, Sandbox};
use blockfall_engine::{Setup, SetupError, Spin};
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Role};

use crate::audio::Effect;
use crate::practice::{PuzzleId, SolvedPuzzles};
use crate::session::{Pause, Session, SessionEvent};
use crate::ui::exercise::{self, STEP_TIME, STEPS_PER_FRAME};
use crate::ui::tools::{self, Parts, Tool, ToolResponse, Tools};
use crate::ui::{Cx, Route, Screen, Ui, advice, input};
use crate::view::{Figure, GameLayout, GameView, practice, text};

const LAST_NUMBER: i32 = 99;
const LAST_SERIES: i32 = 999;

#[derive(Clone, Copy, Hash)]
enum Id {
    Undo,
    Retry,
    Solution,
    Next,
    Task,
    Number,
    Series,
}

struct Attempt {
    puzzle: Puzzle,
    session: Session<Sandbox>,
    view: GameView,
    /// When the next move of the solution is made, while that is being shown.
    next_step_at: Option<Duration>,
    was_shown: bool,
}

enum Stage {
    Searching(Box<PuzzleSearch>),
    NoneFound,
    Playing(Box<Attempt>),
}

pub struct PuzzlesScreen {
    /// The seed is the series number.
    setup: Setup,
    task: PuzzleGoal,
    number: u32,
    solved: SolvedPuzzles,
    stage: Stage,
    tools: Tools,
}

impl Attempt {
    fn new(ui: &Ui, puzzle: Puzzle) -> Self {
        let sandbox = Sandbox::new(puzzle.start().clone(), false);
        let view = GameView::new(sandbox.game(), ui.settings.display);
        let judge = puzzle.clone();
        let session =
            Session::practice(sandbox).until(move |game| !matches!(judge.standing(game), PuzzleStatus::Open(_)));
        Self { puzzle, session, view, next_step_at: None, was_shown: false }
    }

    fn sandbox(&self) -> &Sandbox {
        self.session.game()
    }

    fn standing(&self) -> PuzzleStatus {
        self.puzzle.standing(self.sandbox().game())
    }

    fn go_back(&mut self, now: Duration, how: fn(&mut Sandbox)) {
        self.session.pause(Pause::UntilPress, now);
        self.session.jump(now, how);
        (self.next_step_at, self.was_shown) = (None, false);
    }

    /// Makes the next move of the solution when it is due.
    fn update(&mut self, cx: &mut Cx<'_>) {
        if self.next_step_at.is_some_and(|step_at| step_at <= cx.now()) {
            let to = self.puzzle.solution()[self.sandbox().game().stats().pieces as usize].to;
            self.session.edit(cx.now(), |sandbox| sandbox.place(to, Spin::None));
            self.next_step_at = (!self.session.is_round_over()).then_some(cx.now() + STEP_TIME);
        }
        self.next_step_at.into_iter().for_each(|step_at| cx.wake_at(step_at));
    }

    /// The move of the solution that is being shown.
    fn shown_way(&self) -> Option<&FinessePath> {
        self.next_step_at.and(self.puzzle.solution().get(self.sandbox().game().stats().pieces as usize))
    }

    fn layout<'a>(&'a self, ui: &'a Ui, env: &Env<'_>) -> GameLayout<'a> {
        let (game, view, strings, theme) = (self.sandbox().game(), &self.view, &ui.strings, env.theme());
        let left = if let PuzzleStatus::Open(left) = self.standing() { left } else { 0 };
        let verdict = match self.standing() {
            PuzzleStatus::Solved if self.was_shown => Some(("puzzle-shown", theme.text)),
            PuzzleStatus::Solved => Some(("puzzle-solved", theme.accent)),
            PuzzleStatus::Failed => Some(("puzzle-failed", theme.danger)),
            _ => None,
        };
        GameLayout {
            // Show only the puzzle's pieces, not those that the randomizer would deal after them.
            queue: left.saturating_sub(usize::from(game.active().is_some())),
            figures: vec![Figure::new(strings, "puzzle-left", left)],
            own_well: Some(Box::new(move |canvas, well| {
                if left > 0 {
                    view.draw_well(canvas, game, well)
                } else {
                    view.draw_stack(canvas, game, well)
                }
                let target: Vec<_> = self.shown_way().into_iter().flat_map(|way| game.cells(way.to)).collect();
                practice::draw_contour(canvas, well, &target, theme.accent, 0.0);
            })),
            overlay: verdict.map(|(id, color)| practice::banner(strings.get(id), color)),
            ..GameLayout::new(view, strings, game)
        }
    }
}

impl PuzzlesScreen {
    /// Opens at the first unsolved puzzle after the one that was solved last.
    pub fn new(setup: &Setup, solved: SolvedPuzzles) -> Result<Self, SetupError> {
        let last = solved.latest().unwrap_or(PuzzleId { goal: PuzzleGoal::Clear, series: 1, number: 0 });
        let mut later = (last.number.saturating_add(1)..=LAST_NUMBER as u32).chain(1..=LAST_NUMBER as u32);
        let number = later.find(|&number| !solved.contains(PuzzleId { number, ..last })).unwrap_or(1);
        let mut setup = setup.clone();
        setup.seed = last.series.clamp(1, LAST_SERIES as u64);
        let stage = Stage::Searching(PuzzleSearch::new(&setup, last.goal, number)?.into());
        Ok(Self { setup, task: last.goal, number, solved, stage, tools: Tools::default() })
    }

    fn id(&self) -> PuzzleId {
        PuzzleId { goal: self.task, series: self.setup.seed, number: self.number }
    }

    fn attempt(&self) -> Option<&Attempt> {
        if let Stage::Playing(attempt) = &self.stage { Some(attempt) } else { None }
    }

    fn task_id(&self) -> &'static str {
        if self.task == PuzzleGoal::Clear { "puzzle-clear" } else { "puzzle-dig" }
    }

    fn tools(&self, ui: &Ui) -> [Tool<Id>; 4] {
        let attempt = self.attempt();
        let can_undo = attempt.is_some_and(|attempt| attempt.sandbox().can_undo());
        let is_showing = attempt.is_some_and(|attempt| attempt.next_step_at.is_some());
        let is_solved = attempt.is_some_and(|attempt| attempt.standing() == PuzzleStatus::Solved);
        [
            exercise::undo(ui, Id::Undo).enabled(can_undo),
            exercise::retry(ui, Id::Retry).enabled(can_undo),
            exercise::solution(ui, Id::Solution).on(is_showing).enabled(attempt.is_some()),
            exercise::next(ui, Id::Next, "puzzle-next").on(is_solved),
        ]
    }

    fn body<'a>(&self, ui: &Ui, env: &Env<'_>, tools: &[Tool<Id>]) -> Node<'a> {
        let (strings, way) = (&ui.strings, self.attempt().and_then(Attempt::shown_way));
        let number = if self.solved.contains(self.id()) { "puzzle-number-solved" } else { "puzzle-number" };
        let (task, number) = (strings.get(self.task_id()), strings.with(number, &[("number", self.number.into())]));
        let about = strings.get(&format!("{}-about", self.task_id()));
        if !self.tools.has_panel(env) {
            let title = text::body(format!("{task} · {number}")).role(Role::Heading);
            return exercise::summary(
                env,
                title,
                way.map(|way| advice::line(env, ui, way)),
                Some(text::note(env, about)),
            );
        }
        let steppers = [
            (Id::Task, "puzzle-kind", task),
            (Id::Number, "practice-puzzles", number),
            (Id::Series, "puzzle-all-series", strings.with("puzzle-series", &[("number", self.setup.seed.into())])),
        ];
        let steppers = steppers.map(|(id, name, value)| tools::stepper(id, strings.get(name), value));
        let buttons = tools::grid(env, tools.iter().map(|tool| tool.button(ui, env, None)));
        let body = Node::column([buttons, Node::column(steppers).gap(Gap::Tiny), text::body(about)]);
        body.with(way.map(|way| advice::steps(env, ui, way, None))).gap(Gap::Medium)
    }

    fn use_tool(&mut self, cx: &Cx<'_>, id: Id, step: i32) {
        let stepped = |value: i32, last: i32| (value - 1 + step).rem_euclid(last) + 1;
        if matches!(id, Id::Retry | Id::Solution | Id::Next) {
            self.tools.close();
        }
        match (id, &mut self.stage) {
            (Id::Undo, Stage::Playing(attempt)) => return attempt.go_back(cx.now(), Sandbox::undo),
            (Id::Solution, Stage::Playing(attempt)) if attempt.next_step_at.is_none() => {
                attempt.go_back(cx.now(), Sandbox::rewind);
                (attempt.next_step_at, attempt.was_shown) = (Some(cx.now() + STEP_TIME), true);
                return;
            }
            // Stopping the solution leaves the rest to the player.
            (Id::Solution, Stage::Playing(attempt)) => return attempt.go_back(cx.now(), |_| {}),
            (Id::Retry, Stage::Playing(attempt)) => return attempt.go_back(cx.now(), Sandbox::rewind),
            (Id::Undo | Id::Solution | Id::Retry, _) => return,
            (Id::Next | Id::Number, _) => self.number = stepped(self.number as i32, LAST_NUMBER) as u32,
            (Id::Series, _) => self.setup.seed = stepped(self.setup.seed as i32, LAST_SERIES) as u64,
            (Id::Task, _) => {
                self.task = if self.task == PuzzleGoal::Clear { PuzzleGoal::Dig } else { PuzzleGoal::Clear }
            }
        }
        let search = PuzzleSearch::new(&self.setup, self.task, self.number);
        self.stage = search.map_or(Stage::NoneFound, |search| Stage::Searching(search.into()));
    }
}

impl Screen for PuzzlesScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let game = match &self.stage {
            Stage::Searching(_) => exercise::message(ui, "puzzle-searching"),
            Stage::NoneFound => exercise::message(ui, "puzzle-none"),
            Stage::Playing(attempt) => self.tools.game(ui, env, attempt.layout(ui, env)),
        };
        let (tools, hints) = (self.tools(ui), self.tools.hints(ui, env, self.attempt().map(|it| it.sandbox().game())));
        self.tools.view(
            ui,
            env,
            &tools,
            Parts { title: "practice-puzzles", game, body: self.body(ui, env, &tools), hints },
        )
    }

    fn form(&self) -> &Form {
        &self.tools.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if input::shortcut_in_play(cx, event) == Some('Z') {
            self.use_tool(cx, Id::Undo, 1);
            return None;
        }
        let (tools, was_open) = (self.tools(cx.shared), self.tools.is_open());
        let standing = self.attempt().map(Attempt::standing);
        match (self.tools.event(cx, self, event, &tools), &mut self.stage) {
            (ToolResponse::Used(id, step), _) => self.use_tool(cx, id, step),
            (ToolResponse::Back, _) => return Some(Route::Back),
            (ToolResponse::Ignored, Stage::Playing(attempt)) if attempt.next_step_at.is_none() => {
                input::play(cx, &mut attempt.session, event)
            }
            // The tools open on what the player is likely to want.
            (ToolResponse::Consumed, _) if !was_open && self.tools.is_open() => match standing {
                Some(PuzzleStatus::Solved) => self.tools.open_at(Id::Next),
                Some(PuzzleStatus::Failed) => self.tools.open_at(Id::Retry),
                None => self.tools.open_at(Id::Task),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        match &mut self.stage {
            Stage::Searching(search) => match (0..STEPS_PER_FRAME).map(|_| search.step()).find(Poll::is_ready) {
                Some(Poll::Ready(Some(puzzle))) => self.stage = Stage::Playing(Attempt::new(cx.shared, puzzle).into()),
                Some(_) => self.stage = Stage::NoneFound,
                None => cx.wake_at(cx.now()),
            },
            Stage::Playing(attempt) => attempt.update(cx),
            Stage::NoneFound => {}
        }
        None
    }

    fn session(&mut self) -> Option<&mut Session> {
        if let Stage::Playing(attempt) = &mut self.stage { Some(&mut attempt.session) } else { None }
    }

    fn session_event(&mut self, cx: &mut Cx<'_>, event: &SessionEvent) {
        let Stage::Playing(attempt) = &mut self.stage else { return };
        attempt.view.observe(event, 0, cx.now());
        if matches!(event, SessionEvent::RoundOver) && attempt.standing() == PuzzleStatus::Solved && !attempt.was_shown
        {
            Effect::Win.play(cx.audio());
            self.solved.add(self.id());
        }
    }

    fn has_music(&self) -> bool {
        true
    }
}
