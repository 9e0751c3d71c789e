//! A network in floating point, and the gradient descent (Adam) that fits it to samples.

use std::array::from_fn;

use blockfall_engine::Random;

/// The bot's inputs, then a 1 for the bias, padded for the vector instructions.
const SIZE: usize = 64;
const UNITS: usize = 32;
/// A sum of 1 in a unit of the bot's network.
const SUM_SCALE: f32 = 4096.0;
/// An output of 1, in the bot's values.
const VALUE_SCALE: f32 = 4000.0;
const BATCH: usize = 64;
/// How quickly the weights of inputs shrink by themselves, relative to the learning rate.
const DECAY: f32 = 0.1;

type Vector = [f32; SIZE];

/// Standardised inputs, and the value that they should get.
pub struct Sample(Vector, f32);

pub struct Network {
    /// The mean and deviation of each input.
    scales: Vec<(f32, f32)>,
    /// The weights of each unit's inputs, and last the output weight of each unit.
    weights: [Vector; UNITS + 1],
    /// The running means of the gradient and of its square.
    moments: [[Vector; UNITS + 1]; 2],
}

fn dot(left: &Vector, right: &Vector) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.chunks_exact(16).zip(right.chunks_exact(16)) {
        (0..16).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum()
}

impl Network {
    /// Continues from the `unit` lines of `text`, with random units for any that it lacks. `boards` sets the scales.
    pub fn new(text: &str, boards: &[&[i32]], random: &mut Random) -> Self {
        let scale = |index: usize| {
            let mean = |of: &dyn Fn(f32) -> f32| {
                boards.iter().map(|board| of(board[index] as f32)).sum::<f32>() / boards.len() as f32
            };
            let centre = mean(&|input| input);
            (centre, mean(&|input| (input - centre).powi(2)).sqrt().max(0.5))
        };
        let scales: Vec<_> = (0..boards[0].len()).map(scale).collect();
        let mut weights: [Vector; UNITS + 1] = from_fn(|_| from_fn(|_| random.below(2001) as f32 / 1e4 - 0.1));
        // The first two units start far from their bend, so that they give a linear term and a constant.
        (weights[0][scales.len()], weights[1][scales.len()]) = (12.0, 12.0);
        weights[UNITS] = [-0.05; SIZE];
        (weights[UNITS][0], weights[UNITS][1]) = (1.0, -1.0);
        for (unit, line) in text.lines().filter_map(|line| line.strip_prefix("unit ")).take(UNITS).enumerate() {
            let numbers: Vec<f32> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
            (weights[UNITS][unit], weights[unit][scales.len()]) = (numbers[0] / VALUE_SCALE, numbers[1] / SUM_SCALE);
            for (index, (weight, (mean, deviation))) in numbers[2..].iter().zip(&scales).enumerate() {
                weights[unit][index] = weight * deviation / SUM_SCALE;
                weights[unit][scales.len()] += weight * mean / SUM_SCALE;
            }
        }
        Self { scales, weights, moments: [0.0, 0.01].map(|start| [[start; SIZE]; UNITS + 1]) }
    }

    pub fn sample(&self, inputs: &[i32], value: f32) -> Sample {
        let standardised = |index: usize| match self.scales.get(index) {
            Some((mean, deviation)) => (inputs[index] as f32 - mean) / deviation,
            None => f32::from(index == self.scales.len()),
        };
        Sample(from_fn(standardised), value / VALUE_SCALE)
    }

    /// Takes one step on a random batch of `samples`, and returns the batch's typical error.
    pub fn learn(&mut self, samples: &[Sample], rate: f32, random: &mut Random) -> f32 {
        let (mut gradient, mut squares) = ([[0.0; SIZE]; UNITS + 1], 0.0);
        for _ in 0..BATCH {
            let Sample(inputs, value) = &samples[random.below(samples.len() as u32) as usize];
            let hidden: Vector =
                from_fn(|unit| if unit < UNITS { dot(&self.weights[unit], inputs).max(0.0) } else { 0.0 });
            let error = dot(&self.weights[UNITS], &hidden) - value;
            squares += error * error;
            for unit in (0..UNITS).filter(|&unit| hidden[unit] > 0.0) {
                gradient[UNITS][unit] += error * hidden[unit] / BATCH as f32;
                let share = error * self.weights[UNITS][unit] / BATCH as f32;
                gradient[unit].iter_mut().zip(inputs).for_each(|(sum, input)| *sum += share * input);
            }
        }
        let [means, spreads] = self.moments.each_mut().map(|moment| moment.as_flattened_mut());
        let each = self.weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(means).zip(spreads);
        for (((weight, slope), mean), spread) in each {
            // The small constants keep the means of unused weights out of the slow subnormal range.
            *mean += 0.1 * (slope + 1e-12 - *mean);
            *spread += 0.005 * (slope * slope + 1e-10 - *spread);
            *weight -= rate * *mean / spread.sqrt();
        }
        for weights in &mut self.weights[..UNITS] {
            weights[..self.scales.len()].iter_mut().for_each(|weight| *weight *= 1.0 - rate * DECAY);
        }
        // The other units subtract. A concave network is wary of boards that are unlike its samples, whereas
        // a search finds and plays for any board that a network overrates.
        self.weights[UNITS][1..UNITS].iter_mut().for_each(|output| *output = output.min(-0.02));
        (squares / BATCH as f32).sqrt() * VALUE_SCALE
    }

    /// The `unit` lines of a file of weights.
    pub fn text(&self) -> String {
        let line = |(weights, output): (&Vector, &f32)| {
            let scaled = weights.iter().zip(&self.scales).map(|(weight, scale)| weight / scale.1 * SUM_SCALE);
            let whole = scaled.map(|weight| f32::from(weight.round() as i16));
            let shift: f32 = whole.clone().zip(&self.scales).map(|(weight, scale)| weight * scale.0).sum();
            let numbers =
                [output * VALUE_SCALE, weights[self.scales.len()] * SUM_SCALE - shift].into_iter().chain(whole);
            format!("unit{}\n", numbers.map(|number| format!(" {}", number.round() as i32)).collect::<String>())
        };
        self.weights[..UNITS].iter().zip(&self.weights[UNITS]).map(line).collect()
    }
}
