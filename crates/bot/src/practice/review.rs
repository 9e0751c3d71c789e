//! Going over a game: how the position stood at each piece, and which moves cost most.

use std::task::Poll;

use blockfall_engine::Game;

use super::coach::STEP_WORK;
use super::{Advice, History, Played};
use crate::{Bot, Candidate, Goal, Search};

/// The steps that go to finding the best move, and then to it and to the move played, each searched alone.
const STEPS: [u32; 3] = [5, 3, 3];
/// A smaller difference than this may be the search's own noise.
const LEAST_COST: i32 = 500;

/// A move that had a better one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// Its index in [`Report::standing`], whose next entry is what it left. In a game for one, that is its piece's.
    pub index: usize,
    /// In a match, its round, from 1.
    pub round: Option<u32>,
    /// The game as that piece appeared.
    pub position: Game,
    /// What was played.
    pub played: Advice,
    /// What the bot would have played.
    pub better: Advice,
    /// The difference, in the units of [`Candidate::value`]; `None` if the move lost a game that could have gone on.
    pub cost: Option<i32>,
}

/// What a review found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// [`Bot::evaluate`] before each piece, and at the end of the game or of each round.
    pub standing: Vec<i32>,
    /// Up to [`Review::MISTAKES`], the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// One move under study.
struct Study {
    played: Played,
    search: Search,
    steps: u32,
    /// The winner of each search so far.
    winners: Vec<Candidate>,
}

/// A review under way. To cancel it, drop it.
pub struct Review {
    bot: Bot,
    history: History,
    study: Option<Study>,
    /// The round of the latest move, and the standing that it left.
    latest: Option<(Option<u32>, i32)>,
    report: Report,
}

impl Review {
    /// How many moves it reports.
    pub const MISTAKES: usize = 5;

    /// Begins to judge a game by what serves `goal`.
    pub fn new(history: History, goal: Goal) -> Self {
        Self { bot: Bot::new(history.game(), goal), history, study: None, latest: None, report: Report::default() }
    }

    /// How far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.history.progress()
    }

    /// Does a little more. Once it has given the report, it is spent.
    pub fn step(&mut self) -> Poll<Report> {
        if let Some(study) = self.study.take() {
            self.study = self.go_on(study);
            return Poll::Pending;
        }
        let Some(played) = self.history.next() else {
            self.report.standing.push(self.bot.evaluate(self.history.game()));
            return Poll::Ready(std::mem::take(&mut self.report));
        };
        let round = self.history.round();
        let before = self.latest.replace((round, self.bot.evaluate(self.history.game())));
        self.report.standing.extend(before.filter(|&(earlier, _)| earlier != round).map(|(_, end)| end));
        self.report.standing.push(self.bot.evaluate(&played.position));
        self.study = Some(Study { search: self.bot.search(&played.position), played, steps: 0, winners: Vec::new() });
        Poll::Pending
    }

    fn go_on(&mut self, mut study: Study) -> Option<Study> {
        study.steps += 1;
        if study.search.step(STEP_WORK) && study.steps < STEPS[study.winners.len()] {
            return Some(study);
        }
        // There is no winner if the bot thinks that the move played was out of reach at that speed.
        study.winners.push(*study.search.candidates().first()?);
        study.steps = 0;
        let Played { position, placement, .. } = &study.played;
        let is_played = |candidate: &Candidate| {
            candidate.placement.piece == placement.piece
                && position.cells(candidate.placement).eq(position.cells(*placement))
        };
        match study.winners[..] {
            [best] if is_played(&best) => return None,
            [best] => study.search.retain(|other| (other.placement, other.hold) == (best.placement, best.hold)),
            [_, _] => {
                study.search = self.bot.search(position);
                study.search.retain(is_played);
            }
            [_, best, played] => {
                self.weigh(study.played, &best, &played);
                return None;
            }
            _ => unreachable!("a study has three searches"),
        }
        Some(study)
    }

    fn weigh(&mut self, Played { position, placement, spin }: Played, best: &Candidate, played: &Candidate) {
        let cost = (!played.loses()).then(|| best.value - played.value);
        if best.loses() || cost.is_some_and(|cost| cost < LEAST_COST) {
            return;
        }
        let mistakes = &mut self.report.mistakes;
        let rank = mistakes.partition_point(|other| other.cost.unwrap_or(i32::MAX) >= cost.unwrap_or(i32::MAX));
        if rank < Self::MISTAKES {
            let (played, better) =
                (Advice::new(&self.bot, &position, placement, spin), Advice::of(&self.bot, &position, best));
            let (index, round) = (self.report.standing.len() - 1, self.history.round());
            mistakes.insert(rank, Mistake { index, round, position, played, better, cost });
            mistakes.truncate(Self::MISTAKES);
        }
    }
}
