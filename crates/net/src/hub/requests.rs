//! Reads a connection's messages, holds them to the limits, and passes them to its room.

use std::net::IpAddr;

use blockfall_engine::Micros;

use super::{Hub, RoomSlot, Stage};
use crate::job::Work;
use crate::limits::{MAX_BATCH_MOVES, MAX_CLIENT_MESSAGE, MAX_LISTINGS, MESSAGES, MOVES, WRONG_CODES};
use crate::protocol::{self, ClientMessage, GameCode, Hello, ServerMessage};
use crate::room::Room;
use crate::{ConnectionId, Job, Listing, Output, Refusal, RoomGame, RoomId, RoomKey, Settings, ShortCode, Token};

/// The most messages that may wait while their sender's game is checked.
const MAX_WAITING: usize = 64;

/// An error closes the connection.
type Outcome = Result<(), Refusal>;

/// Those that can be played in soonest come first.
fn best_first(mut rooms: Vec<Listing>) -> Vec<Listing> {
    rooms.sort_unstable_by_key(|room| (room.seated >= room.settings.seats, room.is_playing, room.id));
    rooms.truncate(MAX_LISTINGS);
    rooms
}

impl Hub {
    /// Its own part of the list of rooms. While it drains it has none, since no match would start in them.
    pub fn public_rooms(&self) -> Vec<Listing> {
        let rooms = self.rooms.values().filter(|_| !self.stats.is_draining);
        best_first(rooms.filter_map(|slot| slot.room.listing()).collect())
    }

    /// Lists other nodes' public rooms with its own, up to the time `until`.
    pub fn set_other_rooms(&mut self, rooms: Vec<Listing>, until: Micros) {
        self.other_rooms = (rooms, until);
    }

    pub(super) fn read(&mut self, id: ConnectionId, bytes: &[u8], now: Micros) -> Outcome {
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        connection.heard = now;
        if bytes.len() > MAX_CLIENT_MESSAGE {
            return Err(Refusal::TooBig);
        }
        // A long message counts as several, which limits the bytes too.
        if !connection.messages.take(MESSAGES, 1 + bytes.len() / 1024, now) {
            return Err(Refusal::TooFast);
        }
        if !matches!(connection.stage, Stage::New) {
            return self.handle(id, protocol::decode(bytes).ok_or(Refusal::Malformed)?, now);
        }
        let (version, rest) = protocol::read_greeting(bytes).ok_or(Refusal::Malformed)?;
        if version != protocol::VERSION {
            // The server's greeting has told the client which side is older.
            self.out.close(id, None);
            return Ok(());
        }
        if !self.addresses.usage(connection.address).hellos.take(self.limits.hellos(), 1, now) {
            return Err(Refusal::AddressFull);
        }
        self.hello(id, protocol::decode(rest).ok_or(Refusal::Malformed)?, now)
    }

    fn hello(&mut self, id: ConnectionId, hello: Hello, now: Micros) -> Outcome {
        match hello {
            Hello::List => {
                let (others, until) = &self.other_rooms;
                let rooms = best_first([&self.public_rooms()[..], if now < *until { others } else { &[] }].concat());
                self.out.send([id], &ServerMessage::Rooms(rooms));
                self.out.close(id, None);
                Ok(())
            }
            Hello::Create { settings, .. } if !settings.is_valid() => Err(Refusal::OutOfRange),
            Hello::Create { settings, game, name } => {
                self.set_stage(id, Stage::Creating(settings, name));
                self.check_game(id, game, now)
            }
            Hello::Join { room, name, token, wants_seat } => {
                let room = self.find(id, room, now)?;
                self.join(id, room, (&name, token, wants_seat), now)
            }
        }
    }

    fn find(&mut self, id: ConnectionId, key: RoomKey, now: Micros) -> Result<RoomId, Refusal> {
        let code = match key {
            RoomKey::Id(room) => return Ok(room),
            RoomKey::Code(code) => code,
        };
        let guesses = &mut self.addresses.usage(self.connections[&id].address).wrong_codes;
        // Even the right code is refused then, or guessing could go on.
        if guesses.is_empty(WRONG_CODES, now) {
            return Err(Refusal::TooManyGuesses);
        }
        self.codes.get(&code).copied().ok_or_else(|| {
            guesses.take(WRONG_CODES, 1, now);
            Refusal::NoSuchRoom
        })
    }

    fn join(&mut self, id: ConnectionId, room: RoomId, who: (&str, Option<Token>, bool), now: Micros) -> Outcome {
        let member = self.with_room(room, now, |room, context| room.join(id, who, context));
        self.set_stage(id, Stage::InRoom(room, member.ok_or(Refusal::NoSuchRoom)??));
        Ok(())
    }

