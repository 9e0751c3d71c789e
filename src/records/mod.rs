//! Record tables, their replays, and games in progress. `docs/storage.md` has the formats.
//!
//! Screens use [`Records`] and [`Attempt`], which never block. All file access runs on the storage thread.

mod attempt;
mod category;
mod checksum;
mod history;
mod journal;
mod label;
mod log;
mod match_figures;
mod merge;
mod record;
mod service;
mod splits;
mod store;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod tracker;
mod warning;

pub use attempt::Attempt;
pub use category::{Category, SetupOrigin};
pub use checksum::replay_checksum;
pub use history::{History, Point};
pub use label::Label;
pub use log::{Log, LogEntry};
pub use match_figures::{Course, MatchFigures, SeatFigures};
pub use record::{Ending, GroupPlace, MatchScore, Ranking, Record, TableKey};
pub use service::{GameRank, Records, Unfinished, is_false_start};
pub use splits::{Split, Splits, lines_done};
pub use store::RecordStore;
pub use summary::{Summary, TOP, Table, Totals};
pub use tally::each_round;
pub use tracker::ReplayError;
pub use warning::FileWarning;
