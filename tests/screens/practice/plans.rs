//! The coach's plans.

use super::*;

/// Four pieces from a perfect clear, and no fewer.
pub fn four_from_a_perfect_clear() -> String {
    let mut page = Page::default();
    (0..4).for_each(|y| page.field.rows[y][..6].fill(Tile::Grey));
    page.comment = "#Q=[](I)LOJSZ".into();
    fumen::encode(&[page]).unwrap()
}

fn coached(language: Language) -> Window {
    let mut window = enter_in(language, &choosing("modern", ""), "practice-coach");
    window.set_clipboard(&four_from_a_perfect_clear());
    chord(&mut window, Key::V);
    window
}

#[test]
fn a_perfect_clear_is_announced_stepped_through_and_played() {
    let mut window = coached(Language::English);
    let start = position(&mut window);
    window.expect("Perfect clear in 4");
    window.expect("Piece 1 of 4");
    let has_number = |window: &Window| window.texts().iter().filter(|shown| shown.text == "4").count();
    assert_eq!(has_number(&window), 1, "the fourth ghost");
    window.taps([Key::Period; 4]);
    window.expect("Result");
    assert_eq!((window.figure("LINES"), position(&mut window)), ("4".into(), start), "it only looks ahead");
    window.tap(Key::Comma);
    window.expect("Piece 4 of 4");
    window.taps([Key::A, Key::D]);
    window.expect("Piece 1 of 4");

    for left in ["Perfect clear in 4", "Perfect clear in 3", "Perfect clear in 2", "Perfect clear"] {
        window.advance(ms(1));
        window.expect(left);
        window.tap(Key::Digit1);
    }
    assert_eq!((window.figure("LINES"), position(&mut window).0), ("4".into(), "__________".into()));
}

#[test]
fn a_search_that_is_too_large_says_so_while_it_runs_and_when_it_gives_up() {
    // With every other column coloured, only a J or an L covers unequal numbers of both kinds, and five cannot even
    // out this board. The solver has to try the tilings to learn that.
    let mut page = Page::default();
    (0..7).for_each(|y| page.field.rows[y][..if y < 3 { 2 } else { 1 }].fill(Tile::Grey));
    page.comment = "#Q=[](J)LJLJSZOSZOSZOS".into();
    let mut window = enter("modern", "practice-coach");
    window.set_clipboard(&fumen::encode(&[page]).unwrap());
    window.press(Key::ControlLeft);
    window.tap(Key::V);
    window.release(Key::ControlLeft);
    window.advance(std::time::Duration::from_micros(20));
    window.expect("Looking for a perfect clear…");
    window.expect("Piece 1 of");
    window.advance(ms(1));
    window.expect("Perfect clear: too many ways to try");
    window.check_layout("plan-gave-up");
    window.tap(Key::Digit1);
    assert_eq!(window.figure("PIECES"), "1", "the other hints can still be played");
}

#[test]
fn a_gamepad_steps_through_a_plan() {
    let mut window = coached(Language::English);
    window.tap(PadButton::Start);
    for _ in 0..20 {
        if !window.elements().iter().any(|element| element.name == "Plan" && element.is_focused) {
            window.tap(PadButton::Down);
        }
    }
    window.tap(PadButton::Right);
    window.expect("Piece 2 of 4");
}

#[test]
fn a_plan_fits_in_every_language() {
    for &language in Language::ALL {
        let mut window = coached(language);
        window.check_layout("plan");
        window.taps([Key::N, Key::Period]);
        window.check_layout("plan-step");
    }
}
