//! Joining, results on their way to a table, and the table.

use std::path::Path;

use blockfall::storage::Files;
use blockfall::ui::{NewGame, Route};
use blockfall_engine::{Button, MILLISECOND};
use blockfall_formats::replay::{Recorder, Replay};
use blockfall_formats::words::Language::{self, English};
use blockfall_kit::{Key, PadButton};

use super::club::*;
use crate::player::*;

fn unsent(visitor: &Visitor) -> usize {
    visitor.disk.list(Path::new("/home/community/unsent")).unwrap().len()
}

#[test]
fn nothing_is_sent_before_joining_not_even_to_the_server_for_rooms() {
    let club = Club::new();
    let mut ann = club.stranger(English, &format!("[together]\nserver = '{CLUB}'"));
    ann.play(1000);
    assert!(ann.shows("Finished") && !ann.shows("club.example"));
    ann.back();
    ann.choose("community");
    ann.expect(CLUB);
    ann.back();
    ann.advance(ms(3_600_000));
    assert_eq!((ann.line.requests.get(), ann.disk.list(Path::new("/home/community")).unwrap().len()), (0, 0));
}

#[test]
fn joining_asks_for_what_is_missing_and_says_what_is_wrong() {
    let club = Club::new();
    let mut ann = club.stranger(English, "");
    ann.choose("community");
    ann.choose("community-join");
    ann.enter("ftp://club.example");
    ann.sees("address-scheme");
    ann.choose("community-join");
    ann.enter("hotel.example");
    ann.enter("Ann <b>");
    ann.sees("community-none-there");
    assert_eq!(ann.shared().settings.together.community, "");

    ann.open("https://hotel.example/");
    ann.enter("ｃｌｕｂ。example/games/3");
    ann.choose("community-join");
    ann.sees("community-none-there");
    ann.open("https://club.example/games/3/");
    ann.enter("https://club.example/games/3");
    ann.choose("community-join");
    ann.sees("community-no-tables");
    assert_eq!(ann.shared().settings.together.community, CLUB);
    ann.choose("account");
    ann.expect("Ann <b>");
}

#[test]
fn a_result_shows_its_rank_and_every_entry_can_be_watched_and_raced() {
    for &language in Language::ALL {
        let club = Club::new();
        let mut ann = club.member(language, "Ann");
        ann.play(1000);
        let rank = |visitor: &Visitor, rank: &str| {
            visitor.shared().strings.with("standing-rank", &[("rank", rank.into()), ("server", "club.example".into())])
        };
        ann.expect(&rank(&ann, "1"));

        let mut ming = club.member(language, "小明");
        ming.play(1200);
        ming.sees("standing-improved");
        ming.check_layout("community-result");
        let second = rank(&ming, "2");
        ming.open(&second);
        assert!(ming.shows("Ann") && ming.shows("0:03.00") && ming.shows("0:03.60"), "{}", ming.screen_text());
        ming.check_layout("community-table");

        ming.open("Ann");
        ming.choose("records-watch");
        ming.sees("viewer-title");
        ming.back();
        ming.open("Ann");
        ming.choose("community-race");
        ming.advance(ms(100));
        ming.expect("Ann 0:03.00");
        ming.sprint(900);
        ming.expect(&rank(&ming, "1"));
        ming.back();
        let place = |name| ming.find(name).unwrap().rect.y;
        assert!(place("小明") < place("Ann"));

        ming.open("Ann");
        ming.choose("community-see-player");
        ming.check_layout("community-player");
        ann.choose("result-again");
        ann.sprint(1100);
        assert!(ann.shows(&second));
        ann.sees("standing-kept");
        ann.back();
        ann.choose("community");
        ann.check_layout("community-tables");
    }
}

#[test]
fn an_entry_on_a_tables_page_opens_in_the_viewer() {
    let club = Club::new();
    club.member(English, "Ann").play(1000);
    let id = club.get(club.get("tables")["tables"][0]["url"].as_str().unwrap())["entries"][0]["id"].clone();
    let open = |id: &str| club.open(disk(&[]), English, Some(Route::Link(format!("{CLUB}#play=replays/{id}"))));
    open(&id.to_string()).expect("One piece");
    open("999").sees("refused-not-found");
}

