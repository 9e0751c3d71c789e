//! The sandbox's inputs.

use blockfall_engine::*;

use crate::support::*;

fn paint(x: u8, y: u8, cell: Option<Cell>) -> Action {
    Action::Paint { x, y, cell }
}

#[test]
fn painting_changes_the_ground_but_not_the_cells_of_the_piece() {
    let mut game = start("modern", "O", "");
    game.input(0, paint(4, 19, Some(Cell::Garbage)));
    assert_eq!((game.board().top(), game.is_edited()), (0, false));
    game.input(0, paint(4, 18, Some(Cell::Piece(3))));
    assert_eq!(
        (game.board().cell(4, 18), game.lock_time(), game.is_edited()),
        (Some(Cell::Piece(3)), Some(500_000), true)
    );
    game.input(100_000, paint(4, 18, None));
    assert_eq!((y_after(&mut game, "900"), game.board().top()), (18, 0));
}

#[test]
fn the_queue_and_the_hold_can_be_set() {
    let mut game = start("modern", "O,O,O", "");
    play(&mut game, "hold");
    let next = |slot, piece| Action::SetNext { slot, piece };
    for action in [Action::SetPiece(2), next(0, 4), next(9, 6), Action::SetHold(Some(0))] {
        game.input(0, action);
    }
    assert_eq!((game.active().unwrap().piece, game.queue().next(), game.queue().nth(9)), (2, Some(4), Some(6)));
    assert_eq!((after(&mut game, "hold"), game.previews().len()), (at("1111", 3, 19), 5));
}

#[test]
fn without_gravity_nothing_falls_or_locks_until_it_is_back() {
    for rules in ["classic", "modern", "nes"] {
        let mut game = start(rules, "O", "");
        game.input(0, Action::SetGravity(false));
        let height = y_after(&mut game, "");
        assert_eq!(y_after(&mut game, "9000"), height);
        assert_eq!(pieces_after(&mut game, &format!("{} 9000", "down 40 ".repeat(height as usize))), 0, "{rules}");
        game.input(game.time(), Action::SetGravity(true));
        assert_eq!(["400", "500"].map(|script| pieces_after(&mut game, script)), [0, 1], "{rules}");
    }
}

#[test]
fn inputs_that_make_no_sense_do_nothing() {
    let mut game = start("modern", "O", "");
    let place = |piece, state, x, y| Action::Place(Placement { piece, state, x, y }, Spin::None);
    let senseless = [
        paint(0, 0, Some(Cell::Piece(7))),
        Action::SetPiece(7),
        Action::SetNext { slot: 0, piece: 7 },
        Action::SetHold(Some(7)),
        Action::NextRound,
        Action::Release(Button::Left),
        place(0, 0, 0, 0),
        place(1, 1, 0, 0),
        place(1, 0, 0, 1),
        place(1, 0, i32::MAX, i32::MIN),
    ];
    let before = game.clone();
    for action in senseless {
        assert_eq!(game.input(0, action), [], "{action:?}");
    }
    assert_eq!(game, before);
    game.input(0, place(1, 0, 8, 0));
    assert_eq!(board(&game), "........## ........##");
}
