//! What `blockfall-server` keeps: players, tables of games that it has played itself, a gallery and ratings, in SQLite or
//! PostgreSQL. `docs/community.md` describes it, and `docs/api.md` its requests.
//!
//! A [`Community`] gives a [`blockfall_host::Server`] its service, and an [`Upkeep`] runs beside that. The crate exists
//! for that program, and is no stable interface.

mod context;
pub mod db;
mod error;
mod gallery;
mod limits;
pub mod operator;
mod pages;
mod players;
mod quick_match;
mod ratings;
mod room_list;
mod routes;
mod service;
mod signer;
mod tables;
mod text;

pub use error::{Error, Result};
pub use quick_match::choose_opponent;
pub use ratings::{Rating, rate};
pub use service::{Community, CommunityStats, Upkeep};
pub use tables::daily::challenge as daily_challenge;
pub use text::log;
