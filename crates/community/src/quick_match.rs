//! Pairs waiting players of like strength. The queue is in the database, so they may be on different nodes.

use std::sync::LazyLock;

use blockfall_engine::Setup;
use blockfall_formats::rules;
use blockfall_net::{Refusal, RoomGame};
use serde_json::{Value, json};

use crate::context::Context;
use crate::db::{Transaction, values};
use crate::signer::Signer;
use crate::{Error, Result, ratings, text};

const RULES: &str = "league";
const FIRST_TO: u8 = 2;
/// In seconds: how often a player should ask, when they count as gone, and how long their seat is kept.
const POLL_GAP: i64 = 2;
const MAX_SILENCE: i64 = 10;
const SEAT_TIME: i64 = 30;
/// The widest gap between two ratings at first, and how it grows with each second that both have waited.
const FIRST_REACH: f64 = 150.0;
const REACH_A_SECOND: f64 = 20.0;
/// The ratings from which the bot on offer has level 2, 3, 4 and 5.
const BOT_LEVELS: [f64; 4] = [1300.0, 1600.0, 1900.0, 2200.0];

static GAME: LazyLock<RoomGame> = LazyLock::new(|| {
    let rules = rules::built_in(RULES).expect("a built-in ruleset");
    RoomGame::new(&Setup::new(rules.clone(), rules::default_set(&rules)), &Default::default()).expect("a built-in game")
});

/// The index of the best opponent among those who wait, if any is near enough. Each is a rating and the seconds waited.
pub fn choose_opponent((rating, waited): (f64, i64), others: &[(f64, i64)]) -> Option<usize> {
    let gap = |index: usize| (others[index].0 - rating).abs();
    let is_near = |&index: &usize| gap(index) <= FIRST_REACH + REACH_A_SECOND * waited.min(others[index].1) as f64;
    (0..others.len()).filter(is_near).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
}

/// Joins the queue or stays in it, and tells whether there is a match.
pub(crate) fn poll(cx: &Context) -> Result<Value> {
    let (signer, now) = (Signer::of(cx)?, text::now());
    let me = &signer.id;
    signer.write(cx, |db| {
        let sql = "DELETE FROM queue WHERE seen < $1 AND room IS NULL OR seen < $2";
        db.run(sql, values![now - MAX_SILENCE, now - SEAT_TIME])?;
        if let Some(matched) = matched(cx, db, me)? {
            return Ok(matched);
        }
        let rating = ratings::current(db, me)?.rating;
        let sql = "INSERT INTO queue (player, rating, since, seen) VALUES ($1, $2, $3, $3)
            ON CONFLICT (player) DO UPDATE SET seen = $3 RETURNING since";
        let waited = now - db.number(sql, values![me, rating, now])?;
        let sql = "SELECT rating, since, player FROM queue WHERE room IS NULL AND player <> $1 ORDER BY since";
        let others = db.all(sql, values![me])?;
        let waiting: Vec<_> = others.iter().map(|other| (other.real(0), now - other.int(1))).collect();
        if let Some(index) = choose_opponent((rating, waited), &waiting) {
            pair(cx, db, [others[index].text(2), me], now)?;
        }
        let bot = json!({"name": "Bot", "level": 1 + BOT_LEVELS.iter().filter(|&&from| rating >= from).count()});
        let (poll_ms, code) = (1000 * POLL_GAP, &GAME.code().link);
        let unmatched =
            || json!({"state": "waiting", "poll_ms": poll_ms, "others": others.len(), "bot": bot, "code": code});
        Ok(matched(cx, db, me)?.unwrap_or_else(unmatched))
    })
}

pub(crate) fn leave(cx: &Context) -> Result<Value> {
    let signer = Signer::of(cx)?;
    signer.write(cx, |db| db.run("DELETE FROM queue WHERE player = $1", values![&signer.id])).map(|()| json!({}))
}

fn matched(cx: &Context, db: &mut Transaction, player: &str) -> Result<Option<Value>> {
    let sql =
        "SELECT q.room, q.token, p.id, p.name FROM queue q JOIN players p ON p.id = q.opponent WHERE q.player = $1";
    let Some(row) = db.first(sql, values![player])? else { return Ok(None) };
    let rating = ratings::current(db, row.text(2))?.rating.round() as i64;
    let opponent = json!({"name": row.text(3), "player": cx.url("players", row.text(2)), "rating": rating});
    let link = format!("{}#room={}", cx.base, row.text(0));
    Ok(Some(json!({"state": "matched", "link": link, "token": row.text(1), "opponent": opponent})))
}

/// Opens their room on this node.
fn pair(cx: &Context, db: &mut Transaction, players: [&str; 2], now: i64) -> Result {
    let mut name = |player| {
        let row = db.first("SELECT name FROM players WHERE id = $1", values![player])?;
        row.map(|row| row.text(0).to_owned()).ok_or_else(|| Error::missing("player"))
    };
    let (first, second, game) = (name(players[0])?, name(players[1])?, GAME.clone());
    let opened = cx.rooms.call(move |hub, time| hub.open_ranked(game, FIRST_TO, [&first, &second], time));
    // This node is about to stop. They wait on, and another pairs them.
    if let Some(Err(Refusal::ServerStopped)) = opened {
        return Ok(());
    }
    let (room, tokens) =
        opened.and_then(Result::ok).ok_or_else(|| Error::later("busy", "the server can open no room"))?;
    for (seat, token) in tokens.iter().enumerate() {
        let (room, player, opponent) = (room.to_string(), players[seat], players[1 - seat]);
        db.run("INSERT INTO pairings VALUES ($1, $2, $3, $4)", values![&room, seat as i64, player, now])?;
        let sql = "UPDATE queue SET room = $2, token = $3, opponent = $4, seen = $5 WHERE player = $1";
        db.run(sql, values![player, room, token.to_string(), opponent, now])?;
    }
    Ok(())
}
