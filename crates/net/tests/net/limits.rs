//! The limits of size, rate, rooms and connections.

use blockfall_engine::*;
use blockfall_formats::link;
use blockfall_net::protocol::*;
use blockfall_net::*;

use crate::network::{bars, modern, seats};
use crate::raw::*;

#[test]
fn a_bad_message_closes_only_its_sender() {
    let batch =
        |count| encode(&ClientMessage::Play(Batch { epoch: 1, moves: vec![(0, Move::Take(0)); count], until: 0 }));
    let cases = [
        (vec![], 1, Refusal::Malformed),
        (vec![0, 0], 1, Refusal::Malformed),
        (vec![1, 1, 0xff, 0xff, 0xff, 0xff, 0x0f], 1, Refusal::Malformed),
        (vec![0; limits::MAX_CLIENT_MESSAGE + 1], 1, Refusal::TooBig),
        (batch(257), 1, Refusal::TooBig),
        (batch(256), 9, Refusal::TooFast),
        (encode(&ClientMessage::Ping), 401, Refusal::TooFast),
    ];
    for (bytes, count, expected) in cases {
        let mut raw = Raw::in_play(&modern());
        (0..count).for_each(|_| raw.bytes(1, &bytes));
        raw.play(0, &tap(0, Button::Drop), 0);
        raw.run(SECOND);
        assert_eq!((raw.reason(1), raw.closed.len(), raw.played(0).0.len()), (Some(expected), 1, 2));
    }
}

#[test]
fn random_and_altered_messages_never_panic() {
    let mut random = Random::new(0, Stream::Practice);
    let samples = [
        ClientMessage::Play(Batch {
            epoch: 1,
            moves: [&tap(9, Button::Drop)[..], &[(9, Move::Take(2))]].concat(),
            until: 20,
        }),
        ClientMessage::Command(Command::Configure(seats(3))),
        ClientMessage::Command(Command::SetHandicap(MemberId(1), Handicap::default())),
        ClientMessage::Command(Command::Remove(MemberId(1))),
    ];
    let (setup, mut survived) = (bars(&[4], ""), 0);
    for _ in 0..100 {
        let mut raw = Raw::in_play(&setup);
        for _ in 0..50 {
            let mut bytes = encode(&samples[random.below(4) as usize]);
            let place = random.below(bytes.len() as u32) as usize;
            bytes[place] = random.below(18) as u8;
            if decode::<ClientMessage>(&bytes).is_some() {
                raw.bytes(random.below(2).into(), &bytes);
                raw.run(random.below(200_000).into());
            }
        }
        survived += 2 - raw.closed.len();
    }
    assert!(survived > 20, "{survived}");
}

#[test]
fn another_version_gets_only_the_greeting_and_a_silent_client_is_closed() {
    let mut raw = Raw::new(Limits::default());
    let [newer, foreign, silent] = ["10.0.0.1"; 3].map(|address| raw.open(address));
    raw.bytes(newer, b"BF\xff\xff whatever comes next");
    raw.bytes(foreign, b"hello");
    raw.run(16 * SECOND);
    assert_eq!((raw.closed.len(), &raw.inboxes[&newer]), (3, &vec![]));
    assert_eq!([foreign, silent].map(|id| raw.reason(id)), [Refusal::Malformed, Refusal::TimedOut].map(Some));
}

#[test]
fn a_class_of_40_fits_behind_one_address() {
    let mut raw = Raw::new(Limits::default());
    let wrong = "ZZZZZZ".parse().unwrap();
    for _ in 0..20 {
        let (host, _) = raw.create("10.0.0.1", &bars(&[4], ""));
        for _ in 0..2 {
            raw.hello("10.0.0.1", &Hello::List);
            raw.join("10.0.0.1", wrong);
        }
        let guest = raw.join("10.0.0.1", RoomKey::Code(raw.room(host).unwrap().code));
        assert_eq!(raw.room(guest).unwrap().members.len(), 2);
    }
    assert_eq!((raw.hub.stats().clients, raw.hub.stats().rooms), (40, 20));
}

#[test]
fn wrong_codes_are_limited_for_their_network_alone() {
    let mut raw = Raw::new(Limits::default());
    let (host, room) = raw.create("10.0.0.1", &modern());
    let (code, wrong) = (RoomKey::Code(raw.room(host).unwrap().code), "ZZZZZZ".parse().unwrap());
    for guess in 0..60 {
        let id = raw.join(&format!("2001:db8::{guess}"), wrong);
        assert_eq!(raw.reason(id), Some(Refusal::NoSuchRoom));
    }
    let ids = [
        raw.join("2001:db8::ff", code),
        raw.join("2001:db8::ff", RoomKey::Id(room.unwrap())),
        raw.join("10.0.0.2", code),
    ];
    assert_eq!(ids.map(|id| raw.reason(id)), [Some(Refusal::TooManyGuesses), None, None]);
    raw.run(3 * SECOND);
    let later = raw.join("2001:db8::ff", code);
    assert_eq!(raw.reason(later), None);
}

