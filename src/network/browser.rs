//! The network in a browser.

use blockfall_kit::browser::{self, Socket, SocketEvent};
use blockfall_net::{Identity, NodeName, RoomLink, ServerAddress, Transport, TransportError, TransportEvent};

use super::{Fetch, Network};

pub struct RealNetwork;

impl RealNetwork {
    /// The page wakes the event loop by itself.
    pub fn new(_wake: impl Fn()) -> Self {
        Self
    }
}

impl Network for RealNetwork {
    fn connect(&self, server: &ServerAddress) -> Box<dyn Transport> {
        Box::new(PageSocket { server: server.clone(), node: None, socket: None })
    }

    fn fetch(&self, server: &ServerAddress, target: &str, post: Option<(String, Vec<u8>)>) -> Fetch {
        let mut headers = vec![("Accept", "application/json")];
        headers.extend(post.as_ref().map(|(signature, _)| (Identity::HEADER, signature.as_str())));
        let fetch =
            browser::Fetch::start(&format!("{server}{target}"), &headers, post.as_ref().map(|(_, body)| &body[..]));
        Box::new(move || Some(Some(fetch.poll()?).filter(|&(status, _)| status != 0).ok_or(TransportError::Lost)))
    }

    fn page(&self) -> Option<ServerAddress> {
        browser::address().parse().ok()
    }

    fn open_page(&self, link: &RoomLink) {
        browser::navigate(&link.to_string());
    }

    fn update_page(&self) {
        browser::update_and_reload();
    }

    fn remember(&self, key: &str, text: &str) {
        browser::set_session_text(key, text);
    }

    fn recall(&self, key: &str) -> Option<String> {
        browser::session_text(key)
    }
}

struct PageSocket {
    server: ServerAddress,
    node: Option<NodeName>,
    socket: Option<Socket>,
}

impl Transport for PageSocket {
    fn connect(&mut self) {
        self.socket = Some(Socket::open(&self.server.socket_url_on(self.node)));
    }

    fn set_node(&mut self, node: NodeName) {
        self.node = Some(node);
    }

    fn send(&mut self, message: Vec<u8>) {
        self.socket.iter().for_each(|socket| socket.send(&message));
    }

    fn close(&mut self) {
        self.socket = None;
    }

    fn poll(&mut self) -> Option<TransportEvent> {
        Some(match self.socket.as_ref()?.poll()? {
            SocketEvent::Opened => TransportEvent::Opened,
            SocketEvent::Message(bytes) => TransportEvent::Message(bytes),
            SocketEvent::Closed => TransportEvent::Closed(TransportError::Lost),
        })
    }
}
