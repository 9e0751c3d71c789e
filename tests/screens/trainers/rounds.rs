//! Every round can be won with real presses, and is judged by what the engine did.

use blockfall::practice::trainers::{Attempt, Certainty, Discovery, Goal, MASTERED, Outlook, Payoff, Verdict};
use blockfall_bot::practice::{Review, Sandbox};
use blockfall_bot::{Bot, MoveGenerator};
use blockfall_engine::{Action, Button, Event, Spin};

use super::*;

fn play(attempt: &mut Attempt, landing: Landing) {
    assert_eq!(attempt.verdict(), None, "before {landing:?}");
    follow(attempt, &route(attempt.round(), attempt.game(), landing));
}

fn follow(attempt: &mut Attempt, route: &Route) {
    route.inputs.iter().for_each(|&(time, action)| attempt.input(time, action));
    attempt.advance(route.end);
    while attempt.game().active().is_none() && !attempt.game().is_over() {
        attempt.advance(attempt.game().next_deadline().unwrap());
    }
}

fn solved(round: &Round) -> Attempt {
    let mut attempt = Attempt::new(round.clone());
    round.solution.iter().for_each(|&landing| play(&mut attempt, landing));
    attempt
}

/// The spins and the perfect clear of a round's solution, in a plain game: such as "T2 T3 PC".
fn attacks(round: &Round) -> String {
    let (mut game, mut words) = (round.start.clone(), Vec::new());
    for &landing in &round.solution {
        let is_open = words.len() < round.outlines[0].spots.iter().filter(|spot| spot.rows > 0).count();
        for (time, action) in route(round, &game, landing).inputs {
            for event in game.input(time, action) {
                match event {
                    Event::Cleared { clear, .. } if clear.perfect => words.push("PC".to_owned()),
                    Event::Cleared { clear, .. } if clear.rows > 0 && is_open => {
                        words.push(format!("{}{}", if clear.spin == Spin::Full { "T" } else { "" }, clear.rows))
                    }
                    _ => {}
                }
            }
        }
    }
    words.join(" ")
}

fn piece(round: &Round, letter: char) -> u16 {
    let mut pieces = round.start.resolved().pieces().iter();
    pieces.position(|piece| piece.tetromino.unwrap().letter() == letter).unwrap() as u16
}

fn with_queue(round: &Round, letters: &str) -> Round {
    let mut setup = round.start.setup().clone();
    setup.queue = letters.chars().map(|letter| piece(round, letter)).collect();
    let mut round = round.clone();
    round.start = Game::new(&setup).unwrap();
    round.start.input(0, Action::SetGravity(false));
    round
}

/// The move that fills the first spot of this piece, while no line has been cleared.
fn spot(round: &Round, letter: char) -> Landing {
    *round.solution.iter().find(|landing| landing.placement.piece == piece(round, letter)).unwrap()
}

fn outlook(attempt: &Attempt) -> Outlook {
    let mut outlook = Outlook::of(attempt).unwrap();
    while outlook.is_searching() {
        outlook.step();
    }
    outlook
}

#[test]
fn each_opener_and_its_mirror_does_what_it_is_known_for() {
    let known = [
        ("tki", "T2"),
        ("ajanba", "T2"),
        ("mko", "T2"),
        ("pelican", "T2"),
        ("pco", "PC"),
        ("grace", "PC"),
        ("dt", "T2 T3"),
        ("bt", "T2 T3"),
        ("c-spin", "T3 T2"),
        ("albatross", "T2 T3"),
        ("hachispin", "T1 T3"),
        ("mr-t-spin", "T1 T3"),
        ("gamushiro", "T3 PC"),
        ("mountain", "T3 PC"),
        ("honey-cup", "T3 PC"),
        ("stray", "T3 PC"),
    ];
    for (rules, side) in [("classic", Sides::Plain), ("league", Sides::Mirrored)] {
        let catalog = catalog(rules, if rules == "classic" { rules } else { "modern" });
        assert_eq!(Vec::from_iter(catalog.openers.iter().map(|it| &it.name[..])), known.map(|it| it.0));
        for (trainer, (name, expected)) in catalog.openers.iter().zip(known) {
            let (round, opener) = (deal(trainer, 1, 0, side), trainer.opener().unwrap());
            assert_eq!(round.outlines[0] == opener.outline, side == Sides::Plain);
            assert_eq!(attacks(&round), expected, "{name} under {rules}");
            assert_eq!(solved(&round).verdict(), Some(Verdict::Won), "{name} under {rules}");
            for bag in round.start.setup().queue.chunks(7) {
                assert!((0..7).all(|piece| bag.contains(&piece)), "{name} under {rules} is dealt {bag:?}");
            }
        }
    }
}

