//! Tunes a file of weights by self-play.
//!
//! ```sh
//! cargo run --release -p blockfall-bot --example tune -- attack crates/bot/weights/attack.txt 2000 4000
//! ```
//!
//! Each round nudges every weight up or down at random, plays those weights against the opposite nudges on one seed,
//! and steps towards the better side (SPSA). The file gets the running mean of the weights as the rounds go by.
//! The task `fours` [trains a dense network](train) instead, and `dig` and `awkward` [a sparse one](sparse). For those two,
//! the last argument is how many pieces a search places.

mod network;
mod sparse;
mod train;

use std::error::Error;
use std::{env, fs};

use blockfall_bot::{Bot, Candidate, Goal, Weights};
use blockfall_engine::{
    Action, Button, Game, Input, Match, Piece, PieceSet, Random, Rules, Setup, Shape, Stream, Verdict,
};
use blockfall_formats::{pieces, rules};

const USAGE: &str =
    "usage: tune attack|league|survive|wary|score|stack|cascade|dig|fours|awkward FILE ROUNDS WORK_A_MOVE|DEPTH";
/// Tuning uses only seeds from here up, which leaves the small seeds unseen for measuring.
const FIRST_SEED: u64 = 1 << 40;
/// How far a typical round moves a weight, as a fraction of its nudge.
const RATE: f64 = 0.06;
/// The window of the running means, in rounds.
const MEMORY: f64 = 200.0;
/// What a win is worth, in rows of attack.
const WIN: f64 = 12.0;

/// The scores of two sets of weights on one seed.
type Trial = fn([Weights; 2], u64, u32) -> [f64; 2];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [task, path, rounds, work] = &arguments[..] else { return Err(USAGE.into()) };
    let (rounds, work): (u32, u32) = (rounds.parse()?, work.parse()?);
    let trial: Trial = match task.as_str() {
        "dig" => return sparse::train(&sparse::DIG, path, rounds, work),
        "fours" => return train::train(path, rounds, work),
        "awkward" => return sparse::train(&sparse::AWKWARD, path, rounds, work),
        "attack" => |sides, seed, work| duel("modern", sides, seed, work),
        "league" => |sides, seed, work| duel("league", sides, seed, work),
        "survive" => {
            |sides, seed, work| sides.map(|weights| lowness(&setup("modern", "hexominoes", seed), weights, work))
        }
        "wary" => |sides, seed, work| sides.map(|weights| lowness(&with_odd_pieces(seed), weights, work)),
        "score" => |sides, seed, work| sides.map(|weights| points("modern", 1, weights, seed, work)),
        "stack" => |sides, seed, work| sides.map(|weights| points("nes", 18, weights, seed, work)),
        "cascade" => |sides, seed, work| sides.map(|weights| points("cascade", 1, weights, seed, work)),
        _ => return Err(USAGE.into()),
    };
    let start: Weights = fs::read_to_string(path)?.parse()?;

    // A term of 0 is unused, and `gain` is the unit for the others, so neither is tuned.
    let nudge = |(name, value): (_, i32)| match name {
        _ if value == 0 => 0.0,
        "gain" => 0.0,
        "way" | "haste" => 20.0,
        _ => 0.25 * f64::from(value.abs()) + 50.0,
    };
    let nudges: Vec<f64> = start.terms().map(nudge).collect();
    let mut values: Vec<f64> = start.terms().map(|(_, value)| value.into()).collect();
    let mut means = values.clone();
    let mut random = Random::new(values.iter().sum::<f64>().to_bits(), Stream::Bot);
    let (mut spread, mut score) = (0.0, 0.0);
    for round in 1..=rounds {
        let way: Vec<f64> = nudges.iter().map(|nudge| if random.below(2) == 0 { *nudge } else { -nudge }).collect();
        let side = |sign: f64| weights(&start, values.iter().zip(&way).map(|(value, way)| value + sign * way));
        let [up, down] = trial([side(1.0)?, side(-1.0)?], random.bits() | FIRST_SEED, work);

        let memory = MEMORY.min(round.into());
        spread += ((up - down).abs() - spread) / memory;
        score += ((up + down) / 2.0 - score) / memory;
        let clarity = if spread > 0.0 { ((up - down) / spread).clamp(-2.5, 2.5) } else { 0.0 };
        for ((value, mean), way) in values.iter_mut().zip(&mut means).zip(way) {
            *value += RATE * clarity * way;
            *mean += (*value - *mean) / memory;
        }
        if round % 100 == 0 || round == rounds {
            fs::write(path, weights(&start, means.iter().copied())?.to_string())?;
            eprintln!("round {round} of {rounds}: score {score:.3}, spread {spread:.3}");
        }
    }
    Ok(())
}

fn weights(like: &Weights, values: impl Iterator<Item = f64>) -> Result<Weights, String> {
    let line = |((name, _), value): ((&str, i32), f64)| {
        format!("{name} {}\n", (value.round() as i32).clamp(-Weights::LIMIT, Weights::LIMIT))
    };
    like.terms().zip(values).map(line).collect::<String>().parse()
}

fn setup(rules: &str, set: &str, seed: u64) -> Setup {
    let rules = rules::built_in(rules).expect("a built-in ruleset");
    let mut data = rules.to_data();
    // The level stays where it starts, so that every piece is as hard as the first.
    data.levels.step = 1_000_000;
    let mut setup = Setup::new(Rules::new(data).expect("valid rules"), pieces::built_in(set).expect("a built-in set"));
    setup.seed = seed;
    setup
}

