//! What a table takes, what it refuses, and how it ranks.

use blockfall_engine::*;
use blockfall_formats::replay::{Recorder, Replay};
use blockfall_formats::rules;
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_table_holds_each_players_best_game_with_the_servers_figures() {
    let home = Home::new();
    let node = home.serve(&[]);
    let submit = |player, seed, gap| Player(player).submit(&node.address, &sprint(seed, gap)).unwrap();
    let first = submit(1, 1, 300);
    let answers = [submit(2, 2, 200), submit(3, 3, 300), submit(1, 4, 400), submit(1, 1, 300), submit(3, 5, 100)];
    let told = answers.each_ref().map(|answer| (answer["rank"].as_u64().unwrap(), answer["improved"] == true));
    assert_eq!(told, [(1, true), (3, true), (2, false), (2, false), (1, true)]);
    assert_eq!(node.names(&first["table"]), ["P3", "P2", "P1"]);

    let entry = &node.get(first["table"].clone())["entries"][2];
    let score = Replay::read(&sprint(1, 300)).unwrap().verify().unwrap().games()[0].score();
    assert_eq!([&entry["rank"], &entry["time_ms"], &entry["score"]], [&json!(3), &json!(12_000), &json!(score)]);
    assert_eq!(node.bytes(entry["replay"].clone()), sprint(1, 300));
    assert_eq!(node.get(answers[1]["entry"]["replay"].clone())["error"], "not-found");
    for (language, title) in
        [("en-GB,en", "Sprint 40 · own rules · 1 drawn piece"), ("zh-CN", "竞速 40 行"), ("zh-TW;q=1", "競速 40 行")]
    {
        let page = node.page(first["table"].clone(), language);
        assert!(page.contains(&format!("og:title\" content=\"{title}")) && page.contains("<td>0:12.000"), "{page}");
    }
    assert!(node.bytes(format!("{}.png", first["table"].as_str().unwrap())).starts_with(b"\x89PNG"));
}

#[test]
fn each_mode_and_speed_has_a_table_that_ranks_in_its_own_way() {
    let home = Home::new();
    let node = home.serve(&[]);
    let master = rules::built_in("master").unwrap();
    let (mut graded, mut steady) = (bars(Mode::Endless, 0), bars(Mode::Endless, 0));
    (graded.pieces, graded.level, graded.rules, steady.speed) =
        (rules::default_set(&master), master.levels.first, master, Speed::Steady);
    for mut setup in [bars(Mode::Endless, 0), steady, bars(Mode::Survival, 0), bars(Mode::Daily(20_000), 0), graded] {
        let mut table = Value::Null;
        for (player, count) in [(1, 2), (2, 4), (3, 3)] {
            setup.seed = player;
            let mut game = Recorder::new(Game::new(&setup).unwrap());
            while game.stats().pieces < count {
                [Button::Drop, Button::Down]
                    .into_iter()
                    .for_each(|button| _ = game.tap(game.time() + 200 * MILLISECOND, button));
            }
            table = Player(player).submit(&node.address, &game.replay().write()).unwrap()["table"].take();
        }
        assert_eq!(node.names(&table), ["P2", "P3", "P1"], "{:?}", node.get(table.clone()));
    }
    assert_eq!(node.get("tables")["tables"].as_array().unwrap().len(), 5);
    assert!(node.page("tables", "zh-CN").contains(">无尽 · 大师<"));
}

#[test]
fn it_refuses_with_the_reason_and_keeps_nothing() {
    let home = Home::new();
    let node = home.serve(&[]);
    let (race, endless) = (bars(Mode::Sprint(40), 0), bars(Mode::Endless, 0));
    let mut edited = drops(Game::new(&endless).unwrap(), 3, 500);
    edited.input(2 * SECOND, Action::SetGravity(false));
    let (mut with_board, mut with_queue) = (endless.clone(), endless.clone());
    (with_board.board, with_queue.queue) = (rules::read_board(b"#...", &endless.rules).ok(), vec![0]);
    let lower =
        resolve::ResolvedPiece::from_parts(Game::new(&endless).unwrap().resolved().piece(0).states.clone(), (0, 3));
    let altered =
        Game::with_resolved(&endless, ResolvedSet::from_pieces(&endless.rules, vec![lower]).unwrap()).unwrap();
    let mut long = drops(Game::new(&bars(Mode::Zen, 0)).unwrap(), 1, 500);
    long.advance(MAX_TIME);
    let mut changed = sprint(0, 200);
    changed[40] ^= 1;
    let cases = [
        ("sandbox-edit", edited.replay().write()),
        ("preset-board", played(&with_board, 3, 500)),
        ("preset-queue", played(&with_queue, 3, 500)),
        ("altered-rotation", drops(altered, 3, 500).replay().write()),
        ("unfinished-race", played(&race, 39, 200)),
        ("inhuman-pace", sprint(0, 0)),
        ("match", Recorder::new(Match::new(&endless, 1).unwrap()).replay().write()),
        ("future-day", played(&bars(Mode::Daily(900_000), 0), 3, 500)),
        ("empty", played(&endless, 0, 0)),
        ("too-long", long.replay().write()),
        ("replay-altered", changed),
        ("replay-foreign", b"hello".into()),
    ];
    for (reason, file) in cases {
        assert_eq!(Player(1).submit(&node.address, &file), refused(reason));
    }
    assert!(!home.operate(&["export"]).unwrap().contains("P1"));
}

