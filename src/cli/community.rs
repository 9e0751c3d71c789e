//! `submit`, `publish` and `player`: a server's community, as the player in this home folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use blockfall_formats::words::{Language, printable};
use blockfall_formats::{link, replay};
use blockfall_net::{Identity, ServerAddress, TransportError};
use serde_json::{Value, json};

use super::{Failure, Outcome, input, setup, state};
use crate::community::{key, with_query};
use crate::storage::{self, Disk, Folders, if_present};

#[derive(clap::Args)]
pub struct SubmitArguments {
    /// The server's http:// or https:// address
    server: String,
    /// The replay
    file: PathBuf,
    /// The name to go by on that server from now on
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Refuse the replay unless it belongs in this table: its URL, or `daily`
    #[arg(long, value_name = "TABLE")]
    table: Option<String>,
    /// Print the table and the rank as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct PublishArguments {
    /// The server's http:// or https:// address
    server: String,
    #[command(flatten)]
    setup: setup::Arguments,
    /// What the game is called
    #[arg(long, value_name = "TEXT")]
    title: String,
    /// A few sentences about it
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The number of the published game that it is made from
    #[arg(long, value_name = "N")]
    remix_of: Option<u32>,
    /// The name to go by on that server from now on
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
}

#[derive(clap::Subcommand)]
pub enum PlayerCommand {
    /// Print the secret code that makes another device this player
    Code,
    /// Become the player with this code
    Use {
        /// What `player code` printed on the other device
        code: String,
        /// Forget the player who is here
        #[arg(long)]
        replace: bool,
    },
    /// Print all that a server holds of this player, as JSON
    Export {
        /// The server's http:// or https:// address
        server: String,
    },
    /// Delete all that a server holds of this player
    Delete {
        /// The server's http:// or https:// address
        server: String,
    },
}

pub fn submit(arguments: &SubmitArguments, out: &mut impl Write) -> Outcome {
    let file = input::read(&arguments.file, replay::MAX_BYTES)?;
    // Nothing but a replay leaves this machine.
    replay::Replay::read(&file).map_err(|fault| Failure::faults(&arguments.file, [&fault]))?;
    let table = arguments.table.as_deref().and_then(|url| url.trim_end_matches('/').rsplit('/').next());
    let target = with_query("api/entries", &[("name", arguments.name.as_deref()), ("table", table)]);
    let answer = post(&arguments.server, &own_or_new()?, &target, &file)?;
    if arguments.json {
        return state::print(&answer, out);
    }
    let kept = if answer["improved"] == true { "" } else { ", by your best game so far" };
    Ok(writeln!(out, "rank {}{kept}: {}", answer["rank"].as_u64().unwrap_or(0), text(&answer["table"]))?)
}

pub fn publish(arguments: &PublishArguments, out: &mut impl Write) -> Outcome {
    let PublishArguments { server, setup, title, description, remix_of, name } = arguments;
    let game = setup.game()?;
    if !game.setup().queue.is_empty() {
        return Err(Failure::message("a published game cannot carry --queue"));
    }
    let code = link::write_named(game.setup(), &setup.names());
    let code = code.map_err(|fault| Failure::message(fault.text(Language::English)))?;
    let body = json!({"code": code, "title": title, "description": description, "remix_of": remix_of, "fixed_seed": setup.seed.is_some()});
    let target = with_query("api/games", &[("name", name.as_deref())]);
    Ok(writeln!(out, "{}", text(&post(server, &own_or_new()?, &target, body.to_string().as_bytes())?["url"]))?)
}

pub fn player(command: &PlayerCommand, out: &mut impl Write) -> Outcome {
    let existing = || own(&key_file()?)?.ok_or_else(|| Failure::message("there is no player in this home folder"));
    match command {
        PlayerCommand::Code => Ok(writeln!(out, "{}", own_or_new()?)?),
        PlayerCommand::Use { code, replace } => {
            let (identity, path) = (code.parse().map_err(|error| Failure::message(format!("{error}")))?, key_file()?);
            if !replace && own(&path)?.is_some_and(|own| own != identity) {
                return Err(Failure::message("another player is here; keep their `player code`, then add --replace"));
            }
            key::replace(&Disk::default(), &path, &identity).map_err(|error| Failure::message(error.to_string()))
        }
        PlayerCommand::Export { server } => state::print(&post(server, &existing()?, "api/export", &[])?, out),
        PlayerCommand::Delete { server } => {
            let was_there = post(server, &existing()?, "api/delete", &[])?["deleted"] == true;
            Ok(writeln!(out, "{}", if was_there { "deleted" } else { "the server holds nothing of this player" })?)
        }
    }
}

fn text(value: &Value) -> String {
    printable(value.as_str().unwrap_or_default()).into()
}

/// Gets a challenge, and makes the signed request.
fn post(address: &str, identity: &Identity, target: &str, body: &[u8]) -> Outcome<Value> {
    let server: ServerAddress = address.parse().map_err(|error| Failure::message(format!("{address}: {error}")))?;
    let fail = |reason: &dyn std::fmt::Display| Failure::message(format!("{server}: {reason}"));
    let ask = |target, headers: &[_], body| {
        let (status, answer) = blockfall_host::fetch(&server, target, headers, body).map_err(|error| fail(&error))?;
        match (status, serde_json::from_slice::<Value>(&answer).unwrap_or_default()) {
            (200, answer) if answer.is_object() => Ok(answer),
            (_, refusal) if refusal["message"].is_string() => {
                Err(fail(&format_args!("{} ({})", text(&refusal["message"]), text(&refusal["error"]))))
            }
            (413, _) => Err(fail(&"the file is too big for that server")),
            (200 | 404, _) => Err(fail(&"what answers at that address has no community; a game's Host has only rooms")),
            (status, _) => Err(fail(&format_args!("it answered with status {status}"))),
        }
    };
    let challenge = text(&ask("api", &[], None)?["challenge"]);
    if challenge.is_empty() {
        return Err(fail(&TransportError::NotBlockfall));
    }
    let signature = identity.sign(&server, &challenge, target, body);
    ask(target, &[(Identity::HEADER, &signature)], Some(body))
}

fn key_file() -> Outcome<PathBuf> {
    let folders =
        Folders::find().ok_or_else(|| Failure::message("there is no home folder; set BLOCKFALL_HOME to a folder"))?;
    Ok(folders.player_key())
}

fn checked(path: &Path, read: storage::Result<Option<Identity>>) -> Outcome<Identity> {
    let damaged = || Failure::file(path, &io::Error::other("the player's key is damaged; `player use` can replace it"));
    read.map_err(|error| Failure::message(error.to_string()))?.ok_or_else(damaged)
}

fn own(path: &Path) -> Outcome<Option<Identity>> {
    if_present(key::read(&Disk::default(), path)).transpose().map(|read| checked(path, read)).transpose()
}

fn own_or_new() -> Outcome<Identity> {
    let path = key_file()?;
    checked(&path, key::own_or_new(&Disk::default(), &path))
}
