//! What a [network](crate::network) is told about a board. A board and its mirror image get much the same numbers.
//!
//! Any change here needs the networks to be trained again.

use super::boards::{Boards, lowered};
use super::evaluator::{WALL, over, side};
use crate::network::INPUTS;
use crate::simd::Batch;

struct Inputs<B> {
    values: [B; INPUTS],
    len: usize,
}

impl<B: Batch> Inputs<B> {
    #[inline(always)]
    fn new() -> Self {
        Self { values: [B::of(0); INPUTS], len: 0 }
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, values: [B; N]) {
        self.values[self.len..][..N].copy_from_slice(&values);
        self.len += N;
    }
}

/// 1 where a comparison is true.
#[inline(always)]
pub(super) fn flag<B: Batch>(mask: B) -> B {
    mask & B::of(1)
}

#[inline(always)]
fn within<B: Batch>(rows: B, limit: i32) -> B {
    rows.max(B::of(-limit)).min(B::of(limit))
}

/// A mask of the lowest `rows` rows.
#[inline(always)]
pub(super) fn below<B: Batch>(rows: B) -> B {
    B::of(1).up(rows) - B::of(1)
}

/// How many cells in `rows` are empty.
#[inline(always)]
pub(super) fn empty_cells<B: Batch, const N: usize>(boards: &Boards<B, N>, rows: B) -> B {
    let mut count = B::of(0);
    for &column in &boards.columns[..boards.width] {
        count = count + rows.minus(column).count();
    }
    count
}

/// Adds 8 inputs about holes and rows, and returns the rows that must be cleared to uncover every hole.
#[inline(always)]
fn add_holes<B: Batch, const N: usize>(inputs: &mut Inputs<B>, boards: &Boards<B, N>) -> B {
    let (zero, columns) = (B::of(0), &boards.columns);
    let [mut count, mut open, mut ajar, mut roofs, mut cover_rows] = [zero; 5];
    let mut transitions = zero - columns[0].count() - columns[boards.width - 1].count();
    for x in 0..boards.width {
        let (holes, left, right) = (boards.holes[x], side(boards, x, -1), side(boards, x, 1));
        count = count + holes.count();
        open = open + holes.down(left.max(side(boards, x, -2)).min(right.max(side(boards, x, 2)))).count();
        ajar = ajar + holes.down(left.min(right)).count();
        roofs = roofs + (holes & lowered(columns[x], 1)).count();
        cover_rows = cover_rows | columns[x] & (zero - holes);
        if x > 0 {
            transitions = transitions + (columns[x - 1] ^ columns[x]).count();
        }
    }
    let rows = boards.hole_rows.count();
    inputs.add([count, open, ajar, roofs, rows, rows.min(B::of(1)), cover_rows.count(), transitions]);
    cover_rows
}

