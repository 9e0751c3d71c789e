//! The result screen of a solo game.

use std::time::Duration;

use blockfall_engine::{Ending, Game, Micros, SECOND, Spin};

use blockfall_kit::layout::{Env, Form, Gap, Node};
use blockfall_kit::{Align, Canvas, Event, Rect, Response, Role, Text};

use crate::audio::Effect;
use crate::i18n::Strings;
use crate::records::{Ranking, Split};
use crate::settings::{Command, Figures, Lesson};
use crate::ui::{
    Cx, FinishedGame, ReplayInfo, ResultGuard, Route, Screen, Ui, hints, input, page, respond_to, standing,
};
use crate::view::{Graph, labels, logo, race, rank_view, text};

#[derive(Clone, Copy, PartialEq, Hash)]
enum Id {
    Again,
    Watch,
    Review,
    Leave,
    Draw,
    Standing,
}

pub struct ResultScreen {
    finished: FinishedGame,
    opened: Duration,
    /// Whether it offers to draw a piece, as it does once.
    offers_drawing: bool,
    guard: ResultGuard,
    form: Form,
}

impl ResultScreen {
    pub fn new(ui: &mut Ui, finished: FinishedGame, now: Duration) -> Self {
        let offers_drawing = !finished.again.is_trial && ui.settings.lessons.take(Lesson::Draw);
        Self { finished, opened: now, offers_drawing, guard: ResultGuard::new(now), form: Form::new(Id::Again) }
    }

    fn game(&self) -> &Game {
        &self.finished.played.games()[0]
    }

