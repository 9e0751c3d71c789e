//! A room with other people in it.

use blockfall::ui::{Entrance, Route};
use blockfall_engine::Action;
use blockfall_formats::words::Language;
use blockfall_kit::{Key, PadButton};
use blockfall_net::{Closed, Command, Phrase, Refusal, RoomKey, RoomLink, Settings, Status};

use super::world::World;
use super::{back, step};
use crate::player::*;

fn copied_link(world: &mut World) -> RoomLink {
    world.click("share-copy");
    world.window.clipboard().unwrap().parse().unwrap()
}

/// The window is a guest in Ada's room, in a match that has begun.
fn in_match(language: Language) -> (World, RoomLink) {
    let mut world = World::new(language);
    let link = world.other_creates("Ada", Settings::default());
    world.reopen(Route::Room(Entrance::Join(link.clone(), Some("小明".into()))));
    world.others[0].send(Command::SetReady(true));
    world.click("room-ready");
    world.pass(ms(4000));
    (world, link)
}

fn pieces_of_guest(world: &World) -> u32 {
    world.others[0].games()[1].stats().pieces
}

#[test]
fn nothing_listens_before_host_and_then_the_link_has_the_chosen_address() {
    let mut world = World::new(Language::English);
    world.click("together");
    assert!(!world.machine().is_listening);
    assert_eq!(world.machine().connections, 0);
    world.click("together-host");
    ["this network only", "cargo site"].into_iter().for_each(|text| world.window.expect(text));
    world.machine().has_site = true;
    world.pass(ms(100));
    world.window.expect("firewall");
    let link = copied_link(&mut world);
    assert_eq!(link.server.to_string(), "http://192.168.1.5:7878/");
    assert_eq!(world.machine().announced.clone().map(|(id, _)| RoomKey::Id(id)), Some(link.room));
    step(&mut world.window, "This computer's address", 1);
    assert_eq!(copied_link(&mut world).server.host(), "10.8.0.2");

    world.other_joins(link.room, "Ada");
    world.others[0].send(Command::Say(Phrase::GoodLuck));
    world.pass(ms(300));
    world.window.expect("Good luck!");
    world.click("room-form-free");
    world.click("room-lock");
    assert_eq!(world.machine().announced, None);
    world.other_joins(link.room, "Bob");
    assert_eq!(world.others[1].status(), Status::Closed(Closed::Refused(Refusal::Locked)));
    back(&mut world.window);

    back(&mut world.window);
    world.expect("room-leave-closes");
    world.click("dialog-cancel");
    world.click_on("Ada");
    world.click("room-remove");
    assert_eq!(world.others[0].status(), Status::Closed(Closed::Refused(Refusal::Removed)));
}

#[test]
fn a_host_can_move_to_a_server_and_hand_the_room_over() {
    let mut world = World::new(Language::English);
    world.machine().has_site = true;
    world.window.change(|ui| ui.settings.together.server = super::world::SERVER.into());
    world.click("together");
    world.click("together-host");
    world.click_on("Move to club.example");
    let link = copied_link(&mut world);
    assert_eq!(link.server.to_string(), super::world::SERVER);
    world.other_joins(link.room, "Ada");
    assert!(!world.others[0].is_host());
    world.click_on("Ada");
    world.click("room-make-host");
    assert!(world.others[0].is_host());
}

#[test]
fn a_guest_plays_by_pad_and_an_aid_that_is_off_stays_off() {
    let (mut world, _) = in_match(Language::English);
    world.window.tap(PadButton::West);
    world.pass(ms(300));
    assert_eq!(pieces_of_guest(&world), 1);
    world.window.change(|ui| ui.settings.aids.hard_drop = false);
    world.pass(ms(100));
    world.window.tap(PadButton::West);
    world.pass(ms(300));
    assert_eq!(pieces_of_guest(&world), 1);
}

#[test]
fn the_menu_does_not_pause_and_the_winner_is_shown() {
    let (mut world, _) = in_match(Language::English);
    back(&mut world.window);
    world.pass(ms(20_000));
    assert!(world.others[0].games()[1].time() > 20_000_000 && !world.others[0].played().unwrap().is_absent(1));
    world.click("room-say");
    world.click("phrase-nice");
    world.window.expect("小明: Nice!");
    let now = world.now();
    world.others[0].input(Action::Resign, now);
    world.pass(ms(3500));
    world.window.expect("You win!");

    // A match that starts closes whatever the player was looking at.
    world.click("versus-rematch");
    world.click("room-say");
    world.others[0].send(Command::SetReady(true));
    world.pass(ms(4000));
    world.window.tap(Key::Space);
    world.pass(ms(300));
    assert_eq!(pieces_of_guest(&world), 1);
}

