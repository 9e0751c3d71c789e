//! The result of a stage or a daily challenge.

use std::rc::Rc;
use std::time::Duration;

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Role, Text};

use super::card::numbered_name;
use super::share::Sharing;
use crate::audio::Effect;
use crate::journey::{Journey, Stage, StageRun, Stars};
use crate::settings::Command;
use crate::storage::Storage;
use crate::ui::{
    Cx, FinishedGame, ReplayInfo, ResultGuard, Route, Screen, Ui, hints, input, page, respond_to, standing,
};
use crate::view::{labels, stars};

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Next,
    Text,
    Picture,
    Retry,
    Watch,
    Leave,
    Standing,
}

pub struct StageResult {
    finished: FinishedGame,
    run: Rc<StageRun>,
    stars: Stars,
    sharing: Sharing,
    opened: Duration,
    guard: ResultGuard,
    form: Form,
}

impl StageResult {
    pub fn new(finished: FinishedGame, run: Rc<StageRun>, storage: Storage, now: Duration) -> Self {
        let (stars, sharing, guard) = (run.stage.stars(&finished.played), Sharing::new(storage), ResultGuard::new(now));
        let result = Self { finished, run, stars, sharing, opened: now, guard, form: Form::default() };
        result.form.set_focus(result.entries()[0].0);
        result
    }

    fn next(&self) -> Option<Rc<Stage>> {
        self.run.journey.borrow().stage(Journey::index_of(&self.run.stage)? + 1)
    }

    /// The buttons with their message ids. The first is the main one.
    fn entries(&self) -> Vec<(Id, &'static str)> {
        let (retry, next) = ((Id::Retry, "stage-retry"), self.next().map(|_| (Id::Next, "stage-next")));
        let (watch, leave) = ((Id::Watch, "records-watch"), (Id::Leave, "pause-leave"));
        match (self.stars.is_empty(), self.run.stage.day) {
            (true, _) => [retry].into_iter().chain(next).chain([watch, leave]).collect(),
            (false, Some(_)) => vec![(Id::Text, Sharing::text_label()), (Id::Picture, "daily-picture"), retry, leave],
            (false, None) => next.into_iter().chain([retry, watch, leave]).collect(),
        }
    }

    /// What the game added to the player's progress.
    fn news(&self, ui: &Ui) -> Vec<String> {
        let (stage, earlier, strings) = (&self.run.stage, self.run.earlier.get(), &ui.strings);
        let (journey, new) = (self.run.journey.borrow(), Stars(self.stars.0 & !earlier.stars.0).count());
        let count = |id, count: u32| strings.with(id, &[("count", count.into())]);
        let best = |time| strings.with("records-best", &[("best", labels::precise_time(time).into())]);
        match stage.day {
            _ if self.stars.is_empty() => vec![stage.about.get(strings.language()).to_owned()],
            Some(day) => {
                let is_better = |time| self.finished.played.games()[0].time() < time;
                let time =
                    earlier.time.map(|it| if is_better(it) { strings.get("records-new-best") } else { best(it) });
                time.into_iter().chain([count("daily-streak", journey.streak(day))]).collect()
            }
            None => {
                let ((earned, all), is_on_map) = (journey.stars(), Journey::index_of(stage).is_some());
                let total = is_on_map.then(|| format!("{} ★ {earned} / {all}", strings.get("journey")));
                (new > 0).then(|| count("stage-new-stars", new)).into_iter().chain(total).collect()
            }
        }
    }
}

impl Screen for StageResult {
    fn enter(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        if self.stars.0 & !self.run.earlier.get().stars.0 != 0 {
            Effect::NewBest.play(cx.audio());
        }
        None
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if self.guard.blocks(cx, event) {
            return None;
        }
        let chosen = match respond_to(cx, self, event) {
            Some(Response::Chosen(id)) => id,
            Some(Response::Back) => Id::Leave,
            None if input::is_press(cx, event, Command::Restart) => Id::Retry,
            _ => return None,
        };
        let StageRun { stage, journey, .. } = &*self.run;
        match chosen {
            Id::Text => Sharing::text(cx, &journey.borrow(), stage),
            Id::Picture => self.sharing.picture(cx.shared, &journey.borrow(), stage),
            Id::Standing => return standing::choose(cx.shared, self.finished.entry.as_ref()),
            Id::Retry => return Some(Route::Restart(self.finished.again.clone())),
            Id::Watch => {
                let info = ReplayInfo { opponent: stage.opponent().unwrap_or(0), ..ReplayInfo::default() };
                return Some(Route::Replay(self.finished.played.replay().into(), info));
            }
            Id::Next | Id::Leave => {
                let next = self.next().filter(|_| chosen == Id::Next);
                journey.borrow_mut().chosen = next;
                return Some(Route::Exit);
            }
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.sharing.update(cx.shared);
        None
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let (stage, strings, game) = (&self.run.stage, &ui.strings, &self.finished.played.games()[0]);
        let centered = |text: String, size: f32| Text::new(text).size(size).centered().wrapped();
        let title = match stage.day {
            Some(_) if !self.stars.is_empty() => labels::precise_time(game.time()),
            _ => strings.with("stage-verdict", &[("count", self.stars.count().into())]),
        };
        let since = Some(self.opened).filter(|_| !ui.settings.display.reduced_motion);
        let three = stars::three(self.stars, if env.is_short() { 32.0 } else { 64.0 }, since);
        let news = centered(self.news(ui).join(" · "), 15.0);
        let headline = Node::column([
            Node::text(centered(numbered_name(ui, stage), 15.0).color(env.theme().dim)),
            Node::row([three.named(stars::count_text(strings, self.stars))]).justify_center(),
            Node::text(centered(title, if env.is_short() { 22.0 } else { 30.0 }).bold()).role(Role::Status),
            Node::text(news.color(if self.stars.is_empty() { env.theme().dim } else { env.theme().accent })),
        ]);
        let list = stars::list(env, strings, stage, self.stars, Some(game)).max_width(420.0);
        let standing = standing::view(ui, env, Id::Standing, self.finished.entry.as_ref());
        let details = Node::column([list]).with(standing).gap(Gap::Small).pad_xy(Gap::None, Gap::Small);
        let entries = self.entries();
        let enter = entries.iter().find(|(id, _)| self.form.focus() == Some(*id)).map_or("hint-ok", |(_, text)| text);
        let hints = hints::dialog(env, ui, enter, "pause-leave");
        page::result(ui, env, headline.gap(Gap::Small), details, &entries, hints)
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
