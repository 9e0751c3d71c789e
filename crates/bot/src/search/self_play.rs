//! Quick games without an engine, which make the samples that a sparse network is trained on.
//!
//! Each turn draws a few pieces, searches them, and plays the whole line. So no board was chosen with a view to the
//! pieces that follow it, which would make risky boards look safe.

use std::cmp::Reverse;

use blockfall_engine::rules::Randomizer;
use blockfall_engine::{Random, Tetromino};

use super::batch::{evaluate_moves, patterns};
use super::layer::{Child, Layer};
use super::ply::{LOST, Node, Ply};
use crate::bot::SearchContext;
use crate::pace::GravityModel;
use crate::sparse::KNOWN;
use crate::{Bot, field};

/// The rows of garbage that a dig shows.
const FLOOR: u8 = 10;
/// How many turns pass between bouts of random moves, on average.
const TURNS_A_MESS: u32 = 300;

/// What a network is told about a position.
#[derive(Clone, Debug)]
pub struct View {
    /// The patterns on its board.
    pub patterns: Vec<u16>,
    /// The kinds of the held piece and of the next ones.
    pub kinds: [Option<u8>; KNOWN],
}

/// A position, and what a search from it found.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The position, and its mirror image.
    pub views: [View; 2],
    /// The mean height of its columns.
    pub height: f32,
    /// The rewards of the best line, with the value of the board that it leaves; `None` if every line loses.
    pub value: Option<i32>,
}

fn mirror_image(kind: u8) -> u8 {
    use Tetromino::{J, L, S, Z};
    let mut pairs = [(J, L), (L, J), (S, Z), (Z, S)].into_iter();
    pairs.find(|&(piece, _)| piece as u8 == kind).map_or(kind, |(_, image)| image as u8)
}

/// One game after another, under a bot's rules. It is an endless dig if the bot's weights reward digging.
#[derive(Debug)]
pub struct SelfPlay {
    random: Random,
    columns: Vec<u64>,
    node: Node,
    bag: Vec<u16>,
}

impl SelfPlay {
    /// Games that draw their pieces and garbage from `random`.
    pub fn new(random: Random) -> Self {
        Self { random, columns: Vec::new(), node: Node::default(), bag: Vec::new() }
    }

    /// Searches `depth` pieces with a beam of `width`. One turn in `detours` ends at any position of the beam, so that
    /// the network also learns about those.
    pub fn turn(&mut self, bot: &Bot, depth: usize, width: usize, detours: u32) -> Sample {
        let context = bot.context();
        self.prepare(context);
        let queue: Vec<u16> = (0..depth).map(|_| self.draw(context)).collect();
        let kinds = context.kinds(self.node.spare, &queue);
        let view = |columns: &[u64], kinds| View { patterns: patterns(context, columns, self.node.floor), kinds };
        let mirrored: Vec<u64> = self.columns.iter().rev().copied().collect();
        let views = [view(&self.columns, kinds), view(&mirrored, kinds.map(|kind| kind.map(mirror_image)))];
        let heights: u32 = self.columns.iter().map(|&column| field::height(column)).sum();
        let mut sample = Sample { views, height: heights as f32 / self.columns.len() as f32, value: None };
        let (mut beam, mut moves, mut values) = (vec![(self.node, self.columns.split_off(0))], Vec::new(), Vec::new());
        let (mut start, mut children) = (0, Vec::new());
        for (index, &next) in queue.iter().enumerate() {
            let (later, end, mut layer) = (&queue[index + 1..], beam.len(), Layer::new());
            for (parent, (node, columns)) in (0..).zip(&beam).skip(start) {
                for swap in [false, true] {
                    if !swap || node.spare.is_some_and(|spare| spare != next) {
                        let ply = Ply::new(context, node, next, swap, later);
                        context.reach.find(columns, ply.piece, None, GravityModel::Slow, &mut moves);
                        evaluate_moves(&ply, columns, &moves, &mut values);
                        let each = moves.iter().zip(&values).filter(|(_, value)| **value > LOST);
                        children.extend(each.map(|(&made, &value)| Child { value, parent, made, swap }));
                    }
                }
            }
            if children.len() > 2 * width {
                children.select_nth_unstable_by_key(2 * width, |child| Reverse(child.value));
                children.truncate(2 * width);
            }
            children.sort_unstable_by_key(|child| Reverse(child.value));
            sample.value = children.first().map(|best| best.value);
            for child in children.drain(..) {
                if beam.len() < end + width {
                    let (node, mut columns) = beam[child.parent as usize].clone();
                    let node = Ply::new(context, &node, next, child.swap, later).play(&mut columns, child.made);
                    beam.extend(node.filter(|node| layer.is_new(&columns, node)).map(|node| (node, columns)));
                }
            }
            start = end;
        }
        if start < beam.len() {
            let is_detour = self.random.below(detours) == 0;
            let chosen = if is_detour { 1 + self.random.below(beam.len() as u32 - 1) as usize } else { start };
            (self.node, self.columns) = beam.swap_remove(chosen);
        }
        if self.random.below(TURNS_A_MESS) == 0 {
            self.make_a_mess(context);
        }
        sample
    }

    /// Places a few pieces at random, since the bot also gives advice on a beginner's board.
    fn make_a_mess(&mut self, context: &SearchContext) {
        let mut moves = Vec::new();
        for _ in 0..=self.random.below(6) {
            let piece = self.draw(context);
            let ply = Ply::new(context, &self.node, piece, false, &[]);
            if self.columns.is_empty() {
                return;
            }
            context.reach.find(&self.columns, ply.piece, None, GravityModel::Slow, &mut moves);
            let made = moves.get(self.random.below(moves.len().max(1) as u32) as usize);
            match made.and_then(|&made| ply.play(&mut self.columns, made)) {
                Some(node) => self.node = node,
                None => self.columns.clear(),
            }
        }
    }

    /// Starts a game if the last was lost, and tops up the garbage.
    fn prepare(&mut self, context: &SearchContext) {
        let width = context.reach.width();
        if self.columns.is_empty() {
            let spare = context.reach.rules().hold.then(|| self.draw(context));
            (self.columns, self.node) = (vec![0; width], Node { spare, ..Node::default() });
        }
        self.node.earned = 0;
        while context.evaluator.weights.dug != 0 && self.node.floor < FLOOR {
            let last = self.columns.iter().position(|column| column & 1 == 0).unwrap_or(0);
            let hole = (last + 1 + self.random.below(width as u32 - 1) as usize) % width;
            (0..).zip(&mut self.columns).for_each(|(x, column)| *column = *column << 1 | u64::from(x != hole));
            self.node.floor += 1;
        }
    }

    fn draw(&mut self, context: &SearchContext) -> u16 {
        if self.bag.is_empty() || context.reach.rules().deal != Randomizer::Bag {
            self.bag.clear();
            self.bag.extend(0..context.pieces.pieces().len() as u16);
        }
        self.bag.swap_remove(self.random.below(self.bag.len() as u32) as usize)
    }
}
