//! The review of a game.

use std::task::Poll;
use std::time::Duration;

use blockfall_bot::Goal;
use blockfall_bot::practice::{History, Line, Mistake, Recurring, Report, Review, goal_for};
use blockfall_formats::replay::Replay;
use blockfall_kit::layout::{Device, Env, Form, Gap, Node};
use blockfall_kit::{Canvas, Event, Key, Point, ProgressBar, Rect, Response, Role, Text};

use crate::i18n::Strings;
use crate::session::history_of;
use crate::ui::advice::reason;
use crate::ui::{Cx, DrillSource, ReplayInfo, Route, Screen, Ui, fumen, hints, page, plan, respond_to};
use crate::view::{self, Graph, Palette, Well, labels, practice, record_labels, text};

/// Review steps per frame: a few milliseconds.
const STEPS_PER_FRAME: usize = 16;
/// In a longer game, each point of the graph is the worst of several pieces.
const MAX_POINTS: usize = 200;
/// The bot's evaluation units per unit shown to the player.
const UNIT: f32 = 1000.0;
/// In a lower window the graph and the list are tighter, so that the page need not scroll.
const ROOMY: f32 = 720.0;
/// How long a mistake is shown before it plays out, and then how long each piece is.
const FIRST_STEP_TIME: Duration = Duration::from_millis(1800);
const STEP_TIME: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Hash)]
enum Id {
    Mistake(usize),
    Step,
    Habit(usize),
    Retry,
    Copy,
    OtherPlayer,
    Cancel,
}

pub struct ReviewScreen {
    replay: Replay,
    info: ReplayInfo,
    player: u8,
    history: History,
    goal: Goal,
    palette: Palette,
    /// `Some` until the analysis has finished.
    review: Option<Review>,
    report: Report,
    shown: usize,
    /// How many moves of its lines are on the boards, and when the next is, while they play out.
    made: usize,
    next_step_at: Option<Duration>,
    form: Form,
}

impl ReviewScreen {
    /// In a match, it is the moves of `player` that are judged.
    pub fn new(ui: &Ui, replay: Replay, info: ReplayInfo, player: u8) -> Self {
        let (history, setup) = (history_of(&replay, player), replay.setup());
        let goal = if replay.start().games().len() > 1 { Goal::Attack } else { goal_for(setup.mode) };
        Self {
            palette: Palette::new(&setup.rules.look, &setup.pieces, ui.settings.display),
            review: Some(Review::new(history.clone(), goal)),
            replay,
            info,
            player,
            history,
            goal,
            report: Report::default(),
            shown: 0,
            made: 0,
            next_step_at: None,
            form: Form::default(),
        }
    }

    /// Shows a mistake, which then plays out once.
    fn show(&mut self, cx: &Cx<'_>, rank: usize) {
        let plays = rank < self.report.mistakes.len() && !cx.shared.settings.display.reduced_motion;
        (self.shown, self.made, self.next_step_at) = (rank, 0, plays.then(|| cx.now() + FIRST_STEP_TIME));
    }

    /// The moves in the longer line of the mistake that is shown.
    fn length(&self) -> usize {
        let lines = self.report.mistakes.get(self.shown).into_iter().flat_map(|mistake| &mistake.lines);
        lines.map(|line| line.steps().len()).max().unwrap_or(0)
    }

    fn step(&mut self, by: i32) {
        (self.made, self.next_step_at) = (plan::stepped(self.made, by, self.length()), None);
    }

    fn is_match(&self) -> bool {
        self.replay.start().games().len() > 1
    }

    /// Says which game this is: `Endless · Modern · 2:41 · 2026-03-09 18:05`.
    fn subtitle(&self, strings: &Strings) -> String {
        let (setup, contest) = (self.replay.setup(), self.replay.start());
        let name =
            self.is_match().then(|| record_labels::seat_name(strings, contest, self.info.opponent, self.player.into()));
        let parts = [
            name.unwrap_or_else(|| labels::mode(strings, setup.mode)),
            labels::rules_kind(strings, &setup.rules),
            labels::time(self.replay.end()),
        ];
        parts.into_iter().chain(self.info.date.map(record_labels::date)).collect::<Vec<_>>().join(" · ")
    }

