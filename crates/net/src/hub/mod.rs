//! All of a server's rooms and connections.

mod addresses;
mod requests;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::net::IpAddr;

use blockfall_engine::{Micros, SECOND};

use addresses::Addresses;
pub use addresses::network_of;

use crate::job::Work;
use crate::limits::MAX_SILENCE;
use crate::outbox::Outbox;
use crate::protocol::ClientMessage;
use crate::rate::Bucket;
use crate::room::{Context, Room};
use crate::{
    ConnectionId, Job, Limits, Listing, MemberId, NodeName, Output, RankedEnd, Refusal, RoomGame, RoomId, Settings,
    ShortCode, Token,
};

/// How often silent connections are looked for.
const SWEEP: Micros = SECOND;

#[derive(Clone)]
enum Stage {
    /// It has not said hello.
    New,
    /// Its new room's game is being checked.
    Creating(Settings, Option<String>),
    InRoom(RoomId, MemberId),
}

struct Connection {
    address: IpAddr,
    stage: Stage,
    heard: Micros,
    messages: Bucket,
    moves: Bucket,
    /// While its game is being checked, the messages that came after it.
    waiting: Option<Vec<ClientMessage>>,
}

struct RoomSlot {
    room: Room,
    /// `None` if the server opened it.
    creator: Option<IpAddr>,
    /// The time of its one valid entry among the hub's timers.
    timer: Micros,
}

/// What a hub holds, and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HubStats {
    /// Connected clients.
    pub clients: usize,
    /// Rooms.
    pub rooms: usize,
    /// Running matches.
    pub matches: usize,
    /// Bots in those matches.
    pub bots: usize,
    /// The messages received so far.
    pub messages: u64,
    /// The connections closed with a refusal so far.
    pub refusals: u64,
    /// Whether it is [draining](Hub::drain).
    pub is_draining: bool,
}

/// A server without its sockets. Tell it what arrives, and what time it is on any clock that never goes back. After
/// each call, take its outputs and jobs.
pub struct Hub {
    limits: Limits,
    node: Option<NodeName>,
    random: Box<dyn FnMut() -> u128 + Send>,
    connections: HashMap<ConnectionId, Connection>,
    rooms: HashMap<RoomId, RoomSlot>,
    codes: HashMap<ShortCode, RoomId>,
    /// Other nodes' public rooms, and until when they are listed.
    other_rooms: (Vec<Listing>, Micros),
    addresses: Addresses,
    timers: BinaryHeap<Reverse<(Micros, RoomId)>>,
    next_sweep: Micros,
    out: Outbox,
    stats: HubStats,
}

impl Hub {
    /// A hub with no rooms. Links and tokens come from `random`, so on a network it must be unpredictable.
    pub fn new(limits: Limits, random: impl FnMut() -> u128 + Send + 'static) -> Self {
        Self {
            limits,
            node: None,
            random: Box::new(random),
            connections: HashMap::new(),
            rooms: HashMap::new(),
            codes: HashMap::new(),
            other_rooms: Default::default(),
            addresses: Addresses::default(),
            timers: BinaryHeap::new(),
            next_sweep: 0,
            out: Outbox::default(),
            stats: HubStats::default(),
        }
    }

    /// Makes it one of several nodes: the ids and short codes of its new rooms begin with this name.
    pub fn set_node(&mut self, node: Option<NodeName>) {
        self.node = node;
    }

    /// Its name, if it is one of several nodes.
    pub fn node(&self) -> Option<NodeName> {
        self.node
    }

    /// Opens a locked room for one match between two players, and returns the tokens with which they join. The match
    /// starts when both are in, and [`Hub::take_ranked_ends`] tells how it went.
    pub fn open_ranked(
        &mut self,
        game: RoomGame,
        first_to: u8,
        names: [&str; 2],
        now: Micros,
    ) -> Result<(RoomId, [Token; 2]), Refusal> {
        let settings = Some(Settings { first_to, ..Settings::default() }).filter(Settings::is_valid);
        let room = self.create(None, settings.ok_or(Refusal::OutOfRange)?, game, now)?;
        Ok((room, self.with_room(room, now, |room, context| room.reserve(names, context)).ok_or(Refusal::NoSuchRoom)?))
    }

    /// Takes the ends of ranked rooms' matches.
    pub fn take_ranked_ends(&mut self) -> Vec<(RoomId, RankedEnd)> {
        std::mem::take(&mut self.out.ranked)
    }

    /// From now on no room opens and no match starts. Those that are running go on.
    pub fn drain(&mut self) {
        self.stats.is_draining = true;
    }

    /// A client has connected from this address.
    pub fn open(&mut self, id: ConnectionId, address: IpAddr, now: Micros) {
        self.greet(id);
        let (messages, moves) = Default::default();
        self.connections
            .insert(id, Connection { address, stage: Stage::New, heard: now, messages, moves, waiting: None });
        let usage = self.addresses.usage(address);
        usage.clients += 1;
        if usage.clients > self.limits.per_address {
            self.close(id, Some(Refusal::AddressFull), now);
        } else if self.connections.len() > self.limits.clients {
            self.close(id, Some(Refusal::ServerFull), now);
        }
    }

