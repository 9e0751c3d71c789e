//! What a board is worth.

use std::array::from_fn;

use blockfall_engine::ResolvedSet;

use crate::Weights;
use crate::field::{self, height};

/// Heights go past 64 when garbage is counted; the tables end here.
const LEVELS: usize = 128;
const WALL: i32 = LEVELS as i32 - 1;

/// What bears on a board's worth besides its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// Rows of garbage that are waiting, or have entered since the search began.
    pub garbage: u32,
    /// How many T-slots are worth having.
    pub slots: u8,
    /// Whether a T could be played next.
    pub t_ready: bool,
}

/// The weights, with what depends only on them and the board's size worked out.
#[derive(Debug)]
pub(crate) struct Judge {
    pub weights: Weights,
    /// A bit for each column in which pieces appear.
    centre: u32,
    by_top: [i32; LEVELS],
    by_centre: [i32; LEVELS],
    by_step: [i32; LEVELS],
    by_pit: [i32; LEVELS],
    by_well: [i32; LEVELS],
    /// For each row of each column, in sixteenths.
    by_column: [i32; field::MAX_WIDTH],
    /// The rows below the spawn place.
    room: i32,
}

#[inline(always)]
fn look_up(table: &[i32; LEVELS], index: i32) -> i32 {
    table[index.clamp(0, WALL) as usize]
}

impl Judge {
    pub fn new(weights: Weights, set: &ResolvedSet, width: u8, shown: u8) -> Self {
        let w = &weights;
        let spawns = || set.pieces().iter().map(|piece| (piece.spawn, piece.states[0].shape.width()));
        let room = spawns().map(|((_, y), _)| i32::from(y)).min().unwrap_or(0).min(shown.into());
        let (half, three_quarters) = (room / 2, room * 3 / 4);
        let table = |value: &dyn Fn(i32) -> i32| from_fn(|index| value(index as i32));
        let (width, over) = (i32::from(width), |rows: i32, limit: i32| (rows - limit).max(0));
        let outward = |x: i32| (2 * x + 1 - width).abs();
        let mean_outward = 16 * (0..width).map(outward).sum::<i32>() / width;
        Self {
            centre: spawns().fold(0, |columns, ((x, _), width)| columns | ((1 << width) - 1) << x),
            by_top: table(&|top| {
                w.height * top + w.height_high * over(top, half) + w.height_top * over(top, three_quarters)
            }),
            by_centre: table(&|top| w.centre_high * (over(top, half) + 2 * over(top, three_quarters))),
            by_step: table(&|rows| [0, w.step1, w.step2, w.step3][rows.min(3) as usize] + w.step_more * over(rows, 3)),
            by_pit: table(&|rows| [0, 0, w.pit2, w.pit3][rows.min(3) as usize]),
            by_well: table(&|rows| w.well_depth * rows.min(4) + w.well_deeper * over(rows, 4)),
            by_column: from_fn(|x| w.bowl * (16 * outward(x as i32) - mean_outward) * 8 / (width * width)),
            room,
            weights,
        }
    }

    /// Whether `risen` rows under this board would lift it into the spawn place.
    pub fn is_buried(&self, columns: &[u64], risen: u8) -> bool {
        let central = columns.iter().enumerate().filter(|(x, _)| self.centre >> x & 1 == 1);
        height(central.fold(0, |any, (_, column)| any | column)) as i32 + i32::from(risen) > self.room
    }

