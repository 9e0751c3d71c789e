//! The community that the player has joined, and the requests that outlive a screen.

use std::rc::Rc;
use std::time::Duration;

use blockfall_formats::replay::Replay;
use blockfall_net::ServerAddress;
use serde_json::Value;

use super::call::{Call, Server, finished};
use super::failure::Failure;
use super::outbox::{Entry, Outbox, Standing};
use crate::network::Network;
use crate::settings::Together;
use crate::storage::Storage;

/// Something to tell the player, whichever screen they are on.
pub enum News {
    /// With a message id.
    Done(&'static str),
    Failed(Failure),
    /// A result was refused after its screen had closed.
    NotEntered(Failure),
}

pub struct Community {
    network: Rc<dyn Network>,
    storage: Storage,
    /// The setting that `outbox` was opened for.
    joined: String,
    outbox: Option<Outbox>,
    offered: Option<Rc<Entry>>,
    /// The server's description of the player; null until it has been asked for.
    pub me: Value,
    asking_me: Option<Call>,
    /// Each with the id of the message that confirms it. One without fails in silence too.
    errands: Vec<(Option<Call>, Option<&'static str>)>,
}

impl Community {
    pub fn new(network: Rc<dyn Network>, storage: Storage) -> Self {
        let (joined, outbox, offered, me, asking_me, errands) = Default::default();
        Self { network, storage, joined, outbox, offered, me, asking_me, errands }
    }

    pub fn server(&self, address: ServerAddress) -> Server {
        Server { address, network: self.network.clone(), storage: self.storage.clone() }
    }

    /// The server that the settings name.
    pub fn joined(&mut self, settings: &Together) -> Option<Server> {
        if self.joined != settings.community {
            self.joined.clone_from(&settings.community);
            self.outbox = self.joined.parse().ok().map(|address| Outbox::open(self.server(address)));
            self.forget_me();
        }
        self.outbox.as_ref().map(|outbox| outbox.server.clone())
    }

    /// The player's id on the server that they have joined, once that is known.
    pub fn own_id(&self) -> Option<&str> {
        self.me["id"].as_str()
    }

    pub fn forget_me(&mut self) {
        (self.me, self.asking_me) = (Value::Null, None);
    }

    /// Asks the server for the player's name and rating, and tries the results that wait.
    pub fn refresh(&mut self) {
        let Some(outbox) = &mut self.outbox else { return };
        outbox.try_now();
        self.asking_me.get_or_insert_with(|| outbox.server.post("api/me", Vec::new()));
    }

    pub fn unsent(&self) -> usize {
        self.outbox.as_ref().map_or(0, Outbox::count)
    }

    /// Forgets the results that wait, and every request that is under way.
    pub fn drop_requests(&mut self) {
        (self.asking_me, self.offered, self.errands) = Default::default();
        self.outbox.iter_mut().for_each(Outbox::clear);
    }

    /// Sees a request through. `done` is the id of the message that confirms it.
    pub fn run(&mut self, call: Call, done: Option<&'static str>) {
        self.errands.push((Some(call), done));
    }

    /// Sends a game to the joined server, or offers to. A game that was started from a server's page is for that one.
    /// `replay` is called only if there is a server.
    pub fn enter(
        &mut self,
        settings: &Together,
        from: Option<&ServerAddress>,
        is_seed_known: bool,
        replay: &dyn Fn() -> Replay,
    ) -> Option<Rc<Entry>> {
        let joined = self.joined(settings).map(|server| server.address);
        let server = from.or(joined.as_ref())?.clone();
        let is_sent = settings.sends_results && joined.as_ref() == Some(&server);
        let entry =
            Rc::new(Entry { server, standing: Standing::Offered.into(), replay: replay().write(), is_seed_known });
        match self.outbox.as_mut().filter(|_| is_sent) {
            Some(outbox) => outbox.add(entry.clone()),
            None => self.offered = Some(entry.clone()),
        }
        Some(entry)
    }

    /// Returns the news, and when to call again.
    pub fn update(&mut self, settings: &Together, now: Duration) -> (Vec<News>, Option<Duration>) {
        let mut news = Vec::new();
        self.errands.retain_mut(|(call, done)| {
            let outcome = finished(call).zip(*done);
            news.extend(outcome.map(|(outcome, done)| outcome.map_or_else(News::Failed, |_| News::Done(done))));
            call.is_some()
        });
        self.joined(settings);
        if let Some(Ok(me)) = finished(&mut self.asking_me) {
            self.me = me;
        }
        let Some(outbox) = &mut self.outbox else { return (news, None) };
        let is_wanted = |entry: &mut Rc<Entry>| {
            entry.server == outbox.server.address && matches!(*entry.standing.borrow(), Standing::Wanted)
        };
        self.offered.take_if(is_wanted).into_iter().for_each(|entry| outbox.add(entry));
        let (settled, wake) = outbox.update(now);
        // A result that a screen still holds speaks for itself.
        if let Some(Standing::Refused(failure)) = settled.and_then(Rc::into_inner).map(|it| it.standing.into_inner()) {
            news.push(News::NotEntered(failure));
        }
        (news, wake)
    }
}
