//! The results of all games, in tables by task. `docs/storage.md` has the formats.

mod history;
mod label;
mod ledger;
mod log;
mod notice;
mod record;
mod summary;
#[cfg(test)]
mod tests;

pub use history::{History, Point};
pub use label::Label;
pub use ledger::Ledger;
pub use log::{Item, Log};
pub use notice::Notice;
pub use record::{Ending, Ranking, Record, TableKey};
pub use summary::{Summary, TOP, Table, Totals};
