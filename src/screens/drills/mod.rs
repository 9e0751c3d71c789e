//! Drills on single positions: from a review, from a fumen, or those that were kept.

mod attempt;

use blockfall_bot::practice::{Hints, PositionDrill, Verdict};
use blockfall_bot::{Bot, Goal};
use blockfall_engine::Setup;
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, PadButton, Role};

use crate::audio::Effect;
use crate::i18n::Strings;
use crate::practice::{DrillEvent, FumenPages, SavedDrills, drill_code, fumen_drill};
use crate::session::{Session, SessionEvent};
use crate::system::System;
use crate::ui::exercise::{self, STEPS_PER_FRAME};
use crate::ui::tools::{self, Parts, Tool, ToolResponse, Tools};
use crate::ui::{Cx, DrillSource, Route, Screen, Ui, fumen, input};
use crate::view::text;
use attempt::Attempt;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Retry,
    Solution,
    Next,
    Paste,
    Remove,
    Number,
}

enum Stage {
    /// There is nothing to play, for the reason in this message.
    Message(&'static str),
    /// The coach looks for something to do in a fumen's position.
    Making(Box<Hints>),
    Playing(Box<Attempt>),
}

pub struct DrillsScreen {
    saved: SavedDrills,
    system: System,
    /// A pasted fumen opens under this, if it fits.
    setup: Setup,
    codes: Vec<String>,
    index: usize,
    stage: Stage,
    tools: Tools,
}

impl DrillsScreen {
    pub fn new(ui: &mut Ui, saved: SavedDrills, system: System, setup: Setup, source: DrillSource) -> Self {
        let codes = match &source {
            DrillSource::Review(drills) => drills.iter().filter_map(drill_code::write).collect(),
            _ => saved.codes(),
        };
        let stage = Stage::Message("drills-none");
        let mut screen = Self { saved, system, setup, codes, index: 0, stage, tools: Tools::default() };
        screen.open(ui, 0);
        match source {
            DrillSource::Fumen(mut pages) => screen.make(ui, &mut pages),
            DrillSource::Review(_) if screen.codes.is_empty() => screen.stage = Stage::Message("drill-not-made"),
            _ => {}
        }
        screen
    }

    fn open(&mut self, ui: &Ui, index: usize) {
        self.index = index.checked_rem(self.codes.len()).unwrap_or(0);
        self.stage = match self.codes.get(self.index).map(|code| (code, drill_code::read(code))) {
            Some((code, Some((drill, bot)))) => {
                let was_passed = self.saved.schedule(code).is_some_and(|schedule| schedule.passes > 0);
                Stage::Playing(Attempt::new(ui, drill, bot, was_passed).into())
            }
            Some(_) => Stage::Message("drill-unreadable"),
            None => Stage::Message("drills-none"),
        };
    }

    /// Makes a drill of the fumen's open page: to build what it shows, or else to find what the coach would.
    fn make(&mut self, ui: &mut Ui, pages: &mut FumenPages) {
        let Some(game) = fumen::open_page(pages, ui) else { return };
        let bot = Bot::new(&game, Goal::Attack);
        match fumen_drill(&bot, &pages.pages[pages.index..], &game) {
            Some(drill) => self.add(ui, Some(drill)),
            None => {
                // A quiz has all the pieces that may be used.
                let next = game.setup().queue.len().checked_sub(1).unwrap_or(game.previews().len());
                self.stage = Stage::Making(Hints::new(&bot, &game, next.min(fumen::MAX_QUEUE_SHOWN)).into());
            }
        }
    }

    fn add(&mut self, ui: &mut Ui, drill: Option<PositionDrill>) {
        let Some(code) = drill.as_ref().and_then(drill_code::write) else {
            ui.notices.refuse(ui.strings.get("drill-not-made"));
            return self.open(ui, self.index);
        };
        self.codes.retain(|other| *other != code);
        self.codes.insert(0, code);
        self.index = 0;
        self.record(DrillEvent::Added);
        self.open(ui, 0);
    }

    fn record(&mut self, event: DrillEvent) {
        if let Some(code) = self.codes.get(self.index) {
            self.saved.record(code, event, (self.system.unix_time)());
        }
    }

    /// Records the result of the first try.
    fn count(&mut self, event: DrillEvent) {
        if let Stage::Playing(attempt) = &mut self.stage
            && !std::mem::replace(&mut attempt.has_counted, true)
        {
            self.record(event);
        }
    }

    fn attempt(&self) -> Option<&Attempt> {
        if let Stage::Playing(attempt) = &self.stage { Some(attempt) } else { None }
    }

    /// The code of the drill that is open.
    fn code(&self) -> Option<&str> {
        self.codes.get(self.index).map(String::as_str).filter(|_| !matches!(self.stage, Stage::Making(_)))
    }

    /// When the drill comes back, if it is kept.
    fn when(&self, strings: &Strings) -> Option<String> {
        let Some(due) = self.saved.schedule(self.code()?)?.due else { return Some(strings.get("drill-learned")) };
        let (id, count) = match due.saturating_sub((self.system.unix_time)()).div_ceil(60) {
            0 => ("drill-due", 0),
            minutes @ ..60 => ("drill-in-minutes", minutes),
            minutes @ ..=1380 => ("drill-in-hours", minutes.div_ceil(60)),
            minutes => ("drill-in-days", minutes.div_ceil(1440)),
        };
        Some(strings.with(id, &[("count", count.into())]))
    }

