//! Move generation: finds every placement in which a piece can lock.
//!
//! [`flood`] has the algorithm. It uses the [`packed`] layout if the piece and board fit it, and otherwise [`columns`].
//! [`leaves`] only counts, for many boards at once.

mod columns;
mod flood;
mod grid;
mod leaves;
mod packed;
mod perft;
mod sky;
mod tables;

use std::sync::OnceLock;

use blockfall_engine::{Game, Placement, ResolvedSet, Rules, Spin, Stack, Turn};

use crate::field::{self, Field, PieceColumns};
use crate::pace::GravityModel;
use crate::simd::Cpu;
use columns::Columns;
use flood::{Start, Task};
use grid::Grid;
use packed::Packed;
use sky::Sky;

/// A reachable placement in which a piece can lock, with the best spin that it can have there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Landing {
    /// The placement. If several states have the same cells, it uses the first.
    pub placement: Placement,
    /// The spin.
    pub spin: Spin,
}

/// A [`Placement`] that is on the board, without its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pose {
    pub state: u8,
    pub x: u8,
    pub y: u8,
}

impl Pose {
    pub fn of(at: Placement) -> Self {
        Self { state: at.state, x: at.x as u8, y: at.y as u8 }
    }
}

/// A [`Landing`] without its piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub pose: Pose,
    pub spin: Spin,
}

impl Move {
    pub fn landing(self, piece: u16) -> Landing {
        let Pose { state, x, y } = self.pose;
        Landing { placement: Placement { piece, state, x: x.into(), y: y.into() }, spin: self.spin }
    }
}

/// The precomputed data for one piece.
#[derive(Debug)]
pub(crate) struct PreparedPiece {
    index: u16,
    outlines: Vec<PieceColumns>,
    /// The height of its tallest state.
    pub tallest: u32,
    spawn: Pose,
    sky: Sky,
    packed: Option<Packed>,
    columns: OnceLock<Columns>,
}

impl PreparedPiece {
    #[inline(always)]
    pub fn outline(&self, state: u8) -> &PieceColumns {
        &self.outlines[usize::from(state)]
    }

    fn overlaps(&self, columns: &[u64], at: Pose) -> bool {
        self.outline(at.state).overlaps(columns, at.x, at.y)
    }

    pub fn is_blocked(&self, columns: &[u64]) -> bool {
        self.overlaps(columns, self.spawn)
    }

    /// The rough cost of generating its moves, in units of one position evaluation.
    pub fn cost(&self, width: usize) -> u32 {
        match self.packed {
            Some(_) if width <= 16 => 8,
            _ => 8 * (self.outlines.len() * width) as u32,
        }
    }
}

/// Finds placements for one set under one ruleset. Reuse it: it caches each piece's tables on first use.
///
/// Gravity and lock delay are ignored, and a soft drop may stop on any row. Its methods panic if a piece is not in the
/// set, or a stack does not have the rules' size.
#[derive(Debug)]
pub struct MoveGenerator {
    rules: Rules,
    set: ResolvedSet,
    turns: Vec<Turn>,
    cpu: Cpu,
    grid: Grid,
    pieces: Vec<OnceLock<Box<PreparedPiece>>>,
}

