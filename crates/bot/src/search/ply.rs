//! One ply of the search: how placing a piece changes a position, and its reward.

use blockfall_engine::resolve::SpinTest;
use blockfall_engine::rules::Lock;
use blockfall_engine::{Chain, Groups, Micros, SECOND, Spin, Tetromino};

use super::evaluator::TSlotInfo;
use crate::bot::SearchContext;
use crate::field;
use crate::reach::{Move, Pose, PreparedPiece};
use crate::sparse::KNOWN;

/// The value of a lost game. It outweighs everything else.
pub(super) const LOST: i32 = -400_000_000;
/// Garbage beyond this many rows is ignored.
pub(super) const MAX_GARBAGE: u32 = 64;
/// Caps a clear's reward, so that extreme scoring rules cannot overflow the sums.
const MAX_GAIN: u64 = 100_000;
/// The longest chain that counts as attack in store; [`MAX_GAIN`] would cut a longer one's surge.
const MAX_STORED: u32 = 90;

/// A search position, without its board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The rewards collected on the path to this node.
    pub earned: i32,
    pub chain: Chain,
    /// The piece that can be played instead of the next one: the held piece or, if hold is empty, the first piece.
    pub spare: Option<u16>,
    /// Rows of pending garbage.
    pub waiting: u8,
    /// Rows of garbage that have entered. Their holes are unknown, so they only add to the height.
    pub risen: u8,
    /// How many of the board's lowest rows are garbage.
    pub floor: u8,
    /// The game's time when the search began.
    pub seconds: u16,
    /// The index of the first move on the path to this node.
    pub root: u16,
}

/// The data for placing one piece in one position.
#[derive(Clone, Copy)]
pub(super) struct Ply<'a> {
    pub context: &'a SearchContext,
    pub piece: &'a PreparedPiece,
    played: u16,
    /// The board's joins, under cascade gravity.
    groups: Option<&'a Groups>,
    /// The position before the move, with `spare` already updated.
    before: Node,
    pub t_slots: TSlotInfo,
    /// The kinds of the spare piece and of the later ones.
    pub coming: [Option<u8>; KNOWN],
    kind: Kind,
    /// The multiplier for a clear's reward, in thousandths.
    urgency: i32,
    /// How many known pieces come after this one.
    later: u8,
    /// The value of holding the spare piece.
    pub hold_value: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A T, under rules with T-spins.
    T,
    I,
    Other,
}

fn kind(context: &SearchContext, piece: u16) -> Kind {
    let piece = context.reach.set().piece(piece);
    match piece.tetromino {
        Some(Tetromino::T) if piece.states[0].spin != SpinTest::Never => Kind::T,
        Some(Tetromino::I) => Kind::I,
        _ => Kind::Other,
    }
}

impl<'a> Ply<'a> {
    /// Prepares to play `next`, or the spare piece if `swap` is set. `later` has the known pieces after `next`.
    pub fn new(context: &'a SearchContext, before: &Node, next: u16, swap: bool, later: &[u16]) -> Self {
        let (played, spare) = match before.spare {
            Some(spare) if swap => (spare, Some(next)),
            spare => (next, spare),
        };
        let w = &context.evaluator.weights;
        let held = spare.map_or(Kind::Other, |piece| kind(context, piece));
        let is_t = |piece: &&u16| kind(context, **piece) == Kind::T;
        let known = usize::from(held == Kind::T) + later.iter().filter(is_t).count();
        Self {
            context,
            piece: context.reach.piece(played),
            played,
            groups: None,
            before: Node { spare, ..*before },
            t_slots: TSlotInfo {
                slots: if context.builds_slots { 1 + u8::from(known > 0) } else { 0 },
                t_ready: held == Kind::T || later.first().as_ref().is_some_and(is_t),
            },
            coming: context.kinds(spare, later),
            kind: kind(context, played),
            urgency: 1000 + (w.haste * later.len() as i32).clamp(-500, 1000),
            later: later.len() as u8,
            hold_value: [w.held_t, w.held_i, 0][held as usize],
        }
    }

    pub fn on(self, groups: Option<&'a Groups>) -> Self {
        Self { groups, ..self }
    }

