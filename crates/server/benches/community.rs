//! The community under load, on Linux: `cargo bench -p blockfall-server --bench community [-- --sprints N --entries N]`.
//!
//! It starts the real program on one core, and asks from another over loopback. With `.ci/postgres` before the command,
//! the database is PostgreSQL. With `taskset -c 0` before that, PostgreSQL shares the server's core.

mod process;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/community/support.rs"]
mod support;

use std::ops::Range;
use std::process::Command;
use std::time::{Duration, Instant};

use blockfall_community::db::{Database, Value};
use blockfall_engine::{Random, Stream};
use clap::Parser;

use process::{bot_sprints, cpu_seconds, pin_to_second_core, spread};
use support::{Home, NO_LIMITS, Node, PROGRAM, Player};

const CLIENTS: usize = 4;
const FILL_STEP: u32 = 100_000;
const REQUESTS: usize = 2000;

#[derive(Parser)]
struct Arguments {
    /// The sprints to submit in each round, each from a new player
    #[arg(long, default_value_t = 300)]
    sprints: u64,
    /// The entries to add to their table after the first round
    #[arg(long, default_value_t = 1_000_000)]
    entries: u32,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn metric(node: &Node, name: &str) -> f64 {
    let page = node.page("metrics", "");
    page.lines().find_map(|line| line.strip_prefix(&format!("blockfall_{name} "))).unwrap().parse().unwrap()
}

/// Each sprint is its player's first, so each is stored. An earlier round's must not count as copies.
fn submit(home: &Home, node: &Node, files: &[Vec<u8>], clients: usize) {
    home.database().write(|db| db.run("DELETE FROM fingerprints", &[])).unwrap();
    let first = node.get("tables")["tables"][0]["players"].as_u64().unwrap_or(0);
    let sprints: Vec<_> = (first..).zip(files).collect();
    let used = || [cpu_seconds(node.child.id()), metric(node, "write_seconds_total")];
    let (before, began) = (used(), Instant::now());
    std::thread::scope(|scope| {
        for share in sprints.chunks(sprints.len().div_ceil(clients)) {
            scope.spawn(move || {
                for (player, file) in share {
                    assert_eq!(Player(*player).submit(&node.address, file).unwrap()["improved"], true);
                }
            });
        }
    });
    let (rate, after) = (sprints.len() as f64 / began.elapsed().as_secs_f64(), used());
    let [cpu, writing] = [0, 1].map(|index| 1000.0 * (after[index] - before[index]) / sprints.len() as f64);
    println!(
        "among {first}, {clients} at a time: {rate:.0} sprints verified and stored a second; each takes {cpu:.2} ms of the \
         server's CPU, and {writing:.2} ms of the turn to write"
    );
}

/// Adds players with times from 20 seconds to 5 minutes, straight into the database and without replays.
fn fill(home: &Home, table: &str, count: u32) {
    let (time, player) = ("20000000 + i * 2654435761 % 280000000", "'p' || (10000000 + i)");
    let (database, table) = (home.database(), [Value::from(table)]);
    for first in (0..count).step_by(FILL_STEP as usize) {
        let end = count.min(first + FILL_STEP);
        let numbers = format!(
            "WITH RECURSIVE n(i) AS (SELECT CAST({first} AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {end})"
        );
        let filled = database.write(|db| {
            db.run(&format!("{numbers} INSERT INTO players SELECT {player}, '', 'Player ' || i, 0, 0 FROM n"), &[])?;
            let row = format!("10000000 + i, $1, {player}, {time}, 5000, {time}, 40, 101, 1, NULL, '', 0");
            db.run(&format!("{numbers} INSERT INTO entries SELECT {row} FROM n"), &table)?;
            db.run(&format!("UPDATE tables SET entries = entries + {} WHERE id = $1", end - first), &table)
        });
        filled.unwrap();
    }
    database.write(|db| db.run("DELETE FROM rank_counts", &[])).unwrap();
    // The three deepest levels have many rows, and come in slices: PostgreSQL has only so long to answer.
    let slices = (0..5).map(|depth| (depth, 0..i64::MAX));
    let slices =
        slices.chain((5..8).flat_map(|depth| (0..32).map(move |slice| (depth, slice << 24..(slice + 1) << 24))));
    for (depth, Range { start, end }) in slices {
        let sql = format!(
            "INSERT INTO rank_counts SELECT $1, {depth}, sort_key >> {}, COUNT(*) FROM entries
             WHERE table_id = $1 AND sort_key >= {start} AND sort_key < {end} GROUP BY 3",
            56 - 8 * depth
        );
        database.write(|db| db.run(&sql, &table)).unwrap();
    }
    // The database would otherwise still be writing these out during the measurements.
    let settle: &[_] = if home.url.starts_with("postgres") {
        &["VACUUM ANALYZE", "CHECKPOINT"]
    } else {
        &["PRAGMA wal_checkpoint(TRUNCATE)"]
    };
    settle.iter().for_each(|sql| Database::administer(home.url.parse().unwrap(), sql).unwrap());
}

/// Asks for a page at any depth, with any player's own rank.
fn read(node: &Node, table: &str, count: u32, as_json: bool) {
    let (mut random, cpu) = (Random::new(as_json.into(), Stream::Practice), cpu_seconds(node.child.id()));
    let mut ask = || {
        let (from, player, began) = (1 + random.below(count - 50), 10_000_000 + random.below(count), Instant::now());
        let url = format!("tables/{table}?from={from}&player=p{player}");
        let answer = if as_json { node.bytes(url) } else { node.page(url, "en").into() };
        let (time, answer) = (began.elapsed(), String::from_utf8(answer).unwrap());
        if as_json {
            let page: serde_json::Value = answer.parse().unwrap();
            assert!(page["entries"][49]["rank"] == from + 49 && page["own"]["rank"].is_u64());
        } else {
            assert!(answer.matches("<tr>").count() > 50 && answer.contains("<mark>"));
        }
        time
    };
    let mut times: Vec<Duration> = (0..REQUESTS).map(|_| ask()).collect();
    let cpu = 1000.0 * (cpu_seconds(node.child.id()) - cpu) / REQUESTS as f64;
    let form = if as_json { "JSON" } else { "HTML" };
    println!("a page and one's own rank, as {form}: {}; {cpu:.2} ms of the server's CPU each", spread(&mut times));
}

fn main() {
    let Arguments { sprints: count, entries, .. } = Arguments::parse();
    pin_to_second_core();
    let (home, sprints) = (Home::new(), bot_sprints(count));
    let node = Node::start(Command::new("taskset").args(["-c", "0", PROGRAM, NO_LIMITS, "--database", &home.url]));
    submit(&home, &node, &sprints, CLIENTS);
    let table = node.get("tables")["tables"][0]["id"].as_str().unwrap().to_owned();
    fill(&home, &table, entries);
    // One alone shows how long a write takes when nothing interrupts it.
    [CLIENTS, 1].into_iter().for_each(|clients| submit(&home, &node, &sprints, clients));
    assert_eq!(node.get("tables")["tables"][0]["players"], 3 * count + u64::from(entries));
    [true, false].into_iter().for_each(|as_json| read(&node, &table, entries, as_json));
}
