//! How pieces fall and lock.

use super::RuleData;
use crate::time::frames_in;
use crate::{Micros, frame_time};

/// What things happen on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clock {
    /// Any microsecond, with the player's handling.
    #[default]
    Free,
    /// The console's frames, with its handling: see [`Console`].
    Console,
}

/// The time for a row at each level from the first. The last entry goes on for ever, and 0 is instant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gravity {
    /// In microseconds.
    Micros(Vec<u32>),
    /// In console frames.
    Frames(Vec<u32>),
}

impl Default for Gravity {
    fn default() -> Self {
        Self::Micros(Vec::new())
    }
}

/// What a held down does on the free clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoftDrop {
    /// It repeats as left and right do.
    #[default]
    Repeat,
    /// The piece falls at a multiple of gravity.
    Gravity,
}

/// The console's handling and delays, in frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Console {
    /// Until a held direction repeats.
    pub shift_delay: u16,
    /// Between its repeats.
    pub shift_repeat: u16,
    /// Between the rows of a soft drop.
    pub soft_drop: u16,
    /// For which the first piece hangs still.
    pub first_wait: u16,
    /// Before the next piece, for a pivot that locked in rows 0 to 1, 2 to 5, 6 to 9 and so on; the last goes on.
    pub entry: Vec<u32>,
    /// The steps that a clear adds, each on a frame whose number divides by 4.
    pub clear_steps: u16,
}

/// How pieces fall and lock. Delays are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Timing {
    /// What things happen on.
    pub clock: Clock,
    /// How fast pieces fall.
    pub gravity: Gravity,
    /// What a held down does.
    pub soft_drop: SoftDrop,
    /// How long a piece lies before it locks. With 0, it locks when a step down fails, by gravity or by key.
    pub lock_delay: u16,
    /// How often a move or turn on the ground restarts that time.
    pub lock_resets: u16,
    /// The wait for the next piece.
    pub entry_delay: u16,
    /// The further wait after a clear.
    pub clear_delay: u16,
    /// For [`Clock::Console`].
    pub console: Console,
}

impl RuleData {
    /// The time for a row at a level; 0 if instant.
    pub fn fall_time(&self, level: u32) -> Micros {
        match (&self.timing.gravity, self.timing.clock) {
            (Gravity::Micros(table), Clock::Free) => self.at_level(table, level),
            _ => frame_time(self.fall_frames(level)),
        }
    }

    /// The nearest number of console frames for a row at a level; 0 if instant.
    pub fn fall_frames(&self, level: u32) -> u64 {
        match &self.timing.gravity {
            Gravity::Frames(table) => self.at_level(table, level),
            Gravity::Micros(table) => frames_in(self.at_level(table, level)),
        }
    }

    fn at_level(&self, table: &[u32], level: u32) -> u64 {
        let entry = table.get(level.saturating_sub(self.levels.first) as usize).or(table.last());
        entry.copied().unwrap_or(0).into()
    }
}
