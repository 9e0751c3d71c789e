//! Trains a sparse network by value iteration: it learns to give a board the value that a search from that board finds.

use std::array::from_fn;
use std::collections::VecDeque;
use std::error::Error;
use std::fs;

use blockfall_bot::training::{
    FIRST_PATTERN, FLOORS, KINDS, KNOWN, MAX_FOUND, ONE, OUTPUTS, PATTERNS, Row, SelfPlay, UNITS, View,
};
use blockfall_bot::{Bot, Goal, Weights};
use blockfall_engine::{Game, Random, Setup, Stream};

use crate::{FIRST_SEED, setup, with_odd_pieces};

/// The games that are played side by side. Each round, one of them gets a new set-up.
const PLAYERS: usize = 80;
/// The turns of each in a round, after which they get the newest network.
const TURNS: usize = 50;
/// One turn in this many ends at a position that is not the best.
const DETOURS: u32 = 6;
/// The steps of gradient descent in a round, and the samples in each.
const STEPS: u32 = 200;
const BATCH: usize = 256;
/// How quickly the weights shrink by themselves, relative to the learning rate.
const DECAY: f32 = 0.02;
/// An output of 1, in the bot's values.
const VALUE_SCALE: f32 = 4096.0;

/// What a network is trained for.
pub struct Task {
    setup: fn(u64) -> Setup,
    /// How many kinds of piece it has.
    kinds: usize,
    /// How many of the known pieces are inputs. Each sample takes one of these at random.
    shown: &'static [usize],
    /// What a stack of some mean height costs for each piece. The highest column would make it shun harmless peaks.
    cost: fn(f32) -> f32,
    /// What a top-out costs.
    loss: f32,
    /// How much of a board's value counts for the board one piece earlier.
    discount: f32,
    /// The highest learning rate.
    rate: f32,
    /// The percentage of all samples that are kept. More average out more luck, but the old ones have old values.
    memory: usize,
}

pub const DIG: Task = Task {
    setup: |seed| setup("modern", "modern", seed),
    kinds: 7,
    shown: &[0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4],
    cost: |_| 0.0,
    loss: 8.0,
    discount: 1.0,
    rate: 0.004,
    memory: 60,
};

pub const AWKWARD: Task = Task {
    setup: with_odd_pieces,
    kinds: KINDS,
    shown: &[0],
    cost: |height| ((height + 2.5).powi(2) - 150.0) / 1800.0,
    loss: 18.0,
    discount: 0.985,
    rate: 0.0015,
    memory: 25,
};

type Vector = [f32; UNITS];

struct Sample {
    patterns: [u16; MAX_FOUND],
    len: u8,
    kinds: [Option<u8>; KNOWN],
    value: f32,
}

impl Sample {
    fn new(view: &View, value: f32) -> Self {
        let mut patterns = [0; MAX_FOUND];
        patterns[..view.patterns.len()].copy_from_slice(&view.patterns);
        Self { patterns, len: view.patterns.len() as u8, kinds: view.kinds, value }
    }
}

/// The bot's network in floating point, and the gradient descent (Adam) that fits it to samples.
struct Network {
    rows: Vec<Vector>,
    /// The running means of the gradient and of its square.
    moments: [Vec<Vector>; 2],
}

fn scale(row: usize) -> f32 {
    if row < OUTPUTS { VALUE_SCALE } else { ONE.into() }
}

fn add(sum: &mut Vector, more: &Vector) {
    *sum = from_fn(|unit| sum[unit] + more[unit]);
}

impl Network {
    /// Continues from the `row` lines of `text`, or starts at random if it has none.
    fn new(text: &str, random: &mut Random) -> Result<Self, String> {
        let mut rows = vec![[0.0; UNITS]; FIRST_PATTERN + PATTERNS];
        for row in [0].into_iter().chain(FIRST_PATTERN + 1..FIRST_PATTERN + PATTERNS / 4) {
            rows[row] = from_fn(|unit| if unit < 2 { 0.0 } else { random.below(2001) as f32 / 1e4 - 0.1 });
        }
        rows[0][0] = 1.0;
        for (row, line) in text.lines().filter_map(|line| line.strip_prefix("row ")).enumerate() {
            rows[row] = Row::read(line)?.0.map(|weight| f32::from(weight) / scale(row));
        }
        Ok(Self { moments: [0.0, 1e-3].map(|start| vec![[start; UNITS]; rows.len()]), rows })
    }

