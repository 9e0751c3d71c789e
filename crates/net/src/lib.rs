//! Playing Blockfall together. Nothing here has I/O, a clock or a thread: callers pass in bytes and the time.
//!
//! A [`Hub`] holds a server's rooms. A [`Client`] is one player's side of a room, and reaches a hub through a
//! [`Transport`]. [`Client::offline`] has a hub of its own, for matches against bots.
//!
//! ```
//! use std::time::Duration;
//!
//! use blockfall_engine::{Action, Setup};
//! use blockfall_formats::rules;
//! use blockfall_net::{Client, Command, RoomGame, Settings};
//!
//! let rules = rules::built_in("modern").unwrap();
//! let game = RoomGame::new(&Setup::new(rules.clone(), rules::default_set(&rules)), &Default::default())?;
//! let mut client = Client::offline(Settings::default(), &game, "Ada", 7);
//! client.send(Command::AddBot(3));
//! client.send(Command::SetReady(true));
//!
//! let mut now = Duration::ZERO;
//! while !client.played().is_some_and(|played| played.end().is_some()) {
//!     client.update(now);
//!     client.input(Action::Resign, now);
//!     now = client.next_wake().unwrap().max(now);
//! }
//! assert_eq!(client.played().unwrap().results()[0].player.name, "Bot");
//! # Ok::<(), blockfall_net::Refusal>(())
//! ```

mod address;
mod client;
mod command;
pub mod daily;
mod game;
mod hub;
mod id;
mod identity;
mod job;
pub mod limits;
mod local;
mod outbox;
mod play;
pub mod protocol;
mod ranking;
mod rate;
mod refusal;
mod room;
mod state;
mod transport;

pub use address::{AddressError, DEFAULT_PORT, RoomLink, ServerAddress};
pub use client::{Client, ClientEvent, Closed, Status, Step};
pub use command::{Command, Phrase};
pub use game::RoomGame;
pub use hub::{Hub, HubStats, network_of};
pub use id::{ConnectionId, MemberId, NodeName, RoomId, RoomKey, ShortCode, Token};
pub use identity::{Identity, Signed};
pub use job::Job;
pub use limits::Limits;
pub use outbox::Output;
pub use play::{Figures, MatchEnd, MatchState, Player, SeatResult};
pub use ranking::Ranking;
pub use refusal::Refusal;
pub use room::RankedEnd;
pub use state::{Form, Handicap, Listing, Member, RoomState, Settings, Targeting, plain_name};
pub use transport::{Transport, TransportError, TransportEvent};
