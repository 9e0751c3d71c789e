//! Game review: the evaluation at each piece, the costliest mistakes, and the habits behind them.

use std::task::Poll;

use blockfall_engine::rules::Lock;
use blockfall_engine::{Chain, Game, Spin};

use super::clearing::{ClearSearch, Clearing};
use super::coach::STEP_WORK;
use super::hints::{follow, is_perfect};
use super::reason::locked;
use super::{Advice, DrillGoal, Habit, History, Line, PlayedPiece, PositionDrill};
use crate::{Bot, Candidate, Goal, Search};

/// The steps for three searches: to find the best move, to evaluate it alone, and to evaluate the played move alone.
const STEPS: [u32; 3] = [5, 3, 3];
/// A smaller difference in value may be search noise, and is not reported.
const MIN_COST: i32 = 500;
/// A perfect clear counts as missed if it needed no more than this many of the previews.
const CLEAR_PREVIEWS: usize = 3;
/// A mistake and the better move are each played out to this many pieces.
const PLAYED_OUT: usize = 5;
/// An opener pays off within this many pieces.
const OPENER_PIECES: usize = 21;
/// What a top-out counts for, when habits are ranked by their cost.
const TOP_OUT_COST: i32 = 10_000;

/// A move for which the bot found a better one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// Its index in [`Report::standing`]; the next entry is the evaluation after it. In a solo game, also the piece's
    /// index.
    pub index: usize,
    /// In a match, its round, from 1.
    pub round: Option<u32>,
    /// The game when that piece spawned.
    pub position: Game,
    /// What was played.
    pub played: Advice,
    /// What the bot would have played.
    pub better: Advice,
    /// The value lost, in the units of [`Candidate::value`]; `None` if the move caused an avoidable top-out.
    pub cost: Option<i32>,
    /// The move that was played and the better one, each continued by the bot with the pieces that came next.
    pub lines: [Line; 2],
    /// What kind of mistake it is, if it is of a known kind.
    pub habit: Option<Habit>,
}

/// A habit that showed more than once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recurring {
    /// The habit.
    pub habit: Habit,
    /// How many mistakes showed it, also among those that [`Report::mistakes`] leaves out.
    pub count: u32,
    /// Up to [`Review::DRILLS`] of their positions, the costliest first.
    pub drills: Vec<PositionDrill>,
}

/// The mistakes of one habit so far.
#[derive(Default)]
struct HabitCount {
    count: u32,
    cost: i64,
    drills: Vec<(i32, PositionDrill)>,
}

/// What a review found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// [`Bot::evaluate`] before each piece, and at the end of the game or of each round.
    pub standing: Vec<i32>,
    /// Up to [`Review::MISTAKES`], the costliest first.
    pub mistakes: Vec<Mistake>,
    /// Up to [`Review::HABITS`], those that cost the most in all first.
    pub habits: Vec<Recurring>,
}

/// The analysis of one move.
struct MoveAnalysis {
    played: PlayedPiece,
    search: Search,
    steps: u32,
    /// The best move of each finished search.
    winners: Vec<Candidate>,
}

/// A review in progress. Drop it to cancel it.
pub struct Review {
    bot: Bot,
    history: History,
    analysis: Option<MoveAnalysis>,
    /// The round of the latest move, and the evaluation after that move.
    latest: Option<(Option<u32>, i32)>,
    report: Report,
    /// What a perfect clear is worth beyond its lines, in the units of [`Candidate::value`].
    clear_bonus: i32,
    /// How many of the round's first pieces built an opener, and are not judged. `None` if the goal has no use for one.
    opener: Option<u32>,
    /// In the order of [`Habit::ALL`].
    habits: Vec<HabitCount>,
    /// Once the history has ended, how many of the mistakes' lines are complete.
    played_out: Option<usize>,
}

impl Review {
    /// The maximum number of mistakes reported.
    pub const MISTAKES: usize = 5;
    /// The maximum number of habits reported.
    pub const HABITS: usize = 3;
    /// The maximum number of drills for a habit.
    pub const DRILLS: usize = 3;

