//! The Records screen, and what other screens show of the records.

pub mod names;
mod screen;
mod sheet;
mod stakes;
mod standing;

pub use screen::RecordsScreen;
pub use stakes::Stakes;
pub use standing::{draw_best, draw_standing};
