//! `modern`: spawn, gravity, lock delay, hold and the end.

use blockfall_engine::*;

use crate::support::*;

#[test]
fn pieces_appear_flat_side_down_and_fall_a_row_if_they_can() {
    let expected = [("I", "1111", 3), ("O", "11 11", 4), ("T", "010 111", 3), ("S", "011 110", 3), ("J", "100 111", 3)];
    for (name, cells, x) in expected {
        assert_eq!(after(&mut start("modern", name, ""), ""), at(cells, x, 19));
        assert_eq!(after(&mut start("modern", name, &rows("....#.....", 20)), ""), at(cells, x, 20));
    }
}

#[test]
fn gravity_follows_the_formula_and_is_instant_from_level_19() {
    let rules = ruleset("modern");
    for level in 1..=18 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        assert_eq!(rules.fall_time(level), (seconds * 1e6).round() as Micros, "level {level}");
    }
    assert_eq!([19, 500].map(|level| rules.fall_time(level)), [0, 0]);
    let mut game = start_with("modern", "O", &rows("#####.....", 3), |setup| setup.level = 19);
    assert_eq!(["", "right"].map(|script| y_after(&mut game, script)), [3, 0]);
}

#[test]
fn a_piece_locks_after_500_ms_on_the_ground_and_never_by_down() {
    let mut game = start("modern", "T", "");
    assert_eq!(pieces_after(&mut game, "down*30 +down 499"), 0);
    assert_eq!(game.lock_time(), Some(500_000));
    assert_eq!(pieces_after(&mut game, "1"), 1);
}

#[test]
fn fifteen_moves_restart_the_lock_delay_and_then_it_runs_on() {
    let mut game = start("modern", "O", "");
    play(&mut game, &format!("down*19 {}", "400 left 400 right 400 rotate ".repeat(5)));
    assert_eq!(pieces_after(&mut game, "400 left 99"), 0);
    assert_eq!(pieces_after(&mut game, "1"), 1);
}

#[test]
fn a_blocked_move_does_not_restart_it() {
    assert_eq!(pieces_after(&mut start("modern", "O", ""), "left*4 down*19 400 left 100"), 1);
}

#[test]
fn a_new_lowest_row_gives_the_fifteen_back() {
    let mut game = start("modern", "O", "#####.....");
    play(&mut game, "down*18 rotate*15 400 right down");
    assert_eq!(pieces_after(&mut game, &"499 rotate ".repeat(15)), 0);
    assert_eq!(pieces_after(&mut game, "499 rotate 1"), 1);
}

#[test]
fn turning_for_ever_does_not_keep_a_piece_in_play() {
    for name in ["I", "T", "S"] {
        let mut game = start("modern", name, "");
        assert!(pieces_after(&mut game, &format!("down*19 {}", "100 rotate ".repeat(40))) > 0, "{name}");
    }
}

#[test]
fn hold_works_once_a_piece_and_brings_it_back_unturned() {
    let mut game = start("modern", "T,I,O,S", "");
    assert_eq!(after(&mut game, "rotate left 900 hold hold 999"), at("1111", 3, 19));
    assert_eq!((game.hold(), game.can_hold(), game.previews().len()), (Some(2), false, 5));
    assert_eq!(after(&mut game, "drop hold"), at("010 111", 3, 19));
    assert_eq!((game.hold(), game.previews().next()), (Some(1), Some(3)));
}

#[test]
fn the_game_ends_by_an_overlap_or_a_lock_above_the_board() {
    assert_eq!(start("modern", "O", &rows("....#.....", 21)).ending(), Some(Ending::BlockOut));
    let ending = |height| {
        let mut game = start("modern", "O,O", &rows("#.........", height));
        game.input(0, Action::SetPiece(0));
        game.input(0, Action::Place(Placement { piece: 0, state: 0, x: 0, y: height as i32 }, Spin::None));
        game.ending()
    };
    assert_eq!([19, 20].map(ending), [None, Some(Ending::LockOut)]);
}

#[test]
fn entry_and_clear_delays_leave_no_piece_in_play() {
    let mut game = start("modern\ndelays = { entry = 100, clear = 300 }", "I,O,O", "###....###");
    let in_play = ["drop 399", "1", "drop 99", "1"].map(|script| {
        play(&mut game, script);
        game.active().is_some()
    });
    assert_eq!(in_play, [false, true, false, true]);
}

#[test]
fn events_come_in_order() {
    let mut game = start("modern", "I,O", "#......... ##....####");
    let (from, to) = (game.active().unwrap().shifted(-1, 0), Placement { piece: 0, state: 0, x: 2, y: 0 });
    let events = play(&mut game, "left drop");
    let (clear, points) = last_clear(&events).unwrap();
    let expected = [
        Event::Moved(from),
        Event::Dropped { from, to },
        Event::Locked { placement: to, spin: Spin::None },
        Event::Cleared { rows: RowSet(1), clear, points },
        Event::Spawned(game.active().unwrap()),
    ];
    assert_eq!(events, expected);
}
