//! Counts one piece's placements on many boards at once, for the last piece of a perft.
//!
//! A [`Row`] holds the same row of every board, in 16 bits each. So a move up or down is an index, a move sideways is
//! one shift for all boards, and the branches of the search are paid once for the batch.

use std::array::from_fn;

use blockfall_engine::resolve::State;

use super::flood::Poses;
use super::packed::each_word;
use super::tables::{self, Translation};
use super::{Move, MoveGenerator};
use crate::field;
use crate::simd::{Cpu, Kernel, Lanes, Words};

/// The vectors in a row. Several hide the latency of each.
const N: usize = 4;
const BOARDS: usize = 16 * N;
const ROWS: usize = u64::BITS as usize;
/// The lowest bit of each board in a word.
const EACH_BOARD: u64 = 0x0001_0001_0001_0001;

type Row = [Words; N];

/// Collects boards, and counts a batch of them whenever it is full.
pub(super) struct Leaves {
    cpu: Cpu,
    /// The rows of each state of the piece before the last.
    placed: Vec<Vec<u16>>,
    full_row: u16,
    /// The highest stack that a board may have.
    highest: usize,
    boards: Box<[[[u8; 2]; BOARDS]; ROWS]>,
    len: usize,
    /// The height of the highest board in the batch.
    top: usize,
    states: Vec<StateRules>,
    /// How far a kick can lead down, and up.
    reach: (usize, usize),
    /// The search's sets, by row and then by state.
    poses: Vec<PoseRow>,
    total: u64,
}

/// One state of the last piece.
struct StateRules {
    cells: Vec<(u8, u8)>,
    /// The columns in which it is between the walls.
    columns: u64,
    /// The number of rows in which it is under the ceiling.
    rows: usize,
    /// The first state with the same cells.
    first_twin: usize,
    /// For each rotation, the state that it leads to and its kicks.
    turns: Vec<(usize, Vec<KickRule>)>,
}

struct KickRule {
    step: Step,
    /// Where the unrotated piece must fit on its way.
    path: Vec<Step>,
}

/// A [`Translation`] with masks of the positions that it applies to.
struct Step {
    dx: i32,
    dy: i32,
    columns: u64,
    rows: u64,
}

impl Step {
    fn new(Translation { dx, dy, columns, rows }: Translation, width: i32) -> Self {
        let span = |low: i32, high: i32| (low..=high).fold(0, |mask, bit| mask | 1u64 << bit);
        let (dx, dy) = (i32::from(dx), i32::from(dy));
        let columns = span(i32::from(columns.0).max(-dx), i32::from(columns.1).min(width - 1 - dx.max(0)));
        let rows = span(i32::from(rows.0).max(-dy), rows.1.into());
        Self { dx, dy, columns: columns * EACH_BOARD, rows }
    }

    /// The rows from which it leads into one of `rows`.
    fn sources(&self, rows: u64) -> u64 {
        rows.unbounded_shr(self.dy.max(0) as u32).unbounded_shl((-self.dy).max(0) as u32)
    }
}

/// The positions of one state in one row.
#[derive(Clone, Default)]
struct PoseRow {
    free: Row,
    /// The free ones that are not reached yet.
    missing: Row,
    /// Those that a rotation has led to.
    arrived: Row,
}

impl Leaves {
    /// `None` if a row leaves no spare bit between boards, or the last piece follows the centre-column rule.
    pub fn new(generator: &MoveGenerator, before: u16, last: u16) -> Option<Self> {
        let (width, height) = (generator.rules.board.width, generator.rules.board.height());
        let all = &generator.set.piece(last).states;
        if width >= 16 || all.iter().flat_map(|state| &state.turns).any(|table| table.no_kick_column.is_some()) {
            return None;
        }
        let mut states = Vec::new();
        let mut rise = 0;
        for state in all {
            let mut turns = Vec::new();
            for &turn in &generator.turns {
                let mut kicks = Vec::new();
                for (kick, translation) in tables::tries(all, state, turn, width) {
                    let along = |(x, y)| Step::new(Translation::new((x as i8, y as i8)), width.into());
                    let path: Vec<_> = kick.path().map(along).collect();
                    rise = path.iter().fold(rise.max(translation.dy.into()), |rise, step| step.dy.max(rise));
                    kicks.push(KickRule { step: Step::new(translation, width.into()), path });
                }
                turns.push((state.turns[turn as usize].to.into(), kicks));
            }
            states.push(StateRules {
                cells: state.shape.cells().collect(),
                columns: ((2 << (width - state.shape.width())) - 1) * EACH_BOARD,
                rows: (height + 1 - state.shape.height()).into(),
                first_twin: all.iter().position(|other| other.shape == state.shape)?,
                turns,
            });
        }
        let rows_of = |State { shape, .. }: &State| {
            let mut rows = vec![0; shape.height().into()];
            shape.cells().for_each(|(x, y)| rows[usize::from(y)] |= 1 << x);
            rows
        };
        let sky = generator.piece(last).sky;
        let reach = (sky.margin as usize, rise as usize);
        let highest = usize::try_from(sky.highest_stack).ok()?.min(ROWS.checked_sub(reach.0 + reach.1 + 1)?);
        Some(Self {
            cpu: generator.cpu,
            placed: generator.set.piece(before).states.iter().map(rows_of).collect(),
            full_row: (1 << width) - 1,
            highest,
            boards: Box::new([[[0; 2]; BOARDS]; ROWS]),
            len: 0,
            top: 0,
            poses: vec![PoseRow::default(); (highest + reach.0 + reach.1) * states.len()],
            states,
            reach,
            total: 0,
        })
    }

