//! The readers and writers, through their public interface.

mod fumen;
mod link;
mod pieces;
mod replay;
mod rules;
