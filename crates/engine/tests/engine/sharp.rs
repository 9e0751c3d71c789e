//! `sharp`.

use blockfall_engine::*;

use crate::support::*;

#[test]
fn pieces_appear_with_their_top_row_at_23() {
    let spawns = ["L", "Pipe", "Square"].map(|name| after(&mut start("sharp", name, ""), ""));
    assert_eq!(spawns, [at("100 111", 4, 22), at("1111", 4, 23), at("11 11", 5, 22)]);
    let game = start("sharp", "", "");
    assert_eq!((game.board().width(), game.board().height(), game.rules().look.grey_when_locked), (12, 24, true));
}

#[test]
fn states_share_their_top_left_corner_and_run_anticlockwise() {
    let mut game = start("sharp", "L", "");
    let turns = ["rotate"; 4].map(|turn| after(&mut game, turn));
    assert_eq!(turns, [at("01 01 11", 4, 21), at("111 001", 4, 22), at("11 10 10", 4, 21), at("100 111", 4, 22)]);
}

#[test]
fn a_turn_is_pushed_in_from_the_walls_and_up_from_the_floor() {
    assert_eq!(after(&mut start("sharp", "Pipe", ""), "rotate right*9 rotate"), at("1111", 8, 23));
    assert_eq!(after(&mut start("sharp", "Pipe", ""), "down*23 rotate"), at("1 1 1 1", 4, 0));
    let mut padded = start_with("sharp", "", "", |setup| setup.pieces = only(&["001 001", "111"]));
    assert_eq!(after(&mut padded, "left*9 rotate"), at("111", 0, 23));
}

#[test]
fn a_turn_that_then_overlaps_the_stack_does_nothing() {
    let mut game = start("sharp", "Pipe", &rows("........#...", 8));
    assert_eq!(after(&mut game, "rotate right*9 down*19 rotate"), at("1 1 1 1", 11, 1));
    assert_eq!(after(&mut start("sharp", "Pipe", "....#......."), "down*22 rotate"), at("1111", 4, 1));
}

#[test]
fn points_levels_and_speed() {
    let rules = ruleset("sharp");
    assert_eq!([1, 2, 3, 4].map(|rows| rules.points.clears.value(Spin::None, rows)), [10, 20, 50, 100]);
    assert_eq!([29, 30, 600].map(|rows| rules.levels.level(1, rows, 0)), [1, 2, 21]);
    assert_eq!([89, 90].map(|rows| rules.levels.level(3, rows, 0)), [3, 4]);
    for level in 1..40 {
        assert_eq!(rules.fall_time(level) as i64, (1000 - (i64::from(level) - 1) * 50).max(50) * 1000);
    }
}

#[test]
fn other_boards_keep_the_spawn_near_the_centre_and_the_top() {
    let spawn = |rules: &str, piece| {
        let mut game = start(&format!("{rules}\nboard = {{ width = 32, rows = 60 }}"), piece, "");
        (after(&mut game, ""), game.board().height())
    };
    assert_eq!(spawn("sharp", "T"), (at("111 010", 14, 58), 60));
    assert_eq!(spawn("classic", "T"), (at("010 111", 14, 58), 62));
    assert_eq!(spawn("modern", "T"), (at("010 111", 14, 59), 64));
    assert_eq!(spawn("nes", "T"), (at("111 010", 15, 58), 62));
}

#[test]
fn a_set_with_a_state_that_is_too_big_is_refused() {
    let mut setup = setup("sharp\nboard.width = 4", "", "");
    setup.pieces = only(&["1 1 1 1 1", "11111"]);
    assert_eq!(Game::new(&setup).unwrap_err(), SetupError::PieceTooBig { piece: 0, width: 4, height: 24 });
}
