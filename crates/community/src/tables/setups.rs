//! Which games share a table, and how a table ranks them.

use std::fmt::Write;

use blockfall_engine::{Game, Mode, Piece, PieceSet, Setup, Speed};
use blockfall_formats::link::{self, Names};
use blockfall_formats::words::Language;
use blockfall_formats::{Fault, pieces, rules};
use blockfall_net::{Ranking, RoomGame};
use serde_json::json;

use crate::db::{Transaction, values};
use crate::{Error, Result, text};

/// Whether everyone in a table plays the same seed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seed {
    Any,
    Fixed,
}

pub fn unreadable(fault: Fault) -> Error {
    Error::unfit(fault.id(), fault.text(Language::English))
}

pub fn read_code(code: &str) -> Result<(Setup, Names)> {
    link::read_named(code).map_err(unreadable)
}

pub fn has_board(setup: &Setup) -> bool {
    setup.board.as_ref().is_some_and(|board| board.top() > 0)
}

/// A hash of all that affects a result: not names, colours, handling or aids. It must never change for a set-up.
pub fn id(setup: &Setup, seed: Seed) -> String {
    let [any, fixed] = ids(setup);
    if seed == Seed::Any { any } else { fixed }
}

/// The [`id`] for any seed, and that for its own.
pub fn ids(setup: &Setup) -> [String; 2] {
    let (mode, is_steady) = (setup.mode, setup.speed == Speed::Steady);
    let mut text = rules::identity(&setup.rules);
    let _ = writeln!(text, "{} {} level {} steady {is_steady}", mode.name(), mode.goal().unwrap_or(0), setup.level);
    for row in setup.board.iter().flat_map(|board| board.text_rows()) {
        let _ = writeln!(text, "row {row}");
    }
    let drawn =
        |piece: &Piece| piece.states.iter().fold(piece.weight.to_string(), |text, state| format!("{text},{state}"));
    let mut pieces: Vec<_> = setup.pieces.pieces().iter().map(drawn).collect();
    let fixed = text::hash(format!("{text}seed {}\n{}", setup.effective_seed(), pieces.join("\n")));
    // The order of a set matters only with a fixed seed.
    pieces.sort_unstable();
    [if let Mode::Daily(_) = mode { fixed.clone() } else { text::hash(text + &pieces.join("\n")) }, fixed]
}

/// The table that a set-up belongs in, if it exists. One for its very seed comes first.
pub fn find(db: &mut Transaction, setup: &Setup) -> Result<Option<String>> {
    let sql = "SELECT COALESCE((SELECT id FROM tables WHERE id = $2), (SELECT id FROM tables WHERE id = $1))";
    let row = db.first(sql, &ids(setup).map(Into::into))?;
    Ok(row.filter(|row| !row.is_null(0)).map(|row| row.text(0).into()))
}

/// A table that can be stored. Making one is slow, so it is done outside any transaction.
pub struct NewTable {
    pub id: String,
    code: String,
    summary: String,
}

impl NewTable {
    pub fn of(setup: &Setup, seed: Seed) -> Result<Self> {
        let (id, mut setup) = (id(setup, seed), setup.clone());
        let set = pieces::built_in_name(&setup.pieces);
        // A table has no author to answer for what its pieces are called.
        let unnamed = |piece: &Piece| {
            let mut piece = piece.clone();
            (piece.name, piece.description) = (String::new(), None);
            piece
        };
        let drawn = || PieceSet::new(setup.pieces.pieces().iter().map(unnamed).collect()).ok();
        setup.pieces = set.and_then(pieces::built_in).or_else(drawn).expect("the pieces were a set");
        setup.seed = if seed == Seed::Fixed { setup.seed } else { 0 };
        // It must be cheap enough for a room, since every page of the table draws it.
        let game =
            RoomGame::new(&setup, &Names::default()).map_err(|why| Error::unfit("too-costly", why.to_string()))?;
        let summary = json!({
            "mode": setup.mode.name(),
            "goal": setup.mode.goal(),
            "date": if let Mode::Daily(day) = setup.mode { Some(text::date(i64::from(day) * text::DAY)) } else { None },
            "rules": rules::built_in_name(&setup.rules),
            "set": set,
            "piece_count": game.setup().pieces.pieces().len(),
            "level": (setup.level != setup.rules.levels.first).then_some(setup.level),
            "steady": setup.speed == Speed::Steady,
            "board": has_board(&setup),
            "fixed_seed": seed == Seed::Fixed,
            "ranking": Ranking::of(&setup).name(),
        });
        Ok(Self { id, code: link::write(&setup).map_err(unreadable)?, summary: summary.to_string() })
    }

    /// Stores it, unless it is there.
    pub fn store(&self, db: &mut Transaction) -> Result {
        let sql = "INSERT INTO tables (id, code, summary) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        db.run(sql, values![&self.id, &self.code, &self.summary])
    }
}

/// Forgets a table that has no entry, game or day, since it may hold someone's drawings.
pub fn remove_if_unused(db: &mut Transaction, id: &str) -> Result {
    let sql = "DELETE FROM tables WHERE id = $1 AND entries = 0 AND day IS NULL
        AND NOT EXISTS (SELECT 1 FROM games WHERE table_id = $1)";
    db.run(sql, values![id])
}

/// The game of a stored code, at its start.
pub fn game_of(code: &str) -> Option<Game> {
    Game::new(&link::read(code).ok()?).ok()
}
