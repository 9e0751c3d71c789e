//! A match's figures, the bot's speed, and the level that adapts.

use blockfall::records::MatchFigures;
use blockfall::session::Adaptive;
use blockfall::storage::Files;
use blockfall::ui::Route;
use blockfall_bot::{Driver, Goal, Strength};
use blockfall_engine::{Action, Cell, Event, Game, Input, MILLISECOND, Match, Rules, SECOND, Setup};
use blockfall_formats::replay::{Contest, Recorder, Replay};
use blockfall_formats::rules;
use blockfall_formats::words::Language;
use blockfall_kit::Key;

use crate::player::*;

const ROWS: u8 = 10;

/// A seeded match between a stand-in for the player, and a bot that adapts if it is given a rating.
fn simulate(player: Strength, mut adaptive: Option<&mut Adaptive>, first_to: u8, seed: u64) -> Recorder<Contest> {
    let modern = rules::built_in("modern").unwrap();
    // A low well keeps the rounds short.
    let mut low = modern.to_data();
    low.board.rows = ROWS;
    let mut setup = Setup::new(Rules::new(low).unwrap(), rules::default_set(&modern));
    setup.seed = seed;
    let mut played = Recorder::new(Contest::from(Match::new(&setup, first_to).unwrap()));
    while !played.is_over() {
        assert!(played.round() < 20);
        played.input(Input { time: played.time().next_multiple_of(MILLISECOND), player: 0, action: Action::NextRound });
        let mut drivers =
            [player, Strength::Medium].map(|strength| Driver::new(&played.games()[0], Goal::Attack, strength));
        // Two bots that play alike would draw every round.
        let mut slower = Strength::Medium.skill();
        slower.gap += 20 * MILLISECOND;
        drivers[1].set_skill(slower);
        let mut pieces = None;
        while !played.is_round_over() {
            let [own, bot] = played.games() else { unreachable!() };
            if let Some(adaptive) = adaptive.as_mut().filter(|_| pieces.replace(bot.stats().pieces) != pieces) {
                drivers[1].set_skill(adaptive.skill(bot, own));
            }
            let due = [0, 1].map(|seat| drivers[seat].next_deadline(&played.games()[seat]));
            let due = due.into_iter().flatten().map(|time| played.round_start() + time);
            played.advance(due.chain(played.next_deadline()).min().unwrap());
            for (seat, driver) in drivers.iter_mut().enumerate() {
                if let Some((_, action)) = driver.poll(&played.games()[seat], played.games()[seat].time()) {
                    played.input(Input { time: played.time(), player: seat as u8, action });
                }
            }
        }
        adaptive.iter_mut().for_each(|adaptive| adaptive.finish_round(&played.games()[1], &played.games()[0]));
    }
    played
}

#[test]
fn the_adaptive_level_keeps_matches_close_against_weak_and_strong_players() {
    let ratings = [Strength::Beginner, Strength::Medium].map(|player| {
        let mut adaptive = Adaptive::new(20);
        // The first match finds the player's level.
        simulate(player, Some(&mut adaptive), 2, 0);
        let wins = simulate(player, Some(&mut adaptive), 6, 1).versus().unwrap().wins();
        eprintln!("DBG {wins:?} {}", adaptive.rating());
        assert!(wins.iter().all(|&wins| wins >= 3), "{player:?}: {wins:?}");
        adaptive.rating()
    });
    assert!(ratings[0] + 15 < ratings[1], "{ratings:?}");
}

