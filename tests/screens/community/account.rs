//! The player's name, code and data.

use std::path::Path;

use blockfall::storage::Files;
use blockfall_formats::words::Language::{self, English};
use blockfall_kit::Key;

use super::club::*;
use crate::player::*;

const KEY: &str = "/home/community/player.key";

fn agree(visitor: &mut Visitor) {
    visitor.taps([Key::Down, Key::Enter]);
    visitor.settle();
}

#[test]
fn a_code_makes_another_device_the_same_player_under_their_name() {
    for &language in Language::ALL {
        let club = Club::new();
        let mut ann = club.member(language, "Ann");
        ann.play(1000);
        ann.back();
        ann.choose("community");
        ann.choose("account");
        ann.open("Ann");
        ann.enter("Anna");
        ann.choose("account-show-code");
        ann.check_layout("community-account");
        ann.choose("account-copy-code");
        let code = ann.clipboard().unwrap();

        let mut phone = club.stranger(language, &format!("[together]\nname = 'Guest'\nserver = '{CLUB}'"));
        phone.choose("community");
        phone.check_layout("community-join");
        phone.choose("community-have-code");
        phone.enter(&code[1..]);
        phone.sees("community-code-wrong");
        phone.enter(&format!(" {} ", code.to_lowercase().replace('-', " ")));
        phone.choose("community-join");
        assert_eq!(phone.shared().settings.together.name, "Anna");
        phone.choose("account");
        phone.choose("account-results");
        phone.expect("0:03.00");
    }
}

#[test]
fn a_damaged_key_is_never_overwritten_and_a_replaced_one_is_kept() {
    let club = Club::new();
    let code = read(&club.member(English, "Ann").disk, KEY);
    let mut bob = club.member(English, "Bob");
    bob.disk.write(Path::new(KEY), b"scribbles").unwrap();
    bob.play(1000);
    assert!(bob.shows("Not sent") && bob.shows("player key is damaged"));
    bob.back();
    bob.choose("community");
    bob.choose("account");
    bob.choose("account-show-code");
    assert!(bob.shows("player key is damaged") && bob.shows("1 result waits") && read(&bob.disk, KEY) == "scribbles");

    bob.choose("account-use-code");
    agree(&mut bob);
    bob.enter(&code);
    assert!(bob.shows("Ann") && !bob.shows("1 result waits"), "{}", bob.screen_text());
    let files = bob.disk.list(Path::new("/home/community")).unwrap();
    assert!(files.iter().any(|file| read(&bob.disk, file.path.to_str().unwrap()) == "scribbles"));
}

#[test]
fn a_player_takes_out_their_data_deletes_it_and_sends_no_more() {
    let club = Club::new();
    let mut ann = club.member(English, "Ann");
    ann.play(1000);
    ann.back();
    ann.choose("community");
    ann.choose("account");
    ann.choose("account-export");
    let folder = blockfall::system::downloads_folder().unwrap_or_else(|| "/home/replays/saved".into());
    let data = read(&ann.disk, folder.join("blockfall-club.example.json").to_str().unwrap());
    let data: serde_json::Value = serde_json::from_str(&data).unwrap();
    assert!(data["players"][0]["name"] == "Ann" && data["entries"][0]["time_us"] == 3_000_000);

    ann.choose("account-delete");
    agree(&mut ann);
    assert!(ann.shows("The server has deleted your data.") && ann.shows("Journey"));
    let requests = ann.line.requests.get();
    ann.play(900);
    assert_eq!(ann.line.requests.get(), requests);
    assert_eq!(club.get(&format!("players/{}", data["players"][0]["id"].as_str().unwrap()))["error"], "not-found");
}