    fn draw_graph(&self, canvas: &mut Canvas<'_>, rect: Rect) {
        let stretch = self.report.standing.len().div_ceil(MAX_POINTS).max(1);
        let worst = |stretch: &[i32]| stretch.iter().min().map_or(0.0, |&value| value as f32 / UNIT);
        let values: Vec<f32> = self.report.standing.chunks(stretch).map(worst).collect();
        let (low, high) =
            values.iter().fold((-2.0_f32, 0.0_f32), |(low, high), &value| (low.min(value), high.max(value)));
        let label = |value: f32| format!("{}", value.round() as i32).replace('-', "−");
        let graph = Graph { values: &values, low: low.floor(), high: high.ceil(), label: &label };
        let (theme, plot, size) = (canvas.theme(), graph.draw(canvas, rect), canvas.env().text_size(12.0));
        canvas.outline(rect, 9.0, 1.0, theme.line);
        let points = self.report.mistakes.iter().map(|mistake| graph.point(plot, (mistake.index + 1) / stretch));
        let markers = spread(points, 1.5 * size, rect);
        markers.iter().for_each(|&(point, at)| canvas.line(point, at, 1.0, theme.dim));
        for (rank, &(_, at)) in markers.iter().enumerate() {
            practice::draw_number(canvas, rank, at, size, if rank == self.shown { theme.text } else { theme.danger });
        }
    }

