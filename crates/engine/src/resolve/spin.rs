//! Telling a spin.

use super::{Placement, Tetromino};
use crate::rules::Spins;
use crate::{Shape, Stack};

/// What a lock just after a turn counts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini T-spin.
    Mini,
    /// A full T-spin, or the spin of another piece.
    Full,
}

/// How a state's spin is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpinTest {
    /// It never spins.
    Never,
    /// Three of these cells, from its bottom-left corner, are filled or outside. The first two are beside the T's
    /// point: with both, or after a kick that promotes, the spin is full, and otherwise mini.
    Corners([(i8, i8); 4]),
    /// It cannot move left, right or up. The spin is full.
    Immobile,
}

impl SpinTest {
    pub(super) fn new(spins: Spins, shape: &Shape, tetromino: Option<Tetromino>) -> Self {
        match (spins, tetromino) {
            (Spins::None, _) => Self::Never,
            (_, Some(Tetromino::T)) => Self::Corners(corners(shape)),
            (Spins::Standard, Some(_)) => Self::Never,
            _ => Self::Immobile,
        }
    }

    pub(super) fn apply(self, stack: &Stack, shape: &Shape, at: Placement, promotes: bool) -> Spin {
        match self {
            Self::Corners(corners) => {
                let blocked = corners.map(|(x, y)| stack.is_blocked(at.x + i32::from(x), at.y + i32::from(y)));
                match blocked.iter().filter(|&&blocked| blocked).count() {
                    ..3 => Spin::None,
                    _ if promotes || blocked[0] && blocked[1] => Spin::Full,
                    _ => Spin::Mini,
                }
            }
            Self::Immobile if ![(-1, 0), (1, 0), (0, 1)].iter().any(|(x, y)| stack.fits(shape, at.x + x, at.y + y)) => {
                Spin::Full
            }
            _ => Spin::None,
        }
    }
}

fn corners(t: &Shape) -> [(i8, i8); 4] {
    let ((x, y), (dx, dy)) = match t.rows() {
        [0b111, _] => ((1, 0), (0, 1)),
        [_, 0b111] => ((1, 1), (0, -1)),
        [0b01, ..] => ((0, 1), (1, 0)),
        _ => ((1, 1), (-1, 0)),
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .map(|(ahead, aside)| (x + ahead * dx + aside * dy, y + ahead * dy + aside * dx))
}
