//! The board evaluation, for several boards at a time.

use std::array::from_fn;

use blockfall_engine::ResolvedSet;

use super::boards::{Boards, lowered};
use super::{inputs, patterns};
use crate::Weights;
use crate::field::{self, height};
use crate::network::{self, INPUTS};
use crate::simd::Batch;
use crate::sparse::Found;

/// The height used for a wall, greater than any column's.
pub(super) const WALL: i32 = 127;

/// What the evaluation needs to know about upcoming T pieces.
#[derive(Clone, Copy, Default)]
pub(super) struct TSlotInfo {
    /// How many T-slots to give credit for.
    pub slots: u8,
    /// Whether a T could be played next.
    pub t_ready: bool,
}

/// The weights, and tables precomputed from them and the board's size.
#[derive(Debug)]
pub(crate) struct Evaluator {
    pub weights: Weights,
    /// A mask of the columns in which pieces spawn.
    centre: u32,
    /// The number of rows below the spawn position.
    room: i32,
    by_step: [i32; 8],
    by_pit: [i32; 8],
    by_slot: [i32; 8],
    by_well_place: [i32; 8],
    /// The weight per row of each column's height, in sixteenths.
    by_column: [i32; field::MAX_WIDTH],
}

#[inline(always)]
pub(super) fn over<B: Batch>(rows: B, limit: i32) -> B {
    (rows - B::of(limit)).max(B::of(0))
}

/// The table entry for `index`, clamped to the last one.
#[inline(always)]
fn entry<B: Batch>(table: &[i32; 8], index: B) -> B {
    index.min(B::of(7)).look_up(table)
}

/// The height of the column at `x + offset`, or [`WALL`] if that is outside the board.
#[inline(always)]
pub(super) fn side<B: Batch, const N: usize>(boards: &Boards<B, N>, x: usize, offset: isize) -> B {
    let x = x.wrapping_add_signed(offset);
    if x < boards.width { boards.heights[x] } else { B::of(WALL) }
}

impl Evaluator {
    pub fn new(weights: Weights, set: &ResolvedSet, width: u8, shown: u8) -> Self {
        let (w, width) = (&weights, i32::from(width));
        let spawns = || set.pieces().iter().map(|piece| (piece.spawn, piece.states[0].shape.width()));
        let table = |first: &[i32]| from_fn(|index| first[index.min(first.len() - 1)]);
        let outward = |x: i32| (2 * x + 1 - width).abs();
        let mean_outward = 16 * (0..width).map(outward).sum::<i32>() / width;
        Self {
            centre: spawns().fold(0, |columns, ((x, _), width)| columns | ((1 << width) - 1) << x),
            room: spawns().map(|((_, y), _)| i32::from(y)).min().unwrap_or(0).min(shown.into()),
            by_step: table(&[0, w.step1, w.step2, w.step3]),
            by_pit: table(&[0, 0, w.pit2, w.pit3]),
            by_slot: table(&[w.slot0, w.slot1, w.slot2, w.slot3]),
            by_well_place: table(&[w.well_at0, w.well_at1, w.well_at2, w.well_at3, 0]),
            by_column: from_fn(|x| w.bowl * (16 * outward(x as i32) - mean_outward) * 8 / (width * width)),
            weights,
        }
    }

    /// Whether `risen` rows of garbage would push this board into the spawn area.
    pub fn is_buried(&self, columns: &[u64], risen: u8) -> bool {
        let central = columns.iter().enumerate().filter(|(x, _)| self.centre >> x & 1 == 1);
        height(central.fold(0, |any, (_, column)| any | column)) as i32 + i32::from(risen) > self.room
    }

    /// A quick test that a board of this height cannot be [buried](Self::is_buried).
    pub fn is_clear(&self, top: u32, risen: u8) -> bool {
        risen == 0 || (top + u32::from(risen)) as i32 <= self.room
    }

    /// Evaluates boards. Only their columns need to be set, and this may modify them. `garbage` is the rows that are
    /// pending or have entered since the search began.
    #[inline(always)]
    pub(super) fn value<B: Batch, const N: usize>(
        &self,
        boards: &mut Boards<B, N>,
        garbage: B,
        t_slots: TSlotInfo,
    ) -> B {
        if !self.weights.network.is_empty() {
            return network::value(&self.weights.network, &self.inputs(boards, garbage));
        }
        boards.update_features();
        let mut value = self.danger(boards, garbage);

        // Evaluate the board as it would be after the T-spin, so that the slot's overhang is not penalised as a hole.
        let mut wanted = B::of(-1);
        for taken in 0..t_slots.slots {
            let mut t = [B::of(0); N];
            let found = boards.find_slot(wanted, &mut t);
            if !found.any() {
                break;
            }
            let full = boards.full_with(&t);
            wanted = found & full.count().above(B::of(1));
            let ready = if taken == 0 && t_slots.t_ready { self.weights.slot_ready } else { 0 };
            value = value + (found & entry(&self.by_slot, full.count())) + (wanted & B::of(ready));
            if !wanted.any() {
                break;
            }
            boards.fill(wanted, &t, full);
        }
        value + self.holes(boards) + self.surface(boards)
    }

    /// The network's inputs, with the arguments of [`Evaluator::value`].
    #[inline(always)]
    pub(super) fn inputs<B: Batch, const N: usize>(&self, boards: &mut Boards<B, N>, garbage: B) -> [B; INPUTS] {
        inputs::for_stacking(boards, B::of(self.room) - garbage, self.centre)
    }

