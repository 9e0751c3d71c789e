//! The patterns that a [sparse network](crate::sparse) is told of: one or more for each row, column and garbage hole.
//!
//! Any change here needs the networks to be trained again.

use super::boards::{Boards, lowered};
use super::evaluator::{over, side};
use super::inputs::{below, empty_cells, flag};
use crate::simd::Batch;
use crate::sparse::{Found, PATTERNS};

/// The widest board that is described in full.
const WIDTH: usize = 12;
/// How many rows are described: the highest of a stack, and the lowest above garbage.
const ROWS: i32 = 16;
const DIG_ROWS: i32 = 12;
/// How many garbage holes are described, from the top.
const HOLES: usize = 5;

/// Gives each family of patterns its own numbers.
struct Numbering(i32);

impl Numbering {
    /// A family with a pattern for each combination of `N` measures, which are below `sizes`.
    #[inline(always)]
    fn family<const N: usize>(&mut self, sizes: [i32; N]) -> Family<N> {
        let first = self.0;
        self.0 += sizes.iter().product::<i32>();
        debug_assert!(self.0 as usize <= PATTERNS);
        Family { first, sizes }
    }
}

struct Family<const N: usize> {
    first: i32,
    sizes: [i32; N],
}

impl<const N: usize> Family<N> {
    /// The pattern with these measures, each clamped to its range.
    #[inline(always)]
    fn of<B: Batch>(&self, measures: [B; N]) -> B {
        let mut index = B::of(0);
        for (measure, size) in measures.into_iter().zip(self.sizes) {
            index = index * size + measure.max(B::of(0)).min(B::of(size - 1));
        }
        index + B::of(self.first)
    }
}

#[inline(always)]
fn plus<B: Batch>(number: B, more: i32) -> B {
    number + B::of(more)
}

/// `count` bits of `mask`, from bit `first` up.
#[inline(always)]
fn bits<B: Batch>(mask: B, first: i32, count: i32) -> B {
    lowered(mask, first) & B::of((1 << count) - 1)
}

/// 0 for no bit, 1 for one, and 2 for more.
#[inline(always)]
fn few<B: Batch>(mask: B) -> B {
    flag(mask.above(B::of(0))) + flag((mask & plus(mask, -1)).above(B::of(0)))
}

/// One row of each board, as masks of columns.
struct Line<B> {
    filled: B,
    empty: B,
    /// The empty cells under a filled one.
    holes: B,
    /// The holes beside an uncovered cell, and those of them that have two such cells to slide in from.
    ajar: B,
    open: B,
}

impl<B: Batch> Line<B> {
    /// Row `y` of columns that have their cells in the low 16 bits and their holes in the high ones.
    #[inline(always)]
    fn new(columns: &[B], y: i32) -> Self {
        let mut both = B::of(0);
        for &column in columns.iter().rev() {
            both = both + both + (lowered(column, y) & B::of(0x1_0001));
        }
        let (filled, holes) = (bits(both, 0, 16), bits(both, 16, 15));
        let empty = B::of((1 << columns.len()) - 1).minus(filled);
        let sky = empty.minus(holes);
        let (left, right) = (sky + sky, lowered(sky, 1));
        let open = holes & (left & (left + left) | right & lowered(right, 1));
        Self { filled, empty, holes, ajar: holes & (left | right), open }
    }

    /// The first cells of its runs of exactly one, two and three empty cells.
    #[inline(always)]
    fn narrow_gaps(&self) -> [B; 3] {
        let (mut longer, mut gaps) = (self.empty.minus(self.empty + self.empty), [B::of(0); 3]);
        for (length, gaps) in (1..).zip(&mut gaps) {
            let goes_on = lowered(self.empty, length);
            (*gaps, longer) = (longer.minus(goes_on), longer & goes_on);
        }
        gaps
    }

    /// How many runs of empty cells it has.
    #[inline(always)]
    fn gaps(&self) -> B {
        self.empty.minus(self.empty + self.empty).count()
    }
}

