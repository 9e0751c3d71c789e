//! Publishing, browsing, playing and remixing.

use blockfall::ui::Route;
use blockfall_formats::words::Language::{self, English};

use super::club::*;
use crate::player::*;

/// Publishes the title's selection, and stays on its page.
fn publish(author: &mut Visitor, title: &str, description: &str) {
    author.choose("share");
    author.choose("publish");
    author.open(&author.shared().strings.get("publish-title").to_uppercase());
    author.enter(title);
    author.open(&author.shared().strings.get("publish-description").to_uppercase());
    author.enter(description);
    author.check_layout("community-publish");
    author.tap(blockfall_kit::Key::Tab);
    press_publish(author);
}

/// The screen's title has the same word as its button.
fn press_publish(author: &mut Visitor) {
    let word = author.shared().strings.get("publish");
    let button = author.texts().iter().rfind(|shown| shown.text == word).unwrap().rect.center();
    author.click(button);
    author.settle();
}

#[test]
fn a_published_game_is_found_played_with_one_tap_and_remixed_with_credit() {
    for &language in Language::ALL {
        let club = Club::new();
        let mut ann = club.member(language, "Ann");
        publish(&mut ann, "<i>Planks</i>", "Three long ones, as fast as you can.");
        ann.sees("publish-done");
        ann.expect("Three long ones");

        let mut bob = club.member(language, "Bob");
        bob.choose("community");
        bob.choose("community-games");
        bob.expect("<i>Planks</i>");
        bob.check_layout("community-gallery");
        bob.choose("title-play");
        bob.sprint(1000);
        bob.sees("standing-improved");
        let game = &club.get("games")["games"][0];
        assert!(game["plays"] == 1 && club.get(game["table"].as_str().unwrap())["entries"][0]["name"] == "Bob");
        bob.back();

        bob.open("<i>Planks</i>");
        bob.choose("community-remix");
        bob.sees("pieces-edit");
        bob.close();
        // The credit outlasts the run.
        let mut bob = club.open(bob.disk.clone(), language, Some(Route::Games));
        bob.choose("pieces-edit");
        bob.choose("share");
        bob.choose("publish");
        bob.expect("<i>Planks</i>");
        bob.check_layout("community-publish-remix");
        press_publish(&mut bob);
        assert_eq!(club.get("games")["games"][0]["remix_of"]["author"], "Ann");
        bob.advance(ms(5000));
        bob.check_layout("community-game");
        bob.choose("community-original");
        bob.expect("Three long ones");
    }
}

#[test]
fn the_gallery_is_sorted_and_a_game_is_reported_or_withdrawn() {
    let club = Club::new();
    let (mut ann, mut bob) = (club.member(English, "Ann"), club.member(English, "Bob"));
    publish(&mut ann, "Planks", "");
    bob.change(|ui| (ui.settings.choice.pieces, ui.settings.choice.goal) = ("holes".into(), 1));
    publish(&mut bob, "Rings", "");
    (0..2).for_each(|_| bob.back());
    bob.choose("community");
    bob.choose("community-games");
    let is_planks_first = |bob: &Visitor| bob.find("Planks").unwrap().rect.y < bob.find("Rings").unwrap().rect.y;
    assert!(!is_planks_first(&bob));
    bob.taps([blockfall_kit::Key::Down, blockfall_kit::Key::Right, blockfall_kit::Key::Right]);
    bob.settle();
    assert!(bob.shows("Easiest") && is_planks_first(&bob));

    bob.open("Planks");
    assert!(!bob.shows("Withdraw"));
    bob.choose("share-copy");
    assert_eq!(bob.clipboard().as_deref(), club.get("games?sort=easy")["games"][0]["url"].as_str());
    bob.choose("community-report");
    bob.enter("Too easy");
    bob.sees("community-reported");

    ann.choose("community-withdraw");
    ann.taps([blockfall_kit::Key::Down, blockfall_kit::Key::Enter]);
    ann.settle();
    ann.sees("community-withdrawn");
    bob.back();
    assert!(bob.shows("Rings") && !bob.shows("Planks"));
}

#[test]
fn a_pages_play_button_starts_the_game_for_a_stranger_who_may_then_join_and_enter_it() {
    let club = Club::new();
    publish(&mut club.member(English, "Ann"), "Planks", "");
    let id = &club.get("games")["games"][0]["id"];
    let mut bob = club.open(disk(&[]), English, Some(Route::Link(format!("{CLUB}#play=games/{id}"))));
    bob.sprint(1000);
    assert_eq!(bob.line.requests.get(), 1);
    bob.open("Enter it on club.example");
    bob.choose("community-join");
    bob.enter("Bob");
    bob.expect("Rank 1 on club.example");

    let mut eve = club.open(disk(&[]), English, Some(Route::Link(format!(" {CLUB}games/999\n"))));
    eve.sees("refused-not-found");
    eve.line.is_cut.set(true);
    eve.choose("room-retry");
    eve.sees("unreachable-timed-out");
    eve.check_layout("community-unreachable");
}

#[test]
fn a_game_with_one_seed_for_all_has_a_table_for_that_seed() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    ann.choose("share");
    ann.choose("publish");
    ann.choose("publish-seed");
    press_publish(&mut ann);
    ann.choose("title-play");
    ann.sprint(1000);
    ann.open("Rank 1 on club.example");
    ann.expect("fixed seed");
}