    /// Finds the patterns for a sparse network. `floor` is the rows of garbage that are on the board.
    #[inline(always)]
    pub(super) fn find_patterns<B: Batch, const N: usize>(
        &self,
        boards: &mut Boards<B, N>,
        garbage: B,
        floor: B,
        found: &mut Found<B>,
    ) {
        found.clear();
        match self.weights.dug {
            0 => patterns::for_stacking(boards, (B::of(self.room) - garbage, self.centre), found),
            _ => patterns::for_digging(boards, floor, found),
        }
    }

    #[inline(always)]
    fn danger<B: Batch, const N: usize>(&self, boards: &Boards<B, N>, garbage: B) -> B {
        let (w, width) = (&self.weights, boards.width as i32);
        let [mut top, mut centre, mut sum, mut bowl] = [B::of(0); 4];
        for x in 0..boards.width {
            let height = boards.heights[x];
            top = top.max(height);
            centre = if self.centre >> x & 1 == 1 { centre.max(height) } else { centre };
            sum = sum + height;
            bowl = bowl + height * self.by_column[x];
        }
        let (top, centre, mass) = (top + garbage, centre + garbage, sum + garbage * width);
        let (half, most) = (self.room / 2, self.room * 3 / 4);
        let by_mass = mass * (16 * w.mass / width) + over(mass, half * width) * (16 * w.mass_high / width);
        top * w.height
            + over(top, half) * w.height_high
            + over(top, most) * w.height_top
            + (over(centre, half) + over(centre, most) * 2) * w.centre_high
            + (by_mass + bowl).sixteenths()
    }

    #[inline(always)]
    fn holes<B: Batch, const N: usize>(&self, boards: &Boards<B, N>) -> B {
        let zero = B::of(0);
        let [mut count, mut open, mut roofs, mut cover, mut cover_rows, mut first] = [zero; 6];
        for x in 0..boards.width {
            let (column, holes) = (boards.columns[x], boards.holes[x]);
            let door = side(boards, x, -1).max(side(boards, x, -2)).min(side(boards, x, 1).max(side(boards, x, 2)));
            let highest = holes.height();
            let above = (boards.heights[x] - highest) & highest.above(zero);
            count = count + holes.count();
            open = open + holes.down(door).count();
            roofs = roofs + (holes & lowered(column, 1)).count();
            cover = cover + above.min(B::of(6));
            cover_rows = cover_rows | column & (zero - holes);
            first = first.max(highest.up(B::of(8)) | above);
        }
        let w = &self.weights;
        count * w.hole
            + open * w.hole_open
            + boards.hole_rows.count() * w.hole_row
            + roofs * w.roof
            + cover * w.cover
            + cover_rows.count() * w.cover_row
            + (first & B::of(0xff)) * w.cover_first
    }

    #[inline(always)]
    fn step<B: Batch>(&self, from: B, to: B) -> B {
        let rows = (to - from).abs();
        entry(&self.by_step, rows) + over(rows, 3) * self.weights.step_more
    }

    #[inline(always)]
    fn surface<B: Batch, const N: usize>(&self, boards: &Boards<B, N>) -> B {
        let (w, width, columns, heights) = (&self.weights, boards.width, &boards.columns, &boards.heights);
        let (zero, one, four, wall) = (B::of(0), B::of(1), B::of(4), B::of(WALL));
        let (mut value, mut steps, mut full, mut nearly_full) = (zero, zero, B::of(-1), B::of(-1));
        // The well is the lowest column.
        let (mut floor, mut left, mut right, mut place) = (wall, wall, wall, zero);
        // Subtract filled cells at the walls instead of adding empty ones, so that empty rows count as zero.
        let mut transitions = zero - columns[0].count() - columns[width - 1].count();
        for x in 0..width {
            if x > 0 {
                transitions = transitions + (columns[x - 1] ^ columns[x]).count();
                value = value + self.step(heights[x - 1], heights[x]);
                steps = steps | one.up(heights[x] - heights[x - 1] + one);
            }
            let (before, after, is_lowest) = (side(boards, x, -1), side(boards, x, 1), floor.above(heights[x]));
            value = value + entry(&self.by_pit, over(before.min(after) - heights[x], 0));
            floor = floor.min(heights[x]);
            (left, right) = (is_lowest.pick(before, left), is_lowest.pick(after, right));
            place = is_lowest.pick(B::of(x.min(width - 1 - x) as i32), place);
            nearly_full = nearly_full & columns[x] | full;
            full = full & columns[x];
        }
        let lacks = B::of(0b111).minus(steps);
        value = value + transitions * w.transition + (lowered(lacks, 1) & one) * w.no_flat;
        value = value + ((lacks & one) + lowered(lacks, 2)) * w.no_step;

        // Take back the pit and step penalties of the well itself.
        let (low, high) = (left.min(right), left.max(right));
        let (depth, far_side) = (low - floor, (self.step(floor, high) - self.step(low, high)).minus(high.equals(wall)));
        value = value - entry(&self.by_pit, depth) - self.step(floor, low) - far_side;
        value = value + depth.min(four) * w.well_depth + over(depth, 4) * w.well_deeper;
        let rows = nearly_full.down(floor) & B::of(0b1111);
        let ready = rows.minus(rows + one).count();
        let at = entry(&self.by_well_place, place);
        for row in 0..4 {
            value = value + (at & depth.above(B::of(row)));
        }
        value + ready * w.well_ready + (ready.equals(four) & B::of(w.well_four))
    }
}
