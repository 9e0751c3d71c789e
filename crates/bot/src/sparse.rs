//! A neural network whose inputs are the patterns found on a board, in whole numbers.
//!
//! Each pattern has a row of weights, and so has each known piece. A board's rows are added up, which gives the hidden
//! units. Their output weights are a sum of rows too, one for each known piece, so a board is worth more if it suits them.

use std::fmt;
use std::hint::black_box;

use crate::simd::Batch;

/// The hidden units. The first is linear, and the second is at least [`ONE`], which gives a constant.
pub const UNITS: usize = 32;
/// A hidden unit's 1.
pub const ONE: i16 = 512;
/// The most patterns that a network knows. Pattern 0 stands for none.
pub const PATTERNS: usize = 1024;
/// The most patterns on one board.
pub const MAX_FOUND: usize = 116;
/// The kinds of piece: the seven tetrominoes, and then any other that is small, medium or large.
pub const KINDS: usize = 10;
/// The pieces that the network is told of: the held one and the next three.
pub const KNOWN: usize = 4;
/// The first rows are output weights: one that always counts, then one for each kind of each known piece.
pub const OUTPUTS: usize = 1 + KNOWN * KINDS;
/// Then come the same pieces' rows as inputs, and from here the patterns' rows.
pub const FIRST_PATTERN: usize = OUTPUTS + KNOWN * KINDS;
/// The least value of each unit.
pub const FLOORS: [i16; UNITS] = {
    let mut floors = [0; UNITS];
    (floors[0], floors[1]) = (i16::MIN, ONE);
    floors
};
/// As text, a weight is a character, which counts the row's steps up or down from this one.
const ZERO: u8 = b'O';
const MAX_STEPS: i16 = 46;

/// A weight for each unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; UNITS]);

impl Row {
    const EMPTY: Self = Self([0; UNITS]);

    /// Reads the first unit's weight, the size of a step, and a character for each other unit.
    pub fn read(text: &str) -> Result<Self, String> {
        let read = || {
            let [first, step, others] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let (mut row, step) = ([first.parse().ok()?; UNITS], step.parse::<i16>().ok()?);
            for (weight, letter) in row[1..].iter_mut().zip(others.bytes()) {
                let steps = Some(i16::from(letter) - i16::from(ZERO)).filter(|steps| steps.abs() <= MAX_STEPS)?;
                *weight = steps.checked_mul(step)?;
            }
            (others.len() == UNITS - 1).then_some(Self(row))
        };
        read().ok_or_else(|| format!("a row needs a weight, a step and {} characters from ! to }}", UNITS - 1))
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }
}

/// Rounds the weights to the row's step. A row that was read from such text is written unchanged.
impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = || self.0[1..].iter().map(|&weight| i32::from(weight));
        let least = others().map(i32::unsigned_abs).max().unwrap_or(0).div_ceil(MAX_STEPS as u32).max(1) as i32;
        let step = (least..2 * least).find(|step| others().all(|weight| weight % step == 0)).unwrap_or(least);
        let letter = |weight: i32| char::from(((2 * weight + step).div_euclid(2 * step) + i32::from(ZERO)) as u8);
        write!(out, "{} {step} {}", self.0[0], others().map(letter).collect::<String>())
    }
}

/// The patterns that were found on each board of a batch.
pub(crate) struct Found<B> {
    patterns: [B; MAX_FOUND],
    len: usize,
}

impl<B: Batch> Found<B> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { patterns: [B::of(0); MAX_FOUND], len: 0 }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, pattern: B) {
        self.patterns[self.len] = pattern;
        self.len += 1;
    }

    #[inline(always)]
    pub fn all(&self) -> &[B] {
        &self.patterns[..self.len]
    }
}

/// What the known pieces give to the evaluation of any board.
pub(crate) struct PieceRows {
    inputs: Row,
    outputs: Row,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SparseNetwork(Box<[Row; FIRST_PATTERN + PATTERNS]>);

impl SparseNetwork {
    /// Rows that are missing at the end are empty, and so is that of pattern 0. `None` if there are too many.
    pub fn new(mut rows: Vec<Row>) -> Option<Self> {
        rows.resize(rows.len().max(FIRST_PATTERN + PATTERNS), Row::EMPTY);
        rows[FIRST_PATTERN] = Row::EMPTY;
        rows.try_into().ok().map(Self)
    }

    /// Its rows, without the empty ones at the end.
    pub fn rows(&self) -> &[Row] {
        &self.0[..=self.0.iter().rposition(|row| *row != Row::EMPTY).unwrap_or(0)]
    }

    /// Adds up the rows for the kind of each piece that is known.
    #[inline(always)]
    pub fn piece_rows(&self, kinds: [Option<u8>; KNOWN]) -> PieceRows {
        let mut sums = PieceRows { inputs: Row::EMPTY, outputs: self.0[0] };
        for (place, kind) in kinds.into_iter().enumerate() {
            if let Some(kind) = kind {
                let index = place * KINDS + usize::from(kind);
                sums.outputs.add(&self.0[1 + index]);
                sums.inputs.add(&self.0[OUTPUTS + index]);
            }
        }
        sums
    }

    /// The value of the board in one lane.
    #[inline(always)]
    pub fn value<B: Batch>(&self, found: &Found<B>, lane: usize, PieceRows { inputs, outputs }: &PieceRows) -> i32 {
        let mut sums = *inputs;
        for pattern in found.all() {
            sums.add(&self.0[FIRST_PATTERN + pattern.get(lane) as usize % PATTERNS]);
        }
        // Hiding the floors' values keeps the compiler from treating the first units apart, which is slower.
        let (floors, mut value) = (black_box(&FLOORS), 0_i32);
        for (unit, &floor) in floors.iter().enumerate() {
            value = value.wrapping_add(i32::from(sums.0[unit].max(floor)) * i32::from(outputs.0[unit]));
        }
        value >> ONE.ilog2()
    }
}