#[test]
fn a_review_finds_no_fault_with_an_opener_until_it_has_paid_off_unless_the_game_is_a_race() {
    for name in ["dt", "c-spin", "pco"] {
        let round = deal(&trainer(&catalog("modern", "modern"), name), 1, 0, Sides::Plain);
        let mut sandbox = Sandbox::new(round.start.clone(), false);
        let length = round.solution.iter().position(|it| it.spin == Spin::Full && name != "pco");
        for landing in round.solution.iter().take(length.map_or(usize::MAX, |index| index + 1)) {
            sandbox.place(landing.placement, landing.spin);
        }
        let mistakes = [blockfall_bot::Goal::Attack, blockfall_bot::Goal::Survive].map(|goal| {
            let mut review = Review::new(sandbox.history(), goal);
            finish(|| review.step()).mistakes.len()
        });
        assert!(
            sandbox.game().rows() > 0 && mistakes[0] == 0 && (name == "pco" || mistakes[1] > 0),
            "{name} {mistakes:?}"
        );
    }
}

#[test]
fn the_solver_knows_which_piece_must_wait() {
    // The S lies on the J. It can wait in hold, but not while the L does.
    let trainer = trainer(&catalog("modern", "modern"), "gamushiro");
    let round = deal(&trainer, 0, 0, Sides::Plain);
    let mut outline = round.outlines[0].clone();
    outline.spots.retain(|spot| spot.stage == 0 && spot.piece != piece(&round, 'L'));
    let generator = MoveGenerator::of(&round.start);
    let builds = |letters: &str| {
        let queue: Vec<_> = letters.chars().map(|letter| piece(&round, letter)).collect();
        outline.build(&round.start, &generator, &queue).is_some()
    };
    assert!(builds("LJSZTIO") && builds("SZTIOJL"));
    assert!(!builds("SLJZTIO") && !builds("LSJZTIO"));
}

#[test]
fn an_opener_is_lost_by_a_wrong_place_a_wrong_order_or_a_missing_spin() {
    let dealt = deal(&trainer(&catalog("modern", "modern"), "tki"), 0, 0, Sides::Plain);
    let after = |queue, letters: &str| {
        let mut attempt = Attempt::new(with_queue(&dealt, queue));
        letters.chars().for_each(|letter| play(&mut attempt, spot(&dealt, letter)));
        attempt
    };
    let mut attempt = after("ILOSZTJI", "");
    attempt.input(0, Action::Press(Button::Left));
    attempt.input(0, Action::Press(Button::Drop));
    assert_eq!(attempt.verdict(), Some(Verdict::Misplaced));
    attempt.undo();
    assert_eq!((attempt.verdict(), attempt.guide().len()), (None, 7));

    // The Z lies on the I, and the J on the O. They cannot both wait.
    assert_eq!(after("LZJIOSTI", "L").verdict(), Some(Verdict::DeadEnd));

    let mut attempt = after("ILOSZTJI", "ILOSZ");
    let slot = MoveGenerator::of(attempt.game()).landings(attempt.game().board(), piece(&dealt, 'T'));
    let slot =
        slot.into_iter().find(|it| it.spin == Spin::Full && it.placement == spot(&dealt, 'T').placement).unwrap();
    attempt.place(Landing { spin: Spin::None, ..slot });
    assert_eq!(attempt.verdict(), Some(Verdict::NoSpin));
    attempt.undo();
    play(&mut attempt, slot);
    // The J's outline has come down with the two lines.
    assert_eq!(attempt.guide(), [(piece(&dealt, 'J'), vec![(8, 0), (9, 0), (9, 1), (9, 2)])]);
}

#[test]
fn either_side_of_an_opener_is_taken_unless_one_was_chosen() {
    let trainer = trainer(&catalog("modern", "modern"), "tki");
    let mirrored = deal(&trainer, 0, 0, Sides::Mirrored);
    for (sides, verdict) in [(Sides::Both, None), (Sides::Plain, Some(Verdict::Misplaced))] {
        let mut attempt = Attempt::new(with_queue(&deal(&trainer, 0, 0, sides), "JIOZSTLI"));
        play(&mut attempt, spot(&mirrored, 'J'));
        assert_eq!(attempt.verdict(), verdict);
    }
}