    /// Under cascade gravity, the board after a move, with the lines and links that it clears.
    #[inline(never)]
    pub fn cascade(&self, Pose { state, x, y }: Pose) -> Option<(Groups, (u32, u8))> {
        let mut groups = self.groups?.clone();
        let shape = &self.context.reach.set().piece(self.played).states[usize::from(state)].shape;
        let cleared = groups.lock(shape, x.into(), y.into());
        Some((groups, cleared))
    }

    /// Applies a move to `columns`; `None` if it loses. The node's `earned` does not include the board's evaluation.
    pub fn play(&self, columns: &mut [u64], Move { pose, spin }: Move) -> Option<Node> {
        self.piece.outline(pose.state).place(columns, pose.x, pose.y);
        let dug = (field::full_rows(columns) & !u64::MAX.unbounded_shl(self.before.floor.into())).count_ones() as u8;
        let (mut rows, mut links) = (field::clear_full_rows(columns), 1);
        if rows > 0
            && self.groups.is_some()
            && let Some((groups, cleared)) = &self.cascade(pose)
        {
            columns.copy_from_slice(groups.columns());
            (rows, links) = *cleared;
        }
        let node = match rows {
            0 => self.without_clear(),
            _ => self.with_clear(rows, dug, links, spin, self.before.risen == 0 && field::top(columns) == 0),
        };
        let buried = node.risen > 0 && self.context.evaluator.is_buried(columns, node.risen);
        (pose.y < self.lock_out_row() && !buried).then_some(node)
    }

    /// The lowest row in which a lock ends the game.
    pub fn lock_out_row(&self) -> u8 {
        let rules = self.context.reach.rules();
        if rules.top_out.above_board { rules.board.rows.saturating_sub(self.before.risen) } else { u8::MAX }
    }

    pub fn without_clear(&self) -> Node {
        let (mut node, w) = (self.before, &self.context.evaluator.weights);
        let entering = u32::from(node.waiting).min(self.context.reach.rules().attack.most_at_once) as u8;
        (node.waiting, node.risen) = (node.waiting - entering, node.risen + entering);
        node.chain.clears = 0;
        node.earned += [w.wasted_t, w.wasted_i, 0][self.kind as usize];
        node
    }

    fn with_clear(&self, rows: u32, dug: u8, links: u8, spin: Spin, emptied: bool) -> Node {
        let (mut node, w) = (self.before, &self.context.evaluator.weights);
        let mut lock = Lock::new(rows, spin, emptied);
        (lock.links, lock.cleared_garbage, lock.time) = (links, dug > 0, Micros::from(node.seconds) * SECOND);
        let rules = self.context.reach.rules();
        let clear = rules.score(&mut node.chain, &lock);
        if rules.attack.surge > 0 {
            // A chain is attack in store. Breaking it gives that up, and `gain` counts what is then sent.
            let stored = |chain: Chain| chain.difficult.min(MAX_STORED) as i32;
            node.earned += w.surge * (stored(node.chain) - stored(self.before.chain));
        }
        if dug > 0 {
            node.floor -= dug;
            node.earned += w.dug * i32::from(dug) + w.dug_all * i32::from(node.floor == 0) * i32::from(self.later + 1);
        }
        node.waiting -= clear.attack.min(node.waiting.into()) as u8;
        let by_kind = match spin {
            Spin::None => [w.clear1, w.clear2, w.clear3, w.clear4][rows.min(4) as usize - 1],
            Spin::Mini => w.mini,
            Spin::Full => [w.spin1, w.spin2, w.spin3][rows.min(3) as usize - 1],
        };
        let gain = self.context.gain(&clear).min(MAX_GAIN) as i64 * i64::from(w.gain * self.urgency) / 1_000_000;
        node.earned +=
            gain as i32 + by_kind + w.link * i32::from(links - 1) + w.blocked * i32::from(node.waiting.min(2));
        node.earned += if self.kind == Kind::T && spin == Spin::None { w.wasted_t } else { 0 };
        node
    }

    /// The value of a node from [`Ply::play`], without the evaluation of its board.
    pub fn base_value(&self, node: &Node) -> i32 {
        let (w, chain) = (&self.context.evaluator.weights, node.chain);
        node.earned + self.hold_value + w.chain * i32::from(chain.difficult > 0) + w.combo * chain.clears.min(6) as i32
    }
}
