//! What the operator does from the command line. All of it is safe while servers run.

use std::io::Write;
use std::path::Path;

use blockfall_net::plain_name;

use crate::db::{Database, DatabaseUrl, TABLES, Transaction, is_community, values};
use crate::tables::{entries, setups};
use crate::{Error, Result, players, text};

/// A thing in a community, read from its URL or the end of that, such as `games/12`.
#[derive(Clone, Debug)]
pub enum Target {
    /// `replays/ID.bfr`, or `entries/ID`.
    Entry(i64),
    /// `games/ID`.
    Game(i64),
    /// `players/ID`.
    Player(String),
}

impl std::str::FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let text = text.split_once("#play=").map_or(text, |(_, played)| played);
        let mut parts = text.split(['?', '#']).next().unwrap_or_default().rsplit('/');
        let id = parts.next().unwrap_or_default().trim_end_matches(".bfr");
        match (parts.next(), id.parse()) {
            (Some("replays" | "entries"), Ok(id)) => Ok(Self::Entry(id)),
            (Some("games"), Ok(id)) => Ok(Self::Game(id)),
            (Some("players"), _) => Ok(Self::Player(id.into())),
            _ => Err("give its URL, or the end of that: replays/7.bfr, games/12 or players/ID"),
        }
    }
}

fn change(db: &mut Transaction, what: &str, sql: &str, values: &[crate::db::Value]) -> Result {
    if db.any(&format!("{sql} RETURNING 1"), values)? { Ok(()) } else { Err(Error::missing(what)) }
}

fn close_reports(db: &mut Transaction, target: &Target) -> Result {
    let (kind, id) = match target {
        Target::Entry(id) => ("entry", id.to_string()),
        Target::Game(id) => ("game", id.to_string()),
        Target::Player(id) => ("player", id.clone()),
    };
    db.run("DELETE FROM reports WHERE kind = $1 AND target = $2", values![kind, id])
}

/// Removes an entry. Nobody can enter that game again.
pub fn strike(database: &Database, target: &Target) -> Result {
    let Target::Entry(id) = target else {
        return Err(Error::malformed("only an entry can be struck: give its replay's URL"));
    };
    database.write(|db| {
        let (table, fingerprint) = entries::remove(db, *id)?;
        db.run("UPDATE fingerprints SET player = NULL WHERE hash = $1", values![fingerprint])?;
        setups::remove_if_unused(db, &table)?;
        close_reports(db, target)
    })
}

/// Hides a game, or takes a player's name away; or shows the game again, or lets the player choose a name again.
pub fn hide(database: &Database, target: &Target, is_hidden: bool) -> Result {
    database.write(|db| {
        match target {
            Target::Entry(_) => Err(Error::malformed("a game or a player's name can be hidden; an entry is struck")),
            Target::Game(id) => {
                change(db, "game", "UPDATE games SET hidden = $2 WHERE id = $1", values![*id, is_hidden])
            }
            Target::Player(id) => {
                let sql = "UPDATE players SET hidden = $2, name = COALESCE($3, name) WHERE id = $1";
                change(db, "player", sql, values![id, is_hidden, is_hidden.then(|| plain_name(""))])
            }
        }?;
        close_reports(db, target)
    })
}

/// Removes a player's entries, hides their games and page, and refuses their key; or accepts the key again.
pub fn ban(database: &Database, target: &Target, is_banned: bool) -> Result {
    let Target::Player(id) = target else {
        return Err(Error::malformed("only a player can be banned: give their URL"));
    };
    database.write(|db| {
        if !is_banned {
            return change(db, "ban", "DELETE FROM bans WHERE player = $1", values![id]);
        }
        db.first("SELECT 1 FROM players WHERE id = $1", values![id])?.ok_or_else(|| Error::missing("player"))?;
        db.run("INSERT INTO bans VALUES ($1, $2) ON CONFLICT DO NOTHING", values![id, text::now()])?;
        db.run("UPDATE games SET hidden = 1 WHERE player = $1", values![id])?;
        db.run("DELETE FROM queue WHERE player = $1", values![id])?;
        entries::remove_all_of(db, id)?;
        close_reports(db, target)
    })
}

/// Closes the reports about something, and leaves it as it is.
pub fn dismiss(database: &Database, target: &Target) -> Result {
    database.write(|db| close_reports(db, target))
}

/// Prints the open reports, the oldest first: the date, the thing, the reporter and the reason, with tabs between.
pub fn reports(database: &Database, out: &mut impl Write) -> Result {
    for row in
        database.read(|db| db.all("SELECT created, kind, target, player, reason FROM reports ORDER BY created", &[]))?
    {
        let target = match (row.text(1), row.text(2)) {
            ("entry", id) => format!("replays/{id}.bfr"),
            (kind, id) => format!("{kind}s/{id}"),
        };
        writeln!(out, "{}\t{target}\tplayers/{}\t{}", text::date(row.int(0)), row.text(3), row.text(4))?;
    }
    Ok(())
}

/// Prints all about one player as JSON, or every row as a line of JSON.
pub fn export(database: &Database, player: Option<&Target>, out: &mut impl Write) -> Result {
    database.read(|db| match player {
        Some(Target::Player(id)) => {
            let all = players::all_about(db, id)?;
            if all["players"][0].is_null() { Err(Error::missing("player")) } else { Ok(writeln!(out, "{all}")?) }
        }
        Some(_) => Err(Error::malformed("export takes a player, or nothing for the whole community")),
        None => TABLES.iter().filter(|table| table.name != "rank_counts").try_for_each(|table| {
            db.each(&format!("SELECT {} FROM {}", table.columns, table.name), &[], &mut |row| {
                Ok(writeln!(out, "{}", serde_json::json!({table.name: players::object(table.columns, &row)}))?)
            })
        }),
    })
}

/// Writes one moment of either kind of database to a new SQLite file, which appears only once it is whole.
pub fn back_up(database: &Database, file: &Path) -> Result {
    if file.exists() {
        return Err(Error::malformed(format!("{} exists; name a new file", file.display())));
    }
    let draft = file.with_extension(format!("{}.draft", text::random_id()));
    let copied = Database::open(DatabaseUrl::sqlite(&draft)).and_then(|to| copy(database, &to));
    copied.and_then(|()| Ok(std::fs::rename(&draft, file)?)).inspect_err(|_| _ = std::fs::remove_file(&draft))
}

/// Copies a backup into a database that has no players.
pub fn restore(database: &Database, file: &Path) -> Result {
    // Opening another program's database would add a community's tables to it.
    if !is_community(file) {
        return Err(Error::malformed(format!("{} is missing, or is not a backup", file.display())));
    }
    copy(&Database::open(DatabaseUrl::sqlite(file))?, database)
}

fn copy(from: &Database, to: &Database) -> Result {
    from.read(|from| {
        to.write(|to| {
            if to.any("SELECT 1 FROM players LIMIT 1", &[])? {
                return Err(Error::malformed("the database already has players; restore into a new one"));
            }
            TABLES.iter().try_for_each(|table| {
                let places: Vec<_> = (1..=table.columns.split(',').count()).map(|place| format!("${place}")).collect();
                let insert = format!("INSERT INTO {} ({}) VALUES ({})", table.name, table.columns, places.join(", "));
                to.run(&format!("DELETE FROM {}", table.name), &[])?;
                from.each(&format!("SELECT {} FROM {}", table.columns, table.name), &[], &mut |row| {
                    to.run(&insert, &row.0)
                })
            })
        })
    })
}
