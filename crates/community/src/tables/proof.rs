//! Plays a replay, and refuses one that does not belong in any table.

use std::fmt::Write;

use blockfall_engine::{Ending, Event, Game, Mode, SECOND};
use blockfall_formats::replay::{Replay, Unranked};
use blockfall_formats::words::Language;
use blockfall_net::Ranking;

use super::daily;
use super::setups::{self, Seed, unreadable};
use crate::limits::{MAX_GAME_TIME, MAX_INPUTS};
use crate::{Error, Result, text};

/// Two games with one seed are the same if they place this many first pieces alike.
const COMPARED_PIECES: usize = 50;
/// Two people may well place fewer than this alike, so such games must have the same times too.
const TELLING_PIECES: usize = 20;
/// The bits of a game's time in a sort key. They hold [`MAX_GAME_TIME`].
const TIME_BITS: u32 = 34;
const _: () = assert!(MAX_GAME_TIME < 1 << TIME_BITS);

/// A game that the server has played to its end.
pub struct Proof {
    pub game: Game,
    pub fingerprint: String,
    /// The replay as the server writes it, with nothing that a reader would skip.
    pub file: Vec<u8>,
}

impl Proof {
    pub fn of(file: &[u8]) -> Result<Self> {
        let replay = Replay::read(file).map_err(unreadable)?;
        if replay.end() > MAX_GAME_TIME || replay.inputs().len() > MAX_INPUTS {
            let hours = MAX_GAME_TIME / SECOND / 3600;
            return Err(Error::unfit(
                "too-long",
                format!("a table takes games of up to {hours} hours and {MAX_INPUTS} inputs"),
            ));
        }
        if replay.start().games().len() > 1 {
            return Err(unranked(&[Unranked::Match]));
        }
        if matches!(replay.setup().mode, Mode::Daily(day) if day > daily::today()) {
            return Err(Error::unfit("future-day", "its day has not begun"));
        }
        let mut audit = replay.audit().map_err(unreadable)?;
        // A published game may have a board, so that is left until the table is known.
        if audit.unranked != [Unranked::PresetBoard] && !audit.unranked.is_empty() {
            audit.unranked.sort_by_key(|&reason| reason == Unranked::PresetBoard);
            return Err(unranked(&audit.unranked));
        }
        let game = audit.last.games()[0].clone();
        if game.stats().pieces == 0 {
            return Err(Error::unfit("empty", "no piece was placed"));
        }
        Ok(Self { game, fingerprint: fingerprint(&replay), file: replay.write() })
    }

    /// Never negative, and lower is better.
    pub fn sort_key(&self) -> i64 {
        let game = &self.game;
        let merit = match Ranking::of(game.setup()) {
            Ranking::Time => return game.time() as i64,
            Ranking::Lasted => game.time(),
            Ranking::Score => game.score(),
            Ranking::Grade => {
                let grade = game.grade().map_or(0, |grade| u64::from(grade.rank()) + 1);
                let level = grade << 20 | u64::from(game.level().min((1 << 20) - 1));
                (level << 1 | u64::from(game.ending() == Some(Ending::Goal))) << TIME_BITS
                    | (MAX_GAME_TIME - game.time())
            }
        };
        i64::MAX - merit.try_into().unwrap_or(i64::MAX)
    }
}

/// Named after the first reason.
pub fn unranked(reasons: &[Unranked]) -> Error {
    let texts: Vec<_> = reasons.iter().map(|reason| reason.text(Language::English)).collect();
    Error::unfit(reasons[0].name(), texts.join("; "))
}

/// The same for a copy with other times, keys, handling or names, or with another end.
fn fingerprint(replay: &Replay) -> String {
    let (mut game, mut locks) = (replay.start().games()[0].clone(), Vec::new());
    for input in replay.inputs().iter().map(Some).chain([None]) {
        match input {
            Some(input) => game.input(input.time, input.action),
            None => game.advance(replay.end()),
        };
        for event in game.events() {
            if let Event::Locked { placement, .. } = event {
                let mut cells: Vec<_> = game.cells(*placement).collect();
                cells.sort_unstable();
                locks.push((cells, game.time()));
            }
        }
        if locks.len() >= COMPARED_PIECES {
            break;
        }
    }
    let is_telling = locks.len() >= TELLING_PIECES;
    let mut text = replay.setup().effective_seed().to_string();
    if !is_telling {
        text += &setups::id(replay.setup(), Seed::Any);
    }
    for (cells, time) in locks.iter().take(COMPARED_PIECES) {
        let _ = write!(text, " {}", if is_telling { 0 } else { *time });
        cells.iter().for_each(|(x, y)| _ = write!(text, ",{x},{y}"));
    }
    text::hash(text)
}
