//! Practice, as a newcomer finds it.

mod drills;
mod pasting;
mod plans;
mod review;
mod sandbox;
mod touch;
mod training;

use blockfall::storage::{Files, Memory};
use blockfall_engine::{Random, Stream, Tetromino};
use blockfall_formats::fumen::{self, Operation, Page, Rotation, Tile};
use blockfall_formats::words::Language;
use blockfall_kit::{Control, Event, Key, MouseButton, PadButton, Point, Theme};

use crate::player::*;

/// The middle of a cell of the modern well, which is found by its colour along a line across its empty middle.
fn cell(window: &mut Window, x: i32, y: i32) -> Point {
    let (size, ground) = (window.screenshot(), Theme::default().well);
    let (width, middle) = (size.width(), size.height() as f32 * 0.4);
    let across: Vec<f32> =
        (0..width).map(|x| x as f32).filter(|&x| window.color_at(Point::new(x, middle)) == ground).collect();
    // The ground reaches 3 beyond the cells.
    let (left, side) = (across[0] + 3.0, (across[across.len() - 1] - across[0] - 5.0) / 10.0);
    let down = (0..size.height()).map(|y| y as f32);
    let bottom = down.rev().find(|&y| window.color_at(Point::new(left + 9.5 * side, y)) == ground).unwrap() - 2.0;
    Point::new(left + (x as f32 + 0.5) * side, bottom - (y as f32 + 0.5) * side)
}

fn choosing(rules: &str, pieces: &str) -> Memory {
    disk(&[(SETTINGS, &format!("[game]\nrules = '{rules}'\npieces = '{pieces}'"))])
}

fn enter_in(language: Language, disk: &Memory, entry: &str) -> Window {
    let mut window = open_then(disk, language, None);
    window.click_message("practice");
    window.click_message(entry);
    window.advance(ms(1));
    window
}

fn enter(rules: &str, entry: &str) -> Window {
    enter_in(Language::English, &choosing(rules, ""), entry)
}

fn chord(window: &mut Window, key: Key) {
    window.press(Key::ControlLeft);
    window.tap(key);
    window.release(Key::ControlLeft);
    window.advance(ms(1));
}

fn clipboard_pages(window: &mut Window) -> Vec<Page> {
    fumen::decode(&window.clipboard().expect("something was copied")).unwrap()
}

/// The bottom row and the quiz of the position, as it is copied out.
fn position(window: &mut Window) -> (String, String) {
    chord(window, Key::C);
    let page = clipboard_pages(window).remove(0);
    (page.field.rows[0].iter().map(|tile| tile.letter()).collect(), page.comment.to_string())
}

/// A T-spin double, and what it leaves.
fn lesson() -> String {
    let mut first = Page::default();
    for (y, row) in ["####.#####", "###...####", "####......"].into_iter().enumerate() {
        row.match_indices('#').for_each(|(x, _)| first.field.rows[y][x] = Tile::Grey);
    }
    first.operation = Some(Operation { piece: Tetromino::T, rotation: Rotation::Reverse, x: 4, y: 1 });
    first.comment = "Soft drop, then turn\u{1b}\n先软降".into();
    let mut second = Page::default();
    (second.field, second.comment) = (first.field_after(), "Two rows gone".into());
    format!("https://fumen.zui.jp/?{}&lng=en", fumen::encode(&[first, second]).unwrap())
}

fn lose_a_game(language: Language) -> Window {
    let mut window = open_then(&choosing("modern", ""), language, None);
    window.taps([Key::Enter, Key::Space, Key::J, Key::J, Key::J, Key::A, Key::D, Key::A, Key::Space]);
    window.advance(ms(400));
    window.check_layout("play-slip");
    window.top_out();
    window
}

/// In the window that a small laptop opens.
#[track_caller]
fn expect_no_scrolling(window: &mut Window) {
    window.resize(900, 675);
    window.expect("Esc");
    let hidden = window.elements().iter().filter(|it| it.visible.h < it.rect.h - 1.0);
    assert_eq!(hidden.map(|it| &it.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_sandbox_fits_in_every_language() {
    for &language in Language::ALL {
        let mut window = enter_in(language, &choosing("modern", ""), "practice-sandbox");
        window.check_layout("sandbox");
        for (keys, name) in [
            (&[Key::Space, Key::G, Key::O][..], "coach"),
            (&[Key::O, Key::Escape], "tools"),
            (&[Key::P], "paint"),
            (&[Key::Q], "queue"),
        ] {
            window.taps(keys.iter().copied());
            window.advance(ms(1));
            window.check_layout(&format!("sandbox-{name}"));
        }
        window.taps([Key::Escape, Key::Escape]);
        window.set_clipboard(&lesson());
        chord(&mut window, Key::V);
        window.check_layout("sandbox-fumen");
        window.taps([Key::H].into_iter().chain([Key::Space; 20]));
        window.advance(ms(3000));
        window.check_layout("sandbox-over");
    }
}

#[test]
fn the_menu_fits_in_every_language_and_needs_no_scrolling_on_a_small_laptop() {
    for &language in Language::ALL {
        let mut window = open_then(&choosing("modern", ""), language, None);
        window.click_message("practice");
        expect_no_scrolling(&mut window);
        window.check_layout("practice");
    }
}

#[test]
fn the_trainer_and_the_puzzles_fit_in_every_language() {
    for &language in Language::ALL {
        let mut window = enter_in(language, &choosing("modern", ""), "practice-trainer");
        window.check_layout("trainer");
        window.taps([Key::N, Key::A, Key::D, Key::Space]);
        window.advance(ms(400));
        window.check_layout("trainer-fault");
        window.click_message("back");

        window.click_message("practice-puzzles");
        window.taps([Key::N; 9]);
        window.advance(ms(1));
        window.tap(Key::H);
        window.check_layout("puzzle-solution");
        window.taps([Key::H, Key::Escape]);
        window.click_message("puzzle-clear");
        window.advance(ms(1));
        window.check_layout("puzzle-tools");
        window.taps([Key::Escape].into_iter().chain([Key::Space; 6]));
        window.check_layout("puzzle-failed");
    }
}

#[test]
fn the_review_fits_in_every_language() {
    for &language in Language::ALL {
        let mut window = lose_a_game(language);
        window.check_layout("result-finesse");
        window.click_message("review");
        window.advance(ms(1));
        window.check_layout("review");
        expect_no_scrolling(&mut window);
    }
}

#[test]
fn random_keys_and_clicks_break_nothing() {
    use Key::*;
    let keys =
        [A, D, S, J, L, C, Space, Space, Enter, Escape, Up, U, Y, G, R, P, B, Q, H, O, N, Delete, Digit1, Digit3];
    let mut random = Random::new(5, Stream::Effects);
    for (rules, pieces, entry) in
        [("nes", "holes", "sandbox"), ("modern", "double", "sandbox"), ("nes", "", "puzzles"), ("sharp", "", "trainer")]
    {
        let entry = format!("practice-{entry}");
        let mut window = enter_in(Language::English, &choosing(rules, pieces), &entry);
        for _ in 0..250 {
            match keys.get(random.below(keys.len() as u32 + 3) as usize) {
                Some(&key) => window.tap(key),
                None => window.click(Point::new(random.below(960) as f32, 70.0 + random.below(600) as f32)),
            }
            window.advance(std::time::Duration::from_micros(2));
            if random.below(16) == 0 {
                window.advance(ms(20));
            }
            assert!(window.texts().iter().all(|shown| !shown.overflows), "{}", window.screen_text());
            if window.shows("Nothing here counts") && !window.shows("New board") {
                window.click_message(&entry);
            }
        }
    }
}
