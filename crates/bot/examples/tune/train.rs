//! Trains the dense network for `fours` by value iteration: it learns to give a board the value that a search from that board finds.
//!
//! A file without a network starts from its terms about the board's shape, which can be deleted afterwards.

use std::error::Error;
use std::fs;

use blockfall_bot::{Bot, Goal, Weights};
use blockfall_engine::{Game, Random, Stream};

use crate::network::Network;
use crate::{FIRST_SEED, inputs_for, setup, wait_for_piece};

/// The games that are played side by side.
const PLAYERS: usize = 10;
/// The moves of each in a round, after which they get the newest network.
const MOVES: usize = 100;
/// The first round is as long as this many, and at least that many rounds' samples are kept.
const FIRST_ROUNDS: usize = 8;
/// The pieces that a search with one preview places.
const DEPTH: i32 = 3;
/// The steps of gradient descent in a round.
const STEPS: u32 = 120;
/// The learning rate at the start. It falls to nothing by the last round.
const RATE: f32 = 0.0015;
const MAX_PIECES: u32 = 600;
/// What a top-out costs.
const LOSS: f32 = 50_000.0;
/// How much of a board's value counts for the board before it.
const DISCOUNT: f32 = 0.98;
/// How much of a board's value comes from what followed it, and not from the search.
const HINDSIGHT: f32 = 0.7;
/// One move in this many is a mistake, so that the network also learns about bad boards.
const MISTAKES: u32 = 30;
/// The percentage of all samples that are kept. More average out more luck, but the old ones have old values.
const MEMORY: usize = 30;

pub fn train(path: &str, rounds: u32, work: u32) -> Result<(), Box<dyn Error>> {
    let start = fs::read_to_string(path)?;
    let terms: String = start.split_inclusive('\n').filter(|line| !line.starts_with("unit")).collect();
    let (mut weights, mut random) = (start.parse()?, Random::new(start.bytes().map(u64::from).sum(), Stream::Bot));
    let mut players: Vec<_> = (0..PLAYERS).map(|_| Player::new(&weights, &mut random)).collect();
    let (mut network, mut samples, mut top_outs) = (None, Vec::new(), 0);
    for round in 1..=rounds {
        let moves = if round == 1 { FIRST_ROUNDS * MOVES } else { MOVES };
        let mut played = Vec::new();
        for player in &mut players {
            player.bot = player.bot.clone().with_weights(weights.clone());
            let mut stretch: Vec<_> = (0..moves).map(|_| player.play(work, &mut random)).collect();
            top_outs += stretch.iter().filter(|it| it.is_fatal).count();
            blend_with_outcomes(&mut stretch);
            played.append(&mut stretch);
        }
        // The terms' values have another zero than a network's. Only the differences between them matter.
        let mean = played.iter().map(|it| it.value).sum::<f32>() / played.len() as f32;
        let is_shifted = round == 1 && terms == start;
        let network = network.get_or_insert_with(|| {
            Network::new(&start, &played.iter().map(|it| &it.inputs[..]).collect::<Vec<_>>(), &mut random)
        });
        let target = |value: f32| (if is_shifted { value - mean } else { value }).clamp(-LOSS, LOSS);
        samples.extend(played.iter().map(|it| network.sample(&it.inputs, target(it.value))));
        let kept = PLAYERS * MOVES * (FIRST_ROUNDS + round as usize * MEMORY / 100);
        samples.drain(..samples.len().saturating_sub(kept));

        // The rate rises for the first rounds, which have few samples, and then falls to nothing.
        let rate = RATE * (1.02 - round as f32 / rounds as f32).min(0.2 + round as f32 / 20.0);
        let steps = if round == 1 && terms == start { 20 * STEPS } else { STEPS };
        let error = (0..steps).map(|_| network.learn(&samples, rate, &mut random)).sum::<f32>() / steps as f32;
        let text = terms.clone() + &network.text();
        weights = text.parse()?;
        if round % 25 == 0 || round == rounds {
            fs::write(path, text)?;
            let top_outs = std::mem::take(&mut top_outs);
            eprintln!("round {round} of {rounds}: error {error:.0}, mean value {mean:.0}, {top_outs} top-outs");
        }
    }
    Ok(())
}

/// A board, and the move that was made on it.
struct Played {
    inputs: Vec<i32>,
    value: f32,
    /// The move's reward; `None` if the next board says nothing about this one.
    gain: Option<f32>,
    is_fatal: bool,
}

/// Mixes what really followed into each board's value, which corrects a search that is too hopeful (TD(λ)).
fn blend_with_outcomes(stretch: &mut [Played]) {
    let mut next = None;
    for played in stretch.iter_mut().rev() {
        if let Some((gain, next)) = played.gain.zip(if played.is_fatal { Some(-LOSS) } else { next }) {
            played.value += HINDSIGHT * (gain + DISCOUNT * next - played.value);
        }
        next = Some(played.value);
    }
}

/// Plays one game after another.
struct Player {
    game: Game,
    bot: Bot,
}

impl Player {
    fn new(weights: &Weights, random: &mut Random) -> Self {
        let mut setup = setup("nes", "nes", random.bits() | FIRST_SEED);
        setup.level = 18;
        let game = Game::new(&setup).expect("a valid set-up");
        Self { bot: Bot::new(&game, Goal::Score).with_weights(weights.clone()), game }
    }

    fn play(&mut self, work: u32, random: &mut Random) -> Played {
        let (inputs, rows) = (self.bot.network_inputs(&self.game), self.game.rows());
        let mut search = self.bot.search(&self.game);
        search.step(work);
        let candidates = search.candidates();
        let found = candidates.first().map_or(-LOSS, |best| (best.value as f32).max(-LOSS));
        let value = DISCOUNT.powi(DEPTH) * found;

        let choices = match random.below(3 * MISTAKES) {
            0 => candidates.len(),
            1 | 2 => candidates.len().min(8),
            _ => 1,
        };
        for action in candidates.get(random.below(choices.max(1) as u32) as usize).into_iter().flat_map(inputs_for) {
            self.game.input(self.game.time(), action);
        }
        wait_for_piece(&mut self.game);
        let clear = format!("clear{}", self.game.rows() - rows);
        let reward = self.bot.weights().terms().find(|term| term.0 == clear).map_or(0, |term| term.1);
        let (is_fatal, is_last) =
            (self.game.is_over() || candidates.is_empty(), self.game.stats().pieces >= MAX_PIECES);
        if is_fatal || is_last {
            *self = Self::new(self.bot.weights(), random);
        }
        Played { inputs, value, gain: (choices == 1 && !is_last).then_some(reward as f32), is_fatal }
    }
}
