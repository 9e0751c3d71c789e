//! What `cargo packages` and `cargo site` share. It does not link the game, so the site needs no desktop build.

pub mod notices;
pub mod tools;
mod workspace;

pub use workspace::Workspace;
