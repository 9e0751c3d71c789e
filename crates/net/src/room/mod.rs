//! One room: its members, its lobby and its match. Rooms share nothing.

mod bot;
mod commands;
mod members;
mod offer;
mod ranked;
mod referee;
mod targets;

use blockfall_engine::{MILLISECOND, Micros, SECOND};

use crate::job::{Thought, Work};
use crate::limits::{MAX_EMPTY_ROOM, MAX_UNWATCHED_MATCH};
use crate::outbox::Outbox;
use crate::protocol::{Batch, MatchInfo, ServerMessage, Update};
use crate::{
    ConnectionId, Form, Handicap, Job, Listing, MatchEnd, MemberId, Player, Refusal, RoomGame, RoomId, RoomState,
    Settings, ShortCode, Token,
};
use members::Members;
use ranked::Ranked;
pub use ranked::RankedEnd;
use referee::{Presence, Referee};

const HEARTBEAT: Micros = SECOND;
/// The state goes out at most this often, so that a stream of commands is not multiplied by the size of the room.
const STATE_GAP: Micros = 50 * MILLISECOND;

/// What the hub lends a room for one call.
pub(crate) struct Context<'a> {
    pub now: Micros,
    pub out: &'a mut Outbox,
    pub random: &'a mut dyn FnMut() -> u128,
    /// How many more bots may start to play.
    pub free_bots: usize,
    /// Whether the server is about to stop, and so starts no match.
    pub is_draining: bool,
}

pub(crate) struct Room {
    id: RoomId,
    pub code: ShortCode,
    settings: Settings,
    game: RoomGame,
    members: Members,
    is_locked: bool,
    ranked: Option<Ranked>,
    offer: Vec<(MemberId, Handicap)>,
    offers: offer::Offers,
    /// The running match, or the last one, for a player who comes back after its end.
    referee: Option<Referee>,
    matches: u32,
    epoch: u32,
    /// Whether the state has changed since it went out.
    is_dirty: bool,
    next_state: Micros,
    next_heartbeat: Micros,
    last_visited: Micros,
}