    /// Starts reviewing a game, rating its moves for `goal`.
    pub fn new(history: History, goal: Goal) -> Self {
        Self {
            bot: Bot::new(history.game(), goal),
            clear_bonus: clear_bonus(history.game(), goal),
            opener: matches!(goal, Goal::Attack | Goal::Score).then_some(0),
            history,
            analysis: None,
            latest: None,
            report: Report::default(),
            habits: Habit::ALL.iter().map(|_| HabitCount::default()).collect(),
            played_out: None,
        }
    }

    /// Progress from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.history.progress()
    }

    /// Does a slice of work. Do not call it again after it returns the report.
    pub fn step(&mut self) -> Poll<Report> {
        if let Some(analysis) = self.analysis.take() {
            self.analysis = self.continue_analysis(analysis);
            return Poll::Pending;
        }
        if let Some(done) = self.played_out {
            return self.play_out(done);
        }
        let Some(played) = self.history.next() else {
            self.report.standing.push(self.bot.evaluate(self.history.game()));
            self.played_out = Some(0);
            return Poll::Pending;
        };
        let round = self.history.round();
        let before = self.latest.replace((round, self.bot.evaluate(self.history.game())));
        self.report.standing.extend(before.filter(|&(earlier, _)| earlier != round).map(|(_, end)| end));
        self.report.standing.push(self.bot.evaluate(&played.position));
        let placed = played.position.stats().pieces;
        if placed == 0 {
            self.opener = self.opener.map(|_| opener_length([played.clone()].into_iter().chain(self.history.clone())));
        }
        if self.opener.is_some_and(|length| placed < length) {
            return Poll::Pending;
        }
        if self.clear_bonus > 0 && self.judge_by_perfect_clear(&played) {
            return Poll::Pending;
        }
        self.analysis =
            Some(MoveAnalysis { search: self.bot.search(&played.position), played, steps: 0, winners: Vec::new() });
        Poll::Pending
    }

    fn continue_analysis(&mut self, mut analysis: MoveAnalysis) -> Option<MoveAnalysis> {
        analysis.steps += 1;
        if analysis.search.step(STEP_WORK) && analysis.steps < STEPS[analysis.winners.len()] {
            return Some(analysis);
        }
        // There is no candidate if the bot considers the played move unreachable at that gravity.
        analysis.winners.push(*analysis.search.candidates().first()?);
        analysis.steps = 0;
        let PlayedPiece { position, placement, .. } = &analysis.played;
        let is_played = |candidate: &Candidate| {
            candidate.placement.piece == placement.piece
                && position.cells(candidate.placement).eq(position.cells(*placement))
        };
        match analysis.winners[..] {
            [best] if is_played(&best) => return None,
            [best] => analysis.search.retain(|other| (other.placement, other.hold) == (best.placement, best.hold)),
            [_, _] => {
                analysis.search = self.bot.search(position);
                analysis.search.retain(is_played);
            }
            [_, best, played] => {
                self.compare(analysis.played, &best, &played);
                return None;
            }
            _ => unreachable!("a study has three searches"),
        }
        Some(analysis)
    }

    fn compare(&mut self, own: PlayedPiece, best: &Candidate, played: &Candidate) {
        let cost = (!played.loses()).then(|| best.value - played.value);
        if !best.loses() && cost.is_none_or(|cost| cost >= MIN_COST) {
            let mut better = Line::new(&own.position);
            better.push_unchecked(Advice::of(&self.bot, &own.position, best));
            self.record_mistake(&own, better, cost, None);
        }
    }

    /// If a perfect clear was within reach, the move is right if it keeps one in reach. Returns whether there was one.
    fn judge_by_perfect_clear(&mut self, own: &PlayedPiece) -> bool {
        let Ok(better) = self.perfect_clear(&own.position) else { return false };
        let line = self.line_of(own);
        let is_lost = || matches!(self.perfect_clear(line.end()), Err(Clearing::NotFound));
        if line.steps().first().is_some_and(|step| !step.clear.perfect) && is_lost() {
            let cost = (self.clear_bonus / better.steps().len() as i32).max(MIN_COST);
            self.record_mistake(own, better, Some(cost), Some(Habit::MissesPerfectClear));
        }
        true
    }

    /// With so few pieces the search is short, and is given no more than a few steps.
    fn perfect_clear(&self, game: &Game) -> Result<Line, Clearing> {
        let mut search = ClearSearch::new(&self.bot, game, game.previews().len().min(CLEAR_PREVIEWS));
        (0..8).find_map(|_| search.step(&self.bot)).ok_or(search.status())
    }

    fn line_of(&self, own: &PlayedPiece) -> Line {
        let mut line = Line::new(&own.position);
        line.push_unchecked(Advice::new(&self.bot, &own.position, own.placement, own.spin));
        line
    }

    fn record_mistake(&mut self, own: &PlayedPiece, better: Line, cost: Option<i32>, habit: Option<Habit>) {
        let lines = [self.line_of(own), better];
        let [Some(played), Some(better)] = lines.each_ref().map(|line| Some(line.steps().first()?.advice.clone()))
        else {
            return;
        };
        let habit = habit.or_else(|| Habit::shown(&own.position, &played, &better).next());
        if let Some(habit) = habit {
            let (counted, cost) = (&mut self.habits[habit as usize], cost.unwrap_or(TOP_OUT_COST));
            (counted.count, counted.cost) = (counted.count + 1, counted.cost + i64::from(cost.min(TOP_OUT_COST)));
            if let Some(drill) = PositionDrill::new(DrillGoal::Avoid(habit), lines[1].clone()) {
                counted.drills.insert(counted.drills.partition_point(|&(other, _)| other >= cost), (cost, drill));
                counted.drills.truncate(Self::DRILLS);
            }
        }
        let mistakes = &mut self.report.mistakes;
        let rank = mistakes.partition_point(|other| other.cost.unwrap_or(i32::MAX) >= cost.unwrap_or(i32::MAX));
        let (index, round, position) = (self.report.standing.len() - 1, self.history.round(), own.position.clone());
        mistakes.insert(rank, Mistake { index, round, position, played, better, cost, lines, habit });
        mistakes.truncate(Self::MISTAKES);
    }

    /// Adds a move to the first line that is not `done`. After the last one, it finishes the report.
    fn play_out(&mut self, done: usize) -> Poll<Report> {
        let Some(Mistake { lines, .. }) = self.report.mistakes.get_mut(done / 2) else {
            let mut habits: Vec<_> = Habit::ALL.iter().copied().zip(self.habits.drain(..)).collect();
            habits.retain(|(_, counted)| counted.count > 1 && !counted.drills.is_empty());
            habits.sort_by_key(|(_, counted)| -counted.cost);
            for (habit, HabitCount { count, drills, .. }) in habits.into_iter().take(Self::HABITS) {
                self.report.habits.push(Recurring {
                    habit,
                    count,
                    drills: drills.into_iter().map(|it| it.1).collect(),
                });
            }
            return Poll::Ready(std::mem::take(&mut self.report));
        };
        // The better line comes first. It ends at a perfect clear, and the other then has as many pieces.
        let length = if is_perfect(&lines[1]) || done % 2 == 1 { lines[1].steps().len() } else { PLAYED_OUT };
        let line = &mut lines[1 - done % 2];
        let grows = line.steps().len() < length && follow(&self.bot, line, usize::MAX);
        self.played_out = Some(done + usize::from(!grows));
        Poll::Pending
    }
}

