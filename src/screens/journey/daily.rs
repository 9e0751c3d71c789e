//! The daily challenge: today's, and those of the past week.

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Event, Response, Text};

use super::share::Sharing;
use crate::journey::{Journey, Stage, daily};
use crate::storage::Storage;
use crate::system::System;
use crate::ui::{Cx, Handle, NewGame, Place, Route, Screen, Ui, hints, page, respond_to};
use crate::view::{StagePicture, labels, record_labels, stars, text};

const WEEK: u32 = 7;
const WIDTH: f32 = 760.0;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Play,
    Text,
    Picture,
    Table,
    Day(u32),
}

pub struct DailyScreen {
    journey: Handle<Journey>,
    system: System,
    today: u32,
    /// The challenge that is shown.
    stage: Stage,
    picture: StagePicture,
    sharing: Sharing,
    form: Form,
}

fn challenge(ui: &Ui, day: u32) -> (Stage, StagePicture) {
    let stage = daily::challenge(day);
    let picture = StagePicture::new(&stage, day as usize, ui.settings.display);
    (stage, picture)
}

impl DailyScreen {
    pub fn new(ui: &Ui, journey: Handle<Journey>, storage: Storage, system: System) -> Self {
        journey.borrow_mut().refresh();
        let (today, sharing) = (system.today(), Sharing::new(storage));
        let (stage, picture) = challenge(ui, today);
        Self { journey, system, today, stage, picture, sharing, form: Form::new(Id::Play) }
    }

    fn week<'a>(&self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let day = |day: u32| {
            let (earned, date) = (self.journey.borrow().best(&daily::id(day)).stars, record_labels::utc_day(day));
            // 1970 began on a Thursday.
            let name = ui.strings.with("daily-weekday", &[("number", ((day + 3) % WEEK + 1).into())]);
            let color = if day == self.today { env.theme().accent } else { env.theme().text };
            let name = Node::text(Text::new(name).size(14.0).bold().color(color));
            let side = if env.is_wide() { 16.0 } else { 11.0 };
            let parts = Node::column([name, stars::three(earned, side, None)]).gap(Gap::Tiny).align_center();
            let card = Node::card(Id::Day(day), [parts]).justify_center().pad_xy(Gap::None, Gap::Small);
            let spoken = format!("{date}, {}", stars::count_text(&ui.strings, earned));
            card.selected(self.stage.day == Some(day)).named(spoken)
        };
        let columns = if env.size().x >= 375.0 * env.text_scale() { 7 } else { 4 };
        Node::grid(columns, Gap::Tiny, (self.today.saturating_sub(WEEK - 1)..=self.today).map(day))
    }

    fn card<'a>(&'a self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let (stage, strings) = (&self.stage, &ui.strings);
        let best = self.journey.borrow().best(&stage.id);
        let date = record_labels::utc_day(stage.day.unwrap_or(0));
        let date =
            if stage.day == Some(self.today) { format!("{} · {date}", strings.get("daily-today")) } else { date };
        let name = text::heading(stage.name.get(strings.language()));
        let words = Node::column([text::note(env, date), name, text::note(env, stage.about.get(strings.language()))]);
        let time = best.time.map(|time| {
            let time = Text::new(labels::precise_time(time)).size(24.0).bold().color(env.theme().accent);
            let caption = text::caption(env, &strings.get("records-your-best"));
            Node::row([caption.grow(), Node::text(time)]).gap(Gap::Small).align_center()
        });
        let words = Node::column([words.gap(Gap::Tiny), stars::list(env, strings, stage, best.stars, None)]).with(time);
        let is_roomy = env.is_wide() && !env.is_short();
        let picture = self.picture.node().min_height(if is_roomy { 260.0 } else { 130.0 });
        let both = Node::row([picture.flex(200.0), words.gap(Gap::Medium).flex(250.0).min_width(0.0)]);
        let shares = [(Id::Text, Sharing::text_label()), (Id::Picture, "daily-picture")];
        let shares = shares.map(|(id, text)| Node::button(id, strings.get(text)));
        let play = Node::button(Id::Play, strings.get(if best.time.is_some() { "result-again" } else { "title-play" }));
        let buttons = [play.primary()].into_iter().chain(shares.into_iter().filter(|_| best.time.is_some()));
        let table = (!ui.settings.together.community.is_empty())
            .then(|| Node::button(Id::Table, strings.get("community-table")));
        Node::column([both.gap(Gap::Large).wrap(), page::buttons(buttons.chain(table))]).gap(Gap::Medium).panel()
    }

    /// Takes in a new day, and what another copy of the game has added.
    fn refresh(&mut self, ui: &Ui) {
        self.journey.borrow_mut().refresh();
        if std::mem::replace(&mut self.today, self.system.today()) != self.today {
            (self.stage, self.picture) = challenge(ui, self.today);
        }
    }
}

impl Screen for DailyScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let streak = self.journey.borrow().streak(self.today);
        let streak = text::strong(ui.strings.with("daily-streak", &[("count", streak.into())]));
        // The local time of day at which the next challenge comes.
        let change = record_labels::date((i64::from(self.today) + 1) * 86_400);
        let about = ui.strings.with("daily-about", &[("time", change.rsplit(' ').next().unwrap_or("").into())]);
        let week = Node::column([streak, self.week(ui, env), text::note(env, about)]).gap(Gap::Small);
        let body = Node::column([self.card(ui, env), week]).gap(Gap::Large).max_width(WIDTH);
        let enter = if self.form.focus() == Some(Id::Play) { "title-play" } else { "hint-ok" };
        page::page(ui, env, "daily", Node::scroll("body", Node::column([body])), hints::menu(env, ui, enter))
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if *event == Event::Focused(true) {
            self.refresh(cx.shared);
        }
        match respond_to(cx, self, event)? {
            Response::Chosen(Id::Play) => {
                return Some(Route::Play(NewGame::of_stage(self.stage.clone(), self.journey.clone())));
            }
            Response::Chosen(Id::Table) => {
                let id = format!("daily-{}", record_labels::utc_day(self.stage.day?));
                return Some(Route::Community(None, Place::Table(id)));
            }
            Response::Chosen(Id::Text) => Sharing::text(cx, &self.journey.borrow(), &self.stage),
            Response::Chosen(Id::Picture) => self.sharing.picture(cx.shared, &self.journey.borrow(), &self.stage),
            Response::Chosen(Id::Day(day)) => (self.stage, self.picture) = challenge(cx.shared, day),
            Response::Back => return Some(Route::Back),
            _ => {}
        }
        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.sharing.update(cx.shared);
        None
    }

    fn uncover(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        self.refresh(cx.shared);
        None
    }
}
