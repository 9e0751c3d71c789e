//! Entering a game in its table, and taking it out again.

use std::sync::atomic::Ordering;

use blockfall_engine::{Grade, Setup};
use blockfall_formats::replay::{EXTENSION, Unranked};
use serde_json::{Value, json};

use super::proof::{Proof, unranked};
use super::setups::{self, NewTable, Seed};
use super::{daily, ranks};
use crate::context::Context;
use crate::db::{Row, Transaction, values};
use crate::limits::{MAX_ENTRIES, MAX_REPLAY_BYTES};
use crate::signer::Signer;
use crate::{Error, Result, text};

/// What [`describe`] reads, from `entries e` and `players p`.
pub const COLUMNS: &str =
    "e.id, p.id, p.name, e.score, e.time_us, e.lines, e.pieces, e.level, e.grade, e.created, e.sort_key";

pub fn describe(cx: &Context, row: &Row, rank: i64) -> Value {
    json!({
        "rank": rank,
        "name": row.text(2),
        "score": row.int(3),
        "time_ms": row.int(4) / 1000,
        "replay": cx.url("replays", format!("{}.{EXTENSION}", row.int(0))),
        "id": row.int(0),
        "player": cx.url("players", row.text(1)),
        "lines": row.int(5),
        "pieces": row.int(6),
        "level": row.int(7),
        "grade": row.json(8),
        "date": text::date(row.int(9)),
    })
}

pub fn of_player(cx: &Context, db: &mut Transaction, table: &str, player: &str) -> Result<Option<Value>> {
    let sql = format!(
        "SELECT {COLUMNS} FROM entries e JOIN players p ON p.id = e.player WHERE e.player = $1 AND e.table_id = $2"
    );
    let Some(row) = db.first(&sql, values![player, table])? else { return Ok(None) };
    Ok(Some(describe(cx, &row, ranks::rank(db, table, row.int(10), row.int(0))?)))
}

pub fn replay(db: &mut Transaction, entry: i64) -> Result<Vec<u8>> {
    let row = db.first("SELECT file FROM replays WHERE entry = $1", values![entry])?;
    Ok(row.ok_or_else(|| Error::missing("replay; a better game may have taken its place"))?.bytes(0).into())
}

/// Sending a game again changes nothing, so a client that got no answer just sends it again.
pub fn submit(cx: &Context) -> Result<Value> {
    let signer = Signer::of(cx)?;
    let proof = Proof::of(&cx.request.body)?;
    let setup = proof.game.setup();
    let known = cx.node.database.read(|db| choose_table(cx, db, setup))?;
    let (table, new) = match known {
        Some(table) => (table, None),
        None if setups::has_board(setup) => return Err(unranked(&[Unranked::PresetBoard])),
        None => NewTable::of(setup, Seed::Any).map(|new| (new.id.clone(), Some(new)))?,
    };
    let is_best = signer.write(cx, |db| {
        new.map(|new| new.store(db)).transpose()?;
        let is_best = enter(db, &table, &signer.id, &proof)?;
        count_play(db, &signer.id, "table_id = $2", table.as_str().into()).map(|()| is_best)
    })?;
    cx.node.entries.fetch_add(1, Ordering::Relaxed);
    // Not part of the write, which every other waits for.
    let entry = cx.node.database.read(|db| of_player(cx, db, &table, &signer.id))?;
    let entry = entry.ok_or_else(|| Error::later("busy", "its entry has just been removed"))?;
    Ok(json!({"table": cx.url("tables", &table), "rank": entry["rank"], "improved": is_best, "entry": entry}))
}

/// Counts a player once for each published game that the condition on `$2` selects.
pub fn count_play(db: &mut Transaction, player: &str, condition: &str, value: crate::db::Value) -> Result {
    let new = format!("{condition} AND NOT EXISTS (SELECT 1 FROM plays WHERE player = $1 AND game = games.id)");
    let values = [player.into(), value];
    db.run(&format!("UPDATE games SET plays = plays + 1 WHERE {new}"), &values)?;
    db.run(&format!("INSERT INTO plays SELECT $1, id FROM games WHERE {new}"), &values)
}