    /// Takes the board after each of `moves`, except those that clear a row or leave a high stack. They stay in `moves`.
    pub fn take(&mut self, columns: &[u64], moves: &mut Vec<Move>) {
        let (mut rows, top) = ([0u16; ROWS], field::top(columns) as usize);
        if field::full_rows(columns) != 0 {
            return;
        }
        for (y, row) in rows[..top].iter_mut().enumerate() {
            *row = columns.iter().rev().fold(0, |row, column| row << 1 | (column >> y & 1) as u16);
        }
        moves.retain(|&Move { pose, .. }| {
            let (piece, bottom, board) =
                (&self.placed[usize::from(pose.state)], usize::from(pose.y), self.len % BOARDS);
            let new_top = top.max(bottom + piece.len());
            let changed = piece.iter().zip(&rows[bottom..]).map(|(cells, row)| cells << pose.x | row);
            if new_top > self.highest || changed.clone().any(|row| row == self.full_row) {
                return true;
            }
            self.boards.iter_mut().zip(&rows[..top]).for_each(|(all, row)| all[board] = row.to_le_bytes());
            self.boards[bottom..].iter_mut().zip(changed).for_each(|(all, row)| all[board] = row.to_le_bytes());
            (self.len, self.top) = (self.len + 1, self.top.max(new_top));
            if self.len == BOARDS {
                self.count_batch();
            }
            false
        });
    }

    /// The number of placements on all the boards that were taken.
    pub fn total(mut self) -> u64 {
        self.count_batch();
        self.total
    }

    fn count_batch(&mut self) {
        self.total += self.cpu.run(&mut *self);
        self.boards[..self.top].fill([[0; 2]; BOARDS]);
        (self.len, self.top) = (0, 0);
    }
}

#[inline(always)]
fn load<L: Lanes>(row: &Row) -> [L; N] {
    each_word!(|index| L::load(&row[index]))
}

#[inline(always)]
fn store<L: Lanes>(set: [L; N], row: &mut Row) {
    for index in 0..N {
        row[index] = set[index].store();
    }
}

/// `set`, and what it reaches by moving sideways within `open`, which contains it.
#[inline(always)]
fn slide<L: Lanes>(set: L, open: L) -> L {
    // A carry runs through the open positions on the right. On the left, each step doubles the distance.
    let (right, mut left, mut through) = (open.minus(open.wrapping_add(set)), set, open);
    for distance in [1, 2, 4, 8] {
        left = left.or(left.shr(L::splat(distance)).and(through));
        through = through.and(through.shr(L::splat(distance)));
    }
    left.or(right)
}

/// For one state, masks of rows.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The rows with positions that are not reached yet.
    missing: u64,
    /// The rows with positions that have not been rotated from yet.
    fresh: u64,
}

impl Kernel for &mut Leaves {
    type Output = u64;

    /// Every position above the stack is reachable (see [`super::sky`]), so the search starts from there.
    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let mut progress = [Progress::default(); blockfall_engine::Piece::MAX_STATES];
        let progress = &mut progress[..self.states.len()];
        self.find_free::<L>();
        for (state, progress) in progress.iter_mut().enumerate() {
            *progress = Progress { missing: (1 << self.top) - 1, fresh: (1 << (self.top + self.reach.0)) - 1 };
            self.spread::<L>(state, [L::splat(u64::MAX); N], progress);
        }
        // The search ends once every state in turn has found nothing new.
        let (mut state, mut idle) = (0, 0);
        while idle < progress.len() {
            self.spread::<L>(state, Poses::none(), &mut progress[state]);
            let fresh = std::mem::take(&mut progress[state].fresh);
            idle = if fresh == 0 { idle + 1 } else { 0 };
            for (to, kicks) in self.states[state].turns.iter().filter(|_| fresh != 0) {
                rotate::<L>(&mut self.poses, progress.len(), (state, *to), kicks, fresh, progress[*to].missing);
            }
            state = if state + 1 < progress.len() { state + 1 } else { 0 };
        }
        self.count::<L>()
    }
}

