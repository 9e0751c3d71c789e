//! Bests, and games that go on in the next run.

use blockfall::storage::{Cause, Files, Memory};
use blockfall_kit::Key;

use crate::player::*;

const ROW: &str = "<tetris-blocks><blocks><block><name>Row</name><rotations><rotation>\
    <definition>1111111111</definition></rotation></rotations></block></blocks></tetris-blocks>";

fn modern() -> Memory {
    disk(&[(SETTINGS, "[game]\nrules = 'modern'")])
}

/// A sprint in which every piece clears a row.
fn easy_sprint() -> Memory {
    let disk = disk(&[(BLOCKS, ROW)]);
    open(&disk).close();
    let settings = read(&disk, SETTINGS).replace("\"sharp\"", "\"modern\"").replace("\"endless\"", "\"sprint\"");
    disk.write(SETTINGS.as_ref(), settings.as_bytes()).unwrap();
    disk
}

fn drop_every(window: &mut Window, period: u64, count: usize) {
    for _ in 0..count {
        window.advance(ms(period));
        window.tap(Key::Space);
    }
}

#[test]
fn a_best_is_celebrated_and_then_shows_on_the_title_and_in_play_for_that_task_alone() {
    let disk = modern();
    let mut window = open(&disk);
    assert!(!window.shows("YOUR BEST"));
    window.tap(Key::Enter);
    window.top_out();
    window.expect("New best!");
    window.advance(ms(300));
    window.check_text("result-new-best");
    window.advance(ms(3000));
    assert_eq!(window.next_wake(), None, "the celebration settles");
    let best = window.shared().records.summary().unwrap().totals.score.to_string();
    window.tap(Key::Enter);
    window.expect(&format!("best {best}"));
    window.top_out();
    window.expect("No. 2 in your top ten");
    window.close();

    let mut window = open(&disk);
    window.expect("YOUR BEST");
    window.expect(&best);
    window.check_text("title-best");
    window.change(|shared| shared.settings.choice.pieces = "cross".into());
    assert!(!window.shows("YOUR BEST"));
    window.change(|shared| shared.settings.choice.pieces.clear());
    window.expect("YOUR BEST");
}

#[test]
fn a_sprint_shows_its_split_against_the_best() {
    let mut window = open(&easy_sprint());
    window.tap(Key::Enter);
    window.advance(ms(1500));
    drop_every(&mut window, 500, 40);
    window.advance(ms(1000));
    window.tap(Key::Enter);
    window.advance(ms(1500));
    drop_every(&mut window, 400, 3);
    window.expect("best 0:20.00");
    window.expect("−0.30");
    window.check_text("play-split");
    drop_every(&mut window, 900, 2);
    window.expect("+0.50");
    drop_every(&mut window, 400, 35);
    window.advance(ms(1000));
    window.expect("−3.00 on your old best of 0:20.00");
}

#[test]
fn a_game_that_was_closed_is_offered_paused_and_goes_on_as_it_was() {
    let disk = modern();
    let mut window = open(&disk);
    window.taps([Key::Enter, Key::A, Key::Space, Key::C, Key::J, Key::Space, Key::D]);
    window.advance(ms(2345));
    window.taps([Key::Escape, Key::Escape]);
    let picture = window.screenshot().to_png();
    window.close();

    let mut window = open(&disk);
    window.check_text("title-continue");
    window.tap(Key::Enter);
    window.expect("Paused");
    window.advance(ms(60_000));
    window.tap(Key::Enter);
    assert!(window.screenshot().to_png() == picture);
    window.top_out();
    window.close();
    let window = open(&disk);
    assert!(!window.shows("Continue"));
    assert_eq!(window.shared().records.summary().unwrap().totals.games, 1);
}

#[test]
fn a_crash_costs_only_the_last_seconds() {
    let disk = modern();
    let mut window = open(&disk);
    window.tap(Key::Enter);
    window.advance(ms(11_500));
    drop(window);
    let mut window = open(&disk);
    window.taps([Key::Enter, Key::Enter]);
    assert_eq!(window.figure("TIME"), "0:09");
}

#[test]
fn a_game_that_was_left_is_not_offered() {
    let disk = modern();
    let mut window = open(&disk);
    window.taps([Key::Enter, Key::Space, Key::Escape]);
    window.click_sentence("pause-leave");
    window.close();
    assert!(!open(&disk).shows("Continue"));
}

#[test]
fn a_full_disk_is_told_once_and_play_goes_on() {
    let disk = modern();
    disk.refuse_writes(Some(Cause::Full));
    let mut window = open(&disk);
    window.taps([Key::Enter, Key::A]);
    window.advance(ms(3100));
    window.expect("The disk is full");
    window.advance(ms(15_000));
    window.top_out();
    window.expect("New best!");
    assert!(!window.shows("The disk is full"));
}
