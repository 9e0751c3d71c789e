//! The search's inner loop: every move of one piece, evaluated in batches.

use super::Position;
use super::boards::Boards;
use super::evaluator::TSlotInfo;
use super::ply::{LOST, MAX_GARBAGE, Ply};
use crate::bot::SearchContext;
use crate::field::{self, MAX_WIDTH};
use crate::reach::Move;
use crate::simd::{Batch, Cpu, Kernel, Lanes, Words};
use crate::sparse::{Found, KNOWN};

/// The board width that gets specialised code, with unrolled loops.
const USUAL_WIDTH: usize = 10;

/// Fills `values` with each move's value, including the rewards on the path to it, and returns the best.
pub(super) fn evaluate_moves(ply: &Ply, columns: &[u64], moves: &[Move], values: &mut Vec<i32>) -> i32 {
    evaluate_moves_on(ply.context.reach.cpu(), ply, columns, moves, values)
}

fn evaluate_moves_on(cpu: Cpu, ply: &Ply, columns: &[u64], moves: &[Move], values: &mut Vec<i32>) -> i32 {
    let top = (field::top(columns) + ply.piece.tallest).min(ply.context.reach.rules().board.height().into());
    values.resize(moves.len(), 0);
    if !cpu.run(MoveBatch { ply, columns, top, moves, values }) {
        Cpu::PORTABLE.run(MoveBatch { ply, columns, top, moves, values });
    }
    values.iter().fold(LOST, |best, &value| best.max(value))
}

struct MoveBatch<'a> {
    ply: &'a Ply<'a>,
    columns: &'a [u64],
    /// An upper bound on the stack's height after any move.
    top: u32,
    moves: &'a [Move],
    values: &'a mut [i32],
}

impl Kernel for MoveBatch<'_> {
    /// False if the stack is too tall for this instruction set.
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        match self.columns.len() {
            _ if self.top > L::Batch::ROWS => return false,
            USUAL_WIDTH => self.all::<L::Batch, USUAL_WIDTH>(USUAL_WIDTH),
            width => self.all::<L::Batch, MAX_WIDTH>(width),
        }
        true
    }
}

impl MoveBatch<'_> {
    #[inline(always)]
    fn all<B: Batch, const N: usize>(self, width: usize) {
        let Self { ply, top, moves, values, .. } = self;
        let (evaluator, columns) = (&ply.context.evaluator, &self.columns[..width]);
        // For each column, masks of the rows that are full to its left, and from it rightwards.
        let (mut to_left, mut from) = ([u64::MAX; MAX_WIDTH + 1], [u64::MAX; MAX_WIDTH + 1]);
        for x in 0..width {
            to_left[x + 1] = to_left[x] & columns[x];
            from[width - 1 - x] = from[width - x] & columns[width - 1 - x];
        }
        // Most moves neither clear a line nor lose, so they share everything but the board.
        let quiet = ply.without_clear();
        let safe_rows = if evaluator.is_clear(top, quiet.risen) { ply.lock_out_row() } else { 0 };
        let (quiet_worth, quiet_garbage) = (B::of(ply.base_value(&quiet)), B::of((quiet.waiting + quiet.risen).into()));

        let mut boards = Boards::<B, N>::new(width);
        let mut sparse = None;
        if let Some(network) = &evaluator.weights.sparse {
            sparse = Some((network, network.piece_rows(ply.coming), Found::new()));
        }
        for (batch, moves) in moves.chunks(B::LEN).enumerate() {
            for (x, &column) in columns.iter().enumerate() {
                boards.columns[x] = B::of_column(column);
            }
            let (mut base_value, mut garbage, mut floor) = (quiet_worth, quiet_garbage, B::of(quiet.floor.into()));
            for (lane, &made) in moves.iter().enumerate() {
                let (x, outline) = (usize::from(made.pose.x), ply.piece.outline(made.pose.state).columns());
                let mut full = to_left[x] & from[x + outline.len()];
                for (dx, cells) in outline.iter().enumerate() {
                    let column = columns[x + dx] | cells << made.pose.y;
                    boards.columns[x + dx].set(lane, column);
                    full &= column;
                }
                if full != 0 || made.pose.y >= safe_rows {
                    let mut after = [0; N];
                    after[..width].copy_from_slice(columns);
                    let node = ply.play(&mut after[..width], made);
                    for (x, &column) in after[..width].iter().enumerate() {
                        boards.columns[x].set(lane, column);
                    }
                    base_value.set(lane, node.map_or(LOST, |node| ply.base_value(&node)) as u64);
                    garbage.set(lane, node.map_or(0, |node| node.waiting + node.risen).into());
                    floor.set(lane, node.map_or(0, |node| node.floor).into());
                }
            }
            let values = &mut values[batch * B::LEN..][..moves.len()];
            if let Some((network, pieces, found)) = &mut sparse {
                evaluator.find_patterns(&mut boards, garbage, floor, found);
                for (lane, value) in values.iter_mut().enumerate() {
                    let base = base_value.get(lane);
                    *value = if base == LOST { LOST } else { base + network.value(found, lane, pieces) };
                }
                continue;
            }
            let value = evaluator.value(&mut boards, garbage, ply.t_slots);
            let total = base_value + value.minus(base_value.equals(B::of(LOST)));
            for (lane, value) in values.iter_mut().enumerate() {
                *value = total.get(lane);
            }
        }
    }
}

type One = <Words as Lanes>::Batch;