impl Room {
    pub fn new(id: RoomId, code: ShortCode, settings: Settings, game: RoomGame, now: Micros) -> Self {
        Self {
            id,
            code,
            settings,
            game,
            members: Members::default(),
            is_locked: false,
            ranked: None,
            offer: Vec::new(),
            offers: offer::Offers::default(),
            referee: None,
            matches: 0,
            epoch: 0,
            is_dirty: false,
            next_state: now,
            next_heartbeat: now,
            last_visited: now,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.running().is_some()
    }

    pub fn bots_in_play(&self) -> usize {
        self.running().map_or(0, Referee::bots)
    }

    pub fn has_ended(&self, now: Micros) -> bool {
        self.members.have_left() || now >= self.last_visited + MAX_EMPTY_ROOM
    }

    pub fn listing(&self) -> Option<Listing> {
        let is_open = self.settings.is_public && !self.is_locked && self.is_visited();
        let host = self.members.iter().find(|entry| is_open && Some(entry.member.id) == self.members.host)?;
        Some(Listing {
            id: self.id,
            host: host.member.name.clone(),
            rules: self.game.names().rules.clone(),
            pieces: self.game.names().pieces.clone(),
            settings: self.settings,
            seated: self.members.seated().count() as u8,
            is_playing: self.is_playing(),
        })
    }

    /// Lets a connection in as the member with this token, or else as a new one.
    pub fn join(
        &mut self,
        connection: ConnectionId,
        (name, token, wants_seat): (&str, Option<Token>, bool),
        context: &mut Context,
    ) -> Result<MemberId, Refusal> {
        let known = self
            .members
            .iter()
            .find_map(|entry| Some((entry.member.id, entry.token.filter(|_| entry.token == token)?)));
        let (id, token) = match known {
            Some(known) => known,
            None if self.is_locked => return Err(Refusal::Locked),
            None => {
                let token = Token::from_random((context.random)());
                (self.members.add(name, Some(token), None, wants_seat)?, token)
            }
        };
        if let Some(old) = self.members.get(id)?.connection.take() {
            context.out.close(old, Some(Refusal::Replaced));
        }
        self.set_presence(id, Presence::Connected, context);
        // The others get the updates now, and the newcomer gets their effect in the snapshot.
        self.pass_on_updates(context);
        let entry = self.members.get(id)?;
        (entry.connection, entry.away_since, entry.member.is_connected) = (Some(connection), None, true);
        self.members.arrange(self.settings.seats, self.is_playing(), context.now);

        let mut send = |message| context.out.send([connection], &message);
        send(ServerMessage::Clock(context.now));
        send(ServerMessage::Game(self.game.code().clone()));
        send(ServerMessage::Room(self.state()));
        if let Some(referee) = self.referee.as_ref().filter(|referee| referee.is_playing() || known.is_some()) {
            send(ServerMessage::Match(referee.state.snapshot()));
        }
        send(ServerMessage::Welcome(id, token));
        Ok(id)
    }

    /// The member's connection is lost. They keep their place in the room.
    pub fn disconnect(&mut self, member: MemberId, context: &mut Context) {
        let Ok(entry) = self.members.get(member) else { return };
        (entry.connection, entry.away_since) = (None, Some(context.now));
        (entry.member.is_connected, entry.member.is_ready) = (false, false);
        self.set_presence(member, Presence::Away, context);
    }

    pub fn remove(&mut self, member: MemberId, reason: Option<Refusal>, context: &mut Context) {
        if let Some(connection) = self.members.remove(member).and_then(|entry| entry.connection) {
            context.out.close(connection, reason);
        }
        self.note_leaver(member);
        self.offer.retain(|&(other, _)| other != member);
        self.set_presence(member, Presence::Gone, context);
    }

    /// Returns false if the batch is malformed.
    pub fn play(&mut self, member: MemberId, batch: Batch, now: Micros) -> bool {
        self.referee.as_mut().is_none_or(|referee| referee.receive(member, batch, now))
    }

    pub fn finish(&mut self, thought: Thought) {
        if let Some(referee) = &mut self.referee {
            referee.finish(thought);
        }
    }

    pub fn next_deadline(&self) -> Micros {
        let quiet = if self.is_visited() || self.is_playing() {
            self.next_heartbeat
        } else {
            self.last_visited + MAX_EMPTY_ROOM
        };
        let others = [self.is_dirty.then_some(self.next_state), self.running().and_then(Referee::next_deadline)];
        others.into_iter().flatten().chain(self.ranked_deadline()).fold(quiet, Micros::min)
    }

    /// Does what is due by now.
    pub fn update(&mut self, context: &mut Context) {
        let now = context.now;
        if let Some(referee) = self.referee.as_mut().filter(|referee| referee.is_playing()) {
            referee.update(now);
            if now >= self.last_visited + MAX_UNWATCHED_MATCH {
                referee.stop(MatchEnd::Abandoned);
            }
        }
        if now >= self.next_heartbeat {
            self.next_heartbeat = now + HEARTBEAT;
            context.out.send(self.members.connections(), &ServerMessage::Clock(now));
            self.is_dirty |= self.members.arrange(self.settings.seats, self.is_playing(), now);
        }
    }

    /// After any call: starts a match that is ready, and sends out what has changed.
    pub fn flush(&mut self, context: &mut Context) {
        self.pass_on_updates(context);
        let ended = self.run_ranked(context);
        context.out.ranked.extend(ended);
        if self.is_visited() {
            self.last_visited = context.now;
        }
        if !self.is_dirty {
            return;
        }
        self.members.arrange(self.settings.seats, self.is_playing(), context.now);
        if self.is_everyone_ready()
            && let Err(refusal) = self.start(context)
            && refusal != Refusal::NeedsOpponent
        {
            self.members.unready();
            context.out.send(self.members.connections(), &ServerMessage::Refused(refusal));
        }
        if context.now >= self.next_state {
            self.send_state(context);
        }
    }

    fn running(&self) -> Option<&Referee> {
        self.referee.as_ref().filter(|referee| referee.is_playing())
    }

    fn is_visited(&self) -> bool {
        self.members.connections().next().is_some()
    }

    fn has_free_seat(&self) -> bool {
        self.members.seated().count() < self.settings.seats.into()
    }

    /// Bots alone are always ready, so they wait for the host's start.
    fn is_everyone_ready(&self) -> bool {
        !self.is_playing()
            && (self.matches > 0 || !self.has_free_seat())
            && self.members.seated().all(|member| member.is_ready)
            && self.members.seated().any(|member| member.bot.is_none())
    }

    fn set_presence(&mut self, member: MemberId, presence: Presence, context: &mut Context) {
        self.is_dirty = true;
        if let Some(referee) = self.referee.as_mut().filter(|referee| referee.is_playing()) {
            referee.set_presence(member, presence, context.now);
        }
    }

    fn start(&mut self, context: &mut Context) -> Result<(), Refusal> {
        if context.is_draining {
            return Err(Refusal::ServerStopped);
        }
        let Settings { form, first_to, seed, .. } = self.settings;
        let players = (0..).zip(self.members.seated()).map(|(seat, member)| Player {
            member: member.id,
            name: member.name.clone(),
            bot: member.bot,
            team: if form == Form::Teams { member.team } else { seat },
            handicap: member.handicap,
        });
        let players: Vec<_> = players.collect();
        if players.iter().all(|player| player.team == players[0].team) {
            return Err(Refusal::NeedsOpponent);
        }
        if players.iter().filter(|player| player.bot.is_some()).count() > context.free_bots {
            return Err(Refusal::TooManyBots);
        }
        let bits = (context.random)();
        let info = MatchInfo { number: self.matches, players, form, first_to, seed: seed.unwrap_or(bits as u64) };
        let referee = Referee::new(&self.game, info, self.epoch + 1, (bits >> 64) as u64, context.now);
        let referee = self.referee.insert(referee.ok_or(Refusal::GameUnplayable)?);
        self.members.seated().for_each(|member| referee.set_targeting(member.id, member.targeting));
        context.out.send(self.members.connections(), &ServerMessage::Match(referee.state.snapshot()));
        referee.update(context.now);
        self.members.unready();
        (self.matches, self.offer) = (self.matches + 1, Vec::new());
        self.send_state(context);
        self.pass_on_updates(context);
        Ok(())
    }

    fn pass_on_updates(&mut self, context: &mut Context) {
        let Some(referee) = &mut self.referee else { return };
        self.epoch = referee.epoch;
        let jobs = referee.thoughts.drain(..).map(|thought| Job(Work::Think(self.id, thought.into())));
        context.out.jobs.extend(jobs);
        for member in referee.too_costly.drain(..) {
            let connection = self.members.get(member).ok().and_then(|entry| entry.connection);
            context.out.send(connection, &ServerMessage::Refused(Refusal::GameTooCostly));
        }
        for update in referee.updates.drain(..) {
            if let Update::End(_) = update {
                (self.offer, self.is_dirty, self.next_state) = (self.offers.after(&referee.state), true, 0);
            }
            // A player has already seen their own moves, unless those ended their game or the round.
            let state = &referee.state;
            let sender = match update {
                Update::Played { seat, is_echo: true, .. } if state.is_running() => Some(usize::from(seat)),
                _ => None,
            };
            let sender = sender.filter(|&seat| !state.seats()[seat].lane.game.is_over());
            let patient = sender.and_then(|seat| self.members.get(state.players()[seat].member).ok()?.connection);
            context.out.send_holding(self.members.connections(), patient, &ServerMessage::Update(update));
        }
    }

    fn state(&self) -> RoomState {
        let members = self.members.iter().map(|entry| &entry.member);
        RoomState {
            id: self.id,
            code: self.code,
            settings: self.settings,
            host: self.members.host,
            members: members.filter(|member| member.is_seated || member.is_connected).cloned().collect(),
            is_locked: self.is_locked,
            is_playing: self.is_playing(),
            offer: self.offer.clone(),
        }
    }

    fn send_state(&mut self, context: &mut Context) {
        (self.is_dirty, self.next_state) = (false, context.now + STATE_GAP);
        context.out.send(self.members.connections(), &ServerMessage::Room(self.state()));
    }
}
