//! The search's inner loop: every move of one piece, evaluated in batches.

use super::boards::Boards;
use super::judge::Outlook;
use super::ply::{LOST, MOST_GARBAGE, Ply};
use crate::bot::Brain;
use crate::field::{self, MAX_WIDTH};
use crate::reach::Move;
use crate::simd::{Batch, Cpu, Kernel, Lanes, Words};

/// The width that gets code of its own, with its loops unrolled.
const USUAL_WIDTH: usize = 10;

/// Replaces `values` by that of each move, with all that the way to it has earned, and returns the best.
pub(super) fn weigh(ply: &Ply, columns: &[u64], moves: &[Move], values: &mut Vec<i32>) -> i32 {
    weigh_on(ply.brain.reach.cpu(), ply, columns, moves, values)
}

fn weigh_on(cpu: Cpu, ply: &Ply, columns: &[u64], moves: &[Move], values: &mut Vec<i32>) -> i32 {
    let top = (field::top(columns) + ply.piece.tallest).min(ply.brain.reach.rules().board.height().into());
    values.resize(moves.len(), 0);
    if !cpu.run(Weighing { ply, columns, top, moves, values }) {
        Cpu::PORTABLE.run(Weighing { ply, columns, top, moves, values });
    }
    values.iter().fold(LOST, |best, &value| best.max(value))
}

struct Weighing<'a> {
    ply: &'a Ply<'a>,
    columns: &'a [u64],
    /// No move makes the stack higher than this.
    top: u32,
    moves: &'a [Move],
    values: &'a mut [i32],
}

impl Kernel for Weighing<'_> {
    /// False if the stack is too tall for these instructions.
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

impl Weighing<'_> {
    #[inline(always)]
    fn all<B: Batch, const N: usize>(self, width: usize) {
        let Self { ply, top, moves, values, .. } = self;
        let (judge, columns) = (&ply.brain.judge, &self.columns[..width]);
        // The rows that are full to the left of each column, and from each column on.
        let (mut to_left, mut from) = ([u64::MAX; MAX_WIDTH + 1], [u64::MAX; MAX_WIDTH + 1]);
        for x in 0..width {
            to_left[x + 1] = to_left[x] & columns[x];
            from[width - 1 - x] = from[width - x] & columns[width - 1 - x];
        }
        // Most moves clear nothing and lose nothing, and differ only in their boards.
        let quiet = ply.without_clear();
        let safe_rows = if judge.is_clear(top, quiet.risen) { ply.lock_out_row() } else { 0 };
        let (quiet_worth, quiet_garbage) = (B::of(ply.worth(&quiet)), B::of((quiet.waiting + quiet.risen).into()));

        let mut boards = Boards::<B, N>::new(width);
        for (batch, moves) in moves.chunks(B::LEN).enumerate() {
            for (x, &column) in columns.iter().enumerate() {
                boards.columns[x] = B::of_column(column);
            }
            let (mut worth, mut garbage) = (quiet_worth, quiet_garbage);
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
                    worth.set(lane, node.map_or(LOST, |node| ply.worth(&node)) as u64);
                    garbage.set(lane, node.map_or(0, |node| node.waiting + node.risen).into());
                }
            }
            let total = worth + judge.value(&mut boards, garbage, ply.outlook).minus(worth.equals(B::of(LOST)));
            for (lane, value) in values[batch * B::LEN..][..moves.len()].iter_mut().enumerate() {
                *value = total.get(lane);
            }
        }
    }
}

/// What a board is worth as it stands.
pub(crate) fn board_value(brain: &Brain, columns: &[u64], garbage: u32) -> i32 {
    type One = <Words as Lanes>::Batch;
    let mut boards = Boards::<One, MAX_WIDTH>::new(columns.len());
    columns.iter().enumerate().for_each(|(x, &column)| boards.columns[x] = One::of_column(column));
    let outlook = Outlook { slots: brain.builds_slots.into(), t_ready: false };
    brain.judge.value(&mut boards, One::of(garbage.min(MOST_GARBAGE) as i32), outlook).get(0)
}

#[cfg(test)]
mod tests {
    use blockfall_engine::{Game, Random, Rules, Setup, Stream};
    use blockfall_formats::rules;

    use super::super::ply::Node;
    use super::*;
    use crate::pace::Fall;
    use crate::{Bot, Goal};

    fn bot(width: u8) -> Bot {
        let mut data = rules::built_in("modern").unwrap().to_data();
        (data.board.width, data.board.rows) = (width, 40);
        let rules = Rules::new(data).unwrap();
        Bot::new(&Game::new(&Setup::new(rules.clone(), rules::default_set(&rules))).unwrap(), Goal::Attack)
    }

    #[test]
    fn every_instruction_set_gives_the_same_values() {
        let bots = [4, 10, 10, 13, 32].map(bot);
        let (mut moves, mut values) = (Vec::new(), [Vec::new(), Vec::new()]);
        for seed in 0..1000 {
            let (mut random, brain) = (Random::new(seed, Stream::Bot), bots[seed as usize % 5].brain());
            let top = random.below(36);
            let mut column = |_| (random.bits() | random.bits()) & (u64::MAX >> (63 - top) >> random.below(5));
            let columns: Vec<u64> = (0..brain.reach.width()).map(&mut column).collect();
            let before = Node { waiting: (seed % 11) as u8, spare: Some((seed % 3) as u16), ..Node::default() };
            let ply = Ply::new(brain, &before, (seed % 7) as u16, false, &[]);
            brain.reach.find(&columns, ply.piece, None, Fall::Slow, &mut moves);
            weigh_on(Cpu::detect(), &ply, &columns, &moves, &mut values[0]);
            weigh_on(Cpu::PORTABLE, &ply, &columns, &moves, &mut values[1]);
            assert!(!moves.is_empty() && values[0] == values[1], "seed {seed}: {values:?}");
        }
    }

    #[test]
    fn t_slots_are_found_either_way_round() {
        let bot = bot(10);
        let brain = bot.brain();
        let slot_in = |rows: &[&str]| {
            let columns =
                brain.reach.field(&rules::read_board(rows.join("\n").as_bytes(), brain.reach.rules()).unwrap());
            [false, true].map(|mirrored| {
                let mut boards = Boards::<<Words as Lanes>::Batch, 10>::new(10);
                (0..10).for_each(|x| boards.columns[x].set(0, columns[if mirrored { 9 - x } else { x }]));
                boards.survey();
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
