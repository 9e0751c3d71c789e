//! The Tetris Bot Protocol (tetris-bot-protocol/tbp-spec), both ways, as lines of text in and out.
//!
//! It knows only the seven tetrominoes under SRS on a board of 10 × 40, so the games given to it must be of that kind.

mod host;
mod message;
mod server;

pub use host::{Host, Reply, Suggestion};
pub use server::{Response, Server};