impl MoveGenerator {
    /// A generator for a player who has these rotations, as well as left, right and down.
    pub fn new(rules: &Rules, set: &ResolvedSet, turns: &[Turn]) -> Self {
        Self {
            rules: rules.clone(),
            set: set.clone(),
            turns: turns.to_vec(),
            cpu: Cpu::detect(),
            grid: Grid::new(rules.board.width, rules.board.height()),
            pieces: set.pieces().iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// A generator for the rules, pieces and buttons of a game.
    pub fn of(game: &Game) -> Self {
        let turns: Vec<Turn> = Turn::ALL.into_iter().filter(|turn| game.has_button(turn.button())).collect();
        Self::new(game.rules(), game.resolved(), &turns)
    }

    /// Every placement that a newly spawned piece can lock in, sorted, with each set of cells listed once.
    pub fn landings(&self, stack: &Stack, piece: u16) -> Vec<Landing> {
        let mut moves = Vec::new();
        self.find(&self.field(stack)[..self.width()], self.piece(piece), None, GravityModel::Slow, &mut moves);
        let mut landings: Vec<Landing> = moves.iter().map(|found| found.landing(piece)).collect();
        landings.sort_unstable();
        landings
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn set(&self) -> &ResolvedSet {
        &self.set
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.cpu
    }

    pub(crate) fn width(&self) -> usize {
        self.rules.board.width.into()
    }

    pub(crate) fn field(&self, stack: &Stack) -> Field {
        let size = (self.rules.board.width.into(), self.rules.board.height().into());
        assert_eq!((stack.width(), stack.height()), size, "the stack is not of the size that the rules give");
        field::of_stack(stack)
    }

    pub(crate) fn piece(&self, index: u16) -> &PreparedPiece {
        self.pieces[usize::from(index)].get_or_init(|| {
            let (piece, spawn) = (self.set.piece(index), self.set.spawn(index));
            let start = spawn.shifted(0, -i32::from(self.rules.spawn.falls && spawn.y > 0));
            let empty = Stack::new(self.rules.board.width, self.rules.board.height());
            Box::new(PreparedPiece {
                index,
                outlines: piece.states.iter().map(|state| PieceColumns::new(&state.shape)).collect(),
                tallest: piece.states.iter().map(|state| state.shape.height().into()).max().unwrap_or(0),
                spawn: Pose::of(spawn),
                sky: Sky::new(&self.set, &empty, start, &self.turns),
                packed: Packed::new(&self.grid, piece, &self.turns),
                columns: OnceLock::new(),
            })
        })
    }

    /// Fills `moves` with the moves of a piece that starts at `from`, or at its spawn position.
    #[inline(never)]
    pub(crate) fn find(
        &self,
        columns: &[u64],
        piece: &PreparedPiece,
        from: Option<Pose>,
        fall: GravityModel,
        moves: &mut Vec<Move>,
    ) {
        moves.clear();
        self.flood(columns, piece, from, fall, true, Some(moves));
    }

    #[inline(always)]
    fn flood(
        &self,
        columns: &[u64],
        piece: &PreparedPiece,
        from: Option<Pose>,
        fall: GravityModel,
        spins: bool,
        moves: Option<&mut Vec<Move>>,
    ) -> u32 {
        let Some((start, rows)) = self.start(columns, piece, from, fall) else { return 0 };
        let task = Task { start, fall, spins, moves };
        let task = match &piece.packed {
            Some(packed) => match packed.run(self.cpu, &self.grid, columns, rows, task) {
                Ok(count) => return count,
                Err(task) => task,
            },
            None => task,
        };
        let (resolved, board) = (self.set.piece(piece.index), self.rules.board);
        let layout = piece.columns.get_or_init(|| Columns::new(resolved, &self.turns, board.width));
        layout.run(resolved, columns, board.height(), task)
    }

    /// Where the search starts and how many rows it needs; `None` if the piece blocks out at spawn.
    #[inline(always)]
    fn start(
        &self,
        columns: &[u64],
        piece: &PreparedPiece,
        from: Option<Pose>,
        fall: GravityModel,
    ) -> Option<(Start, u32)> {
        let top = field::top(columns);
        if from.is_none() && fall == GravityModel::Slow && top as i32 <= piece.sky.highest_stack {
            return Some((Start::Sky, top + piece.sky.margin));
        }
        let mut at = from.unwrap_or(piece.spawn);
        if from.is_none() {
            if self.rules.top_out.at_spawn && piece.is_blocked(columns) {
                return None;
            }
            if self.rules.spawn.falls && at.y > 0 && !piece.overlaps(columns, Pose { y: at.y - 1, ..at }) {
                at.y -= 1;
            }
        }
        let all = u32::from(self.rules.board.height());
        if fall == GravityModel::Instant {
            at.y = at.y.min(top as u8);
        }
        // With gravity, ignore the rare paths that climb far above the start and the stack: fewer rows are faster.
        let rows = if fall == GravityModel::Slow { all } else { all.min(top.max(at.y.into()) + piece.sky.margin + 1) };
        Some((Start::At(at), rows))
    }
}

#[cfg(test)]
mod tests;
