use blockfall_bot::practice::Sandbox;
use blockfall_engine::{Action, Board, Button, Cell, Game, Mode, Placement, Random, SECOND, Stream};

use super::setup;

fn tap(sandbox: &mut Sandbox, button: Button) {
    sandbox.input(sandbox.game().time(), Action::Press(button));
    sandbox.input(sandbox.game().time() + 20_000, Action::Release(button));
}

fn paint(sandbox: &mut Sandbox, x: u8) {
    sandbox.input(0, Action::Paint { x, y: 0, cell: Some(Cell::Garbage) });
}

fn look(sandbox: &Sandbox) -> (Board, Option<Placement>, Option<u16>, Vec<u16>, u64) {
    let game = sandbox.game();
    (game.board().clone(), game.active(), game.hold(), game.previews().collect(), game.score())
}

#[test]
fn hundreds_of_steps_are_undone_and_redone_exactly() {
    let mut zen = setup("modern");
    zen.mode = Mode::Zen;
    let mut sandbox = Sandbox::new(Game::new(&zen).unwrap(), false);
    let mut random = Random::new(3, Stream::Practice);
    let mut looks = vec![look(&sandbox)];
    for step in 0..300 {
        // Branching off after an undo must forget the keyframes of the old line.
        if step % 70 == 69 {
            (0..40).for_each(|_| sandbox.undo());
            looks.truncate(looks.len() - 40);
        }
        for _ in 0..5 {
            tap(&mut sandbox, [Button::Left, Button::Right, Button::Rotate, Button::Hold][random.below(4) as usize]);
        }
        tap(&mut sandbox, Button::Drop);
        looks.push(look(&sandbox));
        assert!(!sandbox.can_redo());
    }
    let positions: Vec<Board> = sandbox.history().map(|played| played.position.board().clone()).collect();
    assert!(positions.iter().eq(looks[..looks.len() - 1].iter().map(|look| &look.0)));
    for expected in looks.iter().rev().skip(1) {
        sandbox.undo();
        assert_eq!(&look(&sandbox), expected);
    }
    assert!(!sandbox.can_undo());
    for expected in &looks[1..] {
        sandbox.redo();
        assert_eq!(&look(&sandbox), expected);
    }
}

#[test]
fn a_stroke_is_one_step_and_an_edit_that_changes_nothing_is_none() {
    let mut sandbox = Sandbox::new(Game::new(&setup("classic")).unwrap(), false);
    (0..3).for_each(|x| paint(&mut sandbox, x));
    sandbox.end_edit();
    paint(&mut sandbox, 1);
    sandbox.end_edit();
    sandbox.undo();
    assert_eq!((sandbox.game().board().top(), sandbox.can_undo()), (0, false));
    sandbox.redo();
    assert_eq!(sandbox.game().board().text_rows(), ["###......."]);
    assert!(sandbox.game().is_edited());
}

#[test]
fn undo_leaves_game_over_keeps_the_choice_of_gravity_and_holds_no_button() {
    for name in ["classic", "nes"] {
        let mut sandbox = Sandbox::new(Game::new(&setup(name)).unwrap(), true);
        sandbox.input(0, Action::Press(Button::Left));
        sandbox.advance(3600 * SECOND);
        let pieces = sandbox.game().stats().pieces;
        assert!(sandbox.game().is_over() && pieces > 5);
        sandbox.input(0, Action::SetGravity(false));
        sandbox.undo();
        sandbox.undo();
        let before = look(&sandbox);
        sandbox.advance(7200 * SECOND);
        assert_eq!(look(&sandbox), before, "{name}");
        assert!(before.1.is_some() && (pieces - 2..pieces).contains(&sandbox.game().stats().pieces));
    }
}

#[test]
fn a_timed_game_that_is_taken_over_does_not_run_out() {
    let mut ultra = setup("modern");
    ultra.mode = Mode::Ultra;
    let mut sandbox = Sandbox::new(Game::new(&ultra).unwrap(), false);
    sandbox.advance(200 * SECOND);
    assert!(!sandbox.game().is_over());
}
