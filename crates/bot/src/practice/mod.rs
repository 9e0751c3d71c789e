//! Practice tools for any rules and pieces: finesse counting and drills, puzzles, a sandbox, a coach and game review.
//!
//! Long tasks have a `step` method that does a little work, and returns [`Poll::Pending`](std::task::Poll) until done.

mod clearing;
mod coach;
mod drill;
mod exercise;
mod finesse;
mod habit;
mod hints;
mod history;
mod line;
mod path;
mod position_drill;
mod puzzle;
mod reason;
mod review;
mod sandbox;
mod short_clear;

pub use clearing::Clearing;
pub use coach::{Advice, Coach, goal_for};
pub use drill::{Drill, DrillResult};
pub use finesse::{Finesse, FinesseFault};
pub use habit::Habit;
pub use hints::Hints;
pub use history::{History, PlayedPiece};
pub use line::{Line, Outcome, Step, Tally};
pub use path::{FinessePath, Press, PressKind};
pub use position_drill::{DrillGoal, PositionDrill, Verdict, building_order};
pub use puzzle::{Puzzle, PuzzleGoal, PuzzleSearch, PuzzleStatus};
pub use reason::Reason;
pub use review::{Mistake, Recurring, Report, Review};
pub use sandbox::Sandbox;

/// The old name of [`PlayedPiece`].
#[deprecated(note = "renamed to `PlayedPiece`")]
pub type Played = PlayedPiece;

/// The old name of [`FinesseFault`].
#[deprecated(note = "renamed to `FinesseFault`")]
pub type Slip = FinesseFault;

/// The old name of [`PuzzleStatus`].
#[deprecated(note = "renamed to `PuzzleStatus`")]
pub type Standing = PuzzleStatus;

/// The old name of [`PuzzleGoal`].
#[deprecated(note = "renamed to `PuzzleGoal`")]
pub type Task = PuzzleGoal;

/// The old name of [`PressKind`].
#[deprecated(note = "renamed to `PressKind`")]
pub type Touch = PressKind;

/// The old name of [`DrillResult`].
#[deprecated(note = "renamed to `DrillResult`")]
pub type Try = DrillResult;

/// The old name of [`FinessePath`].
#[deprecated(note = "renamed to `FinessePath`")]
pub type Way = FinessePath;
