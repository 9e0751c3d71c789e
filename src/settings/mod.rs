//! The player's settings.

pub mod file;
