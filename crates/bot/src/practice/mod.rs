//! Ways to get better, for any rules and pieces: finesse, a trainer for it, puzzles, a sandbox, a coach and a review.
//!
//! What takes long has a `step` that does a little and returns [`Poll::Pending`](std::task::Poll) until it is done.

mod coach;
mod drill;
mod exercise;
mod finesse;
mod history;
mod puzzle;
mod reason;
mod review;
mod sandbox;
mod way;

pub use coach::{Advice, Coach, goal_for};
pub use drill::{Drill, Try};
pub use finesse::{Finesse, Slip};
pub use history::{History, Played};
pub use puzzle::{Puzzle, PuzzleSearch, Standing, Task};
pub use reason::Reason;
pub use review::{Mistake, Report, Review};
pub use sandbox::Sandbox;
pub use way::{Press, Touch, Way};
