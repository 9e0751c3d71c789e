//! What a hint says of its line is what happens when the line is played with real button presses.

use std::collections::{BTreeMap, HashSet};

use blockfall_bot::practice::{Clearing, Hints, Line, Outcome, Sandbox};
use blockfall_bot::{Bot, Goal};
use blockfall_engine::rules::Gravity;
use blockfall_engine::{
    Action, Button, Cell, Game, Input, Match, Mode, Random, Remaining, Rules, SECOND, Setup, Spin, Stack, Stream,
};
use blockfall_formats::rules;

use super::{position, set_of, weightless};

const DRAWN: [&str; 5] = ["11 10", "111", "11", "111 101", "10 01"];

fn hints(bot: &Bot, game: &Game, next: usize) -> Hints {
    let mut hints = Hints::new(bot, game, next);
    while hints.step() {}
    hints
}

fn best(game: &Game, next: usize) -> Line {
    hints(&Bot::new(game, Goal::Score), game, next).lines()[0].clone()
}

/// The rows left to dig, from the highest whose hole has a cell above it.
fn rows_from_covered_hole(game: &Game) -> u32 {
    let board = game.board();
    let is_garbage = |&y: &i32| (0..board.width()).filter(|&x| board.cell(x, y) == Some(Cell::Garbage)).count() == 9;
    let is_open = |&y: &i32| (0..board.width()).any(|x| (y..board.top()).all(|y| !board.is_blocked(x, y)));
    let Some(Remaining::Rows(left)) = game.remaining() else { panic!("only a dig has garbage") };
    left - (0..board.top()).rev().filter(is_garbage).take_while(is_open).count() as u32
}

/// Plays `line` by its keys, and checks all that it claims. Returns the kind of its outcome.
fn bear_out(start: &Game, line: &Line) -> &'static str {
    let (mut game, mut before) = (start.clone(), start.clone());
    let (outcome, moves) = line.outcome().map_or((None, line.steps().len()), |(it, moves)| (Some(it), moves));
    for (made, step) in (1..).zip(&line.steps()[..moves]) {
        before = game.clone();
        assert!(step.advice.follow(&mut game));
        assert_eq!(game.board(), line.after(made).board());
        assert_eq!(line.tally(made).attack, game.stats().attack - start.stats().attack);
    }
    let mut taken = HashSet::new();
    for (x, y) in line.ghosts(0).concat() {
        assert!(start.board().cell(x, y).is_none() && taken.insert((x, y)), "a ghost overlaps something");
    }
    let known = start.hold().iter().count() + 1 + start.previews().len();
    assert!(line.steps().len() <= known, "it plays a piece that the player cannot see");
    let gained = |spin, rows| game.stats().clears(spin, rows) - before.stats().clears(spin, rows);
    let (kind, holds) = match outcome {
        None => ("none", game.rows() == start.rows() || line.tops_out()),
        Some(Outcome::PerfectClear) => ("perfect", game.board().top() == 0 && game.rows() > before.rows()),
        Some(Outcome::Clear(rows)) => ("clear", gained(Spin::None, rows) == 1),
        Some(Outcome::Spin { piece, spin, rows }) => {
            ("spin", gained(spin, rows) == 1 && line.steps()[moves - 1].advice.placement.piece == piece)
        }
        Some(_) => {
            let covered = rows_from_covered_hole;
            ("garbage", covered(&game) < covered(start) && covered(&before) >= covered(start))
        }
    };
    assert!(holds, "{outcome:?} in {moves} from\n{}", start.board().text_rows().join("\n"));
    kind
}

