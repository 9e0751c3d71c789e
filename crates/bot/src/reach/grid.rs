//! The geometry of the packed layout: which bit holds each cell, and how a move becomes a shift.

use std::array::from_fn;

use super::tables::Translation;
use crate::simd::Words;

pub(super) const LANES: usize = 4;
pub(super) const MAX_WORDS: usize = 7;
const MAX_ROWS: u32 = 8;

/// The mapping from cells to bits, for one board size.
#[derive(Debug)]
pub(super) struct Grid {
    pub width: u32,
    pub height: u32,
    /// Rows per word.
    pub rows: u32,
    /// How many bits of a word are used.
    pub bits: u32,
    /// A mask of the first column in one word.
    pub first_column: u64,
    /// For each word, a mask of the cells that are on the board.
    pub cells: [u64; MAX_WORDS + 1],
    /// A lookup table from one word's worth of a column's bits to those cells in the word's first column.
    spread: [u64; 1 << MAX_ROWS],
    /// The column and the row of each bit.
    pub places: [(u8, u8); 64],
}

impl Grid {
    pub fn new(width: u8, height: u8) -> Self {
        let (width, height) = (u32::from(width), u32::from(height));
        let rows = (u64::BITS / width).min(MAX_ROWS);
        let spread = from_fn(|part| (0..rows).fold(0, |word, y| word | (part as u64 >> y & 1) << (y * width)));
        let mut grid = Self {
            width,
            height,
            rows,
            bits: rows * width,
            first_column: spread[(1 << rows) - 1],
            cells: [0; MAX_WORDS + 1],
            spread,
            places: from_fn(|bit| ((bit as u32 % width) as u8, (bit as u32 / width) as u8)),
        };
        grid.cells = from_fn(|word| grid.area(word, (0, width as i32 - 1), (0, height as i32 - 1)));
        grid
    }

    /// Packs the lowest `N` words of a board.
    #[inline(always)]
    pub fn pack<const N: usize>(&self, columns: &[u64]) -> [u64; N] {
        let (mut words, part) = ([0; N], ((1u32 << self.rows) - 1) as u8);
        for (x, &column) in columns.iter().enumerate() {
            for (index, word) in words.iter_mut().enumerate() {
                *word |= self.spread[usize::from((column >> (index as u32 * self.rows)) as u8 & part)] << x;
            }
        }
        words
    }

    /// A mask of the cells in a word that are within these inclusive column and row bounds.
    pub fn area(&self, word: usize, columns: (i32, i32), rows: (i32, i32)) -> u64 {
        let span = |low: i32, high: i32, count: u32| {
            let below = |end: i32| (1u64 << end.clamp(0, count as i32)) - 1;
            below(high + 1) & !below(low)
        };
        let bottom = (word as u32 * self.rows) as i32;
        self.spread[span(rows.0 - bottom, rows.1 - bottom, self.rows) as usize] * span(columns.0, columns.1, self.width)
    }

    /// Converts a translation per state into shift counts; `None` if one is longer than a word.
    pub fn encode(&self, translations: &[Option<Translation>]) -> Option<Offset> {
        let mut offset = Offset { near: [Words([64; 4]); 2], far: [Words([64; 4]); 2], from: Default::default() };
        for (lane, translation) in translations.iter().enumerate() {
            let Some(Translation { dx, dy, columns, rows }) = *translation else { continue };
            let distance = i32::from(dy) * self.width as i32 + i32::from(dx);
            // Every word above the first shares one mask.
            let last_bound = if rows.1 == Translation::ANYWHERE.1 { rows.0 } else { rows.1 + 1 };
            if distance.unsigned_abs() > self.bits || u32::from(last_bound) > self.rows {
                return None;
            }
            let way = usize::from(distance < 0);
            offset.near[way].0[lane] = distance.unsigned_abs().into();
            offset.far[way].0[lane] = (self.bits - distance.unsigned_abs()).into();
            // A step sideways must not wrap round into another row.
            let (dx, last) = (i32::from(dx), self.width as i32 - 1);
            let columns = (i32::from(columns.0).max(-dx), i32::from(columns.1).min(last - dx));
            for (word, from) in offset.from.iter_mut().enumerate() {
                from.0[lane] = self.area(word, columns, (rows.0.into(), rows.1.into()));
            }
        }
        Some(offset)
    }
}

/// A translation for each lane, as shift counts. Index 0 is towards the high bits and 1 towards the low bits; each lane
/// uses only one.
#[derive(Debug)]
pub(super) struct Offset {
    /// The counts for bits that stay in their word.
    pub near: [Words; 2],
    /// The counts for bits that cross into the neighbouring word.
    pub far: [Words; 2],
    /// Masks of the positions that it applies to: for the first word, and for the others.
    pub from: [Words; 2],
}