#[test]
fn the_chance_is_the_published_one_and_ignores_pieces_that_do_not_show() {
    let catalog = catalog("modern", "modern");
    // With one piece held and four of the next bag: 84.64% and 88.57% of 840 queues, without 180° rotation.
    for (name, solved) in [("pco", 711), ("grace", 744)] {
        let dealt = deal(&trainer(&catalog, name), 0, 0, Sides::Plain);
        let mut rules = dealt.start.rules().to_data();
        (rules.previews, rules.rotation.flip) = (0, false);
        let mut setup = dealt.start.setup().clone();
        setup.rules = blockfall_engine::Rules::new(rules).unwrap();
        let letter = |piece: u16| dealt.start.resolved().piece(piece).tetromino.unwrap().letter();
        let built: String = dealt.solution[..6].iter().map(|landing| letter(landing.placement.piece)).collect();
        let held = "IOTSZJL".chars().find(|&it| !built.contains(it)).unwrap();
        let mut blind = dealt.clone();
        blind.start = Game::new(&setup).unwrap();
        let mut total = (0, 0);
        for first in 0..7 {
            let bag = format!("{}{}", &"IOTSZJL"[first..], &"IOTSZJL"[..first]);
            let mut attempt = Attempt::new(with_queue(&blind, &format!("{held}{built}{bag}IOTSZJL")));
            dealt.solution[..6].iter().for_each(|&landing| attempt.place(landing));
            let outlook = outlook(&attempt);
            assert_eq!(outlook.certainty(), Certainty::Exact);
            total = (total.0 + outlook.counts().0, total.1 + outlook.counts().1);
        }
        assert_eq!(total, (solved, 840), "{name}");
    }
}

#[test]
fn a_perfect_clear_keeps_a_chance_along_its_solution_and_loses_it_to_a_hole() {
    let catalog = catalog("modern", "modern");
    for (name, skipped) in [("first-perfect", 0), ("second-perfect", 10)] {
        let round = deal(&trainer(&catalog, name), 3, 0, Sides::Both);
        assert_eq!((round.goal, round.skipped), (Goal::Perfect(4), skipped));
        let queue = &round.start.setup().queue;
        assert!((0..7).all(|piece| queue[(14 - skipped) % 7..][..7].contains(&piece)));
        let mut attempt = Attempt::new(round.clone());
        for (index, &landing) in round.solution.iter().enumerate() {
            assert!(index < 3 || outlook(&attempt).counts().0 > 0);
            play(&mut attempt, landing);
        }
        assert_eq!((attempt.verdict(), attempt.game().board().top()), (Some(Verdict::Won), 0));
    }
    // An upright I in the second column leaves four cells that only the next I could fill, and that comes too late.
    let round = deal(&trainer(&catalog, "first-perfect"), 3, 0, Sides::Both);
    let mut attempt = Attempt::new(with_queue(&round, "IOJLTSZOJLTSZI"));
    let drop_at = |attempt: &mut Attempt, x, height| {
        let game = attempt.game();
        let landings = MoveGenerator::of(game).landings(game.board(), game.active().unwrap().piece);
        let fits = |it: &Landing| it.placement.x == x && game.resolved().state(it.placement).shape.height() == height;
        attempt.place(landings.into_iter().find(fits).unwrap());
    };
    [(1, 4), (2, 2), (4, 2), (7, 2), (4, 2)].into_iter().for_each(|(x, height)| drop_at(&mut attempt, x, height));
    assert!(attempt.verdict().is_none() && outlook(&attempt).is_hopeless());
    drop_at(&mut attempt, 1, 2);
    assert_eq!(attempt.verdict(), Some(Verdict::NoPerfect));
}

#[test]
fn every_skill_has_rounds_that_can_be_won_with_any_pieces() {
    for (rules, set) in [("classic", "classic"), ("league", "modern"), ("master", "cross"), ("modern", "pentominoes")] {
        let catalog = catalog(rules, set);
        for name in ["first-perfect", "spins", "dig", "combo", "tucks", "tapping"] {
            for level in if name == "first-perfect" { 0..1 } else { 0..3 }.map(|step| step * MASTERED / 2) {
                let round = deal(&trainer(&catalog, name), level.into(), level, Sides::Both);
                let mut attempt = solved(&round);
                // A combo goes on for as long as it can.
                while name == "combo" && attempt.verdict().is_none() {
                    attempt.input(attempt.game().time(), Action::Press(Button::Drop));
                    attempt.input(attempt.game().time(), Action::Release(Button::Drop));
                }
                assert_eq!(attempt.verdict(), Some(Verdict::Won), "{name} {level}, {rules} with {set}");
                assert!(name != "combo" || attempt.game().stats().best_combo + 1 >= round.solution.len() as u32);
                assert!(name != "spins" || attempt.game().stats().clears_by_kind().any(|it| it.0 != Spin::None));
            }
        }
    }
}

