//! Blockfall's files: bytes in, and checked values or a located [`Fault`] out. Nothing here touches the disk.

mod fault;
pub mod fumen;
pub mod link;
pub mod pieces;
pub mod replay;
pub mod rules;
pub mod words;

pub use fault::{Fault, Place};
