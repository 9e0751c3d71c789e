use blockfall_bot::training::SelfPlay;
use blockfall_bot::{Bot, Candidate, Goal, Weights};
use blockfall_engine::{Game, Mode, Random, Spin, Stream};
use blockfall_formats::{pieces, rules};

use crate::{play, position, setup};

fn ranked(game: &Game, goal: Goal, work: u32) -> Vec<Candidate> {
    let mut search = Bot::new(game, goal).search(game);
    search.step(work);
    search.candidates()
}

#[test]
fn it_plays_every_set_under_every_ruleset() {
    for (rules, set) in rules::BUILT_IN.iter().flat_map(|rules| pieces::BUILT_IN.iter().map(move |set| (rules, set))) {
        let mut game = Game::new(&setup(rules, set, 1)).unwrap();
        let bot = Bot::new(&game, Goal::Survive);
        let pieces = if *set == "double" { 8 } else { 20 };
        play(&mut game, &bot, pieces, 1500);
        assert!(!game.is_over() && game.stats().pieces == pieces && !game.is_edited(), "{rules} {set}");
    }
}

#[test]
fn it_lasts_at_the_highest_gravity() {
    for (rules, level) in [("modern", 20), ("nes", 19), ("classic", 9)] {
        let mut setup = setup(rules, rules, 2);
        setup.level = level;
        let mut game = Game::new(&setup).unwrap();
        let bot = Bot::new(&game, Goal::Survive);
        play(&mut game, &bot, 200, 1500);
        assert!(!game.is_over() && game.rows() >= 70, "{rules}");
    }
}

#[test]
fn it_plays_for_its_goal() {
    let outcome = |rules, goal| {
        let mut game = Game::new(&setup(rules, rules, 3)).unwrap();
        let bot = Bot::new(&game, goal);
        play(&mut game, &bot, 100, 3000);
        (game.stats().attack, game.score())
    };
    assert!(outcome("modern", Goal::Attack).0 > 45.max(2 * outcome("modern", Goal::Survive).0));
    assert!(2 * outcome("nes", Goal::Score).1 > 3 * outcome("nes", Goal::Survive).1);
}

#[test]
fn it_takes_a_t_spin_double_from_hold() {
    let game = position("modern", &["####......", "###...####", "####.#####", "####.#####"], "STTZOJ");
    let mut search = Bot::new(&game, Goal::Attack).search(&game);
    search.step(0);
    let best = search.candidates()[0];
    assert_eq!((best.hold, best.spin), (true, Spin::Full));
}

#[test]
fn it_does_not_see_past_the_previews() {
    let rows = ["##..#..###", "###.#.####"];
    let [first, second] =
        ["TSZOJLIIII", "TSZOJLSZSZ"].map(|queue| ranked(&position("modern", &rows, queue), Goal::Attack, 20_000));
    assert_eq!(first, second);
}

#[test]
fn the_size_of_the_steps_makes_no_difference() {
    let game = position("modern", &["##..#..###"], "");
    let mut search = Bot::new(&game, Goal::Attack).search(&game);
    while search.work() < 20_000 {
        search.step(1);
    }
    let whole = ranked(&game, Goal::Attack, 20_000 - Bot::new(&game, Goal::Attack).search(&game).work() as u32);
    assert_eq!(search.candidates(), whole);
    assert!(whole.is_sorted_by_key(|candidate| -candidate.value));
}

#[test]
fn a_search_without_hold_or_many_previews_ends() {
    let game = position("classic", &[], "OO");
    let mut search = Bot::new(&game, Goal::Survive).search(&game);
    assert!(!search.step(1_000_000) && search.is_finished());
    assert_eq!(search.candidates().len(), 9);
}

#[test]
fn moves_that_lose_come_last_and_say_so() {
    let candidates = ranked(&position("modern", &["#########."; 19], "IIIIII"), Goal::Survive, 20_000);
    assert!(!candidates[0].loses() && candidates[0].placement.x == 9);
    assert!(candidates.last().unwrap().loses());
}

