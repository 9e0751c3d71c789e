//! Finds a perfect clear of a few pieces by having the engine play every way to place them.
//!
//! It is far slower than the solver, but right under cascade gravity, instant gravity and incoming garbage.

use std::collections::HashSet;

use blockfall_engine::{Event, Game, Placement, Spin, Stack};

use super::Sandbox;
use crate::MoveGenerator;
use crate::pace::GravityModel;
use crate::reach::Pose;

/// The most pieces in a perfect clear that it finds.
const MOVES: usize = 4;

/// A move, with the lines that were cleared before it.
type Made = (Placement, Spin, u32);

#[derive(Debug)]
struct Node {
    game: Game,
    moves: Vec<Made>,
    /// How many of the active piece and those after it the player knows.
    known: usize,
    /// The moves that are still to be tried from here.
    untried: Vec<(Placement, Spin)>,
}

#[derive(Debug)]
pub(super) struct ShortClearSearch {
    /// The positions from the start to the one that is being tried.
    path: Vec<Node>,
    /// Each position's moves, sorted, and its held piece.
    seen: HashSet<(Vec<Made>, Option<u16>)>,
    /// The cells of the largest known piece.
    largest: u32,
}

impl ShortClearSearch {
    /// It uses the held piece, the active one and the `next` that follow.
    pub fn new(reach: &MoveGenerator, game: &Game, next: usize) -> Self {
        let pieces = game.hold().into_iter().chain(game.active().map(|at| at.piece)).chain(game.queue().take(next));
        let sizes = pieces.flat_map(|piece| &reach.set().piece(piece).states).map(|state| state.shape.cell_count());
        let largest = sizes.max().unwrap_or(0);
        let start = Node::new(reach, game.clone(), Vec::new(), next.saturating_add(1), largest);
        Self { path: vec![start], seen: HashSet::new(), largest }
    }

    pub fn is_finished(&self) -> bool {
        self.path.is_empty()
    }

    /// Tries one move, and returns the perfect clear that it completes.
    pub fn step(&mut self, reach: &MoveGenerator) -> Option<Vec<Placement>> {
        let node = self.path.last_mut()?;
        let Some((at, spin)) = node.untried.pop() else {
            self.path.pop();
            return None;
        };
        let mut sandbox = Sandbox::new(node.game.clone(), node.game.has_gravity());
        sandbox.place(at, spin);
        let (game, moves) = (sandbox.game(), [&node.moves[..], &[(at, spin, node.game.rows())]].concat());
        if game.stats().perfect_clears > node.game.stats().perfect_clears {
            return Some(moves.iter().map(|made| made.0).collect());
        }
        // The player cannot know where the hole of new garbage will be.
        let has_risen = sandbox.events().iter().any(|event| matches!(event, Event::GarbageRose(_)));
        let known = node.known.saturating_sub(1 + usize::from(node.game.hold().is_none() && game.hold().is_some()));
        let mut sorted = moves.clone();
        sorted.sort_unstable();
        if !has_risen && node.known > 0 && moves.len() < MOVES && self.seen.insert((sorted, game.hold())) {
            self.path.push(Node::new(reach, game.clone(), moves, known, self.largest));
        }
        None
    }
}

impl Node {
    fn new(reach: &MoveGenerator, game: Game, moves: Vec<Made>, known: usize, largest: u32) -> Self {
        let (mut untried, mut found, stack) = (Vec::new(), Vec::new(), game.board().stack());
        let active = game.active().filter(|_| known > 0).map(|at| (at.piece, Some(Pose::of(at))));
        let spare = game.hold().or(game.queue().next().filter(|_| known > 1)).filter(|_| game.can_hold());
        let spare = spare.filter(|&spare| game.active().is_some() && active.is_none_or(|(piece, _)| piece != spare));
        let is_instant = game.has_gravity() && game.fall_time() == 0;
        let fall = if is_instant { GravityModel::Instant } else { GravityModel::Slow };
        let left = largest * (MOVES - moves.len() - 1) as u32;
        let mut columns = [0; Stack::MAX_WIDTH as usize];
        let (field, columns) = (reach.field(stack), &mut columns[..reach.width()]);
        for (piece, from) in active.into_iter().chain(spare.map(|piece| (piece, None))) {
            reach.find(&field[..reach.width()], reach.piece(piece), from, fall, &mut found);
            for landing in found.iter().map(|found| found.landing(piece)) {
                // Cells never change columns, and a line takes one from each, so all must reach the count of the fullest.
                columns.iter_mut().zip(&field).for_each(|(count, column)| *count = column.count_ones());
                game.cells(landing.placement).for_each(|(x, _)| columns[x as usize] += 1);
                let fullest = columns.iter().copied().max().unwrap_or(0);
                if columns.iter().map(|count| fullest - count).sum::<u32>() <= left {
                    untried.push((landing.placement, landing.spin));
                }
            }
        }
        Self { game, moves, known, untried }
    }
}