    /// The worth of a board, which this may change. `N` is at least its width.
    #[inline(always)]
    pub(super) fn board<const N: usize>(&self, columns: &mut [u64], outlook: Outlook) -> i32 {
        let width = columns.len();
        let (mut heights, mut holes) = ([0; N], [0; N]);
        let (heights, holes) = (&mut heights[..width], &mut holes[..width]);
        let mut hole_rows = survey(columns, heights, holes);
        let mut value = self.danger(heights, outlook.garbage as i32);

        // A slot is judged by what it leaves, so that its roof does not count as a fault.
        for taken in 0..outlook.slots {
            let Some(slot) = (hole_rows != 0).then(|| find_slot(columns, heights, holes)).flatten() else { break };
            let (w, rows) = (&self.weights, slot.rows(columns));
            value += [w.slot0, w.slot1, w.slot2, w.slot3][rows.min(3) as usize];
            if rows < 2 {
                break;
            }
            value += if taken == 0 && outlook.t_ready { w.slot_ready } else { 0 };
            slot.fill(columns);
            field::clear_full_rows(columns);
            hole_rows = survey(columns, heights, holes);
        }
        if hole_rows != 0 {
            value += self.holes(columns, heights, holes, hole_rows);
        }
        value + self.surface(columns, heights)
    }

    #[inline(always)]
    fn danger(&self, heights: &[i32], garbage: i32) -> i32 {
        let (mut top, mut centre, mut sum, mut bowl) = (0, 0, 0, 0);
        for (x, &height) in heights.iter().enumerate() {
            top = top.max(height);
            centre = centre.max(if self.centre >> x & 1 == 1 { height } else { 0 });
            sum += height;
            bowl += height * self.by_column[x];
        }
        let width = heights.len() as i32;
        let mass = sum + garbage * width;
        let by_mass = self.weights.mass * mass + self.weights.mass_high * (mass - self.room / 2 * width).max(0);
        look_up(&self.by_top, top + garbage) + look_up(&self.by_centre, centre + garbage) + by_mass / width + bowl / 16
    }

    #[inline(always)]
    fn holes(&self, columns: &[u64], heights: &[i32], holes: &[u64], hole_rows: u64) -> i32 {
        let (mut count, mut open, mut roofs, mut cover, mut cover_rows, mut first) = (0, 0, 0, 0, 0, 0);
        let mut holed = holes.iter().enumerate().fold(0u32, |holed, (x, &holes)| holed | u32::from(holes != 0) << x);
        while holed != 0 {
            let x = holed.trailing_zeros() as usize;
            holed &= holed - 1;
            let (column, holes) = (columns[x], holes[x]);
            let at = |x: usize| heights.get(x).copied().unwrap_or(WALL);
            let door = at(x.wrapping_sub(1)).max(at(x.wrapping_sub(2))).min(at(x + 1).max(at(x + 2)));
            let above = heights[x] as u32 - height(holes);
            count += holes.count_ones();
            open += holes.unbounded_shr(door as u32).count_ones();
            roofs += (holes & column >> 1).count_ones();
            cover += above.min(6);
            cover_rows |= column & holes.wrapping_neg();
            first = first.max(height(holes) << 8 | above);
        }
        let w = &self.weights;
        w.hole * count as i32
            + w.hole_open * open as i32
            + w.hole_row * hole_rows.count_ones() as i32
            + w.roof * roofs as i32
            + w.cover * cover as i32
            + w.cover_row * cover_rows.count_ones() as i32
            + w.cover_first * (first & 0xff) as i32
    }