#[test]
fn one_move_can_be_searched_alone() {
    let game = position("modern", &["#########."; 4], "OIOOOO");
    let mut search = Bot::new(&game, Goal::Attack).search(&game);
    search.retain(|candidate| !candidate.hold && candidate.placement.x == 8);
    search.step(5000);
    let [blunder] = search.candidates()[..] else { panic!("one move is left") };
    assert!(blunder.value + 2000 < ranked(&game, Goal::Attack, 5000)[0].value);
}

#[test]
fn a_hole_makes_a_board_worse() {
    let [tidy, holed] =
        [["##........", "####......"], ["####......", "##........"]].map(|rows| position("modern", &rows, ""));
    let bot = Bot::new(&tidy, Goal::Survive);
    assert!(bot.evaluate(&tidy) > bot.evaluate(&holed) + 1000);
}

#[test]
fn weights_are_read_back_and_checked() {
    for (rules, goal) in [("modern", Goal::Attack), ("nes", Goal::Score)] {
        let weights = Bot::new(&position(rules, &[], ""), goal).weights().clone();
        assert_eq!(weights.to_string().parse(), Ok(weights));
    }
    let unit = |numbers| format!("unit{}\n", " 1".repeat(numbers));
    assert!([57, 59].map(|numbers| unit(numbers).parse::<Weights>()).iter().all(Result::is_err));
    assert_eq!(unit(58).repeat(65).parse::<Weights>().unwrap_err(), "line 65: a network has at most 64 units");
    assert_eq!("hole 1\nholes 2".parse::<Weights>().unwrap_err(), "line 2: there is no term \"holes\"");
    assert!("hole 99999".parse::<Weights>().unwrap_err().starts_with("line 1: hole needs"));
}

#[test]
fn a_sparse_network_is_read_back_and_checked() {
    let mut dig = setup("modern", "modern", 1);
    dig.mode = Mode::Dig(10);
    let weights = Bot::new(&Game::new(&dig).unwrap(), Goal::Survive).weights().clone();
    assert!(weights.to_string().lines().filter(|line| line.starts_with("row ")).count() > 500);
    assert_eq!(weights.to_string().parse(), Ok(weights));

    let row = |step: i32, letter: &str, count| format!("row 7 {step} {}\n", letter.repeat(count));
    assert!(row(700, "}", 31).parse::<Weights>().is_ok());
    for bad in [row(1, "O", 30), row(1, "O", 32), row(1, "~", 31), row(800, "}", 31), row(1, "é", 31)] {
        assert!(bad.parse::<Weights>().unwrap_err().starts_with("line 1: a row needs"), "{bad}");
    }
    assert_eq!(row(1, "O", 31).repeat(2000).parse::<Weights>().unwrap_err(), "there are more rows than a network has");
}

#[test]
fn a_trained_network_outdigs_an_empty_one_in_self_play() {
    let mut dig = setup("modern", "modern", 1);
    dig.mode = Mode::Dig(10);
    let trained = Bot::new(&Game::new(&dig).unwrap(), Goal::Survive);
    let empty = trained.clone().with_weights(format!("dug 4096\nrow 0 1 {}", "O".repeat(31)).parse().unwrap());
    let [trained, empty] = [trained, empty].map(|bot| {
        let mut games = SelfPlay::new(Random::new(1, Stream::Pieces));
        (0..200).map(|_| games.turn(&bot, 3, 4, 10)).filter(|turn| turn.value.is_none() || turn.height > 15.0).count()
    });
    assert!(trained < 3 && empty > 30, "{trained} {empty}");
}

#[test]
fn a_blind_bot_ranks_as_if_no_garbage_were_coming() {
    let calm = position("modern", &["#########."; 3], "STLZOJ");
    let mut attacked = calm.clone();
    attacked.input(0, blockfall_engine::Action::Garbage(8));
    let ranking = |bot: &Bot, game| {
        let mut search = bot.search(game);
        search.step(2000);
        search.candidates()
    };
    let bot = Bot::new(&calm, Goal::Attack);
    assert_ne!(ranking(&bot, &attacked), ranking(&bot, &calm));
    let blind = bot.blind();
    assert_eq!(ranking(&blind, &attacked), ranking(&blind, &calm));
}
