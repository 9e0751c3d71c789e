//! The list and the trainer's screen, as a player meets them.

use blockfall::settings::Command;
use blockfall::storage::{Files, Memory};
use blockfall::ui;
use blockfall_engine::{Action, Random, Stream};
use blockfall_formats::words::Language;
use blockfall_kit::{Key, PadButton, Point};

use super::*;
use crate::player::*;

const PROGRESS: &str = "/home/practice/trainers.txt";

fn home(set: &str, progress: &str) -> Memory {
    disk(&[(SETTINGS, &format!("[game]\nrules = 'modern'\npieces = '{set}'")), (PROGRESS, progress)])
}

fn list(disk: &Memory, language: Language) -> Window {
    let mut window = open_then(disk, language, None);
    window.click_message("practice");
    window.click_message("practice-trainers");
    window
}

/// Runs frames until the message is gone. A search asks for a frame every microsecond.
fn wait_out(window: &mut Window, text: &str) {
    while window.shows(text) {
        window.advance(std::time::Duration::from_micros(1));
    }
}

fn choose(window: &mut Window, name: &str) {
    window.click_message(&format!("train-{name}"));
    let dealing = window.shared().strings.get("train-dealing");
    wait_out(window, &dealing);
}

fn enter(disk: &Memory, name: &str) -> Window {
    let mut window = list(disk, Language::English);
    choose(&mut window, name);
    window
}

/// The screen's round with this index. The tests' seed is always 7.
fn dealt(name: &str, index: usize, level: u32) -> Round {
    let mut seeds = Random::new(7, Stream::Practice);
    let seed = std::iter::repeat_with(|| seeds.bits()).nth(index).unwrap();
    deal(&trainer(&catalog("modern", "modern"), name), seed, level, Sides::Both)
}

/// Plays the first moves of the solution with the player's keys, or with their gamepad.
fn play(window: &mut Window, round: &Round, moves: usize, on_pad: bool) {
    let mut game = round.start.clone();
    for &landing in round.solution.iter().take(moves) {
        let (route, mut now) = (route(round, &game, landing), game.time());
        for &(time, action) in &route.inputs {
            window.advance(std::time::Duration::from_micros(time - std::mem::replace(&mut now, time)));
            let (Action::Press(button) | Action::Release(button)) = action else { panic!("{action:?}") };
            let control =
                window.shared().settings.bindings.controls(Command::Play(button)).find(|it| it.is_pad() == on_pad);
            if action == Action::Press(button) {
                window.press(control.unwrap())
            } else {
                window.release(control.unwrap())
            }
        }
        window.advance(std::time::Duration::from_micros(route.end - now));
        route.play(&mut game);
    }
}

/// How far the well's lower half is from its own colour, which grows with the strength of an outline.
fn ink(window: &mut Window) -> u64 {
    let pixels = window.pixels().to_vec();
    let rows = pixels.chunks(960).skip(560).take(110);
    rows.flat_map(|row| &row[200..430]).map(|pixel| u64::from(pixel >> 8 & 0xff)).sum()
}

#[test]
fn an_opener_is_won_missed_and_shown_and_the_progress_is_kept() {
    let disk = home("", "");
    let mut window = enter(&disk, "tki");
    play(&mut window, &dealt("tki", 0, 0), 7, false);
    window.expect("Well done!");
    window.advance(ms(1600));
    assert!(!window.shows("Well done!"));
    play(&mut window, &dealt("tki", 1, 1), 7, true);
    assert_eq!((window.figure("WON"), window.figure("STREAK")), ("2/2".into(), "2".into()));

    window.tap(PadButton::RightTrigger);
    window.advance(ms(1));
    window.taps([Key::Space; 3]);
    window.expect("That is not its place.");
    // Winning it after that is good practice, but the round has been counted.
    window.tap(Key::R);
    play(&mut window, &dealt("tki", 2, 2), 7, false);
    window.expect("Well done!");
    assert_eq!((window.figure("WON"), window.figure("STREAK")), ("2/3".into(), "0".into()));

    window.tap(Key::N);
    window.advance(ms(1));
    window.tap(Key::H);
    window.advance(ms(8000));
    window.expect("That is one solution");
    window.click_message("back");
    window.expect("2/4");
    window.close();
    assert_eq!(read(&disk, PROGRESS).lines().nth(2), Some("tki 3 1800000000 missed 0"));
    assert_eq!(enter(&disk, "tki").figure("WON"), "2/4");
}

#[test]
fn the_outline_fades_with_each_win_and_comes_back_after_a_miss() {
    let after_wins = |wins: usize| {
        let lines: String = (1..=wins).map(|count| format!("pco {count} 5 won 0\nnot a round\n")).collect();
        enter(&home("", &lines), "pco")
    };
    let inks = [0, 2, 4, 5, 9].map(|wins| ink(&mut after_wins(wins)));
    assert!(inks[0] > inks[1] && inks[1] > inks[2] && inks[2] > inks[3] && inks[3] == inks[4], "{inks:?}");
    let mut window = after_wins(5);
    window.expect("from memory");
    window.taps([Key::Space, Key::Space, Key::R]);
    assert_eq!(ink(&mut window), inks[0]);
}

