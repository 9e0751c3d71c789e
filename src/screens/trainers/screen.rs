//! Any trainer: one round after another, with the tools to go back and to see a solution.

use std::task::Poll;
use std::time::Duration;

use blockfall_engine::{Random, Stream};
use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Role};

use super::labels;
use super::play::Play;
use crate::audio::Effect;
use crate::practice::trainers::{Attempt, Kind, Progress, Round, Sides, Standing, Steps, Trainer, Verdict};
use crate::session::{Pause, Session, SessionEvent};
use crate::ui::exercise::{self, STEPS_PER_FRAME};
use crate::ui::tools::{self, Parts, Tool, ToolResponse, Tools};
use crate::ui::{Cx, Handle, Route, Screen, Ui, advice, input};
use crate::view::{Figure, text};

/// How long a round that was won stays on screen.
const BREAK: Duration = Duration::from_millis(1500);
const SIDES: [(Sides, &str); 3] =
    [(Sides::Both, "train-both-sides"), (Sides::Plain, "train-plain"), (Sides::Mirrored, "train-mirrored")];

#[derive(Clone, Copy, Hash)]
enum Id {
    Undo,
    Retry,
    Solution,
    Next,
    Sides,
}

pub struct ExerciseScreen {
    trainer: Trainer,
    progress: Handle<Progress>,
    seeds: Random,
    /// An index into [`SIDES`].
    sides: usize,
    /// The next round, while it is being made. The last one stays on screen meanwhile.
    dealing: Option<Steps<Round>>,
    play: Option<Box<Play>>,
    next_round_at: Option<Duration>,
    tools: Tools,
}

impl ExerciseScreen {
    pub fn new(trainer: Trainer, progress: Handle<Progress>, seed: u64) -> Self {
        // A drag would do the tapping for the player.
        let tools = if matches!(trainer.kind, Kind::Tapping) { Tools::without_gestures() } else { Tools::default() };
        let seeds = Random::new(seed, Stream::Practice);
        let mut screen =
            Self { trainer, progress, seeds, sides: 0, dealing: None, play: None, next_round_at: None, tools };
        screen.deal();
        screen
    }

    fn standing(&self) -> Standing {
        self.progress.borrow().get(&self.trainer.key)
    }

    fn deal(&mut self) {
        self.dealing = self.trainer.deal(self.seeds.bits(), self.standing().level, SIDES[self.sides].0).ok();
        self.next_round_at = None;
    }

    /// Adds the round to the progress, unless it is there already.
    fn count(&mut self, is_won: bool) {
        let Some(play) = self.play.as_mut().filter(|play| !play.is_counted) else { return };
        play.is_counted = true;
        let score = match self.trainer.kind {
            Kind::Combo => play.attempt().combo(),
            Kind::Tapping if is_won => play.attempt().tap_rate().unwrap_or(0),
            _ => 0,
        };
        self.progress.borrow_mut().add(&self.trainer.key, is_won, score);
    }

    fn tools(&self, ui: &Ui) -> [Tool<Id>; 4] {
        let play = self.play.as_deref();
        let can_undo = play.is_some_and(|play| play.attempt().can_undo());
        [
            exercise::undo(ui, Id::Undo).enabled(can_undo),
            exercise::retry(ui, Id::Retry).enabled(can_undo),
            exercise::solution(ui, Id::Solution)
                .on(play.is_some_and(|play| play.showing.is_some()))
                .enabled(play.is_some_and(|play| !play.attempt().round().solution.is_empty())),
            exercise::next(ui, Id::Next, "train-next"),
        ]
    }

    fn use_tool(&mut self, now: Duration, id: Id, step: i32) {
        if let Id::Sides = id {
            self.sides = (self.sides as i32 + step).rem_euclid(SIDES.len() as i32) as usize;
        } else if !matches!(id, Id::Undo) {
            self.tools.close();
        }
        // Help makes a round a miss, and so does leaving one that was begun.
        if matches!(id, Id::Solution) || self.play.as_ref().is_some_and(|play| play.attempt().can_undo()) {
            self.count(false);
        }
        self.next_round_at = None;
        match (id, &mut self.play) {
            (Id::Next | Id::Sides, _) => self.deal(),
            (Id::Undo, Some(play)) => play.go_back(now, Attempt::undo),
            (Id::Retry, Some(play)) => play.go_back(now, Attempt::rewind),
            // Stopping the solution leaves the rest to the player.
            (Id::Solution, Some(play)) if play.showing.is_some() => play.go_back(now, |_| {}),
            (Id::Solution, Some(play)) => play.show_solution(now),
            (_, None) => {}
        }
    }

