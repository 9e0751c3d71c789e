//! Perft: counts the ways to place a queue, to test and benchmark move generation.

use blockfall_engine::Stack;

use super::leaves::Leaves;
use super::{Move, MoveGenerator, PreparedPiece};
use crate::field::Field;
use crate::pace::GravityModel;

/// One piece of the queue, with the buffer that is reused at its depth.
struct Level<'a> {
    piece: &'a PreparedPiece,
    moves: Vec<Move>,
}

impl MoveGenerator {
    /// The number of ways to place all of `queue` in order, without hold, with full rows cleared.
    pub fn perft(&self, stack: &Stack, queue: &[u16]) -> u64 {
        let mut levels = Vec::from_iter(queue.iter().map(|&it| Level { piece: self.piece(it), moves: Vec::new() }));
        let mut leaves = queue.last_chunk().and_then(|&[before, last]| Leaves::new(self, before, last));
        let ways = self.count_ways(&self.field(stack), &mut levels, &mut leaves);
        ways + leaves.map_or(0, Leaves::total)
    }

    /// Leaves out the ways on the boards that `leaves` takes.
    fn count_ways(&self, field: &Field, levels: &mut [Level], leaves: &mut Option<Leaves>) -> u64 {
        let [level, deeper @ ..] = levels else { return 1 };
        let columns = &field[..self.width()];
        if deeper.is_empty() {
            return self.flood(columns, level.piece, None, GravityModel::Slow, false, None).into();
        }
        level.moves.clear();
        self.flood(columns, level.piece, None, GravityModel::Slow, false, Some(&mut level.moves));
        if let ([_], Some(leaves)) = (&deeper, &mut *leaves) {
            leaves.take(columns, &mut level.moves);
        }
        let mut ways = 0;
        for &Move { pose, .. } in &level.moves {
            let mut field = *field;
            level.piece.outline(pose.state).lock(&mut field[..columns.len()], pose.x, pose.y);
            ways += self.count_ways(&field, deeper, leaves);
        }
        ways
    }
}
