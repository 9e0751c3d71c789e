//! The community's screens, against a real server on loopback.

mod account;
mod answers;
mod club;
mod gallery;
mod quick_match;
mod tables;