#[test]
fn dropping_where_a_piece_spawns_wins_nothing() {
    let catalog = catalog("modern", "modern");
    for (name, verdict) in [
        ("spins", Verdict::NoSpin),
        ("combo", Verdict::ComboBroke),
        ("tucks", Verdict::Misplaced),
        ("tapping", Verdict::Misplaced),
        ("level-19", Verdict::ToppedOut),
    ] {
        let mut attempt = Attempt::new(deal(&trainer(&catalog, name), 1, MASTERED, Sides::Both));
        for second in 0..60 {
            attempt.input(second * SECOND, Action::Press(Button::Drop));
            attempt.input(second * SECOND, Action::Release(Button::Drop));
        }
        assert_eq!(attempt.verdict(), Some(verdict), "{name}");
    }
}

#[test]
fn rounds_get_harder() {
    let catalog = catalog("modern", "modern");
    let both = |name| [0, MASTERED].map(|level| deal(&trainer(&catalog, name), 2, level, Sides::Both));
    assert_eq!(both("spins").map(|round| round.solution.len()), [1, 3]);
    assert_eq!(both("combo").map(|round| round.goal), [Goal::Combo(5), Goal::Combo(15)]);
    assert_eq!(both("tucks").map(|round| round.start.level()), [5, 18]);
    let [Goal::Dig(easy), Goal::Dig(hard)] = both("dig").map(|round| round.goal) else { panic!("not a dig") };
    assert!(hard < easy);
    let [slow, fast] = both("tapping");
    assert!(slow.taps_needed <= Some(10) && fast.taps_needed > Some(10), "{:?}", (slow.taps_needed, fast.taps_needed));
}

#[test]
fn a_tuck_cannot_be_dropped_into() {
    let trainer = trainer(&catalog("nes", "nes"), "tucks");
    for seed in 0..12 {
        let round = deal(&trainer, seed, seed as u32 / 2, Sides::Both);
        let at = round.solution[0].placement;
        assert!(round.start.resolved().landing(round.start.board(), at.shifted(0, 10)).y > at.y);
        assert_eq!(solved(&round).verdict(), Some(Verdict::Won));
    }
}

#[test]
fn the_level_changes_after_four_lines_and_the_speed_with_it() {
    for (name, level, frames, lines) in [("level-19", 19, [3, 2], 20), ("level-29", 29, [2, 1], 8)] {
        let round = deal(&trainer(&catalog("nes", "nes"), name), 0, 0, Sides::Both);
        let rules = round.start.rules();
        assert_eq!([3, 4, 40].map(|rows| rules.levels.level(round.start.level(), rows, 0)), [level - 1, level, level]);
        assert_eq!([level - 1, level].map(|level| (rules.fall_time(level) * 60 + SECOND / 2) / SECOND), frames);
        assert!(round.start.board().top() > 0 && round.start.has_gravity() && round.goal == Goal::Lines(lines));
    }
}

#[test]
fn openers_are_found_for_drawn_sets_and_do_what_they_say() {
    for (set, least) in [("cross", 2), ("pentominoes", 1), ("tiny", 2)] {
        let setup = catalog("modern", set).drawn.unwrap();
        let mut discovery = Discovery::new(&setup).unwrap();
        let found = finish(|| discovery.step());
        assert!(found.len() >= least, "{set}: {found:?}");
        for opener in found {
            let payoff = opener.payoffs[0];
            let attempt = solved(&deal(&Trainer::of(opener, &setup), 5, 0, Sides::Both));
            let stats = attempt.game().stats();
            assert_eq!(attempt.verdict(), Some(Verdict::Won), "{set} {payoff:?}");
            assert!(match payoff {
                Payoff::Perfect => stats.perfect_clears > 0,
                Payoff::Clear(spin, rows) => stats.clears_by_kind().any(|it| it.0 >= spin && it.1 == rows),
            });
        }
    }
    assert!(catalog("nes", "nes").drawn.is_none());
}

#[test]
fn a_change_of_level_is_won_by_playing_through_it() {
    for (name, level, lines) in [("level-19", 19, 20), ("level-29", 29, 8)] {
        let mut attempt = Attempt::new(deal(&trainer(&catalog("nes", "nes"), name), 0, 0, Sides::Both));
        let bot = Bot::new(attempt.game(), blockfall_bot::Goal::Survive);
        while attempt.verdict().is_none() {
            assert!(attempt.game().rows() < lines, "{name} goes on after its last line");
            let mut search = bot.search(attempt.game());
            search.step(3_000);
            let route = Route::to_best(attempt.game(), &search.candidates(), attempt.game().time(), 0);
            follow(&mut attempt, &route);
        }
        let (verdict, game) = (attempt.verdict(), attempt.game());
        assert_eq!((verdict, game.level(), game.rows() >= lines), (Some(Verdict::Won), level, true), "{name}");
    }
}
