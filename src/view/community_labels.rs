//! Words for what a community's server says. `docs/api.md` describes its JSON.

use blockfall_engine::{MILLISECOND, Mode};
use blockfall_formats::{pieces, rules};
use blockfall_net::Closed;
use serde_json::Value;

use super::{labels, room_labels};
use crate::community::{Failure, text};
use crate::i18n::Strings;

/// The errors that have a message of their own. Any other is shown in the server's words.
const TRANSLATED: &[&str] = &[
    "banned",
    "busy",
    "copy",
    "database",
    "empty",
    "future-day",
    "hidden",
    "inhuman-pace",
    "not-found",
    "other-server",
    "preset-board",
    "quota",
    "struck",
    "too-costly",
    "too-long",
    "too-many",
    "unsent",
];
const DIFFICULTIES: [&str; 4] = ["easy", "fair", "hard", "unplayable"];

pub fn failure(strings: &Strings, failure: &Failure) -> String {
    match failure {
        Failure::Unreachable(error) => room_labels::closed(strings, Closed::Unreachable(*error)),
        Failure::NoCommunity => strings.get("community-none-there"),
        Failure::Storage(error) => strings.message(error.message()),
        Failure::DamagedKey => strings.get("community-damaged-key"),
        Failure::Refused { name, .. } if TRANSLATED.contains(&name.as_str()) => strings.get(&format!("refused-{name}")),
        Failure::Refused { message, .. } => strings.with("refused-other", &[("cause", message.as_str().into())]),
    }
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

/// The message `id`, with `value` as its count.
pub fn count(strings: &Strings, id: &str, value: &Value) -> String {
    strings.with(id, &[("count", (number(value).min(u32::MAX.into()) as u32).into())])
}

pub fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

fn mode(strings: &Strings, setup: &Value) -> Option<String> {
    let mode = Mode::all(0).into_iter().find(|mode| setup["mode"] == mode.name())?;
    let mode = mode.with_goal(number(&setup["goal"]) as u16).unwrap_or(mode);
    Some(joined([Some(labels::mode(strings, mode)), Some(text(&setup["date"]))]))
}

/// Whether a published game gives a table its name. One with built-in rules and pieces does not.
fn has_game(table: &Value) -> bool {
    let setup = &table["setup"];
    let is_fixed = setup["fixed_seed"] == true || setup["board"] == true;
    table["game"].is_string() && (is_fixed || setup["rules"].is_null() || setup["set"].is_null())
}

/// A table's name: its day, its game, or else its mode and rules.
pub fn table_name(strings: &Strings, table: &Value) -> String {
    let (daily, game, setup) = (text(&table["daily"]), text(&table["game"]), &table["setup"]);
    let rules = setup["rules"].as_str().filter(|name| rules::BUILT_IN.contains(name)).unwrap_or("own");
    match () {
        () if !daily.is_empty() => format!("{} · {daily}", strings.get("daily")),
        () if has_game(table) => game,
        () => joined([mode(strings, setup), Some(strings.get(&format!("rules-{rules}")))]),
    }
}

/// What else sets a table apart.
pub fn table_details(strings: &Strings, table: &Value) -> String {
    let setup = &table["setup"];
    let set = match setup["set"].as_str().filter(|name| pieces::BUILT_IN.contains(name)) {
        Some(name) => (setup["rules"] != name).then(|| strings.get(&format!("set-{name}"))),
        None => Some(count(strings, "pieces-count", &setup["piece_count"])),
    };
    let is_named = table["daily"].is_string() || has_game(table);
    joined([
        table["players"].is_u64().then(|| count(strings, "community-players", &table["players"])),
        mode(strings, setup).filter(|_| is_named),
        set,
        setup["level"].as_u64().map(|level| format!("{} {level}", strings.get("figure-level"))),
        (setup["steady"] == true).then(|| strings.get("records-steady")),
        (setup["fixed_seed"] == true && !table["daily"].is_string()).then(|| strings.get("community-fixed-seed")),
    ])
}

/// What an entry is ranked by, in a table with this `setup`.
pub fn result(strings: &Strings, setup: &Value, entry: &Value) -> String {
    match setup["ranking"].as_str() {
        Some("time" | "lasted") => labels::precise_time(number(&entry["time_ms"]).saturating_mul(MILLISECOND)),
        Some("grade") if entry["grade"].is_string() => labels::short(&text(&entry["grade"])),
        Some("grade") => format!("{} {}", strings.get("figure-level"), number(&entry["level"])),
        _ => labels::grouped(number(&entry["score"])),
    }
}

/// A published game's difficulty, players and mode.
pub fn game_facts(strings: &Strings, game: &Value) -> String {
    let difficulty = DIFFICULTIES.iter().find(|&&name| game["difficulty"] == name);
    joined([
        difficulty.map(|name| strings.get(&format!("verdict-{name}"))),
        Some(count(strings, "community-players", &game["plays"])),
        mode(strings, &game["setup"]),
    ])
}

/// A rating is shown as a whole number.
pub fn rating(rating: &Value) -> Option<i64> {
    rating["rating"].as_f64().map(|rating| rating.round() as i64)
}

/// How many ranked matches a player has won.
pub fn wins(strings: &Strings, rating: &Value) -> String {
    let part = |name| (name, number(&rating[name]).to_string().into());
    strings.with("community-wins", &[part("wins"), part("matches")])
}

/// The last part of one of the server's URLs, which is a thing's id.
pub fn id_in(url: &Value) -> String {
    let last = url.as_str().and_then(|url| url.rsplit('/').next()).unwrap_or_default();
    last.chars().filter(char::is_ascii_alphanumeric).collect()
}
