//! What a hub wants done: messages to send, connections to close and jobs to run.

use std::collections::HashMap;
use std::sync::Arc;

use crate::protocol::{self, ServerMessage};
use crate::{ConnectionId, Job, RankedEnd, Refusal, RoomId};

/// Something to do with a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send this as one binary message.
    Send(ConnectionId, Arc<[u8]>),
    /// Close it, after what was sent before. The hub has already forgotten it.
    Close(ConnectionId),
}

#[derive(Default)]
pub(crate) struct Outbox {
    pub outputs: Vec<Output>,
    pub jobs: Vec<Job>,
    pub ranked: Vec<(RoomId, RankedEnd)>,
    /// The connections that the hub has yet to forget.
    pub closed: Vec<ConnectionId>,
    /// Messages that wait for the next one to the same connection.
    held: HashMap<ConnectionId, Vec<Arc<[u8]>>>,
}

impl Outbox {
    /// Encodes the message once, for any number of connections.
    pub fn send(&mut self, to: impl IntoIterator<Item = ConnectionId>, message: &ServerMessage) {
        self.send_holding(to, None, message);
    }

    /// The same, but `patient` gets it only with its next message. Writing to a socket is most of a server's work.
    pub fn send_holding(
        &mut self,
        to: impl IntoIterator<Item = ConnectionId>,
        patient: Option<ConnectionId>,
        message: &ServerMessage,
    ) {
        let bytes: Arc<[u8]> = protocol::encode(message).into();
        for connection in to {
            if Some(connection) == patient {
                self.held.entry(connection).or_default().push(bytes.clone());
                continue;
            }
            let held = self.held.get_mut(&connection).into_iter().flat_map(|held| held.drain(..));
            self.outputs.extend(held.chain([bytes.clone()]).map(|bytes| Output::Send(connection, bytes)));
        }
    }

    pub fn close(&mut self, connection: ConnectionId, reason: Option<Refusal>) {
        if let Some(reason) = reason {
            self.send([connection], &ServerMessage::Closed(reason));
        }
        self.held.remove(&connection);
        self.outputs.push(Output::Close(connection));
        self.closed.push(connection);
    }
}