/// The pieces up to a round's first clear if that is a full spin, or up to an early perfect clear; otherwise 0. The bot does
/// not look far enough ahead to see what such a stack is for.
fn opener_length(round: impl Iterator<Item = PlayedPiece>) -> u32 {
    let mut pieces =
        (1..).zip(round.take(OPENER_PIECES)).take_while(|(count, it)| it.position.stats().pieces + 1 == *count);
    let pays_off = |(_, PlayedPiece { position, placement, spin, .. }): &(u32, PlayedPiece)| {
        let (after, rows) = locked(position, position.board().stack(), *placement);
        after.top() == 0 || rows > 0 && *spin == Spin::Full && position.rows() == 0
    };
    pieces.find(pays_off).map_or(0, |(count, _)| count)
}

/// The attack that a perfect clear adds to its lines, if the rules reward one in what the goal counts.
fn clear_bonus(game: &Game, goal: Goal) -> i32 {
    let score = |emptied| game.rules().score(&mut Chain::default(), &Lock::new(1, Spin::None, emptied));
    let (perfect, plain) = (score(true), score(false));
    let pays = goal == Goal::Attack || goal == Goal::Score && perfect.base_points > plain.base_points;
    if pays { perfect.attack.saturating_sub(plain.attack).min(100) as i32 * 1000 } else { 0 }
}