    fn tools(&self, ui: &Ui) -> [Tool<Id>; 5] {
        let (tool, attempt) = (|id, text| Tool::new(id, ui.strings.get(text)), self.attempt());
        let (retry, solution) =
            (exercise::retry(ui, Id::Retry).pad(PadButton::LeftTrigger), exercise::solution(ui, Id::Solution));
        let next = exercise::next(ui, Id::Next, "drill-next");
        [
            retry.enabled(attempt.is_some()),
            solution.on(attempt.is_some_and(|it| it.shows_solution)).enabled(attempt.is_some()),
            next.on(attempt.is_some_and(|it| it.verdict == Verdict::Passed)).enabled(self.codes.len() > 1),
            tool(Id::Remove, "drill-remove").enabled(self.code().is_some_and(|it| self.saved.schedule(it).is_some())),
            tool(Id::Paste, "practice-fumen"),
        ]
    }

    fn body<'a>(&self, ui: &Ui, env: &Env<'_>, tools: &[Tool<Id>]) -> Node<'a> {
        let (strings, attempt) = (&ui.strings, self.attempt());
        let (task, keys) = (attempt.map(|it| it.task(strings)), attempt.and_then(|it| it.keys(ui, env)));
        let when = self.when(strings).map(|when| text::note(env, when).role(Role::Status));
        if !self.tools.has_panel(env) {
            let Some((_, task)) = task else { return tools[4].button(ui, env, None) };
            // With large text, the task leaves no room for the keys either.
            return exercise::summary(env, text::body(task), None, keys.or(when));
        }
        let number = [("number", (self.index + 1).into()), ("count", self.codes.len().into())];
        let number = tools::stepper(Id::Number, strings.get("practice-drills"), strings.with("drill-number", &number));
        let task = task.map(|(name, task)| Node::column([text::strong(name), text::body(task)]).gap(Gap::Tiny));
        let buttons = tools::grid(env, tools.iter().map(|tool| tool.button(ui, env, None)));
        let body = Node::column([buttons]).with(self.code().map(|_| number)).with(task).with(keys).with(when);
        body.gap(Gap::Medium)
    }

    fn use_tool(&mut self, cx: &mut Cx<'_>, id: Id, step: i32) {
        if id != Id::Number {
            self.tools.close();
        }
        match (id, &mut self.stage) {
            (Id::Retry, Stage::Playing(attempt)) => attempt.retry(cx.now()),
            (Id::Solution, Stage::Playing(attempt)) => {
                attempt.shows_solution ^= true;
                if attempt.shows_solution {
                    attempt.retry(cx.now());
                    self.count(DrillEvent::Failed);
                }
            }
            (Id::Retry | Id::Solution, _) => {}
            (Id::Next | Id::Number, _) => {
                self.open(cx.shared, (self.index + self.codes.len()).saturating_add_signed(step as isize))
            }
            (Id::Remove, _) => {
                self.record(DrillEvent::Removed);
                self.codes.remove(self.index);
                self.open(cx.shared, self.index);
            }
            (Id::Paste, _) => {
                if let Some(mut pages) = fumen::paste(cx, &self.setup) {
                    self.make(cx.shared, &mut pages);
                }
            }
        }
    }
}

impl Screen for DrillsScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let game = match &self.stage {
            Stage::Message(id) => exercise::message(ui, id),
            Stage::Making(_) => exercise::message(ui, "drill-making"),
            Stage::Playing(attempt) => self.tools.game(ui, env, attempt.layout(ui, env)),
        };
        let (tools, hints) = (self.tools(ui), self.tools.hints(ui, env, self.attempt().map(Attempt::game)));
        let body = self.body(ui, env, &tools);
        self.tools.view(ui, env, &tools, Parts { title: "practice-drills", game, body, hints })
    }

    fn form(&self) -> &Form {
        &self.tools.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if input::shortcut_in_play(cx, event) == Some('V') && matches!(event, Event::Pressed(_)) {
            self.use_tool(cx, Id::Paste, 1);
            return None;
        }
        let (tools, was_open) = (self.tools(cx.shared), self.tools.is_open());
        match (self.tools.event(cx, self, event, &tools), &mut self.stage) {
            (ToolResponse::Used(id, step), _) => self.use_tool(cx, id, step),
            (ToolResponse::Back, _) => return Some(Route::Back),
            (ToolResponse::Ignored, Stage::Playing(attempt)) if attempt.is_open() => {
                input::play(cx, &mut attempt.session, event)
            }
            (ToolResponse::Consumed, Stage::Playing(attempt))
                if !was_open && self.tools.is_open() && attempt.verdict == Verdict::Passed && self.codes.len() > 1 =>
            {
                self.tools.open_at(Id::Next)
            }
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        match &mut self.stage {
            Stage::Making(hints) => match (0..STEPS_PER_FRAME).all(|_| hints.step()) {
                true => cx.wake_at(cx.now()),
                false => {
                    let drill = hints.lines().iter().cloned().find_map(PositionDrill::of_hint);
                    self.add(cx.shared, drill);
                }
            },
            Stage::Playing(attempt) => match attempt.judge(cx.now()).then_some(attempt.verdict)? {
                Verdict::Passed => {
                    Effect::Win.play(cx.audio());
                    self.count(DrillEvent::Passed);
                }
                _ => self.count(DrillEvent::Failed),
            },
            Stage::Message(_) => {}
        }
        None
    }

    fn session(&mut self) -> Option<&mut Session> {
        if let Stage::Playing(attempt) = &mut self.stage { Some(&mut attempt.session) } else { None }
    }

    fn session_event(&mut self, cx: &mut Cx<'_>, event: &SessionEvent) {
        if let Stage::Playing(attempt) = &mut self.stage {
            attempt.view.observe(event, 0, cx.now());
        }
    }

    fn has_music(&self) -> bool {
        self.attempt().is_some()
    }
}