#[test]
fn every_outcome_is_borne_out_by_the_engine() {
    let mut seen = BTreeMap::new();
    for (seed, (rules, is_drawn, mode)) in (0..).zip([
        ("modern", false, Mode::Endless),
        ("modern", false, Mode::Dig(40)),
        ("modern", true, Mode::Endless),
        ("league", true, Mode::Dig(6)),
        ("nes", false, Mode::Dig(4)),
        ("cascade", true, Mode::Endless),
    ]) {
        let mut setup = super::setup(rules);
        (setup.seed, setup.mode) = (seed, mode);
        setup.pieces = if is_drawn { set_of(&DRAWN) } else { setup.pieces };
        let (mut game, mut random) = (weightless(&setup), Random::new(seed, Stream::Practice));
        let bot = Bot::new(&game, if mode == Mode::Endless { Goal::Attack } else { Goal::Survive });
        while game.stats().pieces < 24 && !game.is_over() {
            let hints = hints(&bot, &game, game.previews().len());
            for line in hints.lines() {
                *seen.entry((bear_out(&game, line), is_drawn)).or_insert(0) += 1;
            }
            let chosen = usize::from(random.below(5) == 0).min(hints.lines().len() - 1);
            assert!(hints.lines()[chosen].steps()[0].advice.follow(&mut game));
        }
    }
    for kind in [("spin", false), ("garbage", false), ("clear", false), ("garbage", true)] {
        assert!(seen.contains_key(&kind), "{kind:?} never came up: {seen:?}");
    }
}

/// Tries every move of the pieces in `queue`, of which the first is held.
fn has_perfect_clear(
    bot: &Bot,
    game: &Game,
    stack: Stack,
    queue: &[u16],
    seen: &mut HashSet<(Stack, Vec<u16>)>,
) -> bool {
    let room = 5 * queue.len() as u32;
    let missing: u32 = stack.rows().iter().filter(|&&row| row != 0).map(|row| 4 - row.count_ones()).sum();
    missing <= room
        && seen.insert((stack, queue.to_vec()))
        && (0..queue.len().min(2)).any(|index| {
            let mut rest = queue.to_vec();
            bot.reach().landings(&stack, rest.remove(index)).iter().any(|landing| {
                let (at, mut after) = (landing.placement, stack);
                after.place(&game.resolved().state(at).shape, at.x, at.y);
                after.clear_full_rows();
                after.top() == 0 || has_perfect_clear(bot, game, after, &rest, seen)
            })
        })
}

