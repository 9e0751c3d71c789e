//! What a game is measured against: its splits, the best game as it was played, and what has improved.

use blockfall_engine::{Game, Remaining};
use blockfall_kit::layout::{Env, Gap, Node};
use blockfall_kit::{Color, Point, Rect, Role, Text};

use super::{GameView, Well, labels, legible, record_labels, text};
use crate::i18n::Strings;
use crate::records::{Ending, GameRank, Ranking, Record, Split};

const SPLIT_SIZE: f32 = 13.0;
/// A split fits on one line in these widths, without and with a difference, and otherwise takes two.
const SPLIT_WIDTH: [f32; 2] = [90.0, 124.0];
/// The best game's well is no wider than this, and is left out where it would be lower.
const RIVAL: Point = Point::new(120.0, 48.0);
/// Fewer pieces than this say nothing about a pace.
const PACE_PIECES: u32 = 10;

/// A game to race.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    pub view: &'a GameView,
    pub game: &'a Game,
    /// Whose it is, unless it is the player's own best.
    pub name: Option<&'a str>,
}

/// The colour of a result that is better than an earlier one.
pub fn ahead_color(env: &Env<'_>) -> Color {
    legible(Color::hex(0x6fdc8c), env.theme())
}

/// A difference from the best time, in its colour.
pub fn difference(env: &Env<'_>, behind: i64) -> (String, Color) {
    (record_labels::signed_seconds(behind), if behind <= 0 { ahead_color(env) } else { env.theme().danger })
}

/// One line: the mark, the time, and how it compares.
pub fn split_line<'a>(env: &Env<'_>, split: &Split, size: f32) -> Node<'a> {
    let part = |text: String, color| Node::text(Text::new(text).size(size).tabular().color(color));
    let behind = split.behind.map(|behind| difference(env, behind)).map(|(text, color)| part(text, color));
    let mark = part(split.mark.to_string(), env.theme().dim).grow();
    let line = Node::row([mark, part(labels::precise_time(split.time), env.theme().text)]).with(behind);
    line.gap(Gap::Small).role(Role::Text)
}

/// Goes beside a well, and takes the space that is left: the `rival`'s game, and as many of the latest splits as fit.
pub(super) fn beside<'a>(
    env: &Env<'a>,
    strings: &'a Strings,
    rival: Option<Rival<'a>>,
    splits: Vec<Split>,
    is_hidden: bool,
) -> Node<'a> {
    let env = *env;
    let column = move |size: Point| {
        let (line, gap) = (1.4 * env.text_size(SPLIT_SIZE), env.gap(Gap::Small));
        let small = |text: String, color| {
            Node::text(Text::new(text).size(SPLIT_SIZE).tabular().centered().color(color).may_be_cut())
        };
        let (mut parts, mut left) = (Vec::new(), size.y);
        if let Some(Rival { view, game, name }) = rival.filter(|_| size.y >= RIVAL.y + 2.0 * line) {
            let area = Rect::new(0.0, 0.0, size.x.min(RIVAL.x), size.y - 2.0 * line);
            let height = Well::of_game(game, area, env.scale()).frame().h;
            let board = Node::picture(move |canvas, rect| {
                let well =
                    Well::fit(game.rules().board.width.into(), game.rules().board.rows.into(), 0, rect, canvas.scale());
                match is_hidden {
                    true => well.draw_frame(canvas, canvas.theme().line),
                    false => canvas.clipped(rect, |canvas| canvas.faded(0.6, |it| view.draw_well(it, game, &well))),
                }
            });
            let (name, value) = (name.map_or_else(|| strings.get("race-best"), str::to_owned), rival_figure(game));
            let lines = [small(name, env.theme().dim), board.height(height), small(value, env.theme().text)];
            parts.push(Node::column(lines));
            left -= height + 2.0 * line + gap;
        }
        let is_wide =
            size.x >= SPLIT_WIDTH[usize::from(splits.iter().any(|it| it.behind.is_some()))] * env.text_scale();
        let fitting = (left / (if is_wide { line } else { 2.0 * line + gap })) as usize;
        let split = |split: &Split| {
            if is_wide {
                return split_line(&env, split, SPLIT_SIZE);
            }
            let time = || (labels::time(split.time), env.theme().text);
            let (value, color) = split.behind.map_or_else(time, |behind| difference(&env, behind));
            Node::column([small(split.mark.to_string(), env.theme().dim), small(value, color)]).role(Role::Text)
        };
        let latest = splits[splits.len().saturating_sub(fitting)..].iter().map(split);
        Node::column(parts)
            .with([Node::column(latest).gap(if is_wide { Gap::None } else { Gap::Small })])
            .gap(Gap::Small)
    };
    Node::sized(column).min_height(0.0)
}