#[test]
fn the_figures_agree_with_the_boards_of_the_replay() {
    let replay = Replay::read(&simulate(Strength::Medium, None, 2, 3).replay().write()).unwrap();
    let figures = MatchFigures::of(&replay);

    // Counted another way: the garbage that rose and is no longer on the board.
    let garbage_rows = |game: &Game| game.board().cells().filter(|cell| cell.2 == Cell::Garbage).count() as u64 / 9;
    let (mut contest, mut expected, mut lengths) = (replay.start().clone(), [[0; 4]; 2], Vec::new());
    let last = Input { time: replay.end(), player: 0, action: Action::NextRound };
    for &input in replay.inputs().iter().chain([&last]) {
        let before = [0, 1].map(|seat| garbage_rows(&contest.games()[seat]));
        if input.action == Action::NextRound {
            contest.advance(input.time)
        } else {
            contest.input(input)
        }
        for (seat, game) in contest.games().iter().enumerate() {
            let [pieces, rows, attack, garbage] = &mut expected[seat];
            for event in game.events() {
                match *event {
                    Event::Locked { .. } => *pieces += 1,
                    Event::Attacked { cancelled, sent } => *attack += u64::from(cancelled + sent),
                    Event::Cleared { clear, .. } if clear.rows > 0 => {
                        *rows += u64::from(clear.rows);
                        *garbage += before[seat] - garbage_rows(game);
                    }
                    _ => {}
                }
            }
        }
        if input.action == Action::NextRound && contest.is_round_over() {
            lengths.push(contest.time() - contest.round_start());
            contest.input(input);
        }
    }
    let counted = figures.seats.iter().map(|seat| [seat.pieces, seat.rows, seat.attack, seat.garbage_cleared]);
    assert_eq!(Vec::from_iter(counted), expected);
    assert!(expected.iter().all(|seat| seat[3] > 0), "{expected:?}");
    assert_eq!(Vec::from_iter(figures.rounds.iter().map(|round| round.length)), lengths);

    let course = figures.rounds.last().unwrap();
    let winner = usize::from(contest.versus().unwrap().winner().unwrap());
    let height = contest.games()[winner].board().top() as u64;
    assert_eq!(course.seats[winner].last(), Some(&(course.length, height)));
    assert_eq!((course.seats[1 - winner][0], course.seats[1 - winner].last().unwrap().1), ((0, 0), ROWS.into()));
}

#[test]
fn the_result_shows_the_figures_and_the_graph() {
    let played = simulate(Strength::Medium, None, 2, 3);
    let figures = MatchFigures::of(&played.replay());
    for &language in Language::ALL {
        let versus = Some(blockfall::ui::MatchConfig { opponent: 3, first_to: 2 });
        let again = blockfall::ui::NewGame { versus, ..Default::default() };
        let finished = blockfall::ui::FinishedGame {
            entry: None,
            played: played.clone(),
            again,
            finesse: Default::default(),
            splits: Default::default(),
            rank: None,
        };
        let mut window = open_then(&disk(&[]), language, Some(Route::Result(finished.into())));
        window.advance(ms(1000));
        window.check_layout("match-figures");
        let seconds = played.time() as f64 / SECOND as f64;
        for seat in &figures.seats {
            window.expect(&format!("{:.2}", seat.attack as f64 * 60.0 / seconds));
            window.expect(&format!("{:.2}", seat.pieces as f64 / seconds));
            window.expect(&seat.garbage_cleared.to_string());
        }
    }
}

fn lose_match(window: &mut Window) {
    window.click_message("versus-bot");
    let has_ended = (0..400).any(|_| {
        window.advance(ms(30));
        window.tap(Key::Space);
        window.shows("The bot wins")
    });
    assert!(has_ended, "{}", window.screen_text());
    window.advance(ms(1000));
}

#[test]
fn a_speed_has_its_own_records_and_a_saved_match_names_its_bot() {
    let disk = disk(&[(SETTINGS, "[game]\nrules = 'modern'\n[versus]\nfirst-to = 1\nbot-level = 2")]);
    let mut window = open(&disk);
    window.click_message("versus");
    window.taps([Key::Up, Key::Left, Key::Left]);
    window.expect("80%");
    window.check_layout("versus-speed");
    lose_match(&mut window);
    let handle = window.services.records.clone();
    let records = handle.borrow();
    let summary = records.summary().unwrap();
    assert_eq!(summary.table(summary.keys()[0]).unwrap().label.bot_speed, Some(80));
    let file = records.replay(*summary.latest().unwrap()).take().unwrap().unwrap().write();
    drop(records);

    let elsewhere = crate::player::disk(&[]);
    elsewhere.write("/match.bfr".as_ref(), &file).unwrap();
    let mut window = open_then(&elsewhere, Language::English, Some(Route::OpenFile("/match.bfr".into())));
    wait_for(&mut window, "Bot · Easy");
    assert!(window.shows("You") && !window.shows("Player 1"));
}

#[test]
fn the_adaptive_level_is_chosen_in_the_menu_and_remembers_a_loss() {
    let disk = disk(&[(SETTINGS, "[game]\nrules = 'modern'\n[versus]\nfirst-to = 1\nadaptive-rating = 50")]);
    let mut window = open(&disk);
    window.click_message("versus");
    window.taps([Key::Up, Key::Up, Key::Left]);
    window.expect("Adaptive");
    window.check_layout("versus-adaptive");
    lose_match(&mut window);
    window.expect("Bot · Adaptive");
    window.close();
    let versus = open(&disk).shared().settings.versus;
    assert!(versus.adaptive && (30..=47).contains(&versus.adaptive_rating), "{versus:?}");
}