    fn headline<'a>(&self, env: &Env<'_>, strings: &Strings) -> Node<'a> {
        let game = self.game();
        let title = match game.ending() {
            Some(Ending::Goal) => "result-finished",
            Some(Ending::TimeUp) => "result-time-up",
            _ => "result-over",
        };
        let (caption, value) = self.main_figure();
        let size = if env.is_wide() && !env.is_short() { 40.0 } else { 28.0 };
        let title = Node::text(Text::new(strings.get(title)).size(size * 0.8).bold().wrapped());
        let value = Node::text(Text::new(value).size(size).bold().color(env.theme().accent));
        let left = Node::column([title, text::note(env, labels::mode_and_speed(strings, game.setup()))]);
        let right = Node::column([value, text::caption(env, &strings.get(caption))]).align_end();
        Node::row([left.grow(), right]).gap(Gap::Small).align_end().wrap().role(Role::Status)
    }

    /// What the game is ranked by, with the message id of its caption.
    fn main_figure(&self) -> (&'static str, String) {
        let game = self.game();
        match (Ranking::of(game.setup()), game.grade(), game.ending()) {
            (Ranking::Grade, Some(grade), _) => ("figure-grade", grade.name().to_owned()),
            (Ranking::Grade, None, _) => ("figure-level", game.level().to_string()),
            (Ranking::Lasted, ..) | (Ranking::Time, _, Some(Ending::Goal)) => {
                ("figure-time", labels::precise_time(game.time()))
            }
            _ => ("figure-score", labels::grouped(game.score())),
        }
    }

    fn figures<'a>(&self, ui: &Ui, env: &Env<'_>) -> Node<'a> {
        let (game, stats, strings, main) = (self.game(), self.game().stats(), &ui.strings, self.main_figure().0);
        let (is_graded, is_all) = (Ranking::of(game.setup()) == Ranking::Grade, ui.settings.figures == Figures::All);
        let time = if is_graded { labels::precise_time(game.time()) } else { labels::time(game.time()) };
        let all = [
            ("figure-rows", labels::grouped(game.rows().into()), true),
            ("figure-level", game.level().to_string(), labels::has_levels(game.setup())),
            ("figure-time", time, true),
            ("figure-score", labels::grouped(game.score()), is_graded),
            ("figure-pieces", labels::grouped(stats.pieces.into()), main == "figure-time"),
            ("figure-pace", labels::pace(stats.pieces.into(), game.time()), ui.settings.figures > Figures::Few),
            ("figure-keys", labels::ratio(stats.keys.into(), stats.pieces.into()), is_all),
            ("figure-finesse", format!("{}%", self.finished.finesse.percent()), is_all),
        ];
        let stat_texts =
            all.into_iter().filter(|&(id, _, shows)| shows && id != main).map(|(id, value, _)| (id, value));
        let faults = strings.with("finesse-faults", &[("count", self.finished.finesse.faults().into())]);
        let figure = |(title, value): (&str, String)| {
            let note = (title == "figure-finesse").then(|| text::note(env, &faults));
            text::figure(env, &strings.get(title), value, Align::Left).with(note)
        };
        match env.is_wide() {
            true => Node::row(stat_texts.map(|it| figure(it).grow())).gap(Gap::Medium).wrap(),
            false => Node::grid(
                (env.size().x / 120.0 / env.text_scale()).clamp(2.0, 3.0) as usize,
                Gap::Small,
                stat_texts.map(figure),
            ),
        }
    }

    /// The splits of a race, or else the time of each section of levels.
    fn splits<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        let (caption, splits) = match self.finished.splits.is_empty() {
            true => ("result-sections", Split::sections(self.game())),
            false => ("result-splits", self.finished.splits.clone()),
        };
        let lines = Node::column(splits.iter().map(|split| race::split_line(env, split, 14.0))).gap(Gap::Tiny);
        (!splits.is_empty()).then(|| page::section(ui, env, caption, lines).flex(160.0).pad_xy(Gap::Tiny, Gap::None))
    }

    fn offer<'a>(&self, ui: &Ui, env: &Env<'_>) -> Option<Node<'a>> {
        self.offers_drawing.then(|| {
            let (title, about) = (ui.strings.get("first-piece"), ui.strings.get("first-piece-offer"));
            let lines = Node::column([text::strong(title), text::note(env, about)]).flex(0.0).min_width(0.0);
            Node::card(Id::Draw, [logo::ornament(2), lines]).gap(Gap::Medium).pad_xy(Gap::Medium, Gap::Small)
        })
    }

    fn clears<'a>(&self, env: &Env<'_>, strings: &Strings) -> Node<'a> {
        let stats = self.game().stats();
        let has_only_tetrominoes = self.game().resolved().pieces().iter().all(|piece| piece.tetromino.is_some());
        let name = |spin: Spin, rows: u32| {
            let parts = [
                labels::spin(strings, spin, has_only_tetrominoes),
                (rows > 0).then(|| labels::lines_cleared(strings, rows)),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        let mut kinds: Vec<_> = (1..=4).map(|rows| (name(Spin::None, rows), stats.clears(Spin::None, rows))).collect();
        let rare = stats.clears_by_kind().filter(|&(spin, rows, _)| spin != Spin::None || rows > 4);
        kinds.extend(rare.map(|(spin, rows, count)| (name(spin, rows), count)));
        let chains = [("result-perfect", stats.perfect_clears), ("result-combo", stats.best_combo)];
        let scored = chains.into_iter().filter(|&(_, count)| count > 0 && self.game().rules().points.rewards_chains());
        kinds.extend(scored.map(|(id, count)| (strings.get(id), count)));
        let line = |(name, count): (String, u32)| {
            let count = Node::text(Text::new(count.to_string()).size(15.0).bold().tabular());
            Node::row([text::note(env, name).grow(), count]).gap(Gap::Small).align_center().role(Role::Text)
        };
        Node::column(kinds.into_iter().map(line)).gap(Gap::Tiny)
    }

    fn draw_pace(&self, canvas: &mut Canvas<'_>, rect: Rect) {
        let (span, counts) = self.game().stats().pace();
        let values = smoothed_pace(counts, span, self.game().time());
        let high = values.iter().copied().fold(1.0, f32::max).ceil();
        Graph { values: &values, low: 0.0, high, label: &|value| format!("{value:.1}") }.draw(canvas, rect);
    }
}