fn single(columns: &[u64]) -> Boards<One, MAX_WIDTH> {
    let mut boards = Boards::new(columns.len());
    boards.columns.iter_mut().zip(columns).for_each(|(lane, &column)| *lane = One::of_column(column));
    boards
}

/// A position's board and garbage, as [`Evaluator::value`](super::Evaluator::value) takes them.
fn board_of(context: &SearchContext, position: &Position) -> (Boards<One, MAX_WIDTH>, One) {
    let columns = &context.reach.field(&position.stack)[..context.reach.width()];
    (single(columns), One::of(position.waiting.min(MAX_GARBAGE) as i32))
}

#[inline(never)]
fn found_on(context: &SearchContext, mut boards: Boards<One, MAX_WIDTH>, garbage: One, floor: u8) -> Found<One> {
    let mut found = Found::new();
    context.evaluator.find_patterns(&mut boards, garbage, One::of(floor.into()), &mut found);
    found
}

/// The static evaluation of one board.
pub(crate) fn board_value(context: &SearchContext, position: &Position) -> i32 {
    let (mut boards, garbage) = board_of(context, position);
    if let Some(network) = &context.evaluator.weights.sparse {
        return network.value(
            &found_on(context, boards, garbage, position.floor),
            0,
            &network.piece_rows([None; KNOWN]),
        );
    }
    let t_slots = TSlotInfo { slots: context.builds_slots.into(), t_ready: false };
    context.evaluator.value(&mut boards, garbage, t_slots).get(0)
}

/// What a network is told about one board.
pub(crate) fn network_inputs(context: &SearchContext, position: &Position) -> Vec<i32> {
    let (mut boards, garbage) = board_of(context, position);
    context.evaluator.inputs(&mut boards, garbage).iter().map(|input| input.get(0)).collect()
}

/// What a sparse network is told about one board.
pub(super) fn patterns(context: &SearchContext, columns: &[u64], floor: u8) -> Vec<u16> {
    let found = found_on(context, single(columns), One::of(0), floor);
    found.all().iter().map(|pattern| pattern.get(0) as u16).filter(|&pattern| pattern != 0).collect()
}

#[cfg(test)]
mod tests {
    use blockfall_engine::{Game, Random, Rules, Setup, Stream};
    use blockfall_formats::rules;

    use super::super::ply::Node;
    use super::*;
    use crate::pace::GravityModel;
    use crate::weights::{AWKWARD, DIG, FOURS};
    use crate::{Bot, Goal, Weights};

    fn bot(width: u8) -> Bot {
        let mut data = rules::built_in("modern").unwrap().to_data();
        (data.board.width, data.board.rows) = (width, 40);
        let rules = Rules::new(data).unwrap();
        Bot::new(&Game::new(&Setup::new(rules.clone(), rules::default_set(&rules))).unwrap(), Goal::Attack)
    }

    #[test]
    fn every_instruction_set_gives_the_same_values() {
        let with_network = [(10, &DIG), (10, &FOURS), (12, &AWKWARD), (4, &AWKWARD)]
            .map(|(width, weights)| bot(width).with_weights(Weights::clone(weights)));
        let bots = [[4, 10, 13, 32].map(bot), with_network].concat();
        let (mut moves, mut values) = (Vec::new(), [Vec::new(), Vec::new()]);
        for seed in 0..1000 {
            let (mut random, context) = (Random::new(seed, Stream::Bot), bots[seed as usize % 8].context());
            let top = random.below(36);
            let mut column = |_| (random.bits() | random.bits()) & (u64::MAX >> (63 - top) >> random.below(5));
            let columns: Vec<u64> = (0..context.reach.width()).map(&mut column).collect();
            let (waiting, floor) = ((seed % 11) as u8, (seed % 13).min(top.into()) as u8);
            let before = Node { waiting, floor, spare: Some((seed % 3) as u16), ..Node::default() };
            let ply = Ply::new(context, &before, (seed % 7) as u16, false, &[]);
            context.reach.find(&columns, ply.piece, None, GravityModel::Slow, &mut moves);
            evaluate_moves_on(Cpu::detect(), &ply, &columns, &moves, &mut values[0]);
            evaluate_moves_on(Cpu::PORTABLE, &ply, &columns, &moves, &mut values[1]);
            assert!(!moves.is_empty() && values[0] == values[1], "seed {seed}: {values:?}");
        }
    }

    #[test]
    fn t_slots_are_found_either_way_round() {
        let bot = bot(10);
        let context = bot.context();
        let slot_in = |rows: &[&str]| {
            let columns =
                context.reach.field(&rules::read_board(rows.join("\n").as_bytes(), context.reach.rules()).unwrap());
            [false, true].map(|mirrored| {
                let mut boards = Boards::<<Words as Lanes>::Batch, 10>::new(10);
                (0..10).for_each(|x| boards.columns[x].set(0, columns[if mirrored { 9 - x } else { x }]));
                boards.update_features();
                let mut t = [Batch::of(0); 10];
                boards.find_slot(Batch::of(-1), &mut t).any().then(|| boards.full_with(&t).count().get(0))
            })
        };
        assert_eq!(slot_in(&["####......", "###...####", "####.#####"]), [Some(2); 2]);
        assert_eq!(slot_in(&["####......", "###...###.", "####.#####"]), [Some(1); 2]);
        assert_eq!(slot_in(&["###.......", "###...####", "####.#####"]), [None; 2]);
        assert_eq!(slot_in(&["##........", "#.........", "#.########", "#..#######", "#.########"]), [Some(3); 2]);
        assert_eq!(slot_in(&["##........", "#..#......", "#.########", "#..#######", "#.########"]), [None; 2]);
    }
}
