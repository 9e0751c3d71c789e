//! The network on Linux, Windows and macOS.

use std::sync::{Arc, Mutex};
use std::{io, thread};

use blockfall_host::{Finder, LanAddress, LanHost, Socket, fetch, lan_addresses};
use blockfall_net::{Identity, RoomId, ServerAddress, Transport, TransportError};

use super::{Fetch, Host, Nearby, Network};

pub struct RealNetwork {
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl RealNetwork {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake) }
    }
}

impl Network for RealNetwork {
    fn connect(&self, server: &ServerAddress) -> Box<dyn Transport> {
        let wake = self.wake.clone();
        Box::new(Socket::new(server.clone(), move || wake()))
    }

    fn fetch(&self, server: &ServerAddress, target: &str, post: Option<(String, Vec<u8>)>) -> Fetch {
        let (server, target, wake, answer) =
            (server.clone(), target.to_owned(), self.wake.clone(), Arc::new(Mutex::new(None)));
        let slot = Arc::clone(&answer);
        let thread = thread::Builder::new().name("request".into()).spawn(move || {
            let header = post.as_ref().map(|(signature, _)| (Identity::HEADER, signature.as_str()));
            let outcome = fetch(&server, &target, header.as_slice(), post.as_ref().map(|(_, body)| &body[..]));
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(outcome);
            }
            wake();
        });
        match thread {
            Ok(_) => Box::new(move || answer.lock().ok()?.take()),
            Err(_) => Box::new(|| Some(Err(TransportError::Lost))),
        }
    }

    fn host(&self) -> io::Result<Box<dyn Host>> {
        Ok(Box::new(LanHost::start()?))
    }

    fn find(&self) -> io::Result<Nearby> {
        let wake = self.wake.clone();
        let finder = Finder::start(move || wake())?;
        Ok(Box::new(move || finder.rooms().into_iter().map(|room| (room.name, room.link)).collect()))
    }
}

impl Host for LanHost {
    fn local_address(&self) -> ServerAddress {
        Self::local_address(self)
    }

    fn addresses(&self) -> Vec<(String, ServerAddress)> {
        let port = Self::local_address(self).port();
        let address = |LanAddress { ip, interface }| Some((interface, format!("{ip}:{port}").parse().ok()?));
        lan_addresses().into_iter().filter_map(address).collect()
    }

    fn has_site(&self) -> bool {
        Self::has_site(self)
    }

    fn announce(&mut self, room: Option<&(RoomId, String)>) -> io::Result<()> {
        self.withdraw();
        room.map_or(Ok(()), |(id, name)| Self::announce(self, *id, name))
    }
}
