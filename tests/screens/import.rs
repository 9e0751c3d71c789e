//! Dropping a TETR.IO replay on the window.

use std::task::Poll;

use blockfall::practice::drill_code;
use blockfall::session::history_of;
use blockfall_bot::Goal;
use blockfall_bot::practice::{Review, Sandbox, Verdict};
use blockfall_formats::words::Language;
use blockfall_kit::{Event, Key, PadButton};
use serde_json::{Value, json};

use crate::player::*;

const MATCH: &str = include_str!("../../crates/tetrio/tests/files/match.ttrm");

fn dropped(name: &str, file: &str, language: Language) -> Window {
    let path = format!("/mail/{name}");
    let mut window = open_then(&disk(&[(&path, file)]), language, None);
    window.send(Event::FileDropped(path.into()));
    window.advance(ms(200));
    window
}

fn doubtful() -> String {
    MATCH.replacen("\"seed\"", "\"usebombs\":true,\"seed\"", 1).replacen("\"piecesplaced\":", "\"piecesplaced\":1", 1)
}

#[test]
fn a_round_is_watched_and_the_chosen_player_is_reviewed() {
    let mut window = dropped("final.TTRM", MATCH, Language::English);
    window.expect("Every round agrees");
    window.taps([PadButton::Right, PadButton::South]);
    wait_for(&mut window, "One piece");
    assert!(window.shows("ann") && window.shows("bo"));
    window.click_message("review");
    window.expect("bo · ");
    window.advance(ms(1));
    window.expect("1. ");
    window.taps([Key::Escape; 2]);
    window.expect("Every round agrees");
}

#[test]
fn the_review_of_a_round_leads_to_drills_and_one_that_is_missed_is_kept() {
    let mut window = dropped("final.ttrm", MATCH, Language::English);
    window.taps([Key::Right, Key::Enter]);
    wait_for(&mut window, "One piece");
    window.click_message("review");
    window.advance(ms(1));
    window.check_layout("import-review");
    window.click_on(" positions");
    window.expect("Drill 1 of");
    window.tap(Key::H);
    window.expect("Comes back in 10 minutes");
    window.check_layout("import-drill");
    window.click_message("back");
    window.taps([Key::Escape; 3]);
    ["practice", "practice-drills"].into_iter().for_each(|id| window.click_message(id));
    window.expect("Drill 1 of 1");
}

#[test]
fn every_drill_from_a_match_is_stored_and_passed_by_its_keys() {
    let mut drills = Vec::new();
    for round in blockfall_tetrio::read(MATCH.as_bytes()).unwrap().map(Result::unwrap) {
        for (seat, player) in (0..).zip(&round.players) {
            let mut review = Review::new(history_of(&round.replay, seat), Goal::Attack);
            let Some(Poll::Ready(report)) = std::iter::repeat_with(|| review.step()).find(Poll::is_ready) else {
                panic!()
            };
            assert_eq!(report.standing.len() as u32, player.pieces + 1);
            drills.extend(report.habits.into_iter().flat_map(|habit| habit.drills));
        }
    }
    assert!(drills.len() >= 4, "{}", drills.len());
    for drill in drills {
        let (stored, bot) = drill_code::read(&drill_code::write(&drill).unwrap()).unwrap();
        let (mut game, mut sandbox) =
            (stored.solution.after(0).clone(), Sandbox::new(stored.solution.after(0).clone(), false));
        assert_eq!(game.board(), drill.solution.after(0).board());
        for step in stored.solution.steps() {
            assert!(step.advice.follow(&mut game));
            sandbox.place(step.advice.placement, step.advice.spin);
        }
        assert_eq!(game.board(), sandbox.game().board());
        assert_eq!(stored.judge(&bot, sandbox.history()), Verdict::Passed);
    }
}

#[test]
fn a_game_is_taken_over_by_finger_and_played_on() {
    let mut window = dropped("final.ttrm", MATCH, Language::English);
    window.set_touch_screen(true);
    window.touch_on("ann");
    wait_for(&mut window, "Take over");
    window.advance(ms(3000));
    window.touch_on("Take over");
    let before = window.figure("SCORE");
    window.tap(Key::Space);
    assert_ne!(window.figure("SCORE"), before);
}

#[test]
fn a_solo_game_opens_in_the_viewer_at_once() {
    let stats = json!({"piecesplaced": 0, "lines": 0, "garbage": {"attack": 0}});
    let file: Value =
        json!({"replay": {"frames": 600, "options": {"seed": 1}, "events": [], "results": {"stats": stats}}});
    let mut window = dropped("40l.ttr", &file.to_string(), Language::English);
    wait_for(&mut window, "One piece");
    window.expect("0:10");
}

#[test]
fn a_doubt_is_shown_in_the_list_and_in_the_viewer() {
    let mut window = dropped("final.ttrm", &doubtful(), Language::English);
    for text in ["One round may not show what was played", "but the file says", "usebombs = true"] {
        window.expect(text);
    }
    window.tap(Key::Enter);
    wait_for(&mut window, "ann (?)");
    window.expect("This replay may not show what was played");
}

#[test]
fn a_damaged_file_is_named_with_its_fault() {
    dropped("a.ttrm", &MATCH[..900], Language::English).expect("/mail/a.ttrm:1:900: This TETR.IO replay is cut short");
}

#[test]
fn the_list_fits_in_every_language() {
    for &language in Language::ALL {
        dropped("final.ttrm", &doubtful(), language).check_layout("import");
    }
}