/// The columns for [`Line::new`], without the lowest `skipped` rows.
#[inline(always)]
fn with_holes<B: Batch, const N: usize>(boards: &Boards<B, N>, skipped: B) -> [B; WIDTH] {
    let mut both = [B::of(0); WIDTH];
    for (x, both) in both[..boards.width.min(WIDTH)].iter_mut().enumerate() {
        *both = bits(boards.columns[x].down(skipped), 0, 16) | boards.holes[x].down(skipped).up(B::of(16));
    }
    both
}

/// The column of the hole in each of the highest garbage rows. Past the last row, they repeat.
#[inline(always)]
fn garbage_holes<B: Batch>(columns: &[B], floor: B) -> [B; HOLES] {
    // For each binary digit, the rows whose hole has that digit set in its column's number.
    let mut digits = [B::of(0); 4];
    for (x, &column) in columns.iter().enumerate() {
        for (digit, rows) in digits.iter_mut().enumerate() {
            *rows = *rows | B::of(-((x >> digit & 1) as i32)).minus(column);
        }
    }
    let mut places = [B::of(0); HOLES];
    for depth in 0..HOLES {
        let (y, mut place) = (plus(floor, -1 - depth as i32), B::of(0));
        for rows in digits.into_iter().rev() {
            place = place + place + flag(rows.down(y));
        }
        places[depth] = B::of(0).above(y).pick(places[depth.saturating_sub(2)], place);
    }
    places
}

