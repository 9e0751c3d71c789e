//! How a race stands against an earlier one.

use blockfall_engine::{Game, Micros, Remaining};
use blockfall_formats::replay::{Playback, Replay};

/// When a race reached each number of rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splits(Vec<Micros>);

impl Splits {
    /// The splits of a recorded race.
    pub fn of(replay: Replay) -> Option<Self> {
        let mut playback = Playback::new(replay).ok()?;
        let mut times = Vec::new();
        for position in playback.piece_positions().to_vec() {
            playback.seek(position);
            let game = &playback.contest().games()[0];
            times.resize(times.len().max(rows_done(game)? + 1), game.time());
        }
        Some(Self(times))
    }

    /// For a game that has just cleared rows: the microseconds by which it is behind, or if negative, ahead.
    pub fn behind(&self, game: &Game) -> Option<i64> {
        let then = self.0.get(rows_done(game).filter(|&rows| rows > 0)?)?;
        Some(game.time().cast_signed() - then.cast_signed())
    }
}

/// The rows of a game's goal that are done.
pub fn rows_done(game: &Game) -> Option<usize> {
    let Remaining::Rows(left) = game.remaining()? else { return None };
    Some(usize::from(game.setup().mode.goal()?).saturating_sub(left as usize))
}