/// Pieces a second around each bucket of length `span`, since the count of a second or two is mostly noise.
fn smoothed_pace(counts: &[u32], span: Micros, game_time: Micros) -> Vec<f32> {
    let around = |index: usize| {
        let (first, end) = (index.saturating_sub(2), (index + 3).min(counts.len()));
        // The game may have ended within the last bucket.
        let time = (end as Micros * span).min(game_time) - first as Micros * span;
        let pieces = counts[first..end].iter().sum::<u32>();
        if time == 0 { 0.0 } else { pieces as f32 / (time as f32 / SECOND as f32) }
    };
    (0..counts.len()).map(around).collect()
}

impl Screen for ResultScreen {
    fn enter(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        if self.finished.rank.is_some_and(|rank| rank.is_new_best()) {
            Effect::NewBest.play(cx.audio());
        }
        None
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        if self.guard.blocks(cx, event) {
            return None;
        }
        let FinishedGame { played, again, .. } = &self.finished;
        Some(match respond_to(cx, self, event) {
            Some(Response::Chosen(Id::Again)) => Route::Restart(again.clone()),
            Some(Response::Chosen(Id::Watch)) => Route::Replay(played.replay().into(), ReplayInfo::default()),
            Some(Response::Chosen(Id::Review)) => Route::Review(played.replay().into(), ReplayInfo::default(), 0),
            Some(Response::Chosen(Id::Draw)) => Route::Replace(Route::FirstPiece(played.setup().clone().into()).into()),
            Some(Response::Chosen(Id::Standing)) => standing::choose(cx.shared, self.finished.entry.as_ref())?,
            Some(Response::Chosen(Id::Leave) | Response::Back) => Route::Exit,
            None if input::is_press(cx, event, Command::Restart) => Route::Restart(again.clone()),
            _ => return None,
        })
    }

    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'a>) -> Node<'a> {
        let strings = &ui.strings;
        let confetti = Some(self.opened).filter(|_| !ui.settings.display.reduced_motion);
        let rank = self.finished.rank.as_ref().map(|rank| rank_view(env, strings, rank, confetti).role(Role::Status));
        let graph = Node::picture(|canvas, rect| self.draw_pace(canvas, rect)).grow();
        let graph = page::section(ui, env, "result-pace", graph.min_height(if env.is_wide() { 170.0 } else { 100.0 }));
        let details = Node::row([page::section(ui, env, "result-clears", self.clears(env, strings)).flex(130.0)]);
        // A narrow dialog has room for the splits or the graph, without pushing its buttons out of view.
        let splits = self.splits(ui, env);
        let graph = (env.is_wide() || splits.is_none()).then(|| graph.basis(150.0).weight(2.0));
        let details = details.with(splits).with(graph).gap(Gap::Large).wrap();
        let has_keys = ui.settings.figures == Figures::All;
        let gains = self.finished.rank.as_ref().and_then(|rank| race::improvements(env, strings, rank, has_keys));
        let entries = [
            (Id::Again, "result-again"),
            (Id::Watch, "records-watch"),
            (Id::Review, "review"),
            (Id::Leave, "pause-leave"),
        ];
        let enter = if self.form.focus() == Some(Id::Again) { "result-again" } else { "hint-ok" };
        let top = Node::column([self.headline(env, strings)]).with(rank).with(gains).gap(Gap::Small);
        // A first result has the offer in place of the details.
        let body = Node::column([self.figures(ui, env), self.offer(ui, env).unwrap_or(details)]).gap(Gap::Large);
        let body = Node::column(standing::view(ui, env, Id::Standing, self.finished.entry.as_ref()))
            .with([body])
            .gap(Gap::Small);
        page::result(ui, env, top, body, &entries, hints::dialog(env, ui, enter, "pause-leave"))
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_pace_does_not_sag_where_the_game_ends_within_a_bucket() {
        assert_eq!(smoothed_pace(&[4, 4, 4, 4, 1], SECOND, 4 * SECOND + SECOND / 4), [4.0; 5]);
    }
}
