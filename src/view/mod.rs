//! Drawing that several screens share. A view reads state and never changes it.

mod callouts;
mod effects;
mod game;
mod graph;
pub mod labels;
pub mod logo;
pub mod page;
mod palette;
mod panels;
mod replay;
mod versus;
mod well;

pub use game::{GameView, Layout};
pub use graph::Graph;
pub use palette::{Palette, Tile};
pub use panels::{draw_box, draw_figure, draw_shape, draw_strip};
pub use replay::ReplayView;
pub use versus::MatchView;
pub use well::Well;