#[test]
fn rooms_clients_and_bots_are_limited() {
    let mut limits = Limits::default();
    (limits.rooms, limits.clients, limits.per_address, limits.bots) = (3, 4, 2, 0);
    let mut raw = Raw::new(limits);
    let ids =
        ["10.0.0.1", "10.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.3"].map(|address| raw.create(address, &modern()).0);
    assert_eq!(ids.map(|id| raw.reason(id)), [None, None, Some(Refusal::AddressFull), None, Some(Refusal::ServerFull)]);
    let ids = ["10.0.0.4", "10.0.0.5"].map(|address| raw.open(address));
    assert_eq!(ids.map(|id| raw.reason(id)), [None, Some(Refusal::ServerFull)]);
    [Command::AddBot(1), Command::Start].into_iter().for_each(|command| raw.send(0, &ClientMessage::Command(command)));
    assert!(raw.inboxes[&0].contains(&ServerMessage::Refused(Refusal::TooManyBots)));

    let room = RoomKey::Id(raw.room(0).unwrap().id);
    raw = Raw::new(Limits::default());
    assert_eq!(RoomKey::Id(raw.create("10.0.0.1", &modern()).1.unwrap()), room);
    let last = (0..limits::MAX_MEMBERS).map(|_| raw.join("10.0.0.2", room)).max().unwrap();
    assert_eq!((raw.reason(last), raw.closed.len()), (Some(Refusal::RoomFull), 1));
}

#[test]
fn a_game_that_is_costly_or_broken_is_refused() {
    let mut heavy = modern();
    let mut piece = heavy.pieces.pieces()[0].clone();
    piece.weight = 99;
    heavy.pieces = PieceSet::new(vec![piece; 51]).unwrap();
    let cases = [
        (link::write(&heavy).unwrap(), vec![], Refusal::GameTooCostly),
        (link::write(&modern()).unwrap(), vec![7], Refusal::GameUnplayable),
        ("bf2-damaged".into(), vec![], Refusal::GameUnplayable),
        ("bf999-abc".into(), vec![], Refusal::GameTooNew),
    ];
    for (link, queue, expected) in cases {
        let mut raw = Raw::new(Limits::default());
        let id = raw.hello(
            "10.0.0.1",
            &Hello::Create { settings: seats(2), game: GameCode { link, board: vec![], queue }, name: None },
        );
        assert_eq!((raw.reason(id), raw.hub.stats().rooms), (Some(expected), 0));
    }
}

#[test]
fn a_game_that_runs_by_itself_at_great_cost_loses_the_round() {
    let mut raw = Raw::in_play(&bars(&[4], "board.rows = 60\ngravity.ms = [0.1]\ndelays.lock = 1"));
    for step in 1..=30 {
        raw.run(SECOND);
        (0..2).for_each(|seat| raw.play(seat, &[], step * SECOND));
    }
    assert!(raw.inboxes[&0].contains(&ServerMessage::Refused(Refusal::GameTooCostly)));
    assert!(raw.played(0).0.iter().any(|&(_, action)| action == Move::Resign));
}

#[test]
fn a_players_own_batch_comes_back_with_the_next_message_or_at_once_if_it_ends_their_game() {
    let mut raw = Raw::in_play(&modern());
    let seats = |raw: &Raw, id| -> Vec<_> {
        let seat = |message: &ServerMessage| match message {
            ServerMessage::Update(Update::Played { seat, .. }) => Some(*seat),
            _ => None,
        };
        raw.inboxes[&id].iter().filter_map(seat).collect()
    };
    raw.play(0, &tap(0, Button::Left), 0);
    assert_eq!([seats(&raw, 0), seats(&raw, 1)], [vec![], vec![0]]);
    raw.play(1, &tap(0, Button::Left), 0);
    assert_eq!([seats(&raw, 0), seats(&raw, 1)], [vec![0, 1], vec![0]]);
    raw.run(SECOND);
    assert_eq!(seats(&raw, 1), [0, 1]);
    raw.play(0, &[(SECOND, Move::Resign)], SECOND);
    assert_eq!(seats(&raw, 0), [0, 1, 0]);
}
