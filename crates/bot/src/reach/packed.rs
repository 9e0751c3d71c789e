//! The fast bit layout: several rows per word, and one SIMD lane for each of up to four rotation states.
//!
//! A move is then one shift with a different count per lane, so kicks can be data and still cost few instructions.

use std::array::from_fn;

use blockfall_engine::resolve::ResolvedPiece;
use blockfall_engine::{Spin, Turn};

use super::flood::{self, Poses, Space, Task};
use super::grid::{Grid, LANES, MAX_WORDS, Offset};
use super::tables::{self, MoveTables, RotationTable, StateMap, States};
use super::{Move, Pose};
use crate::simd::{Cpu, Kernel, Lanes, Words};

/// A piece in this layout.
#[derive(Debug)]
pub(super) struct Packed {
    tables: MoveTables<Offset>,
    cells: Vec<Offset>,
    inside: [Words; MAX_WORDS + 1],
}

impl Packed {
    /// `None` if the piece has too many states, or a step that is longer than a word.
    pub fn new(grid: &Grid, piece: &ResolvedPiece, turns: &[Turn]) -> Option<Self> {
        if piece.states.len() > LANES {
            return None;
        }
        let tables = MoveTables::new(piece, turns, grid.width as u8, &|translations| grid.encode(&translations))?;
        let inside = |word, lane: usize| {
            let Some(shape) = piece.states.get(lane).map(|state| state.shape) else { return 0 };
            let (right, top) = (grid.width - u32::from(shape.width()), grid.height - u32::from(shape.height()));
            grid.area(word, (0, right as i32), (0, top as i32))
        };
        tables.turns.iter().all(|rotation| rotation.from.is_some()).then_some(())?;
        Some(Self {
            tables,
            cells: tables::cells(piece).map(|translations| grid.encode(&translations)).collect::<Option<_>>()?,
            inside: from_fn(|word| Words(from_fn(|lane| inside(word, lane)))),
        })
    }

    /// Searches the lowest `rows` rows, which must hold every filled cell. Returns the task if that is too many rows.
    #[inline(always)]
    pub fn run<'a>(&self, cpu: Cpu, grid: &Grid, columns: &[u64], rows: u32, task: Task<'a>) -> Result<u32, Task<'a>> {
        let piece = self;
        Ok(match rows {
            _ if rows <= 2 * grid.rows => cpu.run(Job::<2> { piece, grid, columns, task }),
            _ if rows <= 3 * grid.rows => cpu.run(Job::<3> { piece, grid, columns, task }),
            _ if rows <= 4 * grid.rows => cpu.run(Job::<4> { piece, grid, columns, task }),
            _ if rows <= MAX_WORDS as u32 * grid.rows => cpu.run(Job::<MAX_WORDS> { piece, grid, columns, task }),
            _ => return Err(task),
        })
    }
}

struct Job<'a, 'b, const N: usize> {
    piece: &'a Packed,
    grid: &'a Grid,
    columns: &'a [u64],
    task: Task<'b>,
}

/// Like `array::from_fn`, but with no closure, which might be compiled without the vector instructions.
macro_rules! each_word {
    (|$index:ident| $value:expr) => {{
        let mut words = [L::splat(0); N];
        let mut $index = 0;
        while $index < N {
            words[$index] = $value;
            $index += 1;
        }
        words
    }};
}
pub(super) use each_word;

impl<const N: usize> Kernel for Job<'_, '_, N> {
    type Output = u32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u32 {
        let Self { piece, grid, columns, task } = self;
        piece.flood::<L, N>(grid, &grid.pack::<N>(columns), task)
    }
}