    fn handle(&mut self, id: ConnectionId, message: ClientMessage, now: Micros) -> Outcome {
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        if message == ClientMessage::Ping {
            return Ok(());
        }
        if let Some(waiting) = &mut connection.waiting {
            waiting.push(message);
            return if waiting.len() > MAX_WAITING { Err(Refusal::TooFast) } else { Ok(()) };
        }
        let Stage::InRoom(room, member) = connection.stage else { return Err(Refusal::Malformed) };
        let answer = match message {
            ClientMessage::Ping => None,
            ClientMessage::Play(batch) if batch.moves.len() > MAX_BATCH_MOVES => return Err(Refusal::TooBig),
            ClientMessage::Play(batch) => {
                if !connection.moves.take(MOVES, batch.moves.len(), now) {
                    return Err(Refusal::TooFast);
                }
                let is_valid = self.with_room(room, now, |room, _| room.play(member, batch, now));
                return if is_valid == Some(false) { Err(Refusal::Malformed) } else { Ok(()) };
            }
            ClientMessage::Command(command) => {
                self.with_room(room, now, |room, context| room.command(member, command, context))
            }
            ClientMessage::SetGame(game) => {
                let allowed = self.rooms.get(&room).map(|slot| slot.room.may_set_game(member));
                allowed.map(|allowed| allowed.and_then(|()| self.check_game(id, game, now)))
            }
            ClientMessage::Leave => {
                self.with_room(room, now, |room, context| room.remove(member, None, context)).map(Ok)
            }
        };
        self.refuse_if_error(id, answer);
        Ok(())
    }

    fn refuse_if_error(&mut self, id: ConnectionId, answer: Option<Outcome>) {
        if let Some(Err(refusal)) = answer {
            self.out.send([id], &ServerMessage::Refused(refusal));
        }
    }

    /// Starts a job. The connection's later messages wait for it, so that they keep their order.
    fn check_game(&mut self, id: ConnectionId, code: GameCode, now: Micros) -> Outcome {
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        if !self.addresses.usage(connection.address).games.take(self.limits.games(), 1, now) {
            return Err(Refusal::TooFast);
        }
        connection.waiting = Some(Vec::new());
        self.out.jobs.push(Job(Work::Check { connection: id, code, result: None }));
        Ok(())
    }

    pub(super) fn use_game(&mut self, id: ConnectionId, game: Result<RoomGame, Refusal>, now: Micros) -> Outcome {
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        let waiting = connection.waiting.take().unwrap_or_default();
        match connection.stage.clone() {
            Stage::New => {}
            Stage::Creating(settings, name) => {
                let room = self.create(Some(self.connections[&id].address), settings, game?, now)?;
                let Some(name) = name else {
                    self.out.send([id], &ServerMessage::Created(room));
                    self.out.close(id, None);
                    return Ok(());
                };
                self.join(id, room, (&name, None, true), now)?;
            }
            Stage::InRoom(room, member) => {
                let answer = self.with_room(room, now, |room, context| room.set_game(member, game?, context));
                self.refuse_if_error(id, answer);
            }
        }
        waiting.into_iter().try_for_each(|message| self.handle(id, message, now))
    }

    pub(super) fn create(
        &mut self,
        creator: Option<IpAddr>,
        settings: Settings,
        game: RoomGame,
        now: Micros,
    ) -> Result<RoomId, Refusal> {
        if self.stats.is_draining {
            return Err(Refusal::ServerStopped);
        }
        if self.rooms.len() >= self.limits.rooms {
            return Err(Refusal::ServerFull);
        }
        if let Some(usage) = creator.map(|creator| self.addresses.usage(creator)) {
            if usage.rooms >= self.limits.per_address {
                return Err(Refusal::AddressFull);
            }
            usage.rooms += 1;
        }
        let room = RoomId::on(self.node, (self.random)());
        let mut code = ShortCode::on(self.node, (self.random)());
        while self.codes.contains_key(&code) {
            code = ShortCode::on(self.node, (self.random)());
        }
        self.codes.insert(code, room);
        let slot = RoomSlot { room: Room::new(room, code, settings, game, now), creator, timer: Micros::MAX };
        self.rooms.insert(room, slot);
        self.with_room(room, now, |_, _| ());
        Ok(room)
    }

    fn set_stage(&mut self, id: ConnectionId, stage: Stage) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.stage = stage;
        }
    }

    pub(super) fn greet(&mut self, id: ConnectionId) {
        self.out.outputs.push(Output::Send(id, protocol::greeting().into()));
    }
}
