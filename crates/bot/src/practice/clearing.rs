//! Looks for a perfect clear with the pieces that a player knows, and has the engine play it.

use std::collections::HashSet;
use std::sync::Arc;

use blockfall_engine::rules::StackGravity;
use blockfall_engine::{Game, Placement, Rules, Stack, Turn};

use super::Line;
use super::short_clear::ShortClearSearch;
use crate::perfect::{self, Queue, Solver, Status};
use crate::{Bot, MoveGenerator};

/// The solver's work in one step, and the positions that the search of a tall stack tries in one.
const SOLVER_WORK: u64 = 50_000;
const TALL_POSITIONS: usize = 200;
/// The moves that the engine plays in one step.
const SHORT_MOVES: usize = 100;
/// A search gives up after this many steps.
const MAX_STEPS: u32 = 2_000;

/// Where the search for a perfect clear stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clearing {
    /// It needs more steps.
    Searching,
    /// There is one.
    Found,
    /// The known pieces make none.
    NotFound,
    /// There were too many ways to try them all.
    GaveUp,
}

#[derive(Debug)]
enum Method {
    Solver(Box<Solver>),
    Tall(TallSearch),
    Short(ShortClearSearch),
    Finished(Clearing),
}

#[derive(Debug)]
pub(super) struct ClearSearch {
    start: Line,
    method: Method,
    steps: u32,
    next: usize,
    /// Whether the first search may miss a perfect clear, so that a [`ShortClearSearch`] must follow it.
    is_doubtful: bool,
}

impl ClearSearch {
    /// It uses the held piece, the active one and the `next` that follow.
    pub fn new(bot: &Bot, game: &Game, next: usize) -> Self {
        let (start, is_doubtful) = (Line::new(game), game.rules().stack.gravity != StackGravity::Rows);
        let method = match method(bot, game, next) {
            Method::Finished(Clearing::NotFound) if is_doubtful => {
                Method::Short(ShortClearSearch::new(bot.reach(), start.end(), next))
            }
            method => method,
        };
        Self { start, method, steps: 0, next, is_doubtful }
    }

    pub fn status(&self) -> Clearing {
        if let Method::Finished(status) = self.method { status } else { Clearing::Searching }
    }

    /// Does a slice of work, and returns the perfect clear in the one call that finds it.
    pub fn step(&mut self, bot: &Bot) -> Option<Line> {
        let (solution, status) = match &mut self.method {
            Method::Finished(_) => return None,
            Method::Solver(solver) => (solver.step(SOLVER_WORK), solver.status()),
            Method::Tall(search) => {
                let solution = (0..TALL_POSITIONS).find_map(|_| search.step(bot.reach()));
                (solution, if search.open.is_empty() { Status::Complete } else { Status::Searching(0.0) })
            }
            Method::Short(search) => {
                let solution = (0..SHORT_MOVES).find_map(|_| search.step(bot.reach()));
                (solution, if search.is_finished() { Status::Complete } else { Status::Searching(0.0) })
            }
        };
        self.steps += 1;
        let line = solution.as_ref().and_then(|solution| self.play(bot, solution));
        // Where one order of some pieces fails, another may work.
        self.is_doubtful |= solution.is_some();
        self.method = Method::Finished(match status {
            _ if line.is_some() => Clearing::Found,
            Status::Searching(_) if self.steps < MAX_STEPS => return None,
            Status::Complete if self.is_doubtful && !matches!(self.method, Method::Short(_)) => {
                self.method = Method::Short(ShortClearSearch::new(bot.reach(), self.start.end(), self.next));
                return None;
            }
            Status::Complete => Clearing::NotFound,
            _ => Clearing::GaveUp,
        });
        line
    }

    /// The solver and the tall search know nothing of gravity, incoming garbage, cascades or where the active piece
    /// has been moved to.
    fn play(&self, bot: &Bot, solution: &[Placement]) -> Option<Line> {
        let mut line = self.start.clone();
        for &at in solution {
            let cells: Vec<_> = line.end().cells(at).collect();
            let landings = bot.reach().landings(line.end().board(), at.piece);
            let spin = landings.iter().find(|landing| landing.placement == at)?.spin;
            (line.push(bot, at, spin) || line.push_cells(bot, &cells)).then_some(())?;
            if line.steps().last()?.clear.perfect {
                return Some(line);
            }
        }
        None
    }
}