#[test]
fn a_result_made_offline_is_sent_later_also_by_a_later_run_and_counts_once() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    ann.line.is_cut.set(true);
    ann.play(1000);
    ann.expect("Not sent to club.example yet");
    ann.check_layout("community-waiting");
    let tries = ann.line.requests.get();
    ann.advance(ms(3_600_000));
    assert!((8..15).contains(&(ann.line.requests.get() - tries)) && unsent(&ann) == 1);

    ann.line.is_cut.set(false);
    ann.advance(ms(600_000));
    assert!(ann.shows("Rank 1") && unsent(&ann) == 0);

    ann.line.loses_answers.set(true);
    ann.choose("result-again");
    ann.sprint(800);
    ann.line.is_cut.set(true);
    ann.choose("result-again");
    ann.sprint(700);
    ann.close();
    assert_eq!(unsent(&ann), 2);
    let ann = club.open(ann.disk.clone(), English, None);
    let table = club.get(club.get("tables")["tables"][0]["url"].as_str().unwrap());
    assert_eq!((unsent(&ann), &table["players"], &table["entries"][0]["time_ms"]), (0, &1.into(), &2100.into()));
}

#[test]
fn a_refusal_gives_its_reason_on_the_result_or_afterwards() {
    let club = Club::new();
    club.member(English, "Ann").play(1000);
    let mut bob = club.member(English, "Bob");
    bob.play(1000);
    bob.sees("refused-copy");
    assert_eq!(unsent(&bob), 0);

    bob.line.is_cut.set(true);
    bob.choose("result-again");
    bob.sprint(1000);
    bob.back();
    bob.line.is_cut.set(false);
    bob.choose("community");
    bob.expect("A result was not entered in its table. It is a copy");
}

#[test]
fn only_results_that_a_table_can_take_are_sent_and_the_player_may_send_each_by_hand() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    let requests = ann.line.requests.get();
    ann.choose("title-play");
    ann.advance(ms(2500));
    ann.tap(Key::Space);
    ann.back();
    ann.choose("pause-leave");
    assert_eq!(ann.line.requests.get(), requests, "an unfinished race");
    ann.close();

    let known_seed = Route::Play(NewGame { seed: Some(5), ..NewGame::default() });
    let mut ann = club.open(ann.disk.clone(), English, Some(known_seed));
    ann.sprint(1000);
    assert!(ann.shows("Finished") && !ann.shows("club.example") && unsent(&ann) == 0);
    ann.back();

    ann.change(|ui| ui.settings.together.sends_results = false);
    ann.play(1100);
    assert_eq!(club.get("tables")["tables"], serde_json::json!([]));
    ann.open("Enter it on club.example");
    ann.expect("Rank 1");
}

#[test]
fn a_long_table_comes_in_pages_with_ones_own_entry_on_top_and_works_by_pad() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    ann.play(1510);
    ann.back();
    let replay = club.bytes(
        club.get(club.get("tables")["tables"][0]["url"].as_str().unwrap())["entries"][0]["replay"].as_str().unwrap(),
    );
    let start = Replay::read(&replay).unwrap().start().games()[0].clone();
    for player in 0..51 {
        let mut game = Recorder::new(start.clone());
        (1..=3).for_each(|piece| _ = game.tap(piece * (1000 + 10 * player) * MILLISECOND, Button::Drop));
        club.submit(player, &game.replay().write());
    }
    ann.taps([PadButton::Down; 4]);
    ann.tap(PadButton::South);
    ann.settle();
    ann.expect("52 players");
    ann.taps([PadButton::Down, PadButton::South]);
    ann.settle();
    assert!(ann.shows("0:04.53") && !ann.shows("0:04.50"), "{}", ann.screen_text());
    ann.check_layout("community-long-table");
    ann.taps([PadButton::Down; 52]);
    ann.sees("community-more");
    ann.tap(PadButton::South);
    ann.settle();
    ann.taps([PadButton::Down, PadButton::South]);
    assert!(ann.shows("Race this game") && ann.shows("0:04.50"), "{}", ann.screen_text());
}

#[test]
fn the_daily_challenge_is_entered_in_its_days_table() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    ann.close();
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    // Yesterday's, in case midnight passes.
    let day = (now() / 86_400) as u32 - 1;
    let stage = blockfall::journey::daily::challenge(day);
    let won = blockfall::journey::trial::prove(&stage).remove(0);
    let journey = ann.services.journey.clone();
    let mut ann = club.open(ann.disk.clone(), English, Some(Route::Play(NewGame::of_stage(stage, journey))));
    crate::journey::play_keys(&mut ann, &won);
    ann.settle();
    ann.check_layout("community-daily");
    ann.open("Rank 1 on club.example");
    assert!(ann.shows("Daily challenge ·") && ann.shows("Ann"));
}