    /// A card for each mistake; or, if `is_compact`, their numbers above the one that is shown.
    fn mistakes<'a>(&self, strings: &Strings, env: &Env<'_>, is_compact: bool) -> Node<'a> {
        let title = |rank: usize| {
            let mistake = &self.report.mistakes[rank];
            let (number, round) = (mistake.position.stats().pieces + 1, mistake.round.unwrap_or(0));
            let id = if mistake.round.is_some() { "review-round-piece" } else { "review-piece" };
            strings.with(id, &[("rank", (rank + 1).into()), ("round", round.into()), ("number", number.into())])
        };
        let about = |rank: usize| {
            Node::column([text::strong(title(rank)), text::note(env, cost(strings, &self.report.mistakes[rank]))])
        };
        let card = |rank: usize| {
            let label = if is_compact { text::strong((rank + 1).to_string()) } else { about(rank).grow() };
            let card = Node::card(Id::Mistake(rank), [label]).selected(rank == self.shown).justify_center().grow();
            card.when(is_compact, |card| card.named(title(rank)))
        };
        let cards = (0..self.report.mistakes.len()).map(card);
        // A finger cannot hover, so its tap only shows a mistake.
        let retry = env.input().has_touch().then(|| Node::button(Id::Retry, strings.get("review-retry")).primary());
        let caption = (!env.is_short()).then(|| text::caption(env, &strings.get("review-costliest")));
        let parts = match is_compact {
            true => {
                let shown = Node::row([about(self.shown).role(Role::Status).flex(170.0).weight(1000.0)]);
                let shown = shown.with(retry.map(Node::grow)).gap(Gap::Small).align_center().wrap();
                vec![Node::row(cards).gap(Gap::Small).group(), shown]
            }
            false => {
                [Node::column(cards).gap(if env.size().y < ROOMY { Gap::Tiny } else { Gap::Small }).group().grow()]
                    .into_iter()
                    .chain(retry)
                    .collect()
            }
        };
        Node::column(caption).with(parts).gap(Gap::Small)
    }

    /// The move that was played, or the better one.
    fn move_view<'a>(&'a self, strings: &Strings, env: &Env<'_>, mistake: &'a Mistake, is_better: bool) -> Node<'a> {
        let (theme, line) = (env.theme(), &mistake.lines[usize::from(is_better)]);
        let (title, advice, color) = match is_better {
            false => ("review-played", &mistake.played, theme.danger),
            true => ("review-better", &mistake.better, theme.accent),
        };
        let title = strings.get(&if advice.hold { format!("{title}-held") } else { title.to_owned() });
        let board = Node::picture(move |canvas, rect| {
            // Leave out the empty rows at the top, to make the cells as large as possible.
            let top = |line: &Line| {
                let boards = (0..=line.steps().len()).map(|made| line.after(made).board().top());
                let ghosts = (0..line.steps().len()).flat_map(|made| line.ghosts(made)).flatten();
                boards.chain(ghosts.map(|(_, y)| y + 1)).max().unwrap_or(0)
            };
            let board = mistake.position.board();
            let rows = (top(&mistake.lines[0]).max(top(&mistake.lines[1])) + 1).max(8).min(board.height());
            let well = Well::fit(board.width(), rows, 0, rect, canvas.scale());
            view::plan::draw_board(canvas, &well, &self.palette, line, self.made);
            view::plan::draw_ghosts(canvas, &well, &self.palette, line, self.made, Some(color));
        });
        let reasons = match self.made {
            0 if !is_better && mistake.cost.is_none() => cost(strings, mistake),
            // What the bot could still make of a mistake is no reason for it.
            0 if !is_better => {
                // The facts that the better move shares come last, since they do not explain the mistake.
                let mut facts = advice.reasons.clone();
                facts.sort_by_key(|fact| mistake.better.reasons.contains(fact));
                facts.iter().take(2).map(|&it| reason(strings, it)).collect::<Vec<_>>().join(" · ")
            }
            0 => plan::reasons(strings, line).join(" · "),
            made => plan::tally(strings, line.tally(made)),
        };
        let reasons = if env.is_wide() && !env.is_short() { reasons } else { reasons.replacen(" · ", "\n", 1) };
        // Room for two lines keeps the two boards the same size.
        let reasons = Node::column([Node::text(Text::new(reasons).size(14.0).centered().wrapped())]);
        let reasons = reasons.justify_center().min_height(2.8 * env.text_size(14.0));
        let title = Node::text(Text::new(title).size(16.0).bold().centered().color(color).wrapped());
        let parts = Node::column([title, board.grow().min_height(if env.is_short() { 150.0 } else { 220.0 }), reasons])
            .gap(Gap::Tiny);
        parts.panel().pad(Gap::Small).flex(0.0).min_width(0.0).role(Role::Text)
    }

    fn report_view<'a>(&'a self, strings: &Strings, env: &Env<'_>) -> Node<'a> {
        let is_compact = !env.is_wide() || env.is_short();
        let graph = Node::picture(|canvas, rect| self.draw_graph(canvas, rect));
        let graph =
            graph.grow().min_height(if is_compact || env.size().y < ROOMY { 80.0 } else { 112.0 } * env.text_scale());
        let graph = Node::column([text::note(env, strings.get("review-standing")), graph]).gap(Gap::Tiny);
        let Some(mistake) = self.report.mistakes.get(self.shown) else {
            let flawless = Node::text(Text::new(strings.get("review-flawless")).size(20.0).centered().wrapped());
            return Node::column([graph, Node::column([flawless.role(Role::Status)]).justify_center().grow()]).grow();
        };
        let mistakes = self.mistakes(strings, env, is_compact);
        let moves = [false, true].map(|is_better| self.move_view(strings, env, mistake, is_better));
        let step = Node::stepper(Id::Step, plan::step(strings, self.made, self.length())).named(strings.get("plan"));
        let moves =
            Node::column([Node::row(moves).gap(Gap::Small).grow(), step.pad(Gap::None)]).gap(Gap::Tiny).flex(0.0);
        let body = match is_compact {
            false => Node::row([Node::column([graph, mistakes.grow()]).gap(Gap::Medium).flex(0.0), moves.weight(1.5)]),
            true if env.is_short() && env.size().x > env.size().y => {
                Node::row([Node::column([graph.grow(), mistakes]).gap(Gap::Small).flex(0.0), moves])
            }
            true => Node::column([graph, moves, mistakes]),
        };
        Node::column([body.gap(Gap::Medium).grow()]).with(self.habits(strings, env)).gap(Gap::Medium).grow()
    }

    /// A card for each recurring mistake, which opens its drills.
    fn habits<'a>(&self, strings: &Strings, env: &Env<'_>) -> Option<Node<'a>> {
        let card = |(index, Recurring { habit, count, drills, .. }): (usize, &Recurring)| {
            let about = strings.with("habit-count", &[("count", (*count).into()), ("drills", drills.len().into())]);
            let lines = Node::column([text::strong(plan::habit(strings, *habit)), text::note(env, about)]);
            Node::card(Id::Habit(index), [lines.flex(0.0).min_width(0.0), view::Icon::Play.node()]).flex(230.0)
        };
        let cards = Node::row(self.report.habits.iter().enumerate().map(card)).gap(Gap::Small).wrap();
        let parts = Node::column([text::caption(env, &strings.get("review-habits")), cards]).gap(Gap::Tiny);
        (!self.report.habits.is_empty()).then_some(parts)
    }
}

/// Each point of the graph, with the nearest place within `graph` where a marker of this `size` overlaps no earlier one.
fn spread(points: impl Iterator<Item = Point>, size: f32, graph: Rect) -> Vec<(Point, Point)> {
    let mut placed: Vec<(Point, Point)> = Vec::new();
    for point in points {
        let steps = || [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0, -4.0, 4.0].into_iter();
        let places = steps().flat_map(|x| steps().map(move |y| point + Point::new(x, y) * size));
        let is_free = |at: &Point| placed.iter().all(|&(_, other)| (other - *at).length() > size - 0.1);
        let at = places.filter(|&at| graph.inset(size / 3.0, size / 3.0).contains(at)).find(is_free);
        placed.push((point, at.unwrap_or(point)));
    }
    placed
}