/// The bot's move, as sandbox inputs: finding the keys would cost more than the search.
fn best_move(bot: &Bot, game: &Game, work: u32) -> Vec<Action> {
    let mut search = bot.search(game);
    search.step(work);
    search.candidates().first().map_or_else(Vec::new, inputs_for)
}

fn inputs_for(best: &Candidate) -> Vec<Action> {
    let hold = [Action::Press, Action::Release].map(|action| action(Button::Hold));
    hold.into_iter().filter(|_| best.hold).chain([Action::Place(best.placement, best.spin)]).collect()
}

fn wait_for_piece(game: &mut Game) {
    while let Some(entry) = game.next_deadline().filter(|_| game.active().is_none()) {
        game.advance(entry);
    }
}

/// Plays a match turn by turn. The score is attack per piece, with a bonus for winning.
fn duel(name: &str, sides: [Weights; 2], seed: u64, work: u32) -> [f64; 2] {
    const TURNS: u64 = 150;
    /// Too short for a piece to fall, and longer than any delay of garbage.
    const TURN_TIME: u64 = 400_000;
    let mut data = setup(name, "modern", seed);
    let mut rules = data.rules.to_data();
    // The arena, where `modern` is measured, has no 180° turn.
    rules.rotation.flip &= name != "modern";
    data.rules = Rules::new(rules).expect("valid rules");
    let mut versus = Match::new(&data, 1).expect("a valid set-up");
    let bots = sides.map(|weights| Bot::new(&versus.games()[0], Goal::Attack).with_weights(weights));
    for time in (0..TURNS).map(|turn| turn * TURN_TIME) {
        versus.advance(time);
        if versus.verdict().is_some() {
            break;
        }
        for player in [0, 1] {
            for action in best_move(&bots[usize::from(player)], &versus.games()[usize::from(player)], work) {
                versus.input(Input { time, player, action });
            }
        }
    }
    [0, 1].map(|player| {
        let (game, lost) = (&versus.games()[usize::from(player)], versus.verdict() == Some(Verdict::Won(1 - player)));
        // Garbage that is still on the board counts against the player.
        let burden = if lost { WIN } else { 0.0 } + f64::from(game.board().top()) / 2.0;
        (f64::from(game.stats().attack) - burden) / f64::from(game.stats().pieces.max(TURNS as u32 / 2))
    })
}

/// Plays a solo game, and calls `each` for every piece, including those left unplayed after a top-out.
fn solo(setup: &Setup, goal: Goal, weights: Weights, pieces: u32, work: u32, mut each: impl FnMut(&Game)) -> Game {
    let mut game = Game::new(setup).expect("a valid set-up");
    let bot = Bot::new(&game, goal).with_weights(weights);
    for _ in 0..pieces {
        for action in best_move(&bot, &game, work) {
            game.input(game.time(), action);
        }
        wait_for_piece(&mut game);
        each(&game);
    }
    game
}

/// A drawing of 2 × 2, 3 × 2 or 3 × 3 by `size`, whether or not its cells touch. Four in five are the most awkward of
/// their size, which chance would rarely draw: a diagonal, a cup or a ring.
fn odd_piece(size: usize, random: &mut Random) -> Piece {
    let ((width, height), is_random) = ([(2, 2), (3, 2), (3, 3)][size], random.below(5) == 0);
    let awkward = |x, y| if size == 0 { x == y } else { (x, y) != (1, 1) };
    match Shape::from_fn(width, height, |x, y| if is_random { random.below(3) < 2 } else { awkward(x, y) }) {
        Some(shape) => Piece::new("odd", pieces::turns(shape.trimmed())),
        None => odd_piece(size, random),
    }
}

/// The tetrominoes and three odd shapes, with one preview, in a well of 12 × 24 or at times of 10 × 20.
fn with_odd_pieces(seed: u64) -> Setup {
    let rules = if seed.is_multiple_of(4) { "classic" } else { "sharp" };
    let (mut setup, mut random) = (setup(rules, rules, seed), Random::new(seed, Stream::Bot));
    let pieces = setup.pieces.pieces().iter().cloned().chain([0, 1, 2].map(|kind| odd_piece(kind, &mut random)));
    setup.pieces = PieceSet::new(pieces.collect()).expect("within the limits");
    setup
}

/// How low the stack stays. The game is long enough for buried holes to affect the result.
fn lowness(setup: &Setup, weights: Weights, work: u32) -> f64 {
    const PIECES: u32 = 400;
    let mut heights = 0;
    let note =
        |game: &Game| heights += if game.is_over() { game.rules().board.rows.into() } else { game.board().top() };
    solo(setup, Goal::Survive, weights, PIECES, work, note);
    -f64::from(heights) / f64::from(PIECES)
}

/// Points per piece, without the level multiplier. A top-out costs as much as many big clears.
fn points(rules: &str, level: u32, weights: Weights, seed: u64, work: u32) -> f64 {
    const PIECES: u32 = 200;
    const LOSS: f64 = 6000.0;
    let mut setup = setup(rules, if rules == "nes" { "nes" } else { "modern" }, seed);
    setup.level = level;
    let game = solo(&setup, Goal::Score, weights, PIECES, work, |_| {});
    let multiplier = f64::from(level + 1 - setup.rules.levels.first);
    (game.score() as f64 / multiplier - if game.is_over() { LOSS } else { 0.0 }) / f64::from(PIECES)
}
