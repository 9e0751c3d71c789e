//! The menu of ways to practise. None of them sets a record.

use blockfall_formats::replay::Replay;

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response};

use crate::practice::LastSandbox;
use crate::records::{Records, ReplayError};
use crate::storage::Pending;
use crate::ui::{
    ChoiceId, Cx, DrillSource, GamePicker, Handle, ReplayInfo, Reply, Route, Screen, Ui, hints, input, page, respond_to,
};
use crate::view::{logo, text};

/// In a window below each of these heights, the tiles are tighter, so that all of them show.
const PADDINGS: [(f32, Gap); 2] = [(720.0, Gap::Small), (800.0, Gap::Medium)];

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Sandbox,
    Coach,
    Trainers,
    Trainer,
    Puzzles,
    Review,
    Drills,
    Fumen,
    Choice(ChoiceId),
}

const ENTRIES: [(Id, &str); 8] = [
    (Id::Sandbox, "practice-sandbox"),
    (Id::Coach, "practice-coach"),
    (Id::Trainers, "practice-trainers"),
    (Id::Trainer, "practice-trainer"),
    (Id::Puzzles, "practice-puzzles"),
    (Id::Review, "practice-review"),
    (Id::Drills, "practice-drills"),
    (Id::Fumen, "practice-fumen"),
];

pub struct PracticeMenu {
    form: Form,
    picker: GamePicker,
    records: Handle<Records>,
    last_sandbox: Handle<LastSandbox>,
    /// Whether to go on with the last sandbox.
    answer: Reply<&'static str>,
    last_game: Option<(Pending<Result<Replay, ReplayError>>, ReplayInfo)>,
}

impl PracticeMenu {
    pub fn new(picker: GamePicker, records: Handle<Records>, last_sandbox: Handle<LastSandbox>) -> Self {
        Self { form: Form::new(Id::Sandbox), picker, records, last_sandbox, answer: Reply::default(), last_game: None }
    }

    fn open(&mut self, ui: &mut Ui, id: Id) -> Option<Route> {
        Some(match id {
            Id::Sandbox | Id::Coach if self.last_sandbox.borrow().get().is_some() => {
                let (title, text) = (ui.strings.get("practice-sandbox"), ui.strings.get("sandbox-kept"));
                Route::Question {
                    title,
                    text,
                    answers: vec!["title-continue", "sandbox-new"],
                    reply: self.answer.clone(),
                }
            }
            Id::Sandbox | Id::Coach => Route::NewSandbox { coached: id == Id::Coach },
            Id::Trainers => Route::Trainers,
            Id::Trainer => Route::Trainer,
            Id::Puzzles => Route::Puzzles,
            Id::Drills => Route::Drills(DrillSource::Saved),
            Id::Fumen => Route::Fumen { setup: None, coach: None },

            Id::Review => {
                let records = self.records.borrow();
                if let Some(unfinished) = records.unfinished_if_latest() {
                    let info =
                        ReplayInfo { opponent: unfinished.attempt.category().label.opponent, ..ReplayInfo::default() };
                    return Some(Route::Review(unfinished.game.replay().into(), info, 0));
                }
                let last = records.summary().and_then(|summary| Some((summary.latest()?, summary)));
                self.last_game = last.map(|(last, summary)| (records.replay(*last), ReplayInfo::of(last, summary)));
                if self.last_game.is_none() {
                    ui.info("practice-no-game");
                }
                return None;
            }
            Id::Choice(id) => {
                self.picker.step(ui, id, 1);
                return None;
            }
        })
    }
}

impl Screen for PracticeMenu {
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        self.picker.update(cx.shared);
        if input::shortcut(cx, event) == Some('V') {
            return Some(Route::Fumen { setup: None, coach: None });
        }
        match respond_to(cx, self, event)? {
            Response::Back => return Some(Route::Back),
            Response::Chosen(id) => return self.open(cx.shared, id),
            Response::Stepped(Id::Choice(id), step) => self.picker.step(cx.shared, id, step),
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.picker.update(cx.shared);
        let (pending, info) = self.last_game.as_ref()?;
        let replay = pending.take()?;
        let replay =
            replay.inspect_err(|_| cx.shared.notices.refuse(cx.shared.strings.get("practice-no-replay"))).ok()?;
        Some(Route::Review(replay.into(), *info, info.seat))
    }

    fn uncover(&mut self, _: &mut Cx<'_>) -> Option<Route> {
        let coached = self.form.focus() == Some(Id::Coach);
        Some(if self.answer.take()? == "sandbox-new" {
            Route::NewSandbox { coached }
        } else {
            Route::LastSandbox { coached }
        })
    }

    fn cover(&mut self, _: &mut Cx<'_>) {
        self.last_game = None;
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let padding = PADDINGS.iter().find(|it| env.is_wide() && env.size().y < it.0).map_or(Gap::Large, |it| it.1);
        let tile = |(index, (id, name)): (usize, (Id, &str))| {
            let title = Node::row([text::strong(ui.strings.get(name)).grow(), logo::ornament(index)]).align_center();
            let lines = Node::column([title, text::note(env, ui.strings.get(&format!("{name}-about")))]).gap(Gap::Tiny);
            Node::tile(id, [lines.grow().min_width(0.0)]).pad_xy(Gap::Large, padding).align_start()
        };
        let tiles =
            Node::grid(if env.is_wide() { 2 } else { 1 }, Gap::Small, ENTRIES.into_iter().enumerate().map(tile));
        let choices =
            Node::column([self.picker.brief_view(ui, env, Id::Choice)]).panel().pad_xy(Gap::Large, Gap::Medium);
        let body = Node::scroll("body", Node::column([tiles, choices]).gap(Gap::Small));
        let (title, note) = (text::title(env, ui.strings.get("practice")), ui.strings.get("practice-no-records"));
        let header = page::header(ui, Node::column([title, text::note(env, note)]), []);
        page::screen(env, [header, body], hints::menu(env, ui, "hint-ok"))
    }

    fn form(&self) -> &Form {
        &self.form
    }
}
