//! An anytime beam search over the previews and hold. The beam widens for as long as the search is given work.
//!
//! Each pass goes down the layers and expands the best positions that earlier passes skipped, so no work is repeated.
//! Beyond the previews, a position's value is the average over the pieces that may come next.

mod batch;
mod boards;
mod evaluator;
mod inputs;
mod layer;
mod patterns;
mod ply;
mod position;
mod self_play;

use std::cmp::Reverse;
use std::sync::Arc;

use blockfall_engine::{Groups, Placement, SECOND, Spin};

pub(crate) use batch::{board_value, network_inputs};
pub(crate) use evaluator::Evaluator;
pub(crate) use position::Position;
pub use self_play::{Sample, SelfPlay, View};

use crate::bot::SearchContext;
use crate::field::{Field, MAX_WIDTH};
use crate::pace::GravityModel;
use crate::reach::{Move, Pose};
use batch::evaluate_moves;
use layer::{Child, Layer};
use ply::{LOST, MAX_GARBAGE, Node, Ply};

/// A search stops at this many nodes, which with their children use under 64 MiB.
const MAX_NODES: usize = 100_000;
/// Under cascade gravity each node also has its [`Groups`].
const MAX_GROUPS: usize = MAX_NODES / 5;
/// The maximum number of queued pieces to look at.
const MAX_KNOWN: usize = 12;
/// The work budget, per position, for averaging over the unknown next piece.
const UNKNOWN_PIECE_WORK: u32 = 1200;
/// How many of the spare piece's moves a sparse network evaluates for each unknown piece.
const SHORTLIST: usize = 6;
/// The maximum width of one pass, which keeps each step short.
const MAX_AT_ONCE: usize = 1024;

/// A possible move for the active piece, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where the piece locks. With `hold`, it is the piece that comes out of hold or the queue.
    pub placement: Placement,
    /// The spin that it locks with.
    pub spin: Spin,
    /// Whether hold is pressed first.
    pub hold: bool,
    /// Higher is better, and 1,000 is about a row of attack. Values from different positions are not comparable.
    pub value: i32,
}

impl Candidate {
    /// Whether every continuation that was searched tops out within the known pieces.
    pub fn loses(&self) -> bool {
        self.value < LOST / 2
    }
}

#[derive(Debug)]
struct Root {
    child: Child,
    candidate: Candidate,
    /// The best value among its descendants, for each layer that they have reached.
    best: Vec<i32>,
    /// The best value in the last layer, for each piece that may come after the previews.
    best_with: Vec<i32>,
}

/// A search of one position, created by [`Bot::search`](crate::Bot::search). It has no clock: call [`Search::step`].
///
/// The same position and the same amount of work give the same result.
#[derive(Debug)]
pub struct Search {
    context: Arc<SearchContext>,
    /// The known piece of each layer.
    known: Vec<u16>,
    /// The pieces that may come after those, each with its relative probability.
    unknown_pieces: Vec<(u16, i64)>,
    fall: GravityModel,
    roots: Vec<Root>,
    nodes: Vec<Node>,
    /// The columns of every node's board, concatenated.
    boards: Vec<u64>,
    /// Every node's joins, under cascade gravity; otherwise empty.
    groups: Vec<Groups>,
    layers: Vec<Layer>,
    /// The current pass: its layer, the children taken from that layer, and how many more to visit.
    depth: usize,
    taken: Vec<Child>,
    wanted: usize,
    /// The beam width of the current pass, and the total of all passes.
    width: usize,
    total_width: usize,
    moves: Vec<Move>,
    values: Vec<i32>,
    work: u64,
}