#[test]
fn a_perfect_clear_is_the_first_hint_whenever_a_plain_search_finds_one() {
    let narrow = rules::read(b"base = 'modern'\npieces.previews = 2\n[board]\nwidth = 4").unwrap();
    let (mut random, mut counts) = (Random::new(1, Stream::Practice), [0, 0]);
    for seed in 0..80 {
        let pieces = if seed % 2 == 0 { set_of(&DRAWN) } else { rules::default_set(&narrow) };
        let mut setup = Setup::new(narrow.clone(), pieces);
        setup.seed = seed;
        let mut game = weightless(&setup);
        let bot = Bot::new(&game, Goal::Survive);
        for _ in 0..random.below(3) {
            let landings = bot.reach().landings(game.board(), game.active().unwrap().piece);
            game.input(0, Action::Place(landings[random.below(landings.len() as u32) as usize].placement, Spin::None));
        }
        if seed % 3 == 0 {
            game.input(0, Action::SetHold(Some(0)));
        }
        let queue: Vec<_> =
            game.hold().into_iter().chain([game.active().unwrap().piece]).chain(game.previews()).collect();
        let exists = has_perfect_clear(&bot, &game, *game.board().stack(), &queue, &mut HashSet::new());
        let hints = hints(&bot, &game, 2);
        assert_eq!(hints.clearing(), if exists { Clearing::Found } else { Clearing::NotFound }, "seed {seed}");
        assert_eq!(bear_out(&game, &hints.lines()[0]) == "perfect", exists, "seed {seed}");
        counts[usize::from(exists)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn a_perfect_clear_is_found_in_a_tall_stack_and_in_a_long_queue_but_not_beyond_what_is_seen() {
    let tall = position(&["#########."; 12], "IIOIOO");
    assert_eq!(best(&tall, 5).outcome(), Some((Outcome::PerfectClear, 3)));
    assert_eq!(hints(&Bot::new(&tall, Goal::Score), &tall, 5).clearing(), Clearing::Found);

    let opening = position(&[], "IOTSZJLIOTS");
    assert_eq!(best(&opening, 10).outcome(), Some((Outcome::PerfectClear, 10)));
    assert_eq!(hints(&Bot::new(&opening, Goal::Score), &opening, 5).clearing(), Clearing::NotFound);
}

#[test]
fn a_hold_that_is_spent_is_not_planned_with() {
    let mut game = position(&["######....", "######...."], "OSOSSS");
    assert_eq!(best(&game, 5).outcome(), Some((Outcome::PerfectClear, 2)));
    game.tap(0, Button::Hold);
    assert!(hints(&Bot::new(&game, Goal::Score), &game, 5).lines().iter().all(|line| !line.steps()[0].advice.hold));
}

#[test]
fn a_ghost_is_split_by_a_row_that_is_cleared_before_it_falls() {
    let game = position(&["#########.", "####....##"], "IO");
    let (bot, mut line) = (Bot::new(&game, Goal::Score), Line::new(&game));
    assert!(!line.push_cells(&bot, &[(4, 0), (5, 0), (6, 0), (7, 0)]), "the I cannot get under the roof");

    let game = position(&["######....", "########.."], "IO");
    let mut line = Line::new(&game);
    assert!(line.push_cells(&bot, &[(6, 1), (7, 1), (8, 1), (9, 1)]));
    assert!(line.push_cells(&bot, &[(8, 0), (9, 0), (8, 1), (9, 1)]));
    assert_eq!(line.ghosts(0)[1], [(8, 0), (9, 0), (8, 2), (9, 2)]);
    assert_eq!(line.ghosts(1), [[(8, 0), (9, 0), (8, 1), (9, 1)]]);
}

#[test]
fn a_plan_that_is_followed_gets_where_it_said_as_soon_as_it_said() {
    let mut game = weightless(&super::setup("modern"));
    let (bot, mut earlier, mut kept) = (Bot::new(&game, Goal::Attack), Vec::<Line>::new(), 0);
    for piece in 0..40 {
        let mut hints = Hints::new(&bot, &game, 5).continuing(&earlier);
        while hints.step() {}
        if let Some((Outcome::Spin { spin: Spin::Full, rows, .. }, moves @ 2..)) =
            earlier.first().and_then(Line::outcome)
        {
            let is_kept = match hints.lines()[0].outcome() {
                Some((Outcome::Spin { rows: now, .. }, left)) => now >= rows && left < moves,
                other => matches!(other, Some((Outcome::PerfectClear, _))),
            };
            assert!(is_kept, "piece {piece}");
            kept += 1;
        }
        // Now and then the player prefers the second hint.
        earlier = vec![hints.lines()[usize::from(piece % 5 == 0)].clone()];
        assert!(earlier[0].steps()[0].advice.follow(&mut game));
    }
    assert!(kept >= 3, "{kept}");
}

/// Has the engine play every move that the buttons can make, with the first `known` pieces from the active one on.
fn engine_has_perfect_clear(bot: &Bot, line: &Line, known: usize) -> bool {
    let (game, dealt) = (line.end(), line.dealt(usize::MAX));
    let Some(active) = game.active().filter(|_| dealt <= known) else { return false };
    let spare = game.hold().or(game.queue().next().filter(|_| dealt + 1 < known));
    let pieces = Some(active.piece).filter(|_| dealt < known).into_iter().chain(spare);
    pieces.flat_map(|piece| bot.reach().landings(game.board(), piece)).any(|landing| {
        let mut line = line.clone();
        line.push(bot, landing.placement, Spin::None)
            && line.end().board().cells().all(|(_, _, cell)| cell != Cell::Garbage)
            && (line.end().board().top() == 0 || engine_has_perfect_clear(bot, &line, known))
    })
}

/// The same position in a match, with a row of garbage on its way.
fn under_attack(game: &Game) -> Game {
    let mut setup = game.setup().clone();
    (setup.board, setup.queue) = (Some(game.board().clone()), vec![0]);
    let mut versus = Match::new(&setup, 1).unwrap();
    versus.input(Input { time: 0, player: 1, action: Action::Press(Button::Drop) });
    versus.advance(SECOND);
    let mut attacked = versus.games()[0].clone();
    attacked.input(SECOND, Action::SetPiece(game.active().unwrap().piece));
    assert!(attacked.ready_garbage() > 0);
    attacked
}

#[test]
fn a_short_perfect_clear_is_found_under_cascades_instant_gravity_and_garbage() {
    for case in ["cascade", "instant", "garbage"] {
        let base = if case == "cascade" { case } else { "modern" };
        let text = format!("base = '{base}'\nboard.width = 4\nattack.plain = [0, 1]");
        let mut rules = rules::read(text.as_bytes()).unwrap().to_data();
        rules.timing.gravity = Gravity::Micros(vec![if case == "instant" { 0 } else { SECOND as u32 }]);
        let (rules, mut random, mut counts) = (Rules::new(rules).unwrap(), Random::new(2, Stream::Practice), [0, 0]);
        for seed in 0..40 {
            let mut setup = Setup::new(rules.clone(), set_of(&["1111", "11 10", "111", "11", "111 010"]));
            setup.seed = seed;
            let mut sandbox = Sandbox::new(Game::new(&setup).unwrap(), case == "instant");
            let bot = Bot::new(sandbox.game(), Goal::Survive);
            for _ in 0..1 + random.below(2) {
                let landings = bot.reach().landings(sandbox.game().board(), sandbox.game().active().unwrap().piece);
                sandbox.place(landings[random.below(landings.len() as u32) as usize].placement, Spin::None);
            }
            let game = if case == "garbage" { under_attack(sandbox.game()) } else { sandbox.game().clone() };
            let exists = engine_has_perfect_clear(&bot, &Line::new(&game), 3);
            let expected = if exists { Clearing::Found } else { Clearing::NotFound };
            assert_eq!(hints(&bot, &game, 2).clearing(), expected, "{case}, seed {seed}");
            counts[usize::from(exists)] += 1;
        }
        assert!(counts.iter().all(|&count| count >= 4), "{case}: {counts:?}");
    }
}

#[test]
fn a_perfect_clear_that_needs_a_cascade_is_found() {
    // The I clears the middle row, and the cell above it falls into the hole.
    for (name, expected) in [("cascade", Clearing::Found), ("modern", Clearing::NotFound)] {
        let mut setup = Setup::new(rules::built_in(name).unwrap(), set_of(&["1111"]));
        setup.board = Some(rules::read_board(b".....#....\n######....\n#####.####", &setup.rules).unwrap());
        let game = weightless(&setup);
        assert_eq!(hints(&Bot::new(&game, Goal::Score), &game, 0).clearing(), expected);
    }
}

#[test]
fn under_instant_gravity_the_nearer_pit_is_filled_first() {
    let mut setup = crate::position("modern", &["..#..#####"; 2], "OO").setup().clone();
    let mut rules = setup.rules.to_data();
    rules.timing.gravity = Gravity::Micros(vec![0]);
    setup.rules = Rules::new(rules).unwrap();
    let game = Game::new(&setup).unwrap();
    let hints = hints(&Bot::new(&game, Goal::Score), &game, 1);
    let columns: Vec<_> = hints.lines()[0].steps().iter().map(|step| step.advice.placement.x).collect();
    assert_eq!((hints.clearing(), columns), (Clearing::Found, vec![3, 0]));
}