#[test]
fn a_copy_is_refused_even_if_it_is_sped_up_cut_short_or_moved_to_another_table() {
    let home = Home::new();
    let node = home.serve(&[]);
    let submit = |player, file: Vec<u8>| Player(player).submit(&node.address, &file);
    submit(1, played(&bars(Mode::Sprint(100), 7), 100, 200)).unwrap();
    for (goal, gap) in [(100, 200), (100, 150), (60, 200)] {
        assert_eq!(submit(2, played(&bars(Mode::Sprint(goal), 7), goal.into(), gap)), refused("copy"));
    }
    // Two people may place a few pieces alike, but not at the same times.
    let short = |gap| played(&bars(Mode::Sprint(5), 7), 5, gap);
    assert!(submit(1, short(200)).is_ok() && submit(2, short(201)).is_ok());
    assert_eq!(submit(3, short(200)), refused("copy"));
}

#[test]
fn pages_and_ranks_agree_with_a_sorted_list_through_ties_and_improvements() {
    let home = Home::new();
    let node = home.serve(&[NO_LIMITS]);
    let (mut random, mut expected, mut table) =
        (Random::new(1, Stream::Practice), Vec::<(u64, u64)>::new(), Value::Null);
    for seed in 0..110 {
        let (player, gap) = (u64::from(random.below(90)), [70, 71, 72, 300, 301, 440][random.below(6) as usize]);
        if !expected.iter().any(|&(best, other)| other == player && best <= gap) {
            expected.retain(|&(_, other)| other != player);
            expected.insert(expected.partition_point(|&(other, _)| other <= gap), (gap, player));
        }
        let mut answer = Player(player).submit(&node.address, &played(&bars(Mode::Sprint(2), seed), 2, gap)).unwrap();
        assert_eq!(answer["rank"], 1 + expected.iter().position(|&(_, other)| other == player).unwrap());
        table = answer["table"].take();
    }
    let (names, table): (Vec<_>, _) =
        (expected.iter().map(|(_, player)| format!("P{player}")).collect(), table.as_str().unwrap());
    for from in 1..=names.len() + 1 {
        assert_eq!(node.names(&format!("{table}?from={from}").into()), names[from - 1..names.len().min(from + 49)]);
    }
    let second = node.get(node.get(table)["next"].clone());
    assert!(second["entries"][0]["rank"] == 51 && second["next"].is_null());
    let player = second["entries"][1]["player"].as_str().unwrap().rsplit('/').next().unwrap();
    assert_eq!(node.get(format!("{table}?player={player}"))["own"], second["entries"][1]);
    let page = node.page(format!("{table}?player={player}"), "en");
    assert!(page.contains("<tr><td>52<td><mark>") && !page.contains("Previous"), "{page}");
    assert!(node.page(format!("{table}?from=51"), "en").contains("?from=1\">Previous"));
}

#[test]
fn a_player_at_their_quota_can_improve_an_entry_but_not_add_one() {
    let home = Home::new();
    let node = home.serve(&[]);
    let submit = |goal, gap| Player(1).submit(&node.address, &played(&bars(Mode::Sprint(goal), gap), goal.into(), gap));
    submit(2, 300).unwrap();
    let sql = "INSERT INTO replays SELECT $1, player, file FROM replays WHERE entry < 1000";
    home.database().write(|db| (1001..2000_u32).try_for_each(|entry| db.run(sql, &[entry.into()]))).unwrap();
    assert_eq!(submit(3, 300), refused("quota"));
    assert_eq!(submit(2, 200).unwrap()["improved"], true);
}

#[test]
fn a_set_ups_table_keeps_its_id() {
    let home = Home::new();
    let node = home.serve(&[]);
    let id = |mode| {
        let table = Player(1).submit(&node.address, &played(&bars(mode, 0), 2, 200)).unwrap()["table"].take();
        node.get(table)["id"].take()
    };
    assert_eq!(
        [Mode::Sprint(2), Mode::Daily(20_000)].map(id),
        ["77b384a7ebd201042139cd63", "40ee3da56bf5dbde415af7c0"]
    );
}

#[test]
fn a_malformed_request_gets_an_error() {
    let home = Home::new();
    let node = home.serve(&[]);
    let paths = [
        "tables/x",
        "tables/%00",
        "tables/daily?player=%00",
        "tables/daily-9999-99-99",
        "games/1",
        "games/x.png",
        "replays/1e99.bfr",
        "players/'",
        "api/x",
    ];
    paths.into_iter().for_each(|path| assert_eq!(node.get(path)["error"], "not-found", "{path}"));
    ["tables?from=0", "ratings?from=99999999999", "games?sort=id;--"]
        .into_iter()
        .for_each(|path| assert_eq!(node.get(path)["error"], "malformed"));
    let heads = [
        ("Content-Length: 524289", 413),
        ("Content-Length: -1", 400),
        ("Transfer-Encoding: chunked", 411),
        ("A: b", 401),
    ];
    for (header, status) in heads {
        assert!(
            node.raw(format!("POST /api/entries HTTP/1.1\r\n{header}\r\n\r\n"))
                .starts_with(&format!("HTTP/1.1 {status}"))
        );
    }
    assert!(node.raw("HEAD /tables HTTP/1.1\r\n\r\n").ends_with("\r\n\r\n"));
    assert!(node.raw("OPTIONS /api/entries HTTP/1.1\r\n\r\n").contains("Blockfall-Signature"));
}
