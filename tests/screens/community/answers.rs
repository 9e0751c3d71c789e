//! Answers that a server's rules would take long to bring about, and ones that no sound server gives.

use blockfall::ui::{Place, Route};
use blockfall_formats::words::Language::{self, English};
use blockfall_kit::Key;
use serde_json::{Value, json};

use super::club::*;
use crate::player::*;

#[test]
fn the_ratings_fit_and_lead_to_their_players() {
    let club = Club::new();
    for &language in Language::ALL {
        let mut ann = club.member(language, "Ann");
        let page = ann.services.community.borrow().me["url"].clone();
        let players = json!([
            {"rank": 1, "name": "W".repeat(24), "player": "players/1", "rating": 2210, "matches": 1204, "wins": 977},
            {"rank": 2, "name": "Ann", "player": page, "rating": 1498, "matches": 5, "wins": 2},
        ]);
        ann.choose("community");
        ann.line.answer.replace(Some(json!({"players": players})));
        ann.choose("community-ratings");
        ann.expect("2210");
        ann.check_layout("community-ratings");
        ann.line.answer.take();
        ann.open("Ann");
        ann.sees("community-no-results");
    }
}

#[test]
fn no_answer_breaks_a_screen() {
    let club = Club::new();
    let disk = club.member(English, "Ann").disk;
    let fields = "id url name title description author player code table rank score time_ms lines level grade date daily game \
        players plays difficulty rating matches wins joined mode goal rules set piece_count ranking link token state others \
        poll_ms next improved";
    let filled = |value: &Value| fields.split(' ').map(|name| (name, value.clone())).collect::<Value>();
    for value in [json!(u64::MAX), json!(-1e300), json!("\u{202e}{ $x }\n../".repeat(500)), json!([[]]), json!("time")]
    {
        let mut item = filled(&value);
        ["setup", "remix_of", "bot", "opponent"].into_iter().for_each(|name| item[name] = filled(&value));
        let mut answer = item.clone();
        (answer["own"], answer["entries"], answer["games"]) = (item.clone(), json!([item, 7]), json!([item]));
        let id = || "1".to_owned();
        for place in [Place::Home, Place::Table(id()), Place::Game(id()), Place::Player(id()), Place::QuickMatch] {
            let mut ann = club.open_with(disk.clone(), Route::Community(None, place), answer.clone());
            for key in [Key::Enter, Key::Down, Key::Down, Key::Enter, Key::Enter] {
                ann.tap(key);
                ann.settle();
                assert!(!ann.texts().is_empty() && !ann.screen_text().contains('\u{202e}'));
            }
        }
    }
}
