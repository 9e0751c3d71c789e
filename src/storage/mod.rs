//! Where things are kept, and the seam through which the window reads and writes them.
//!
//! A scene hands [`Storage`] a job and keeps the [`Ticket`]. The job runs on the storage thread against [`Files`],
//! which is the [`Disk`], or [`Memory`] in tests.

mod disk;
mod files;
mod folders;
pub mod frames;
mod memory;
#[cfg(test)]
mod tests;
mod worker;

pub use disk::Disk;
pub use files::{Cause, Entry, Error, Files, Lock, Result, Stamp, if_present};
pub use folders::Folders;
pub use memory::Memory;
pub use worker::{Storage, Ticket, locked};
