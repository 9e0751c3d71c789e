//! Why a request to a community failed.

use blockfall_net::TransportError;

use crate::storage;

#[derive(Clone, Debug)]
pub enum Failure {
    Unreachable(TransportError),
    /// What answers is not a community, as with a game's Host or a hotel's log-in page.
    NoCommunity,
    /// The player's key could not be read or stored.
    Storage(storage::Error),
    DamagedKey,
    /// With the error's name and its English message, as in `docs/api.md`.
    Refused {
        status: u16,
        name: String,
        message: String,
    },
}

impl Failure {
    pub(super) fn named(status: u16, name: &str) -> Self {
        Self::Refused { status, name: name.to_owned(), message: String::new() }
    }

    /// Whether the same request would be refused again.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Refused { status: 400 | 403 | 404 | 413 | 422, .. })
    }

    /// Whether it is likely to end without anyone's doing.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Refused { status: 429 | 500.., .. })
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Refused { status: 404, .. })
    }
}