/// For digging through the lowest `floor` rows, each with one hole. It leaves only the rows above those in `boards`.
#[inline(always)]
pub(super) fn for_digging<B: Batch, const N: usize>(boards: &mut Boards<B, N>, floor: B, found: &mut Found<B>) {
    let (zero, one, width, mut all) = (B::of(0), B::of(1), boards.width.min(WIDTH), Numbering(1));
    let places = garbage_holes(&boards.columns[..width], floor);
    let mut any = zero;
    for column in &mut boards.columns[..boards.width] {
        *column = column.down(floor);
        any = any | *column;
    }
    boards.update_features();
    let (columns, top) = (with_holes(boards, zero), any.height());
    found.push(all.family([12]).of([top]));
    found.push(all.family([10]).of([places[0]]));
    found.push(all.family([11]).of([plus(places[1] - places[0], 5)]));
    found.push(all.family([9]).of([plus(places[2] - places[1], 4)]));
    found.push(all.family([9]).of([plus(places[2] - places[0], 4)]));
    found.push(all.family([7]).of([plus(places[3] - places[2], 3)]));
    found.push(all.family([7]).of([plus(places[3] - places[1], 3)]));
    found.push(all.family([7]).of([plus(places[3] - places[0], 3)]));
    found.push(all.family([3, 3]).of([(places[4] - places[3]).abs() - one, (places[4] - places[2]).abs()]));
    let last = B::of(width as i32 - 1);
    let from_wall = [places[1].min(last - places[1]), places[2].min(last - places[2]), places[3].min(last - places[3])];
    found.push(all.family([3, 3, 2]).of(from_wall));

    // For each hole, the columns that must be uncovered to reach it.
    let (mut wanted, mut so_far) = ([zero; HOLES + 1], zero);
    for depth in 0..HOLES {
        so_far = so_far | one.up(places[depth]);
        wanted[depth] = so_far;
    }
    // For the first two holes, the seven cells around it in each row that will be left once it is reached.
    let (mut around, mut kept) = ([zero; 2], [zero; 2]);
    // The rows in the way of the first hole, and of the first three.
    let mut in_the_way = [zero; 2];
    let (by_fill, by_height, by_shape) = (all.family([7, 9]), all.family([7, 5]), all.family([3, 5, 4]));
    let by_gaps = all.family([3, 3, 3, 2]);
    for y in 0..DIG_ROWS {
        let is_used = top.above(B::of(y));
        if !is_used.any() {
            break;
        }
        let line = Line::new(&columns[..width], y);
        // The first garbage hole that needs this row cleared. After those come the stack's own holes, and then none.
        let (mut need, closed) = (zero, line.holes.minus(line.open));
        for depth in 0..HOLES {
            let is_kept = (line.filled & wanted[depth]).equals(zero);
            (need, wanted[depth]) = (need - is_kept, wanted[depth] | closed.minus(is_kept));
            if depth < 2 {
                let cells = bits(line.filled.up(B::of(3)).down(places[depth]), 0, 7);
                around[depth] = around[depth] | cells.up(kept[depth]) & is_kept;
                kept[depth] = kept[depth] + (is_kept & B::of(7));
            }
        }
        need = need - (need.equals(B::of(HOLES as i32)) & (line.filled & wanted[HOLES]).equals(zero));
        wanted[HOLES] = wanted[HOLES] | line.holes;
        in_the_way[0] = in_the_way[0] | need.equals(zero) & B::of(1 << y);
        in_the_way[1] = in_the_way[1] | B::of(3).above(need) & B::of(1 << y);
        let sealed = line.holes.minus(line.ajar);
        let holes = sealed.above(zero).pick(plus(few(sealed), 2), flag(line.holes.above(zero)) - closed.above(zero));
        found.push(is_used & by_fill.of([need, plus(line.filled.count(), -1)]));
        found.push(is_used & by_height.of([need, B::of(y)]));
        found.push(is_used & by_shape.of([need.look_up(&[0, 1, 1, 2, 2, 2, 2, 2]), holes, plus(line.gaps(), -1)]));
        let [ones, twos, threes] = line.narrow_gaps();
        found.push(is_used & by_gaps.of([B::of(y), few(ones), few(twos), threes]));
    }

    for depth in 0..2 {
        let walls = bits(B::of(7 | 7 << (width + 3)).down(places[depth]), 0, 7);
        around[depth] = around[depth] | (walls * (1 | 1 << 7 | 1 << 14));
    }
    let [first, second] = around;
    found.push(all.family([8, 4]).of([bits(first, 0, 3), bits(first, 8, 2)]));
    found.push(all.family([8, 4]).of([bits(first, 4, 3), bits(first, 11, 2)]));
    let beside = B::of(1 | 1 << 7 | 1 << 14);
    found.push(all.family([4, 4]).of([(lowered(first, 2) & beside).count(), (lowered(first, 4) & beside).count()]));
    let measures = [bits(second, 1, 2), bits(second, 4, 2), bits(second, 9, 1), bits(second, 11, 1)];
    found.push(all.family([4, 4, 2, 2]).of(measures));

    // For each column, its lowest two cells, its height above those, and its steps to the left and to the right.
    let (surface, mut outlines) = (all.family([3, 6, 6]), [zero; WIDTH]);
    for (x, outline) in outlines[..width].iter_mut().enumerate() {
        let (column, height) = (boards.columns[x], boards.heights[x]);
        let (left, right) = (over(side(boards, x, -1) - height, -2), over(side(boards, x, 1) - height, -2));
        let urgency = flag(in_the_way[0].down(height)) + flag(in_the_way[1].down(height));
        found.push(surface.of([urgency, left, right]));
        *outline = bits(column, 0, 2) | (over(height, 2) * 4) | (left * (1 << 8)) | (right * (1 << 16));
    }
    let (covers, sides) = (all.family([HOLES as i32, 4, 3]), all.family([3, 5, 5]));
    for (depth, place) in (0..).zip(places) {
        let mut outline = zero;
        for (x, &other) in (0..).zip(&outlines[..width]) {
            outline = outline | other & place.equals(B::of(x));
        }
        found.push(covers.of([B::of(depth), bits(outline, 0, 2), bits(outline, 2, 6)]));
        if depth < 3 {
            found.push(sides.of([B::of(depth), bits(outline, 8, 8), bits(outline, 16, 8)]));
        }
    }
}

