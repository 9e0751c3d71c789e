//! The results of all games in tables by task, their replays, and games in progress. `docs/storage.md` has the formats.
//!
//! Scenes use [`Records`] and [`Attempt`], which never wait. All that touches files runs on the storage thread.

mod attempt;
mod history;
mod journal;
mod keeper;
mod label;
mod ledger;
mod log;
mod notice;
mod record;
mod service;
mod splits;
mod summary;
mod tally;
mod task;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Recording};
pub use history::{History, Point};
pub use keeper::NoReplay;
pub use label::Label;
pub use ledger::Ledger;
pub use log::{Item, Log};
pub use notice::Notice;
pub use record::{Ending, Ranking, Record, TableKey};
pub use service::{Records, Resumed, Standing, Unfinished};
pub use splits::{Splits, rows_done};
pub use summary::{Summary, TOP, Table, Totals};
pub use tally::each_round;
pub use task::{Origin, Task};