impl Search {
    pub(crate) fn new(context: Arc<SearchContext>, position: &Position) -> Self {
        let queue = &position.queue[..position.queue.len().min(MAX_KNOWN)];
        // If hold is empty, treat the first piece as held. The player has the same choices either way.
        let (spare, known) = match (position.hold, queue) {
            (None, [first, rest @ ..]) if position.can_hold && !rest.is_empty() => (Some(*first), rest),
            (hold, _) => (hold, queue),
        };
        let waiting = position.waiting.min(MAX_GARBAGE) as u8;
        let (floor, seconds) = (position.floor, (position.time / SECOND).min(u16::MAX.into()) as u16);
        let mut search = Self {
            known: known.to_vec(),
            unknown_pieces: unknown_pieces(
                &context,
                if queue.len() == position.queue.len() { &position.bag } else { &[] },
            ),
            fall: position.fall[1],
            roots: Vec::new(),
            nodes: vec![Node { chain: position.chain, spare, waiting, floor, seconds, ..Node::default() }],
            boards: context.reach.field(&position.stack)[..context.reach.width()].to_vec(),
            groups: position.groups.as_deref().cloned().into_iter().collect(),
            layers: known.iter().map(|_| Layer::new()).collect(),
            depth: 0,
            taken: Vec::new(),
            wanted: 1,
            width: 1,
            total_width: 1,
            moves: Vec::new(),
            values: Vec::new(),
            work: 0,
            context,
        };
        search.find_roots(position);
        search.retain(|_| true);
        search
    }

    fn find_roots(&mut self, position: &Position) {
        let Some((&next, later)) = self.known.split_first() else { return };
        let (context, start) = (&*self.context, self.nodes[0]);
        let stands_in = position.hold.is_none() && start.spare.is_some();
        for hold in [false, true] {
            if hold && !(position.can_hold && start.spare.is_some_and(|spare| spare != next)) {
                continue;
            }
            let swap = hold != stands_in;
            let ply = Ply::new(context, &start, next, swap, later).on(self.groups.first());
            let from = position.active.filter(|_| !hold).map(Pose::of);
            context.reach.find(&self.boards, ply.piece, from, position.fall[0], &mut self.moves);
            self.work += self.moves.len() as u64;
            evaluate_moves(&ply, &self.boards, &self.moves, &mut self.values);
            for (&made, &value) in self.moves.iter().zip(&self.values) {
                let placement = made.landing(if swap { start.spare.unwrap_or(next) } else { next }).placement;
                self.roots.push(Root {
                    child: Child { value, parent: 0, made, swap },
                    candidate: Candidate { placement, spin: made.spin, hold, value },
                    best: vec![value],
                    best_with: Vec::new(),
                });
            }
        }
    }

    /// Keeps only the first moves that `keep` accepts, so that all work goes to them. Earlier results are discarded.
    pub fn retain(&mut self, mut keep: impl FnMut(&Candidate) -> bool) {
        self.roots.retain(|root| keep(&root.candidate));
        for root in &mut self.roots {
            root.best.truncate(1);
            root.best_with.clear();
        }
        self.nodes.truncate(1);
        self.groups.truncate(1);
        self.boards.truncate(self.context.reach.width());
        self.layers.fill_with(Layer::new);
        self.taken.clear();
        (self.depth, self.wanted, self.width, self.total_width) = (0, 1, 1, 1);
        // In the first layer every parent is the start node, so `parent` holds the root's index instead.
        for (parent, root) in (0..).zip(&self.roots) {
            self.layers[0].offer(Child { parent, ..root.child });
        }
    }

    /// Evaluates about `work` more positions, at roughly 10,000 a millisecond. Returns whether there is more to do.
    pub fn step(&mut self, work: u32) -> bool {
        let (until, context) = (self.work + u64::from(work), Arc::clone(&self.context));
        while !self.is_finished() {
            if self.work >= until {
                return true;
            }
            match self.taken.pop() {
                Some(child) => self.visit(&context, child),
                None => self.fill_beam(),
            }
        }
        false
    }