/// How far the best game had come at this moment.
fn rival_figure(game: &Game) -> String {
    match (Ranking::of(game.setup()), game.remaining()) {
        (Ranking::Time | Ranking::Lasted, _) if game.is_over() => labels::time(game.time()),
        (Ranking::Time, Some(Remaining::Rows(left))) => left.to_string(),
        (Ranking::Time | Ranking::Lasted, _) => game.rows().to_string(),
        (Ranking::Grade, _) => game.level().to_string(),
        (Ranking::Score, _) => labels::grouped(game.score()),
    }
}

/// What is better than in the game before, or for a new best than in the old one. `has_keys` includes keys a piece.
pub fn improvements<'a>(env: &Env<'_>, strings: &Strings, rank: &GameRank, has_keys: bool) -> Option<Node<'a>> {
    let (earlier, title) = match rank.is_new_best() {
        true => (rank.earlier_best?, "improved-on-best"),
        false => (rank.previous?, "improved-on-last"),
    };
    let mut gains = gains(&rank.record, &earlier);
    gains.retain(|(id, _)| has_keys || *id != "figure-keys");
    // The first gain of a new best is the one that it is ranked by, which stands beside its badge.
    let gains = gains.into_iter().skip(rank.is_new_best().into());
    let gains: Vec<_> = gains.map(|(id, gain)| format!("{} {gain}", strings.get(id))).collect();
    let list = Node::text(Text::new(gains.join(" · ")).size(14.0).bold().wrapped().color(ahead_color(env)));
    let line = Node::row([text::note(env, strings.get(title)), list]).gap(Gap::Tiny).wrap();
    (!gains.is_empty()).then(|| line.role(Role::Status))
}

/// The message id of each figure in which `now` beats `then`, and by how much.
fn gains(now: &Record, then: &Record) -> Vec<(&'static str, String)> {
    let more = |now: u64, then: u64| (now > then).then(|| format!("+{}", labels::grouped(now - then)));
    // Ratios are compared as they are shown, in hundredths.
    let hundredths = |amount: u32, per: f64| (100.0 * f64::from(amount) / per.max(1e-6)).round() as i64;
    let pace = |game: &Record| hundredths(game.pieces, game.time as f64 / 1e6);
    let keys = |game: &Record| hundredths(game.presses, game.pieces.into());
    let signed = |hundredths: i64| record_labels::signed_seconds(hundredths.saturating_mul(10_000));
    let are_raced = now.ranking == Ranking::Time && [now, then].iter().all(|game| game.ending == Ending::Completed);
    let are_long = now.pieces.min(then.pieces) >= PACE_PIECES;
    let later = (now.time / 10_000).cast_signed() - (then.time / 10_000).cast_signed();
    let is_graded = now.ranking == Ranking::Grade;
    let all = [
        ("figure-grade", now.grade.filter(|_| now.grade > then.grade).map(labels::grade)),
        ("figure-level", more(now.level.into(), then.level.into()).filter(|_| is_graded)),
        ("figure-score", more(now.score, then.score).filter(|_| now.ranking == Ranking::Score)),
        ("figure-time", (are_raced && later < 0 || now.ranking == Ranking::Lasted && later > 0).then(|| signed(later))),
        ("figure-rows", more(now.rows.into(), then.rows.into()).filter(|_| !are_raced)),
        ("figure-pieces", (are_raced && now.pieces < then.pieces).then(|| format!("−{}", then.pieces - now.pieces))),
        ("figure-pace", (are_long && pace(now) > pace(then)).then(|| signed(pace(now) - pace(then)))),
        ("figure-keys", (are_long && keys(now) < keys(then)).then(|| signed(keys(now) - keys(then)))),
    ];
    all.into_iter().filter_map(|(id, gain)| Some((id, gain?))).collect()
}