    fn body<'a>(&self, ui: &Ui, env: &Env<'_>, tools: &[Tool<Id>]) -> Node<'a> {
        let (strings, play) = (&ui.strings, self.play.as_deref());
        let task = play.map(|play| play.task(strings, &self.trainer));
        let keys =
            play.and_then(|play| Some(advice::keys(env, ui, play.shows_hold(), play.showing.as_ref()?.1.as_ref()?)));
        let (name, level) = (labels::name(strings, &self.trainer), labels::level(strings, self.standing().level));
        let heading =
            |name: Node<'a>| Node::row([name.role(Role::Heading).flex(0.0).min_width(0.0), level]).align_center();
        if !self.tools.has_panel(env) {
            return exercise::summary(env, heading(text::body(name)), keys, task.map(|task| text::note(env, task)));
        }
        let about = Node::column([heading(text::strong(name)), text::note(env, labels::about(strings, &self.trainer))]);
        let has_mirror = self.trainer.opener().is_some_and(|opener| opener.mirror.is_some());
        let sides =
            has_mirror.then(|| tools::stepper(Id::Sides, strings.get("train-sides"), strings.get(SIDES[self.sides].1)));
        Node::column([about.gap(Gap::Tiny), tools::grid(env, tools.iter().map(|tool| tool.button(ui, env, None)))])
            .with(sides)
            .with(task.map(text::body))
            .with(keys)
            .with([text::note(env, strings.get("train-how"))])
            .gap(Gap::Medium)
    }
}

impl Screen for ExerciseScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (strings, standing) = (&ui.strings, self.standing());
        let game = if let Some(play) = &self.play {
            let mut figures = vec![
                Figure::new(strings, "train-wins", format!("{}/{}", standing.wins, standing.rounds)),
                Figure::new(strings, "trainer-streak", standing.streak),
            ];
            figures.extend(labels::best(&self.trainer, standing).map(|best| Figure::new(strings, "train-best", best)));
            self.tools.game(ui, env, play.layout(ui, env, figures))
        } else {
            exercise::message(ui, if self.dealing.is_some() { "train-dealing" } else { "train-none" })
        };
        let hints = self.tools.hints(ui, env, self.play.as_ref().map(|play| play.attempt().game()));
        let tools = self.tools(ui);
        self.tools.view(
            ui,
            env,
            &tools,
            Parts { title: "practice-trainers", game, body: self.body(ui, env, &tools), hints },
        )
    }

    fn form(&self) -> &Form {
        &self.tools.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if input::shortcut_in_play(cx, event) == Some('Z') {
            self.use_tool(cx.now(), Id::Undo, 1);
            return None;
        }
        let (tools, was_open) = (self.tools(cx.shared), self.tools.is_open());
        match (self.tools.event(cx, self, event, &tools), &mut self.play) {
            (ToolResponse::Used(id, step), _) => self.use_tool(cx.now(), id, step),
            (ToolResponse::Back, _) => return Some(Route::Back),
            (ToolResponse::Ignored, Some(play)) if play.showing.is_none() && self.dealing.is_none() => {
                input::play(cx, &mut play.session, event)
            }
            (ToolResponse::Consumed, Some(play)) if !was_open && self.tools.is_open() => {
                // Nothing falls behind the tools, and they open on what the player is likely to want.
                play.session.pause(Pause::UntilPress, cx.now());
                match play.attempt().verdict() {
                    Some(Verdict::Won) => self.tools.open_at(Id::Next),
                    Some(_) => self.tools.open_at(Id::Retry),
                    None => {}
                }
            }
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        if self.next_round_at.is_some_and(|moment| moment <= cx.now()) {
            self.deal();
        }
        if let Some(dealing) = &mut self.dealing {
            let Some(Poll::Ready(round)) = (0..STEPS_PER_FRAME).map(|_| dealing()).find(Poll::is_ready) else {
                cx.wake_at(cx.now());
                return None;
            };
            self.play = round.map(|round| Play::new(cx.shared, round, self.standing().level).into());
            self.dealing = None;
        }
        let play = self.play.as_mut()?;
        play.update(cx);
        let is_won = play.attempt().verdict()? == Verdict::Won;
        if is_won && !play.was_shown && self.next_round_at.is_none() {
            Effect::Win.play(cx.audio());
            self.next_round_at = Some(cx.now() + BREAK);
        }
        self.count(is_won);
        self.next_round_at.into_iter().for_each(|moment| cx.wake_at(moment));
        None
    }

    fn session(&mut self) -> Option<&mut Session> {
        self.play.as_mut().map(|play| &mut play.session as &mut Session)
    }

    fn session_event(&mut self, cx: &mut Cx<'_>, event: &SessionEvent) {
        self.play.iter_mut().for_each(|play| play.view.observe(event, 0, cx.now()));
    }

    fn has_music(&self) -> bool {
        true
    }
}