fn method(bot: &Bot, game: &Game, next: usize) -> Method {
    let Some(active) = game.active() else { return Method::Finished(Clearing::NotFound) };
    let pieces: Vec<u16> = game.hold().into_iter().chain([active.piece]).chain(game.queue().take(next)).collect();
    let (stack, states) = (game.board().stack(), |piece: u16| &game.resolved().piece(piece).states);
    let size = |&piece: &u16| states(piece).iter().map(|state| state.shape.cell_count()).max().unwrap_or(0);
    let sizes: Vec<u32> = pieces.iter().map(size).collect();
    let (cells, width) = (sizes.iter().sum::<u32>(), stack.width() as u32);
    if cells_missing(stack) > cells {
        return Method::Finished(Clearing::NotFound);
    }
    let has_gap = |rows: &[u32]| rows.contains(&0);
    let has_gaps = has_gap(stack.rows())
        || pieces.iter().any(|&piece| states(piece).iter().any(|state| state.shape.rows().contains(&0)));
    let most = u32::from(perfect::MAX_HEIGHT.min(game.rules().board.rows)).min(perfect::MAX_CELLS / width);
    let filled: u32 = stack.rows().iter().map(|row| row.count_ones()).sum();
    let height = if has_gaps { most } else { ((filled + cells) / width).clamp(1, most) };
    let queue = Queue::seeing(game, next);
    if stack.top() as u32 > most {
        let start = Node { stack: *stack, held: game.rules().hold.then_some(0), next: game.rules().hold.into() };
        let may_hold = game.can_hold() || game.hold().is_none();
        return Method::Tall(TallSearch {
            pieces,
            sizes,
            may_hold,
            open: vec![(start, Vec::new())],
            seen: HashSet::new(),
        });
    }
    match Solver::new(with_whole_rows(bot, game), stack, queue, height as u8) {
        Ok(solver) => Method::Solver(solver.into()),
        Err(_) => Method::Finished(Clearing::GaveUp),
    }
}

/// The solver needs rows that move down whole. Under cascade gravity, the engine shows which of its solutions hold.
fn with_whole_rows(bot: &Bot, game: &Game) -> Arc<MoveGenerator> {
    if game.rules().stack.gravity == StackGravity::Rows {
        return bot.shared_reach();
    }
    let mut rules = game.rules().to_data();
    rules.stack.gravity = StackGravity::Rows;
    let turns: Vec<Turn> = Turn::ALL.into_iter().filter(|turn| game.has_button(turn.button())).collect();
    MoveGenerator::new(&Rules::new(rules).unwrap_or_else(|_| game.rules().clone()), game.resolved(), &turns).into()
}

/// The empty cells in the rows that have been begun.
fn cells_missing(stack: &Stack) -> u32 {
    stack.rows().iter().filter(|&&row| row != 0).map(|row| stack.width() as u32 - row.count_ones()).sum()
}

/// A board, with the held piece and the next one as indices into the known pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Node {
    stack: Stack,
    held: Option<usize>,
    next: usize,
}

/// A depth-first search, for a stack that is too tall for the solver. It has few empty cells, and so few moves to try.
#[derive(Debug)]
struct TallSearch {
    /// As in [`Queue`], the first stands for the held piece even if hold is empty.
    pieces: Vec<u16>,
    sizes: Vec<u32>,
    may_hold: bool,
    open: Vec<(Node, Vec<Placement>)>,
    seen: HashSet<(Vec<u32>, Option<usize>, usize)>,
}

impl TallSearch {
    fn step(&mut self, reach: &MoveGenerator) -> Option<Vec<Placement>> {
        let (Node { stack, held, next }, moves) = self.open.pop()?;
        if stack.top() == 0 {
            return Some(moves);
        }
        let active = Some(next).filter(|&next| next < self.pieces.len());
        let choices = [(active, held), (held.filter(|_| self.may_hold || !moves.is_empty()), active)];
        for (played, held) in choices.into_iter().filter_map(|(played, held)| Some((played?, held))) {
            let left = held.map_or(0, |held| self.sizes[held]) + self.sizes.iter().skip(next + 1).sum::<u32>();
            for at in reach.landings(&stack, self.pieces[played]).into_iter().map(|landing| landing.placement) {
                let mut stack = stack;
                stack.place(&reach.set().state(at).shape, at.x, at.y);
                stack.clear_full_rows();
                if cells_missing(&stack) <= left && self.seen.insert((stack.rows().to_vec(), held, next)) {
                    self.open.push((Node { stack, held, next: next + 1 }, [&moves[..], &[at]].concat()));
                }
            }
        }
        None
    }
}
