//! How games are ranked, the same in a player's own records and in a community's tables.

use blockfall_engine::{Mode, Setup};

/// What makes one game better than another. Records are stored with these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    /// More points.
    #[default]
    Score = 0,
    /// Less time. Only completed games are ranked.
    Time = 1,
    /// More time.
    Lasted = 2,
    /// A higher grade, then a higher level, then a completed game, then less time.
    Grade = 3,
}

impl Ranking {
    /// How solo games of `setup` are ranked.
    pub fn of(setup: &Setup) -> Self {
        let grades = &setup.rules.grades;
        match setup.mode {
            Mode::Survival => Self::Lasted,
            Mode::Endless | Mode::Daily(_) if grades.by_level || !grades.starts.is_empty() => Self::Grade,
            mode if mode.is_race() => Self::Time,
            _ => Self::Score,
        }
    }

    /// Its name in a community's JSON.
    pub fn name(self) -> &'static str {
        ["score", "time", "lasted", "grade"][self as usize]
    }
}