impl Leaves {
    /// Starts the search: finds where each state fits.
    #[inline(always)]
    fn find_free<L: Lanes>(&mut self) {
        let words = |row: &[[u8; 2]; BOARDS], index: usize| {
            Words(from_fn(|word| u64::from_le_bytes(row.as_flattened().as_chunks().0[4 * index + word])))
        };
        let mut used = [[0; 2]; BOARDS];
        used[..self.len].fill([u8::MAX; 2]);
        let rows = self.poses.chunks_exact_mut(self.states.len()).take(self.top + self.reach.0 + self.reach.1);
        for (y, poses) in rows.enumerate() {
            for (state, poses) in self.states.iter().zip(poses) {
                let inside = L::splat(if y < state.rows { state.columns } else { 0 });
                let mut free = each_word!(|index| L::load(&words(&used, index)).and(inside));
                if y < self.top {
                    for &(dx, dy) in &state.cells {
                        let Some(row) = self.boards.get(y + usize::from(dy)) else { continue };
                        free =
                            each_word!(|index| free[index].minus(L::load(&words(row, index)).shr(L::splat(dx.into()))));
                    }
                    store(free, &mut poses.missing);
                    poses.arrived = Row::default();
                } else {
                    poses.missing = Row::default();
                }
                store(free, &mut poses.free);
            }
        }
    }

    /// Moves a state down and sideways, from the positions that it has arrived at and those `falling` from the sky.
    #[inline(always)]
    fn spread<L: Lanes>(&mut self, state: usize, mut falling: [L; N], progress: &mut Progress) {
        for y in (0..field::height(progress.missing) as usize).rev() {
            let poses = &mut self.poses[y * self.states.len() + state];
            let missing = load::<L>(&poses.missing);
            falling = falling.or(load(&poses.arrived)).and(missing);
            if falling.is_empty() && !missing.is_empty() {
                continue;
            }
            if !missing.minus(falling).is_empty() {
                falling = each_word!(|index| slide(falling[index], missing[index]));
            }
            store(missing.minus(falling), &mut poses.missing);
            progress.fresh |= u64::from(!falling.is_empty()) << y;
            progress.missing &= !(u64::from(missing.minus(falling).is_empty()) << y);
        }
    }

    /// The reached positions that cannot move down, with each set of cells counted once.
    #[inline(always)]
    fn count<L: Lanes>(&self) -> u64 {
        let mut count = 0;
        for (state, _) in self.states.iter().enumerate().filter(|(index, it)| it.first_twin == *index) {
            let mut below = <[L; N]>::none();
            for poses in self.poses.chunks_exact(self.states.len()).take(self.top + 1) {
                let (free, mut missing) = (load::<L>(&poses[state].free), load(&poses[state].missing));
                for (twin, poses) in self.states.iter().zip(poses).skip(state + 1) {
                    if twin.first_twin == state {
                        missing = missing.and(load(&poses.missing));
                    }
                }
                for resting in free.minus(below).minus(missing) {
                    count += resting.store().0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                }
                below = free;
            }
        }
        count
    }
}

/// Rotates the reached positions in those of the `fresh` rows that can lead into a `wanted` one.
#[inline(always)]
fn rotate<L: Lanes>(
    poses: &mut [PoseRow],
    states: usize,
    (from, to): (usize, usize),
    kicks: &[KickRule],
    fresh: u64,
    wanted: u64,
) {
    let mut rows = fresh & kicks.iter().fold(0, |rows, kick| rows | kick.step.sources(wanted));
    while rows != 0 {
        let y = rows.trailing_zeros();
        rows &= rows - 1;
        let row_after = |step: &Step| y.wrapping_add_signed(step.dy) as usize * states;
        let source = &poses[y as usize * states + from];
        let mut waiting = load::<L>(&source.free).minus(load(&source.missing));
        'kicks: for KickRule { step, path } in kicks {
            let mut able = waiting;
            for step in path {
                if step.rows >> y & 1 == 0 {
                    continue 'kicks;
                }
                able = able.and(pull(&poses[row_after(step) + from].free, step));
            }
            if step.rows >> y & 1 != 0 {
                let target = &mut poses[row_after(step) + to];
                let taken = able.and(pull(&target.free, step));
                store(shifted(taken, step.dx).or(load(&target.arrived)), &mut target.arrived);
                waiting = waiting.minus(taken);
            }
        }
    }
}

/// The positions from which `step` leads to one in `row`.
#[inline(always)]
fn pull<L: Lanes>(row: &Row, step: &Step) -> [L; N] {
    shifted(load(row), -step.dx).and([L::splat(step.columns); N])
}

#[inline(always)]
fn shifted<L: Lanes>(set: [L; N], dx: i32) -> [L; N] {
    let count = L::splat(dx.unsigned_abs().into());
    if dx < 0 { each_word!(|index| set[index].shr(count)) } else { each_word!(|index| set[index].shl(count)) }
}