impl Packed {
    /// Searches the first `N` words of a packed board.
    #[inline(always)]
    fn flood<L: Lanes, const N: usize>(&self, grid: &Grid, board: &[u64], task: Task) -> u32 {
        let filled = each_word!(|index| L::splat(board[index]));
        let mut free = each_word!(|index| L::load(&self.inside[index]));
        // Cell offsets point up and right. Only positions that are outside the board anyway can wrap into another row.
        for cell in &self.cells {
            let (near, far) = (L::load(&cell.near[0]), L::load(&cell.far[0]));
            free = each_word!(|index| match filled.get(index + 1) {
                Some(above) => free[index].minus(filled[index].shr(near).or(above.shl(far))),
                None => free[index].minus(filled[index].shr(near)),
            });
        }
        flood::run(&PackedSpace::<L, N> { piece: self, grid, filled, free }, &self.tables, task)
    }
}

impl<L: Lanes, const N: usize> Poses for [L; N] {
    #[inline(always)]
    fn none() -> Self {
        [L::splat(0); N]
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_word!(|index| self[index].or(other[index]))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each_word!(|index| self[index].and(other[index]))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        each_word!(|index| self[index].minus(other[index]))
    }
    #[inline(always)]
    fn is_empty(&self) -> bool {
        let mut any = self[0];
        for word in &self[1..] {
            any = any.or(*word);
        }
        any.is_zero()
    }
}

/// The lowest `N` words of a board.
struct PackedSpace<'a, L, const N: usize> {
    piece: &'a Packed,
    grid: &'a Grid,
    filled: [L; N],
    free: [L; N],
}

#[inline(always)]
fn lanes(map: &StateMap) -> [u8; LANES] {
    [map[0], map[1], map[2], map[3]]
}

/// Adds the bits that are shifted in from a neighbouring word, if there is one.
macro_rules! carry {
    ($word:expr, $neighbour:expr, $shift:ident, $counts:expr) => {
        match $neighbour {
            Some(neighbour) => $word.or(neighbour.$shift($counts)),
            None => $word,
        }
    };
}

