//! What the piece editor does, apart from how it looks: drawings, their turns, undo, drafts and saving.

mod document;
mod draft;
mod drawing;
mod history;
mod session;
#[cfg(test)]
mod tests;
mod turns;

pub use document::{Document, Sketch};
pub use draft::{Drafts, draft_path};
pub use drawing::{Drawing, SIDE, Spot};
pub use history::{History, Run};
pub use session::{News, Session};
pub use turns::Turns;