fn cost(strings: &Strings, mistake: &Mistake) -> String {
    match mistake.cost {
        Some(cost) => plan::cost(strings, mistake.lines[0].cost(&mistake.lines[1]))
            .unwrap_or_else(|| strings.with("review-cost", &[("cost", format!("{:.1}", cost as f32 / UNIT).into())])),
        None if mistake.lines[0].tops_out() => strings.get("review-fatal"),
        // The search saw no way out, but the line that is shown gets by.
        None => strings.get("review-risky"),
    }
}

impl Screen for ReviewScreen {
    fn view<'a>(&'a self, ui: &'a Ui, env: &Env<'_>) -> Node<'a> {
        let strings = &ui.strings;
        let title = Node::column([text::title(env, strings.get("review")), text::note(env, self.subtitle(strings))]);
        if let Some(review) = &self.review {
            let working = Node::text(Text::new(strings.get("review-working")).size(18.0).centered().wrapped());
            let bar =
                Node::picture(|canvas, rect| ProgressBar::new(0.0..=1.0, review.progress().into()).draw(canvas, rect));
            let cancel = page::buttons([Node::button(Id::Cancel, strings.get("review-cancel"))]).max_width(160.0);
            let body = Node::column([working.role(Role::Status), bar.height(10.0), cancel]).gap(Gap::Large);
            let parts = [page::header(ui, title, []), body.justify_center().grow().max_width(page::MEDIUM)];
            return page::screen(env, parts, hints::with_music(env, ui, [hints::escape(env, ui, "review-cancel")]));
        }
        let other = self.is_match().then(|| Node::button(Id::OtherPlayer, strings.get("review-other-player")));
        let actions = other.into_iter().chain([Node::button(Id::Copy, strings.get("review-copy"))]);
        let (above, below) = if env.is_wide() { (Some(actions), None) } else { (None, Some(page::buttons(actions))) };
        let parts = [page::header(ui, title, above.into_iter().flatten()), self.report_view(strings, env)];
        let is_on_mistake = matches!(self.form.focus(), Some(Id::Mistake(_))) && !self.report.mistakes.is_empty();
        let hints = hints::menu(env, ui, if is_on_mistake { "review-retry" } else { "hint-ok" });
        page::screen(env, parts.into_iter().chain(below), hints)
    }

    fn form(&self) -> &Form {
        &self.form
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) -> Option<Route> {
        let response = respond_to(cx, self, event);
        match self.form.focus() {
            Some(Id::Mistake(rank)) if rank != self.shown => self.show(cx, rank),
            _ => {}
        }
        match response {
            None if event.stroke() == Some(Key::Comma.into()) => self.step(-1),
            None if event.stroke() == Some(Key::Period.into()) => self.step(1),
            Some(Response::Stepped(Id::Step, by)) => self.step(by),
            Some(Response::Chosen(Id::Step)) => self.step(1),
            Some(Response::Chosen(Id::Habit(index))) => {
                return Some(Route::Drills(DrillSource::Review(self.report.habits[index].drills.clone())));
            }
            Some(Response::Back | Response::Chosen(Id::Cancel)) => return Some(Route::Back),
            Some(Response::Chosen(Id::OtherPlayer)) => {
                let next = (self.player + 1) % self.replay.start().games().len() as u8;
                return Some(Route::Replace(Route::Review(self.replay.clone().into(), self.info, next).into()));
            }
            Some(Response::Chosen(Id::Copy)) => fumen::copy_game(cx, self.history.clone()),
            Some(Response::Chosen(Id::Mistake(_))) if cx.input().device() == Device::Touch => {}
            Some(Response::Chosen(Id::Mistake(_) | Id::Retry)) => {
                let game = self.report.mistakes[self.shown].position.clone().into();
                return Some(Route::Sandbox { game, gravity: false, goal: Some(self.goal) });
            }
            _ => {}
        }

        None
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Option<Route> {
        if let Some(review) = &mut self.review {
            let Some(Poll::Ready(report)) = (0..STEPS_PER_FRAME).map(|_| review.step()).find(Poll::is_ready) else {
                cx.wake_at(cx.now());
                return None;
            };
            (self.report, self.review, self.form) = (report, None, Form::new(Id::Mistake(0)));
            self.show(cx, 0);
        }
        if self.next_step_at? <= cx.now() {
            // After the result, it comes to rest at the mistake itself.
            self.step(1);
            let wait = if self.made == self.length() { FIRST_STEP_TIME } else { STEP_TIME };
            self.next_step_at = (self.made > 0).then(|| cx.now() + wait);
        }
        cx.wake_at(self.next_step_at?);
        None
    }
}