/// The table that the query names, which must be the set-up's own; or else the one that it belongs in, if that exists.
fn choose_table(cx: &Context, db: &mut Transaction, setup: &Setup) -> Result<Option<String>> {
    let Some(named) = cx.id_option("table")?.map(|id| daily::resolve(&id)) else { return setups::find(db, setup) };
    let named = if named == "fixed-seed" { setups::id(setup, Seed::Fixed) } else { named };
    let code =
        db.first("SELECT code FROM tables WHERE id = $1", values![&named])?.ok_or_else(|| Error::missing("table"))?;
    if setups::ids(setup).contains(&named) {
        return Ok(Some(named));
    }
    let (own, _) = setups::read_code(code.text(0))?;
    let (mut reseeded, rows) =
        (setup.clone(), |setup: &Setup| setup.board.iter().flat_map(|it| it.text_rows()).collect::<Vec<_>>());
    reseeded.seed = own.seed;
    Err(match () {
        () if rows(setup) != rows(&own) => Error::unfit("other-board", "it did not start with this table's board"),
        () if setups::id(&reseeded, Seed::Fixed) == named => {
            Error::unfit("other-seed", "it was not played with this table's seed")
        }
        () => Error::unfit("other-setup", "its rules, pieces, mode, level or speed are not this table's"),
    })
}

/// Keeps a game if it is the player's best, and returns whether it is.
fn enter(db: &mut Transaction, table: &str, player: &str, proof: &Proof) -> Result<bool> {
    let (game, sort_key) = (&proof.game, proof.sort_key());
    // One query, since no other node can write during a round trip.
    let sql = "SELECT f.hash, f.player, e.id, e.sort_key, (SELECT 1 FROM replays r WHERE r.player = $2
        AND r.entry <> COALESCE(e.id, 0) GROUP BY r.player HAVING COUNT(*) >= $4 OR SUM(LENGTH(r.file)) > $5)
        FROM tables t LEFT JOIN fingerprints f ON f.hash = $3
        LEFT JOIN entries e ON e.player = $2 AND e.table_id = $1 WHERE t.id = $1";
    let room = MAX_REPLAY_BYTES - proof.file.len() as i64;
    let row = db.first(sql, values![table, player, &proof.fingerprint, MAX_ENTRIES, room])?;
    let row = row.ok_or_else(|| Error::later("busy", "its table has just been removed"))?;
    let [is_claimed, has_owner, has_entry, is_over_quota] = [0, 1, 2, 4].map(|column| !row.is_null(column));

    // A game is the first player's who enters it.
    if !is_claimed {
        db.run("INSERT INTO fingerprints VALUES ($1, $2)", values![&proof.fingerprint, player])?;
    } else if !has_owner {
        return Err(Error::unfit("struck", "the operator has struck this game"));
    } else if row.text(1) != player {
        return Err(Error::unfit("copy", "it is a copy of another player's game"));
    }
    if has_entry && row.int(3) <= sort_key {
        return Ok(false);
    }
    if is_over_quota {
        let reason = format!("a player may have {MAX_ENTRIES} entries, with {} MiB of replays", MAX_REPLAY_BYTES >> 20);
        return Err(Error::unfit("quota", reason));
    }
    if has_entry {
        remove(db, row.int(2))?;
    }
    let (id, score, time) = (db.new_id()?, i64::try_from(game.score()).unwrap_or(i64::MAX), game.time() as i64);
    let (lines, pieces, level, grade) = (game.rows(), game.stats().pieces, game.level(), game.grade().map(Grade::name));
    db.run(
        "INSERT INTO entries VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        values![id, table, player, sort_key, score, time, lines, pieces, level, grade, &proof.fingerprint, text::now()],
    )?;
    db.run("INSERT INTO replays VALUES ($1, $2, $3)", values![id, player, &proof.file[..]])?;
    ranks::count(db, table, sort_key, 1).map(|()| true)
}

/// Removes an entry with its replay, and returns its table and its fingerprint.
pub fn remove(db: &mut Transaction, entry: i64) -> Result<(String, String)> {
    let row =
        db.first("DELETE FROM entries WHERE id = $1 RETURNING table_id, sort_key, fingerprint", values![entry])?;
    let row = row.ok_or_else(|| Error::missing("entry"))?;
    db.run("DELETE FROM replays WHERE entry = $1", values![entry])?;
    ranks::count(db, row.text(0), row.int(1), -1)?;
    Ok((row.text(0).into(), row.text(2).into()))
}

pub fn remove_all_of(db: &mut Transaction, player: &str) -> Result {
    for entry in db.all("SELECT id FROM entries WHERE player = $1", values![player])? {
        let (table, _) = remove(db, entry.int(0))?;
        setups::remove_if_unused(db, &table)?;
    }
    Ok(())
}