impl<L: Lanes, const N: usize> Space for PackedSpace<'_, L, N> {
    type Set = [L; N];
    type Offset = Offset;
    /// Includes the word above the lowest `N`, so that a kick into that word is not treated as blocked.
    type Ground = ([L; N], L);
    const MUST_INLINE: bool = L::MUST_INLINE;

    #[inline(always)]
    fn inside(&self) -> [L; N] {
        each_word!(|index| L::load(&self.piece.inside[index]))
    }

    #[inline(always)]
    fn free(&self) -> [L; N] {
        self.free
    }

    #[inline(always)]
    fn fitting(&self, to: Option<&StateMap>) -> Self::Ground {
        let above = L::load(&self.piece.inside[N]);
        match to {
            Some(to) => (self.gather(self.free, to), above.gather(lanes(to))),
            None => (self.free, above),
        }
    }

    #[inline(always)]
    fn empty_cells(&self) -> Self::Ground {
        (each_word!(|index| L::splat(self.grid.cells[index]).minus(self.filled[index])), L::splat(self.grid.cells[N]))
    }

    #[inline(always)]
    fn pull(&self, (set, above): &Self::Ground, Offset { near, far, from }: &Offset) -> [L; N] {
        each_word!(|index| {
            let word = set[index].shr(L::load(&near[0])).or(set[index].shl(L::load(&near[1])));
            let word = word.or(set.get(index + 1).unwrap_or(above).shl(L::load(&far[0])));
            carry!(word, set.get(index.wrapping_sub(1)), shr, L::load(&far[1])).and(L::load(&from[index.min(1)]))
        })
    }

    #[inline(always)]
    fn push(&self, set: [L; N], Offset { near, far, .. }: &Offset) -> [L; N] {
        each_word!(|index| {
            let word = set[index].shl(L::load(&near[0])).or(set[index].shr(L::load(&near[1])));
            let word = carry!(word, set.get(index + 1), shl, L::load(&far[1]));
            carry!(word, set.get(index.wrapping_sub(1)), shr, L::load(&far[0]))
        })
    }

    #[inline(always)]
    fn gather(&self, set: [L; N], from: &StateMap) -> [L; N] {
        each_word!(|index| set[index].gather(lanes(from)))
    }

    #[inline(always)]
    fn scatter(&self, set: [L; N], rotation: &RotationTable<Offset>) -> [L; N] {
        self.gather(set, rotation.from.as_ref().expect("checked when the piece was packed"))
    }

    #[inline(always)]
    fn of_states(&self, states: States) -> [L; N] {
        static MASKS: [Words; 1 << LANES] = {
            let mut masks = [Words([0; LANES]); 1 << LANES];
            let mut bit = 0;
            while bit < masks.len() * LANES {
                masks[bit / LANES].0[bit % LANES] = ((bit / LANES) as u64 >> (bit % LANES) & 1).wrapping_neg();
                bit += 1;
            }
            masks
        };
        [L::load(&MASKS[usize::from(states) % MASKS.len()]); N]
    }

    #[inline(always)]
    fn single(&self, Pose { state, x, y }: Pose) -> [L; N] {
        let (word, row) = (u32::from(y) / self.grid.rows, u32::from(y) % self.grid.rows);
        let bit = 1 << (row * self.grid.width + u32::from(x));
        each_word!(|index| L::splat(if index as u32 == word { bit } else { 0 })).and(self.of_states(1 << state))
    }

    #[inline(always)]
    fn sideways(&self, set: [L; N]) -> [L; N] {
        let (edge, one) = (L::splat(self.grid.first_column), L::splat(1));
        each_word!(|index| set[index].minus(edge).shr(one).or(set[index].shl(one).minus(edge)))
    }

    #[inline(always)]
    fn down(&self, set: [L; N]) -> [L; N] {
        let (row, rest) = (L::splat(self.grid.width.into()), L::splat((self.grid.bits - self.grid.width).into()));
        each_word!(|index| carry!(set[index].shr(row), set.get(index + 1), shl, rest))
    }

    #[inline(always)]
    fn up(&self, set: [L; N]) -> [L; N] {
        let (row, rest) = (L::splat(self.grid.width.into()), L::splat((self.grid.bits - self.grid.width).into()));
        each_word!(|index| carry!(set[index].shl(row), set.get(index.wrapping_sub(1)), shr, rest))
    }

    #[inline(always)]
    fn sink(&self, mut set: [L; N], through: [L; N]) -> [L; N] {
        let row = u64::from(self.grid.width);
        let (one, two, four) = (L::splat(row), L::splat(2 * row), L::splat(4 * row));
        let rest = L::splat(u64::from(self.grid.bits) - row);
        for index in (0..N).rev() {
            let by_one = through[index];
            let by_two = by_one.and(by_one.shr(one));
            let by_four = by_two.and(by_two.shr(two));
            let mut word = set[index];
            if let Some(above) = set.get(index + 1) {
                word = word.or(above.shl(rest).and(by_one));
            }
            word = word.or(word.shr(one).and(by_one));
            word = word.or(word.shr(two).and(by_two));
            set[index] = word.or(word.shr(four).and(by_four));
        }
        set
    }

    #[inline(always)]
    fn count(&self, set: [L; N]) -> u32 {
        let mut count = 0;
        for word in set {
            let [a, b, c, d] = word.store().0;
            count += a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
        }
        count
    }

    #[inline(always)]
    fn list(&self, set: [L; N], spin: Spin, moves: &mut Vec<Move>) {
        for (index, word) in set.into_iter().enumerate() {
            if !word.is_zero() {
                list_word(self.grid, word.store(), index as u8 * self.grid.rows as u8, spin, moves);
            }
        }
    }
}

#[inline(never)]
fn list_word(grid: &Grid, word: Words, bottom: u8, spin: Spin, moves: &mut Vec<Move>) {
    for (state, mut bits) in (0..).zip(word.0) {
        while bits != 0 {
            let (x, y) = grid.places[bits.trailing_zeros() as usize];
            moves.push(Move { pose: Pose { state, x, y: bottom + y }, spin });
            bits &= bits - 1;
        }
    }
}