/// For stacking. `room` is the rows below the spawn position, and `centre` a mask of the columns that pieces spawn in.
#[inline(always)]
pub(super) fn for_stacking<B: Batch, const N: usize>(
    boards: &mut Boards<B, N>,
    (room, centre): (B, u32),
    found: &mut Found<B>,
) {
    boards.update_features();
    let (zero, one, width, mut all) = (B::of(0), B::of(1), boards.width.min(WIDTH), Numbering(1));
    // The highest row with a hole is the next to be opened.
    let hole_height = boards.hole_rows.height();
    let first_row = one.up(hole_height - one);
    let [mut top, mut middle, mut sum, mut cover_rows, mut first_cover] = [zero; 5];
    for x in 0..width {
        let (column, height, holes) = (boards.columns[x], boards.heights[x], boards.holes[x]);
        (top, sum, cover_rows) = (top.max(height), sum + height, cover_rows | column & (zero - holes));
        middle = if centre >> x & 1 == 1 { middle.max(height) } else { middle };
        first_cover = first_cover | column.minus((holes & first_row).equals(zero));
    }
    let first_cover = first_cover.minus(below(hole_height));
    found.push(all.family([20]).of([plus(room - top, 1)]));
    found.push(all.family([16]).of([plus(room - middle, 1)]));
    found.push(all.family([20]).of([boards.hole_rows.count()]));
    found.push(all.family([16]).of([lowered(plus(empty_cells(boards, first_cover), 1), 1)]));
    found.push(all.family([16]).of([lowered(empty_cells(boards, cover_rows), 2)]));

    let (steps, pits, levels) = (all.family([4, 5, 5]), all.family([8, 5]), all.family([3, 11]));
    let mean = lowered(sum * (256 / width as i32), 8);
    for x in 0..width {
        let (height, left, right) = (boards.heights[x], side(boards, x, -1), side(boards, x, 1));
        let roof = (height - boards.holes[x].height()) & boards.holes[x].above(zero);
        found.push(pits.of([plus(left.min(right) - height, 2), roof]));
        found.push(levels.of([B::of(x.min(width - 1 - x) as i32), plus(height - mean, 5)]));
        if x + 1 < width {
            // Four columns, seen from the side on which the middle step goes up.
            let (before, after, falls) = (left - height, side(boards, x, 2) - right, height.above(right));
            let (low, high) = (falls.pick(after, before), falls.pick(before, after));
            found.push(steps.of([(right - height).abs(), plus(low, 2), plus(high, 2)]));
        }
    }

    let skipped = over(top, ROWS);
    let (columns, cover_rows) = (with_holes(boards, skipped), cover_rows.down(skipped));
    let (by_fill, by_cover, by_shape) = (all.family([3, 5, 8]), all.family([4, 6, 3]), all.family([2, 4, 5]));
    let (by_gaps, first_cover_rows) = (all.family([3, 3, 3, 3]), first_cover.down(skipped));
    // How many of the rows above have a hole, and the cells and holes of the row above.
    let (mut rank, mut roof, mut holes_above) = (zero, zero, zero);
    for y in (0..ROWS).rev() {
        let is_used = top.above(B::of(y));
        if !is_used.any() {
            continue;
        }
        let line = Line::new(&columns[..width], y);
        let (has_hole, sky) = (line.holes.above(zero), line.empty.minus(line.holes).count());
        found.push(is_used & by_fill.of([rank, line.holes.count(), sky.min(lowered(plus(sky, 5), 1))]));
        let doors = few(line.ajar) + flag(line.open.above(zero));
        found.push(is_used & by_shape.of([bits(cover_rows, y, 1), doors, plus(line.gaps(), -1)]));
        let mut cover = zero;
        for &column in &columns[..width] {
            cover = cover | column.minus(bits(column, 16 + y, 1).equals(zero));
        }
        found.push(has_hole & by_cover.of([rank, plus(bits(cover, y, 16 - y).count(), -1), few(line.holes & roof)]));
        let ([ones, twos, _], urgency) = (line.narrow_gaps(), has_hole.pick(B::of(2), bits(first_cover_rows, y, 1)));
        found.push(is_used & by_gaps.of([urgency, few(ones), few(twos), few(line.holes & holes_above)]));
        (rank, roof, holes_above) = (rank - has_hole, line.filled, line.holes);
    }

    // Whether each column is above the first hole's cover, level with it, below the hole, or part of the cover.
    let surface = all.family([4, 5, 5]);
    for x in 0..width {
        let (height, left, right) = (boards.heights[x], side(boards, x, -1), side(boards, x, 1));
        let helps = flag(first_cover.down(height).above(zero)) + flag(hole_height.above(height));
        let role = (boards.holes[x] & first_row).above(zero).pick(B::of(3), helps);
        found.push(surface.of([role, plus(left.min(right) - height, 2), plus(left.max(right) - height, 1)]));
    }
}