    /// Whether more work would change nothing.
    pub fn is_finished(&self) -> bool {
        self.nodes.len() >= MAX_NODES
            || self.groups.len() >= MAX_GROUPS
            || self.taken.is_empty() && self.layers.iter().all(Layer::is_empty)
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Every first move, best first. Empty if there is no active piece.
    ///
    /// A move that fell out of the beam is valued by how far behind it was at that point. For a better estimate, search
    /// it alone with [`Search::retain`].
    pub fn candidates(&self) -> Vec<Candidate> {
        let deepest = self.roots.iter().map(|root| root.best.len()).max().unwrap_or(0);
        let leader = |depth: usize| self.roots.iter().filter_map(|root| root.best.get(depth).copied()).max();
        let leaders: Vec<i32> = (0..deepest).filter_map(leader).collect();
        // If all the deepest lines lose, rank the moves at the last depth where one survives.
        let depth = leaders.iter().rposition(|&value| value > LOST).unwrap_or(0);
        let valued = |root: &Root| {
            let reached = root.best.iter().take(depth + 1).rposition(|_| true).unwrap_or(0);
            let behind = leaders[reached] - root.best[reached] + i32::from(reached < depth);
            let loses = root.best.last() == Some(&LOST);
            Candidate { value: leaders[depth] - behind + if loses { LOST } else { 0 }, ..root.candidate }
        };
        let mut candidates: Vec<Candidate> = self.roots.iter().map(valued).collect();
        candidates.sort_by_key(|candidate| Reverse(candidate.value));
        candidates
    }

    fn fill_beam(&mut self) {
        while self.wanted == 0 || self.layers[self.depth].is_empty() {
            self.depth = (self.depth + 1) % self.layers.len();
            if self.depth == 0 {
                self.width = self.total_width.div_ceil(2).min(MAX_AT_ONCE);
                self.total_width += self.width;
            }
            // Averaging over unknown pieces is dear, so the last layer is narrower than the others.
            self.wanted = match (self.depth, self.known.len()) {
                (0, 2) if self.context.evaluator.weights.has_network() => 3 * self.width,
                (depth @ 2.., known) if depth + 1 == known => self.width.div_ceil(3),
                _ => self.width,
            };
        }
        self.layers[self.depth].take(self.wanted, &mut self.taken);
        self.work += 1;
    }

    /// Builds a child's position and, unless it was already visited, evaluates its successors.
    fn visit(&mut self, context: &SearchContext, child: Child) {
        let (depth, width) = (self.depth, context.reach.width());
        let parent = if depth == 0 { 0 } else { child.parent as usize };
        let mut field: Field = [0; MAX_WIDTH];
        let columns = &mut field[..width];
        columns.copy_from_slice(&self.boards[parent * width..][..width]);
        let ply = Ply::new(context, &self.nodes[parent], self.known[depth], child.swap, &self.known[depth + 1..]);
        let ply = ply.on(self.groups.get(parent));
        self.work += 2;
        let Some(mut node) = ply.play(columns, child.made) else { return };
        node.root = if depth == 0 { child.parent as u16 } else { node.root };
        node.earned += (i64::from(child.value - node.earned) * i64::from(context.way) / 1000) as i32;
        if depth > 0 && !self.layers[depth].is_new(columns, &node) {
            return;
        }
        self.wanted -= 1;
        if !self.groups.is_empty() {
            self.groups.extend(ply.cascade(child.made.pose).map(|(groups, _)| groups));
        }
        self.nodes.push(node);
        self.boards.extend_from_slice(columns);

        let value = if depth + 1 < self.known.len() {
            self.expand(context, columns)
        } else {
            self.expected_value(context, columns)
        };
        let best = &mut self.roots[usize::from(node.root)].best;
        best.resize(best.len().max(depth + 2), LOST);
        best[depth + 1] = best[depth + 1].max(value);
    }

    /// Adds the newest node's children to the next layer, and returns their best value.
    fn expand(&mut self, context: &SearchContext, columns: &[u64]) -> i32 {
        let (depth, parent) = (self.depth + 1, self.nodes.len() - 1);
        let (node, next) = (self.nodes[parent], self.known[depth]);
        if context.reach.piece(next).is_blocked(columns) {
            return LOST;
        }
        let mut best = LOST;
        for swap in [false, true] {
            if !swap || node.spare.is_some_and(|spare| spare != next) {
                let ply = Ply::new(context, &node, next, swap, &self.known[depth + 1..]).on(self.groups.last());
                context.reach.find(columns, ply.piece, None, self.fall, &mut self.moves);
                self.work += u64::from(ply.piece.cost(columns.len())) + self.moves.len() as u64;
                best = best.max(evaluate_moves(&ply, columns, &self.moves, &mut self.values));
                for (index, &value) in self.values.iter().enumerate() {
                    self.layers[depth].offer(Child { value, parent: parent as u32, made: self.moves[index], swap });
                }
            }
        }
        self.layers[depth].prune();
        best
    }

    /// The best value after the newest node, averaged over the pieces that may come next.
    fn expected_value(&mut self, context: &SearchContext, columns: &[u64]) -> i32 {
        let node = self.nodes[self.nodes.len() - 1];
        let is_sparse = context.evaluator.weights.sparse.is_some();
        let ply_with = |next: u16, swap| Ply::new(context, &node, next, swap, &[]).on(self.groups.last());
        let (moves, values) = (&mut self.moves, &mut self.values);
        let best_of = |ply: &Ply, moves: &mut Vec<Move>, values: &mut Vec<i32>, work: &mut u64| {
            context.reach.find(columns, ply.piece, None, self.fall, moves);
            *work += u64::from(ply.piece.cost(columns.len())) + moves.len() as u64;
            evaluate_moves(ply, columns, moves, values)
        };
        // The spare piece's moves do not depend on the next piece, so evaluate them once.
        let with_spare = node.spare.map(|spare| {
            let ply = ply_with(spare, true);
            best_of(&ply, moves, values, &mut self.work) - ply.hold_value
        });
        // A sparse network is told which piece is then held, so it looks again at the best of them.
        let mut shortlist = Vec::new();
        while is_sparse && with_spare.is_some() && shortlist.len() < SHORTLIST {
            let Some(best) = (0..values.len()).max_by_key(|&index| values[index]) else { break };
            values.swap_remove(best);
            shortlist.push(moves.swap_remove(best));
        }

        let bests = &mut self.roots[usize::from(node.root)].best_with;
        bests.resize(self.unknown_pieces.len(), LOST);
        let mut sum = 0;
        for (&(next, odds), best) in self.unknown_pieces.iter().zip(bests) {
            let (ply, holding) = (ply_with(next, false), ply_with(next, true));
            let by_holding = match shortlist.len() {
                0 => with_spare.map_or(LOST, |value| value + holding.hold_value),
                _ => evaluate_moves(&holding, columns, &shortlist, values),
            };
            self.work += shortlist.len() as u64;
            let value = match ply.piece.is_blocked(columns) {
                true => LOST,
                false => best_of(&ply, moves, values, &mut self.work).max(by_holding),
            };
            // The piece is shown after the first move, so each piece can have its own line from there. The other
            // evaluations were tuned with one line for all.
            *best = if is_sparse { value.max(*best) } else { value };
            // A loss that depends on the next piece is only a risk, so it must not reach `LOST`, which means certain.
            sum += odds * i64::from((*best).max(LOST / 4));
        }
        (sum / self.unknown_pieces.iter().map(|(_, odds)| odds).sum::<i64>()) as i32
    }
}

/// The pieces that may follow the previews, with their probabilities. If there are too many, an even sample.
fn unknown_pieces(context: &SearchContext, bag: &[u16]) -> Vec<(u16, i64)> {
    let possible: Vec<(u16, i64)> = match bag {
        [] => (0..).zip(context.pieces.pieces().iter().map(|piece| piece.weight.into())).collect(),
        _ => bag.chunk_by(u16::eq).map(|copies| (copies[0], copies.len() as i64)).collect(),
    };
    let width = context.reach.width();
    let each = context.reach.piece(possible[0].0).cost(width) + 4 * width as u32;
    let count = possible.len().min((UNKNOWN_PIECE_WORK / each).max(2) as usize);
    (0..count).map(|index| possible[index * possible.len() / count]).collect()
}
