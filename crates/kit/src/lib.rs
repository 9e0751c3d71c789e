//! A small framework for casual 2D games.

mod geometry;

pub use geometry::{Point, Rect};
