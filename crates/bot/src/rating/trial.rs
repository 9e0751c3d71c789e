//! The five games that give one verdict.

use blockfall_engine::{Action, Button, Game, Mode, Setup, SetupError, Speed};

use crate::{Bot, Goal};

const GAMES: usize = 5;
/// The positions searched for each move: about as far as a practised player looks.
const WORK_PER_MOVE: u32 = 400;
/// The cost of a move apart from its search.
const OVERHEAD: u64 = 200;
const FAIR_PIECES: u32 = 150;
/// A set is unplayable if the bot clears fewer lines than this.
const PLAYABLE_ROWS: u32 = 10;

/// How hard a set is. An easier one is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Difficulty {
    /// The bot lasts for [`Verdict::MAX_PIECES`].
    Easy,
    /// It lasts for 150 pieces.
    Fair,
    /// It clears ten lines.
    Hard,
    /// It does not.
    Unplayable,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Fair, Self::Hard, Self::Unplayable];

    /// Its name for scripts, such as `fair`.
    pub fn name(self) -> &'static str {
        ["easy", "fair", "hard", "unplayable"][self as usize]
    }
}

/// How the bot did, as the median of its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What the figures come to.
    pub difficulty: Difficulty,
    /// The pieces that it lasted.
    pub pieces: u32,
    /// The lines that it cleared.
    pub rows: u32,
}

impl Verdict {
    /// A game stops after this many pieces.
    pub const MAX_PIECES: u32 = 500;

    fn new(pieces: u32, rows: u32) -> Self {
        let difficulty = match pieces {
            _ if rows < PLAYABLE_ROWS => Difficulty::Unplayable,
            Self::MAX_PIECES.. => Difficulty::Easy,
            FAIR_PIECES.. => Difficulty::Fair,
            _ => Difficulty::Hard,
        };
        Self { difficulty, pieces, rows }
    }

    pub(super) fn is_easier_than(self, other: Self) -> bool {
        (self.difficulty, other.pieces) < (other.difficulty, self.pieces)
    }
}

#[derive(Debug)]
pub(super) struct Trial {
    bot: Bot,
    game: Box<Game>,
    /// The pieces and lines of each finished game.
    results: [Vec<u32>; 2],
    /// For each piece: how much it has lowered the board's value in all, and how often it was played.
    harm: Vec<(i64, i64)>,
}

impl Trial {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        // A goal that is out of reach keeps the rules' own last level from ending a game.
        let mut plain = Setup::new(setup.rules.clone(), setup.pieces.clone());
        (plain.level, plain.aids, plain.speed, plain.mode) =
            (setup.level, setup.aids, Speed::Steady, Mode::Sprint(u16::MAX));
        let game = Box::new(Game::new(&plain)?);
        let harm = vec![(0, 0); plain.pieces.pieces().len()];
        // A network copes with pieces that people find hard, and only under some rules, so it would skew the verdicts.
        Ok(Self { bot: Bot::new(&game, Goal::Survive).without_network(), game, results: Default::default(), harm })
    }

    /// Plays on for about `work`, and returns the verdict once it is known.
    pub fn step(&mut self, work: u32) -> Option<Verdict> {
        let mut done = 0;
        while done == 0 || done < u64::from(work) {
            let (spent, has_move) = self.play_move();
            done += spent + OVERHEAD;
            if !has_move || self.game.is_over() || self.game.stats().pieces >= Verdict::MAX_PIECES {
                let verdict = self.end_game();
                if verdict.is_some() {
                    return verdict;
                }
            }
        }
        None
    }

    /// The pieces, from the one that lowered the board's value most.
    pub fn suspects(&self) -> Vec<u16> {
        let mut pieces: Vec<u16> = (0..self.harm.len() as u16).collect();
        pieces.sort_by_key(|&piece| -self.harm[usize::from(piece)].0 / self.harm[usize::from(piece)].1.max(1));
        pieces
    }

    /// Returns the work done, and whether there was a move.
    fn play_move(&mut self) -> (u64, bool) {
        let mut search = self.bot.search(&self.game);
        search.step(WORK_PER_MOVE);
        let Some(&best) = search.candidates().first() else { return (search.work(), false) };
        let (before, pieces) = (self.bot.evaluate(&self.game), self.game.stats().pieces);
        if best.hold {
            self.game.tap(self.game.time(), Button::Hold);
            // Rules with frames read the button on the next one.
            let frame = self.game.next_deadline().filter(|_| self.game.can_hold());
            frame.map(|time| self.game.advance(time));
        }
        self.game.input(self.game.time(), Action::Place(best.placement, best.spin));
        while let Some(entry) = self.game.next_deadline().filter(|_| self.game.active().is_none()) {
            self.game.advance(entry);
        }
        let (harm, count) = &mut self.harm[usize::from(best.placement.piece)];
        (*harm, *count) = (*harm + i64::from(before) - i64::from(self.bot.evaluate(&self.game)), *count + 1);
        (search.work(), self.game.stats().pieces > pieces)
    }

    fn end_game(&mut self) -> Option<Verdict> {
        let lasted = self.game.stats().pieces;
        for (results, result) in self.results.iter_mut().zip([lasted, self.game.rows()]) {
            results.insert(results.partition_point(|&other| other < result), result);
        }
        let [pieces, rows] = &self.results;
        let survived = pieces.iter().filter(|&&pieces| pieces == Verdict::MAX_PIECES).count();
        // Once most games have reached the limit, the rest cannot change the median of the pieces.
        if pieces.len() == GAMES || survived > GAMES / 2 {
            return Some(Verdict::new(pieces[GAMES / 2], rows[GAMES / 2]));
        }
        let mut setup = self.game.setup().clone();
        setup.seed += 1;
        *self.game = Game::with_resolved(&setup, self.game.resolved().clone()).expect("only the seed is new");
        None
    }
}