    /// A message has arrived.
    pub fn receive(&mut self, id: ConnectionId, bytes: &[u8], now: Micros) {
        self.stats.messages += 1;
        let outcome = self.read(id, bytes, now);
        self.conclude(id, outcome, now);
    }

    /// Closes a connection that was lost, or tells its client the reason first. Its member can come back.
    pub fn close(&mut self, id: ConnectionId, reason: Option<Refusal>, now: Micros) {
        let Some(connection) = self.connections.get(&id) else { return };
        self.stats.refusals += u64::from(reason.is_some());
        self.out.close(id, reason);
        if let Stage::InRoom(room, member) = connection.stage {
            self.with_room(room, now, |room, context| room.disconnect(member, context));
        }
        self.forget_closed();
    }

    /// Takes back a job that is done.
    pub fn finish(&mut self, Job(work): Job, now: Micros) {
        match work {
            Work::Check { connection, result, .. } => {
                let game = result.map_or(Err(Refusal::GameUnplayable), |result| *result);
                let outcome = self.use_game(connection, game, now);
                self.conclude(connection, outcome, now);
            }
            Work::Think(room, thought) => _ = self.with_room(room, now, |room, _| room.finish(*thought)),
        }
    }

    /// Does what is due by `now`. Pass in the messages that are waiting first, so that nobody is taken for late.
    pub fn update(&mut self, now: Micros) {
        while let Some(&Reverse((time, id))) = self.timers.peek().filter(|timer| timer.0.0 <= now) {
            self.timers.pop();
            if let Some(slot) = self.rooms.get_mut(&id).filter(|slot| slot.timer == time) {
                slot.timer = Micros::MAX;
                self.with_room(id, now, |room, context| room.update(context));
            }
        }
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP;
            self.addresses.forget_idle(now);
            let silent = self.connections.iter().filter(|(_, connection)| now >= connection.heard + MAX_SILENCE);
            let mut silent: Vec<_> = silent.map(|(&id, _)| id).collect();
            silent.sort_unstable();
            silent.into_iter().for_each(|id| self.close(id, Some(Refusal::TimedOut), now));
        }
    }

    /// When to call [`Hub::update`]; `None` if it has no rooms or connections.
    pub fn next_deadline(&self) -> Option<Micros> {
        let sweep = (!self.connections.is_empty()).then_some(self.next_sweep);
        self.timers.peek().map(|timer| timer.0.0).into_iter().chain(sweep).min()
    }

    /// Tells every client that the server stops, and ends all rooms.
    pub fn shut_down(&mut self) {
        self.connections.keys().for_each(|&id| self.out.close(id, Some(Refusal::ServerStopped)));
        self.forget_closed();
        (self.rooms, self.codes, self.addresses) = Default::default();
        (self.stats.matches, self.stats.bots) = (0, 0);
    }

    /// Takes what is to be sent and closed, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.out.outputs)
    }

    /// Takes the new jobs.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.out.jobs)
    }

    /// Its figures.
    pub fn stats(&self) -> HubStats {
        HubStats { clients: self.connections.len(), rooms: self.rooms.len(), ..self.stats }
    }

    fn conclude(&mut self, id: ConnectionId, outcome: Result<(), Refusal>, now: Micros) {
        self.forget_closed();
        if let Err(refusal) = outcome {
            self.close(id, Some(refusal), now);
        }
    }

    fn forget_closed(&mut self) {
        for id in self.out.closed.drain(..) {
            if let Some(connection) = self.connections.remove(&id) {
                self.addresses.usage(connection.address).clients -= 1;
            }
        }
    }

    /// Calls a room, then sends out its changes, and sets its timer or ends it. `None` if there is no such room.
    fn with_room<T>(&mut self, id: RoomId, now: Micros, call: impl FnOnce(&mut Room, &mut Context) -> T) -> Option<T> {
        let slot = self.rooms.get_mut(&id)?;
        self.stats.matches -= usize::from(slot.room.is_playing());
        self.stats.bots -= slot.room.bots_in_play();
        let free_bots = self.limits.bots.saturating_sub(self.stats.bots);
        let is_draining = self.stats.is_draining;
        let mut context = Context { now, out: &mut self.out, random: &mut self.random, free_bots, is_draining };
        let result = call(&mut slot.room, &mut context);
        slot.room.flush(&mut context);
        self.reschedule(id, now);
        Some(result)
    }

    fn reschedule(&mut self, id: RoomId, now: Micros) {
        self.forget_closed();
        let Some(RoomSlot { room, creator, timer }) = self.rooms.get_mut(&id) else { return };
        if room.has_ended(now) {
            creator.iter().for_each(|&creator| self.addresses.usage(creator).rooms -= 1);
            self.codes.remove(&room.code);
            self.rooms.remove(&id);
            return;
        }
        self.stats.matches += usize::from(room.is_playing());
        self.stats.bots += room.bots_in_play();
        let due = room.next_deadline().max(now + 1);
        if due < *timer {
            *timer = due;
            self.timers.push(Reverse((due, id)));
        }
    }
}