    #[inline(always)]
    fn surface(&self, columns: &[u64], heights: &[i32]) -> i32 {
        let (w, width) = (&self.weights, columns.len());
        let at = |x: usize| heights.get(x).copied().unwrap_or(WALL);
        let pit = |x: usize| at(x.wrapping_sub(1)).min(at(x + 1)) - heights[x];
        let step = |a: i32, b: i32| self.by_step[a.abs_diff(b) as usize % LEVELS];
        let (mut value, mut steps, mut lowest) = (0, 0u64, i32::MAX);
        let (mut full, mut nearly_full) = (u64::MAX, u64::MAX);
        // Against the walls an empty row would count twice; counting the filled cells there leaves such rows out.
        let mut transitions = -((columns[0].count_ones() + columns[width - 1].count_ones()) as i32);
        for x in 0..width {
            if x > 0 {
                transitions += (columns[x - 1] ^ columns[x]).count_ones() as i32;
                value += step(heights[x - 1], heights[x]);
                steps |= 1 << ((heights[x] - heights[x - 1] + 1) & 63);
            }
            value += look_up(&self.by_pit, pit(x));
            lowest = lowest.min(heights[x] << 8 | x as i32);
            nearly_full = nearly_full & columns[x] | full;
            full &= columns[x];
        }
        value += w.transition * transitions;
        value += w.no_flat * i32::from(steps & 0b010 == 0) + w.no_step * (!steps & 0b101).count_ones() as i32;

        // The well's own pit and sides are not faults.
        let (well, floor) = ((lowest & 0xff) as usize, lowest >> 8);
        let (left, right, depth) = (at(well.wrapping_sub(1)), at(well + 1), pit(well));
        value += look_up(&self.by_well, depth) - look_up(&self.by_pit, depth);
        value -= match (left, right) {
            (WALL, side) | (side, WALL) => step(side, floor),
            _ => step(left, floor) + step(right, floor) - step(left, right),
        };
        let ready = nearly_full.unbounded_shr(floor as u32).trailing_ones().min(4) as i32;
        let place = [w.well_at0, w.well_at1, w.well_at2, w.well_at3, 0][well.min(width - 1 - well).min(4)];
        value + w.well_ready * ready + w.well_four * (ready / 4) + place * depth.min(4)
    }
}

/// Finds each column's height and holes, and returns the rows that have one.
#[inline(always)]
fn survey(columns: &[u64], heights: &mut [i32], holes: &mut [u64]) -> u64 {
    let mut rows = 0;
    for ((&column, top), holes) in columns.iter().zip(heights).zip(holes) {
        *top = height(column) as i32;
        *holes = !column & u64::MAX >> 1 >> (column | 1).leading_zeros();
        rows |= *holes;
    }
    rows
}

/// The cells of a T, in three columns from `x`.
struct Slot {
    x: usize,
    cells: [u64; 3],
}

impl Slot {
    #[inline(always)]
    fn rows(&self, columns: &[u64]) -> u32 {
        let with_t = |(x, column): (usize, &u64)| column | self.cells.get(x.wrapping_sub(self.x)).unwrap_or(&0);
        columns.iter().enumerate().map(with_t).fold(u64::MAX, |full, column| full & column).count_ones()
    }

    #[inline(always)]
    fn fill(&self, columns: &mut [u64]) {
        columns[self.x..].iter_mut().zip(self.cells).for_each(|(column, cells)| *column |= cells);
    }
}

/// A place under a roof where a T could spin in: pointing down, or upright as for a triple.
#[inline(always)]
fn find_slot(columns: &[u64], heights: &[i32], holes: &[u64]) -> Option<Slot> {
    for x in 0..columns.len() - 2 {
        for (roofed, open) in [(x, x + 2), (x + 2, x)] {
            if holes[roofed] == 0 {
                continue;
            }
            let (roof, middle, y) = (columns[roofed], columns[x + 1], heights[open]);
            if heights[x + 1] < y && y < 63 && roof >> (y - 1) & 0b111 == 0b101 {
                return Some(Slot { x, cells: [1 << y, 0b11 << (y - 1), 1 << y] });
            }
            // The T lies on the middle column, slides under the roof, and is kicked two rows down.
            let y = heights[x + 1] - 3;
            if (0..60).contains(&y) && middle >> y == 0b101 && roof >> y & 0b11111 == 0b10000 && heights[open] <= y + 3
            {
                let behind = columns.get((2 * roofed).wrapping_sub(x + 1)).copied().unwrap_or(u64::MAX);
                let mut cells = [0, 0b010 << y, 0];
                cells[roofed - x] = 0b111 << y;
                if behind >> y & 0b101 != 0 {
                    return Some(Slot { x, cells });
                }
            }
        }
    }
    None
}