#[test]
fn a_break_is_told_and_play_goes_on_after_it_and_after_a_reload() {
    let (mut world, link) = in_match(Language::English);
    world.cut();
    world.pass(ms(3000));
    world.expect("room-reconnecting");
    world.window.check_layout("room-reconnecting");
    world.machine().is_cut = false;
    world.pass(ms(2500));
    world.expect("room-inputs-dropped");
    world.window.tap(Key::Space);
    world.pass(ms(300));
    assert_eq!(pieces_of_guest(&world), 1);

    world.reopen(Route::Link(link.to_string()));
    world.window.tap(Key::Space);
    world.pass(ms(300));
    assert_eq!((pieces_of_guest(&world), world.others[0].room().unwrap().members.len()), (2, 2));
}

#[test]
fn a_tab_keeps_each_of_its_matches_and_none_twice() {
    let (mut world, link) = in_match(Language::English);
    let stop = |world: &mut World| {
        world.window.tap(Key::Space);
        world.pass(ms(1000));
        world.others[0].send(Command::Stop);
        world.pass(ms(4000));
    };
    stop(&mut world);
    world.others[0].send(Command::SetReady(true));
    world.click("versus-rematch");
    world.pass(ms(4000));
    stop(&mut world);
    world.reopen(Route::Link(link.to_string()));
    assert_eq!(world.window.services.records.borrow().summary().unwrap().totals.games, 2);
}

#[test]
fn when_the_server_stops_the_replay_so_far_is_kept() {
    let (mut world, _) = in_match(Language::English);
    world.window.tap(Key::Space);
    world.pass(ms(1000));
    world.net.0.borrow_mut().hub.shut_down();
    world.pass(ms(1000));
    world.expect("refusal-server-stopped");
    world.window.check_layout("room-closed");
    world.click("pause-leave");
    let summary = world.window.services.records.borrow().summary().unwrap().clone();
    assert_eq!((summary.totals.games, summary.latest().unwrap().pieces), (1, 1));
}

#[test]
fn a_latecomer_watches_and_keeps_the_replay() {
    let mut world = World::new(Language::English);
    let link = world.other_creates("Ada", Settings::default());
    world.other_joins(link.room, "Bob");
    world.others.iter_mut().for_each(|other| other.send(Command::SetReady(true)));
    world.pass(ms(5000));
    world.reopen(Route::Link(link.to_string()));
    ["Ada", "Bob"].into_iter().for_each(|name| world.window.expect(name));
    let now = world.now();
    world.others[0].input(Action::Resign, now);
    world.pass(ms(3500));
    world.window.expect("Bob wins");
    let record = *world.window.services.records.borrow().summary().unwrap().latest().unwrap();
    assert_eq!(record.group.map(|own| (own.seat, own.seats)), Some((None, 2)));
}

#[test]
fn after_a_lopsided_match_the_host_can_accept_handicaps() {
    let mut world = World::new(Language::English);
    world.window.change(|ui| ui.settings.versus.first_to = 2);
    world.click("together");
    world.click("together-host");
    let room = copied_link(&mut world).room;
    world.other_joins(room, "Ada");
    world.others[0].send(Command::SetReady(true));
    world.pass(ms(300));
    world.click("room-start");
    for _ in 0..2 {
        while world.others[0].round_time(world.now()).is_none_or(|time| time < 500_000) {
            assert!(world.now() < ms(60_000));
            world.pass(ms(100));
        }
        world.window.taps([Key::Space; 5]);
        world.pass(ms(500));
        let now = world.now();
        world.others[0].input(Action::Resign, now);
        world.pass(ms(3000));
    }
    world.expect("room-offer");
    world.window.check_layout("room-offer");
    let offer = world.others[0].room().unwrap().offer.clone();
    world.click("room-accept-offer");
    let room = world.others[0].room().unwrap();
    assert!(offer.iter().all(|&(member, handicap)| room.member(member).unwrap().handicap == handicap));
}

#[test]
fn every_page_fits_in_every_language() {
    for &language in Language::ALL {
        let mut world = World::new(language);
        world.machine().has_site = language != Language::SimplifiedChinese;
        world.window.change(|ui| ui.settings.together.server = super::world::SERVER.into());
        world.click("together");
        world.window.check_layout("together");
        world.click("together-host");
        world.window.check_layout("room-hosted");
        let room = copied_link(&mut world).room;
        ["小兔子", "A very long name indeed."].into_iter().for_each(|name| world.other_joins(room, name));
        world.others[0].send(Command::SetReady(true));
        world.others[1].send(Command::SetSeated(false));
        world.pass(ms(4000));
        world.window.check_layout("room-lobby");
        world.click("room-form-free");
        world.window.check_layout("room-setup");
    }
}
