//! The network interface, with desktop, browser and unconnected implementations.

use std::io::{self, ErrorKind};

use blockfall_net::{RoomId, RoomLink, ServerAddress, Transport, TransportError, TransportEvent};

/// Lists the rooms found so far, each with its host's name. The search ends when this is dropped.
pub type Nearby = Box<dyn Fn() -> Vec<(String, RoomLink)>>;

/// Gives a request's status and body once they have arrived.
pub type Fetch = Box<dyn Fn() -> Option<Result<(u16, Vec<u8>), TransportError>>>;

/// What playing together needs of the machine. The event loop is woken whenever there is news.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Network {
    fn connect(&self, server: &ServerAddress) -> Box<dyn Transport>;

    /// Asks for `target`, a path and query below the server's address. With a signature and a body it is a `POST`.
    fn fetch(&self, server: &ServerAddress, target: &str, post: Option<(String, Vec<u8>)>) -> Fetch {
        Box::new(|| Some(Err(TransportError::Lost)))
    }

    /// Starts to listen on the local network.
    fn host(&self) -> io::Result<Box<dyn Host>> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Starts to look for rooms on the local network.
    fn find(&self) -> io::Result<Nearby> {
        Err(ErrorKind::Unsupported.into())
    }

    /// In a browser, where the page came from.
    fn page(&self) -> Option<ServerAddress> {
        None
    }

    /// A page that came over HTTPS may not connect to a server without it.
    fn can_reach(&self, server: &ServerAddress) -> bool {
        server.is_secure() || self.page().is_none_or(|page| !page.is_secure())
    }

    /// Leaves the page for a room's own.
    fn open_page(&self, link: &RoomLink) {}

    /// Fetches the newest version of the page, and reloads.
    fn update_page(&self) {}

    /// Keeps a text in this browser tab, across reloads.
    fn remember(&self, key: &str, text: &str) {}

    fn recall(&self, key: &str) -> Option<String> {
        None
    }
}

/// A server in this program, for as long as it is kept.
pub trait Host {
    /// The address for the host's own client.
    fn local_address(&self) -> ServerAddress;

    /// The addresses at which others may reach it, each with the name of its interface, the most likely first.
    fn addresses(&self) -> Vec<(String, ServerAddress)>;

    /// Whether browsers can get the game from it.
    fn has_site(&self) -> bool;

    /// Lets other desktops list a room under its host's name, or with `None` stops that.
    fn announce(&mut self, room: Option<&(RoomId, String)>) -> io::Result<()>;
}

/// A machine on which every connection fails.
pub struct NoNetwork;

impl Network for NoNetwork {
    fn connect(&self, _: &ServerAddress) -> Box<dyn Transport> {
        Box::new(Self)
    }
}

impl Transport for NoNetwork {
    fn connect(&mut self) {}

    fn send(&mut self, _: Vec<u8>) {}

    fn close(&mut self) {}

    fn poll(&mut self) -> Option<TransportEvent> {
        Some(TransportEvent::Closed(TransportError::Lost))
    }
}
