//! A deterministic falling-block engine for pieces of any shape.

mod piece;
mod shape;

pub use piece::{Piece, PieceSet, SetError};
pub use shape::Shape;
