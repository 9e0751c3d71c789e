//! The migrations, and a list of the schema for copying, exporting and deleting.

use super::{Transaction, values};
use crate::{Error, Result, text};

/// Only ever append to it.
const MIGRATIONS: [&str; 2] = [include_str!("../../migrations/1.sql"), include_str!("../../migrations/2.sql")];

pub struct Table {
    pub name: &'static str,
    pub columns: &'static str,
    /// The column that names the player whom a row is about.
    pub owner: Option<&'static str>,
}

const fn table(name: &'static str, owner: Option<&'static str>, columns: &'static str) -> Table {
    Table { name, columns, owner }
}

const PLAYER: Option<&str> = Some("player");

/// Every table that lasts. The others are `used_challenges`, `queue` and `public_rooms`.
pub const TABLES: [Table; 13] = [
    table("community", None, "id, version, last_id"),
    table("players", Some("id"), "id, public_key, name, hidden, joined"),
    table("bans", PLAYER, "player, created"),
    table("tables", None, "id, code, summary, day, entries"),
    table(
        "entries",
        PLAYER,
        "id, table_id, player, sort_key, score, time_us, lines, pieces, level, grade, fingerprint, created",
    ),
    table("replays", PLAYER, "entry, player, file"),
    table("rank_counts", None, "table_id, depth, prefix, entries"),
    table("fingerprints", PLAYER, "hash, player"),
    table(
        "games",
        PLAYER,
        "id, player, table_id, title, description, code, remix_of, difficulty, lasted, plays, hidden, created",
    ),
    table("plays", PLAYER, "player, game"),
    table("reports", PLAYER, "player, kind, target, reason, created"),
    table("ratings", PLAYER, "player, rating, deviation, volatility, matches, wins"),
    table("pairings", PLAYER, "room, seat, player, created"),
];

pub fn migrate(db: &mut Transaction) -> Result {
    db.0.script(
        "CREATE TABLE IF NOT EXISTS community (id TEXT NOT NULL, version BIGINT NOT NULL, last_id BIGINT NOT NULL)",
    )?;
    if !db.any("SELECT 1 FROM community", &[])? {
        db.run("INSERT INTO community VALUES ($1, 0, 0)", values![text::random_id()])?;
    }
    let version = db.number("SELECT version FROM community", &[])?;
    let newer = || Error::Database("it was written by a newer version of the server".into());
    for migration in MIGRATIONS.get(version as usize..).ok_or_else(newer)? {
        db.0.script(migration)?;
        db.run("UPDATE community SET version = version + 1", &[])?;
    }
    Ok(())
}