#[test]
fn restored_rounds_count_in_the_order_in_which_they_were_played() {
    let mut window = enter(&home("", "tki 1 20 won 0\ntki 1 10 missed 0\ntki 2 99999999999999999999 won 0\n"), "tki");
    assert_eq!((window.figure("WON"), window.figure("STREAK")), ("1/2".into(), "1".into()));
    window.tap(Key::N);
    window.advance(ms(1));
    assert_eq!(window.figure("WON"), "1/2");
}

#[test]
fn progress_is_in_a_backup_and_adds_to_what_is_there() {
    let (old, new) = (home("", ""), home("", "tki 1 5 missed 0\ncombo 1 5 won 12\n"));
    let mut window = enter(&old, "tki");
    play(&mut window, &dealt("tki", 0, 0), 7, false);
    window.close();
    open_then(&old, Language::English, Some(ui::Route::Settings)).click_message("backup-back-up");
    new.write("/a/all.bfbackup".as_ref(), &crate::backup::saved_backup(&old)).unwrap();
    // Restoring it twice counts no round twice.
    for _ in 0..2 {
        let mut window = open_then(&new, Language::English, Some(ui::Route::OpenFile("/a/all.bfbackup".into())));
        ["backup-restore", "practice", "practice-trainers"].into_iter().for_each(|id| window.click_message(id));
        window.expect("Best 12");
        choose(&mut window, "tki");
        assert_eq!((window.figure("WON"), window.figure("STREAK")), ("1/2".into(), "1".into()));
    }
}

#[test]
fn the_chance_shows_after_each_move_and_ends_a_hopeless_round() {
    let (mut window, round) = (enter(&home("", ""), "pco"), dealt("pco", 0, 0));
    assert!(!window.shows("CHANCE"));
    play(&mut window, &round, 6, false);
    window.advance(ms(1));
    assert_eq!(window.figure("CHANCE"), "100%");
    window.check_layout("trainers-chance");
    for _ in 0..3 {
        window.tap(Key::Space);
        window.advance(ms(1));
    }
    window.expect("No perfect clear is left.");
    window.tap(Key::U);
    assert!(!window.shows("No perfect clear is left."));
}

#[test]
fn tapping_is_measured() {
    let (mut window, round) = (enter(&home("", ""), "tapping"), dealt("tapping", 0, 0));
    let (key, taps) = if round.solution[0].placement.x == 0 { (Key::A, 5) } else { (Key::D, 4) };
    window.tap(Key::J);
    for _ in 0..taps {
        window.tap(key);
        window.advance(ms(80));
    }
    window.advance(ms(600));
    window.expect("Well done!");
    assert_eq!(window.figure("TAPS / S"), "12.5");
    window.click_message("back");
    window.expect("Best 12.5");
}

#[test]
fn a_finger_opens_a_trainer_and_uses_its_tools() {
    let mut window = list(&home("", ""), Language::English);
    window.resize(390, 720);
    window.set_touch_screen(true);
    window.touch_on("Spins");
    wait_out(&mut window, "Dealing");
    window.swipe(Point::new(150.0, 150.0), Point::new(150.0, 450.0), ms(60));
    window.advance(ms(50));
    window.expect("Not the clear it needs.");
    window.touch_on("Solution");
    window.advance(ms(1200));
    window.expect("That is one solution");
    window.expect("Won 0/1");
}

#[test]
fn a_drawn_set_gets_openers_and_progress_of_its_own() {
    let mut window = list(&home("tiny", "spins 1 5 won 0\ntki 1 5 missed 0\n"), Language::English);
    window.check_layout("trainers-finding");
    wait_out(&mut window, "Looking for openers");
    window.reach("TKI 3");
    assert!(window.shows("0/1") && !window.shows("1/1"));
    window.reach("Can be built on");
    window.check_layout("trainers-found");
    window.click_on("Can be built on");
    wait_out(&mut window, "Dealing");
    window.check_layout("trainers-found-opener");
    window.tap(Key::H);
    window.advance(ms(16_000));
    window.expect("That is one solution");
}

#[test]
fn a_set_that_has_no_perfect_clear_says_so() {
    let mut window = enter(&home("double", ""), "first-perfect");
    window.expect("No round was found");
    window.check_layout("trainers-none");
}

#[test]
fn the_list_and_the_trainers_fit_in_every_language() {
    for &language in Language::ALL {
        let mut window = list(&home("", "combo 1 5 won 12\ndt 1 5 won 0\n"), language);
        window.check_layout("trainers");
        for (name, keys) in
            [("dt", &[Key::H][..]), ("spins", &[Key::Space]), ("combo", &[]), ("tapping", &[Key::Escape])]
        {
            choose(&mut window, name);
            window.taps(keys.iter().copied());
            window.check_layout(&format!("trainers-{name}"));
            window.click_message("back");
        }
        for name in ["dig", "tucks", "level-19", "second-perfect"] {
            choose(&mut window, name);
            window.check_text(name);
            window.click_message("back");
        }
    }
}