    /// Takes one step on a random batch of `samples`, and returns the batch's mean squared error.
    fn learn(&mut self, task: &Task, samples: &VecDeque<Sample>, rate: f32, random: &mut Random) -> f32 {
        let (mut gradient, mut squares) = (vec![[0.0; UNITS]; self.rows.len()], 0.0);
        let floors = FLOORS.map(|floor| f32::from(floor) / f32::from(ONE));
        let batch: [_; BATCH] = from_fn(|_| &samples[random.below(samples.len() as u32) as usize]);
        for (sample, len) in batch.map(|sample| (sample, usize::from(sample.len))) {
            let pieces = |count: usize| {
                (0..count).filter_map(|place| sample.kinds[place].map(|kind| place * KINDS + usize::from(kind)))
            };
            // The end of a search knows only the held piece, so the others are often hidden from the inputs.
            let shown = task.shown[random.below(task.shown.len() as u32) as usize];
            let on_board = || sample.patterns[..len].iter().map(|&pattern| FIRST_PATTERN + usize::from(pattern));
            let patterns = || on_board().chain(pieces(shown).map(|index| OUTPUTS + index));
            let known = || pieces(KNOWN).map(|index| 1 + index).chain([0]);
            let [mut sums, mut outputs] = [[0.0; UNITS]; 2];
            patterns().for_each(|row| add(&mut sums, &self.rows[row]));
            known().for_each(|row| add(&mut outputs, &self.rows[row]));
            let hidden: Vector = from_fn(|unit| sums[unit].max(floors[unit]));
            let error = (0..UNITS).map(|unit| hidden[unit] * outputs[unit]).sum::<f32>() - sample.value;
            squares += error * error;
            let slope = error / BATCH as f32;
            let by_output = hidden.map(|unit| slope * unit);
            let by_sum = from_fn(|unit| if sums[unit] > floors[unit] { slope * outputs[unit] } else { 0.0 });
            known().for_each(|row| add(&mut gradient[row], &by_output));
            patterns().for_each(|row| add(&mut gradient[row], &by_sum));
        }
        let [means, spreads] = self.moments.each_mut().map(|moment| moment.as_flattened_mut());
        let each = self.rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(means).zip(spreads);
        for (((weight, slope), mean), spread) in each {
            // The small constants keep unused weights out of the slow subnormal range.
            *mean += 0.1 * (slope + 1e-12 - *mean);
            *spread += 0.002 * (slope * slope + 1e-9 - *spread);
            *weight -= rate * (*mean / spread.sqrt() + DECAY * *weight);
        }
        // The rows for one known piece add up to nothing. So leaving them out gives the mean over the pieces.
        for rows in self.rows[1..OUTPUTS].chunks_mut(KINDS) {
            let sums: Vector = from_fn(|unit| rows[..task.kinds].iter().map(|row| row[unit]).sum());
            rows[..task.kinds].iter_mut().for_each(|row| add(row, &sums.map(|sum| -sum / task.kinds as f32)));
        }
        squares / BATCH as f32
    }

    /// The `row` lines of a file of weights.
    fn text(&self) -> String {
        let whole = |row: usize| Row(self.rows[row].map(|weight| (weight * scale(row)).round() as i16));
        (0..self.rows.len()).map(|row| format!("row {}\n", whole(row))).collect()
    }
}

/// Each turn searches `depth` pieces.
pub fn train(task: &Task, path: &str, rounds: u32, depth: u32) -> Result<(), Box<dyn Error>> {
    let start = fs::read_to_string(path)?;
    let mut weights: Weights = start.parse()?;
    let terms: String = start.lines().filter(|line| !line.starts_with("row")).flat_map(|line| [line, "\n"]).collect();
    let mut random = Random::new(start.bytes().map(u64::from).sum(), Stream::Bot);
    let mut network = Network::new(&start, &mut random)?;
    let player = |random: &mut Random| {
        let seed = random.bits() | FIRST_SEED;
        let game = Game::new(&(task.setup)(seed)).expect("a valid set-up");
        (Bot::new(&game, Goal::Survive), SelfPlay::new(Random::new(seed, Stream::Pieces)))
    };
    let mut players: Vec<_> = (0..PLAYERS).map(|_| player(&mut random)).collect();
    let (mut samples, mut means) = (VecDeque::new(), [0.0; 3]);
    for round in 1..=rounds {
        players[round as usize % PLAYERS] = player(&mut random);
        let (first, mut heights) = (samples.len(), 0.0);
        for (bot, games) in &mut players {
            *bot = bot.clone().with_weights(weights.clone());
            for _ in 0..TURNS {
                let turn = games.turn(bot, depth as usize, depth as usize + 1, DETOURS);
                let found = turn.value.map_or(-task.loss, |value| (value as f32 / VALUE_SCALE).max(-task.loss));
                let value = task.discount.powi(depth as i32) * found - depth as f32 * (task.cost)(turn.height);
                samples.extend(turn.views.iter().map(|view| Sample::new(view, value)));
                heights += turn.height;
            }
        }
        // Without a discount the values would grow for ever. Only the differences between them matter.
        let new = samples.len() - first;
        let mean = samples.range(first..).map(|it| it.value).sum::<f32>() / new as f32;
        if task.discount == 1.0 {
            samples.range_mut(first..).for_each(|it| it.value -= mean);
        }
        samples.drain(..samples.len().saturating_sub(new * (4 + round as usize * task.memory / 100)));

        // The rate rises for the first rounds, which have few samples, and then falls to nothing.
        let rate = task.rate * (1.01 - round as f32 / rounds as f32).min(round as f32 / 50.0);
        let squares = (0..STEPS).map(|_| network.learn(task, &samples, rate, &mut random)).sum::<f32>();
        weights = (terms.clone() + &network.text()).parse()?;
        let figures = [(squares / STEPS as f32).sqrt(), mean, heights / (PLAYERS * TURNS) as f32];
        means = from_fn(|index| means[index] + (figures[index] - means[index]) / ((round - 1) % 25 + 1) as f32);
        if round % 25 == 0 || round == rounds {
            fs::write(path, weights.to_string())?;
            let [error, value, height] = means;
            eprintln!("round {round} of {rounds}: error {error:.3}, mean value {value:.3}, mean height {height:.2}");
        }
    }
    Ok(())
}
