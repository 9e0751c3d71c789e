//! Waiting for a ranked match, playing it, and the rating.

use std::time::{Duration, Instant};

use blockfall_formats::words::Language::{self, English};
use blockfall_kit::Key;

use super::club::*;
use crate::player::*;

/// Lets the windows and the server run, on the real clock, until the first window shows `text`.
#[track_caller]
fn until(club: &mut Club, windows: &mut [&mut Visitor], text: &str) {
    let began = Instant::now();
    while !windows[0].shows(text) && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(ms(50));
        club.upkeep.run();
        for window in windows.iter_mut() {
            window.advance(ms(50));
            window.settle();
        }
    }
    windows[0].expect(text);
}

fn search(club: &Club, language: Language, name: &str) -> Visitor {
    let mut player = club.member(language, name);
    player.choose("community");
    player.choose("quick-match");
    player
}

#[test]
fn waiting_fits_and_leaving_it_leaves_the_queue() {
    let club = Club::new();
    for &language in Language::ALL {
        let mut player = search(&club, language, "Ann");
        player.sees("quick-match-looking");
        player.check_layout("community-quick-match");
        player.choose("quick-match-stop");
        player.choose("community-ratings");
        player.sees("community-no-ratings");
    }
}

#[test]
fn a_bot_fills_the_wait_until_someone_comes_and_leaving_the_match_is_a_loss() {
    let mut club = Club::new();
    let mut ann = search(&club, English, "Ann");
    ann.open("Meanwhile, play: Bot");
    ann.advance(ms(5000));
    assert!(ann.shows("Bot") && !ann.shows("Looking"));

    let mut bob = search(&club, English, "Bob");
    bob.expect("Your opponent is Ann, rated 1500.");
    until(&mut club, &mut [&mut ann, &mut bob], "★0 Bob");
    until(&mut club, &mut [&mut bob, &mut ann], "★0 Ann");
    assert!(!ann.shows("Bot"));

    bob.tap(Key::Escape);
    bob.choose("room-leave");
    bob.sees("quick-match-leaving");
    bob.taps([Key::Down, Key::Enter]);
    until(&mut club, &mut [&mut ann, &mut bob], "Go on");
    ann.advance(ms(1000));
    ann.check_layout("community-ranked-result");
    ann.choose("quick-match-see-rating");
    until(&mut club, &mut [&mut ann], "Won 1 of 1");
    ann.check_layout("community-rating");
    bob.back();
    bob.choose("quick-match");
    bob.expect("Won 0 of 1");
}
