//! The screens of a community, and the links that lead to them.

use blockfall_engine::Setup;
use blockfall_formats::link::Names;
use blockfall_net::ServerAddress;

use crate::system;

/// What follows `#` where a community's page starts one of its games, tables or replays.
const PLAY: &str = "play=";

/// A thing goes by its id on the server.
#[derive(Clone)]
pub enum Place {
    Home,
    Table(String),
    Game(String),
    /// A table or a game, which starts as soon as it has arrived.
    Playing(Box<Place>),
    Player(String),
    /// An entry's replay.
    Replay(String),
    /// Joins the server, and goes back.
    Join,
    Account,
    QuickMatch,
    Publish(Box<Setup>, Names),
}

impl Place {
    /// Whether it acts as the player, and so needs them to have joined.
    pub fn is_for_members(&self) -> bool {
        matches!(self, Self::Home | Self::Join | Self::Account | Self::QuickMatch | Self::Publish(..))
    }

    /// Reads the URL of a table's, a game's or a player's page, or of a link on it that plays a game or a replay.
    pub fn of_link(text: &str) -> Option<(ServerAddress, Self)> {
        let text = if text.starts_with(PLAY) { system::link_address(text) } else { text.trim().to_owned() };
        let play = text.split_once('#').and_then(|(page, rest)| Some((page, rest.strip_prefix(PLAY)?)));
        let url = play.map_or_else(|| text.clone(), |(page, path)| format!("{}/{path}", page.trim_end_matches('/')));
        let mut parts = url.split('?').next()?.trim_end_matches('/').rsplitn(3, '/');
        let id = parts.next().filter(|id| id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-'))?.to_owned();
        let place = match parts.next()? {
            "tables" => Self::Table(id),
            "games" => Self::Game(id),
            "replays" => Self::Replay(id),
            "players" => Self::Player(id),
            _ => return None,
        };
        let server = parts.next().filter(|server| server.starts_with("http"))?.parse().ok()?;
        Some((server, if play.is_some() { Self::Playing(place.into()) } else { place }))
    }
}
