//! The game's side of a server's community: the player's key, requests, and results that wait to be sent.
//! Nothing here reads a file or opens a socket until the player has joined a community or opened a link to one.

mod call;
mod failure;
pub mod key;
mod outbox;
mod remixes;
mod service;

pub use call::{Call, Server, finished, text, with_query};
pub use failure::Failure;
pub use outbox::{Entry, Standing};
pub use remixes::Remix;
pub use service::{Community, News};
