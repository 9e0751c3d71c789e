//! Piece files, and the built-in sets.

mod built_in;
mod polyominoes;
mod turns;

pub use built_in::{BUILT_IN, built_in, built_in_name};
pub use turns::turns;
