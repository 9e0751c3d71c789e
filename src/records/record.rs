//! The result of one game.

use std::path::PathBuf;

use blockfall_formats::replay::EXTENSION;
pub use blockfall_net::Ranking;
use chrono::{DateTime, Datelike, Timelike};

use crate::storage::Folders;
use crate::storage::frames::Fields;

/// Identifies a record table: the games of one category, whose results can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableKey(pub u64);

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// The stack reached the top, or the match was lost.
    #[default]
    Lost = 0,
    /// The goal was reached, the time ran out, or the match was won.
    Completed = 1,
    /// The player quit or restarted.
    Left = 2,
}

/// The result of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// A random id, chosen when the game began.
    pub id: u64,
    pub table: TableKey,
    /// When it ended, in seconds since 1970.
    pub date: i64,
    /// How long it took, in microseconds.
    pub time: u64,
    pub score: u64,
    /// Lines cleared.
    pub rows: u32,
    /// Pieces locked.
    pub pieces: u32,
    /// Buttons pressed.
    pub presses: u32,
    /// The level at the end.
    pub level: u32,
    /// The [rank](blockfall_engine::Grade::rank) of a solo game's grade.
    pub grade: Option<u8>,
    pub ending: Ending,
    /// How its table is ordered.
    pub ranking: Ranking,
    /// `None` for a solo game, and for a match that release 0.1.0 recorded.
    pub versus: Option<MatchScore>,
    /// For a match in a room. `versus` then has the player's wins and the best of the others'.
    pub group: Option<GroupPlace>,
}

/// The player's part in a match in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupPlace {
    /// `None` if they only watched.
    pub seat: Option<u8>,
    /// From 1; `None` if they watched, or the match was not decided.
    pub place: Option<u8>,
    pub seats: u8,
}

/// What a match's record holds besides the first player's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchScore {
    /// The rounds that each player won.
    pub wins: [u8; 2],

    pub opponent_pieces: u32,
}

impl Record {
    /// The score, time or level that it is ranked by; `None` if it is unranked.
    pub fn ranked_value(&self) -> Option<u64> {
        match self.ranking {
            Ranking::Score => Some(self.score),
            Ranking::Lasted => Some(self.time),
            Ranking::Grade => Some(self.level.into()),
            Ranking::Time => (self.ending == Ending::Completed).then_some(self.time),
        }
    }

    /// A key for comparing records: greater is better, and unranked is worst.
    pub fn sort_key(&self) -> Option<(Option<u8>, u64, bool, u64)> {
        self.ranked_value().map(|value| match self.ranking {
            Ranking::Grade => (self.grade, value, self.ending == Ending::Completed, !self.time),
            Ranking::Time => (None, !value, false, 0),
            Ranking::Score | Ranking::Lasted => (None, value, false, 0),
        })
    }

    /// Where its replay is kept. A folder for each month keeps folders small.
    pub fn replay_path(&self, folders: &Folders) -> PathBuf {
        let date = DateTime::from_timestamp(self.date, 0).unwrap_or_default();
        let month = format!("{:04}-{:02}", date.year(), date.month());
        let time = format!("{:02}{:02}{:02}", date.hour(), date.minute(), date.second());
        let name = format!("{month}-{:02}-{time}-{:08x}.{EXTENSION}", date.day(), self.id as u32);
        folders.replays().join(month).join(name)
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let wide = [self.id, self.table.0, self.date.cast_unsigned(), self.time, self.score].map(u64::to_le_bytes);
        let narrow = [self.rows, self.pieces, self.presses, self.level].map(u32::to_le_bytes);
        let mut bytes = [wide.as_flattened(), narrow.as_flattened(), &[self.ending as u8, self.ranking as u8]].concat();
        if let Some(MatchScore { wins, opponent_pieces }) = self.versus {
            bytes.extend(wins.into_iter().chain(opponent_pieces.to_le_bytes()));
            if let Some(GroupPlace { seat, place, seats }) = self.group {
                bytes.extend([seat.map_or(0, |seat| seat + 1), place.unwrap_or(0), seats]);
            }
        } else {
            // One byte is too short to be read as a field of a match.
            bytes.extend(self.grade);
        }
        bytes
    }

    /// Extra bytes are ignored, so that later releases can add fields.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut fields = Fields(bytes);
        Some(Self {
            id: u64::from_le_bytes(fields.take()?),
            table: TableKey(u64::from_le_bytes(fields.take()?)),
            date: i64::from_le_bytes(fields.take()?),
            time: u64::from_le_bytes(fields.take()?),
            score: u64::from_le_bytes(fields.take()?),
            rows: u32::from_le_bytes(fields.take()?),
            pieces: u32::from_le_bytes(fields.take()?),
            presses: u32::from_le_bytes(fields.take()?),
            level: u32::from_le_bytes(fields.take()?),
            ending: match fields.take()? {
                [0] => Ending::Lost,
                [1] => Ending::Completed,
                _ => Ending::Left,
            },
            ranking: match fields.take()? {
                [1] => Ranking::Time,
                [2] => Ranking::Lasted,
                [3] => Ranking::Grade,
                _ => Ranking::Score,
            },
            versus: fields.take().zip(fields.take()).map(|(wins, pieces)| MatchScore {
                wins,

                opponent_pieces: u32::from_le_bytes(pieces),
            }),
            group: fields.take().map(|[seat, place, seats]| GroupPlace {
                seat: seat.checked_sub(1),
                place: Some(place).filter(|&place| place > 0),
                seats,
            }),
            grade: fields.take().map(u8::from_le_bytes),
        })
    }
}