/// For stacking. `room` is the rows below the spawn position, and `centre` a mask of the columns that pieces spawn in.
#[inline(always)]
pub(super) fn for_stacking<B: Batch, const N: usize>(boards: &mut Boards<B, N>, room: B, centre: u32) -> [B; INPUTS] {
    boards.update_features();
    let (zero, one, four, width, heights) = (B::of(0), B::of(1), B::of(4), boards.width, &boards.heights);
    let mut inputs = Inputs::new();
    let cover_rows = add_holes(&mut inputs, boards);

    // The highest row with a hole is the next to be opened.
    let hole_height = boards.hole_rows.height();
    let first_row = one.up(hole_height - one);
    let [mut top, mut middle, mut sum, mut first_cover, mut place, mut well_depth] = [zero; 6];
    let (mut lowest, mut full, mut nearly_full, mut lacks_two) = (B::of(WALL), B::of(-1), B::of(-1), B::of(-1));
    for (x, &height) in heights[..width].iter().enumerate() {
        let (column, is_lowest) = (boards.columns[x], lowest.above(height));
        (top, sum, lowest) = (top.max(height), sum + height, lowest.min(height));
        middle = if centre >> x & 1 == 1 { middle.max(height) } else { middle };
        first_cover = first_cover | column.minus((boards.holes[x] & first_row).equals(zero));
        place = is_lowest.pick(B::of(x as i32), place);
        well_depth = is_lowest.pick(side(boards, x, -1).min(side(boards, x, 1)) - height, well_depth);
        (lacks_two, nearly_full, full) = (lacks_two & column | nearly_full, nearly_full & column | full, full & column);
    }
    let first_cover = first_cover.minus(below(hole_height));
    inputs.add([top - room, middle - room, (sum * (64 / width as i32)).sixteenths(), lowest]);
    inputs.add([empty_cells(boards, cover_rows), first_cover.count(), empty_cells(boards, first_cover)]);
    inputs.add([empty_cells(boards, first_row), (top - hole_height) & hole_height.above(zero)]);
    inputs.add([boards.hole_rows.minus(nearly_full).count(), lacks_two.minus(boards.hole_rows).count()]);

    // The well is the lowest column.
    let rows = nearly_full.down(lowest) & B::of(0b1111);
    let (ready, from_wall) = (rows.minus(rows + one).count(), place.min(B::of(width as i32 - 1) - place));
    inputs.add([ready, flag(ready.equals(four)), nearly_full.minus(boards.hole_rows).count()]);
    inputs.add([well_depth.min(four), over(well_depth, 4), from_wall.min(B::of(3)), flag(from_wall.equals(zero))]);
    add_surface(&mut inputs, boards, place, well_depth.above(one));

    // The columns by each wall, starting with the wall that has the lower one.
    let is_left_lower = heights[width - 1].above(heights[0]);
    let [mut near, mut far] = [[zero; 5]; 2];
    for index in 0..5 {
        let (left, right) = (heights[index.min(width - 1)], heights[(width - 1).saturating_sub(index)]);
        (near[index], far[index]) = (is_left_lower.pick(left, right), is_left_lower.pick(right, left));
    }
    for index in 0..4 {
        inputs.add([within(near[index + 1] - near[index], 5), within(far[index + 1] - far[index], 5)]);
    }
    let wall_holes = is_left_lower.pick(boards.holes[0], boards.holes[width - 1]);
    inputs.add([near[0] - lowest, near[1] - room, far[0] - room, wall_holes.count()]);
    inputs.values
}

/// Adds 18 inputs about the steps between columns. Where `has_well` is set, it leaves out the column at `well`.
#[inline(always)]
fn add_surface<B: Batch, const N: usize>(inputs: &mut Inputs<B>, boards: &Boards<B, N>, well: B, has_well: B) {
    let (zero, one, two, wall) = (B::of(0), B::of(1), B::of(2), B::of(WALL));
    let [mut flats, mut ones, mut twos, mut cliffs, mut cliff_rows, mut sizes] = [zero; 6];
    let [mut long_flats, mut ledges, mut shelves, mut notches, mut pits, mut deep_pits, mut pit_rows] = [zero; 7];
    let [mut peaks, mut wide_pits] = [zero; 2];
    // How much higher the two columns on the left were than the column after each.
    let (mut left, mut earlier) = (wall, zero);
    for x in 0..boards.width {
        let is_well = has_well & well.equals(B::of(x as i32));
        let is_cut = is_well | has_well & well.equals(B::of(x as i32 + 1)) | B::of(-i32::from(x + 1 == boards.width));
        let rise = side(boards, x, 1) - boards.heights[x];
        let (step, is_flat, was_flat) = (rise.abs().minus(is_cut), rise.equals(zero).minus(is_cut), left.equals(zero));
        (flats, ones, twos) = (flats - is_flat, ones - step.equals(one), twos - step.equals(two));
        (cliffs, cliff_rows) = (cliffs - step.above(two), cliff_rows + over(step, 3));
        sizes = sizes | one.up(rise + two).minus(is_cut);
        long_flats = long_flats - (is_flat & was_flat);
        ledges = ledges - (was_flat & rise.equals(one) | is_flat & left.equals(one));
        shelves = shelves - (was_flat & rise.equals(B::of(-1)) | is_flat & left.equals(B::of(-1)));
        let pit = left.min(rise).minus(is_well);
        (notches, pits, deep_pits) = (notches - pit.equals(one), pits - pit.equals(two), deep_pits - pit.above(two));
        (pit_rows, peaks) = (pit_rows + over(pit, 3), peaks - B::of(-1).above(left.max(rise)));
        wide_pits = wide_pits - (two.above(left.abs()) & earlier.min(rise).above(two));
        (left, earlier) = (zero - rise, left);
    }
    inputs.add([flats, flats.min(one), ones, twos, cliffs, cliff_rows, (sizes & B::of(0b01010)).count()]);
    inputs.add([long_flats.min(two), ledges.min(two), shelves.min(two), (long_flats + ledges + shelves).min(one)]);
    inputs.add([notches, pits, deep_pits, pit_rows, peaks, wide_pits, (sizes & B::of(0b10001)).count()]);
}
