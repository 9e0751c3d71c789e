//! What a game is played for.

use crate::{Micros, SECOND};

/// A goal. Each works under any rules and pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Last.
    #[default]
    Endless,
    /// Clear 150 rows.
    Marathon,
    /// Clear this many rows against the clock.
    Sprint(u16),
    /// Score in two minutes.
    Ultra,
    /// Clear this many rows of garbage against the clock.
    Dig(u16),
    /// No gravity and no end.
    Zen,
    /// Last, with the seed of this day, counted in UTC from 1970-01-01.
    Daily(u32),
}

/// What stands between a game and its mode's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remaining {
    /// Rows to clear; when digging, rows of garbage.
    Rows(u32),
    /// Time to play.
    Time(Micros),
}

impl Mode {
    /// Every mode, with its usual goal. `today` is as in [`Mode::Daily`].
    pub fn all(today: u32) -> Vec<Self> {
        vec![Self::Endless, Self::Marathon, Self::Sprint(40), Self::Ultra, Self::Dig(10), Self::Zen, Self::Daily(today)]
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Marathon => "marathon",
            Self::Sprint(_) => "sprint",
            Self::Ultra => "ultra",
            Self::Dig(_) => "dig",
            Self::Zen => "zen",
            Self::Daily(_) => "daily",
        }
    }

    /// The numbers of rows that a menu offers for it; empty if there is no choice.
    pub fn goals(self) -> &'static [u16] {
        match self {
            Self::Sprint(_) => &[20, 40, 100],
            Self::Dig(_) => &[10, 18, 100],
            _ => &[],
        }
    }

    /// The same mode with another number of rows; `None` if there is no choice.
    pub fn with_goal(self, rows: u16) -> Option<Self> {
        match self {
            Self::Sprint(_) => Some(Self::Sprint(rows)),
            Self::Dig(_) => Some(Self::Dig(rows)),
            _ => None,
        }
    }

    /// The rows that end it.
    pub fn goal(self) -> Option<u16> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint(rows) | Self::Dig(rows) => Some(rows),
            _ => None,
        }
    }

    /// The time that ends it.
    pub fn time_limit(self) -> Option<Micros> {
        (self == Self::Ultra).then_some(120 * SECOND)
    }

    /// Whether the result is a time, of which less is better, rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Sprint(_) | Self::Dig(_))
    }

    /// Whether the clock matters, so that a countdown should come first.
    pub fn is_timed(self) -> bool {
        self.is_race() || self.time_limit().is_some()
    }
}
