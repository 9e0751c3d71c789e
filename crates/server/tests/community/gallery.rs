//! Publishing, browsing and remixing.

use blockfall_engine::{Mode, Piece, PieceSet, Setup, Shape};
use blockfall_formats::{link, rules};
use serde_json::json;

use crate::support::*;

#[test]
fn games_are_browsed_by_date_plays_and_measured_difficulty_and_a_remix_gives_credit() {
    let home = Home::new();
    let node = home.serve(&[]);
    let server = &node.address;
    let ring = Piece::new("Ring", vec![Shape::parse("111 101 111").unwrap()]);
    let rings = Setup::new(rules::read(b"board.width = 6").unwrap(), PieceSet::new(vec![ring]).unwrap());
    let easy = Player(1)
        .publish(server, &bars(Mode::Sprint(40), 0), json!({"title": "Bars", "description": "Just\ndrop."}))
        .unwrap();
    let hard = Player(2).publish(server, &rings, json!({"title": "Rings", "remix_of": easy["id"]})).unwrap();
    assert!(easy["difficulty"] == "easy" && hard["lasted"].as_u64() < easy["lasted"].as_u64(), "{easy} {hard}");
    assert_eq!(hard["remix_of"], json!({"url": easy["url"], "title": "Bars", "author": "P1"}));
    assert_eq!(link::read(hard["code"].as_str().unwrap()), Ok(rings.clone()));

    let play = format!("api/games/{}/play", easy["id"]);
    [3, 3, 4].into_iter().for_each(|player| _ = Player(player).post(server, &play, "").unwrap());
    assert_eq!(Player(4).submit(server, &sprint(4, 200)).unwrap()["table"], easy["table"]);
    assert_eq!(node.get(easy["url"].clone())["plays"], 2);
    for (sort, first) in [("new", "Rings"), ("played", "Bars"), ("easy", "Bars"), ("hard", "Rings")] {
        assert_eq!(column(&node.get(format!("games?sort={sort}"))["games"], "title")[0], first);
    }
    let page = node.page(easy["url"].clone(), "en");
    assert!(page.contains(&format!("href=\"{server}#play=games/{}\"", easy["id"])) && page.contains("<rect"));
    assert!(
        page.contains(&format!("og:image\" content={}", easy["picture"])) && page.contains("content=\"Just drop.\"")
    );
    assert!(node.bytes(easy["picture"].clone()).starts_with(b"\x89PNG"));

    assert_eq!(Player(2).publish(server, &rings, json!({"title": "Hoops"})).unwrap()["id"], hard["id"]);
    let withdraw = |player| Player(player).post(server, &format!("api/games/{}/delete", easy["id"]), "");
    assert!(withdraw(2) == refused("not-found") && withdraw(1).is_ok());
    assert_eq!(column(&node.get("games")["games"], "title"), ["Hoops"]);
    let bad = [
        (json!({"title": " "}), "malformed"),
        (json!({"title": "字".repeat(49)}), "text-too-long"),
        (json!({"title": "A", "remix_of": 99}), "not-found"),
    ];
    bad.into_iter().for_each(|(fields, reason)| assert_eq!(Player(2).publish(server, &rings, fields), refused(reason)));
}

#[test]
fn a_published_games_table_takes_only_its_own_board_and_seed() {
    let home = Home::new();
    let node = home.serve(&[]);
    let with = |board: &str, seed, goal| {
        let mut setup = bars(Mode::Sprint(goal), seed);
        setup.board = rules::read_board(board.as_bytes(), &setup.rules).ok();
        setup
    };
    let own = with("#...", 5, 3);
    let game = Player(1).publish(&node.address, &own, json!({"title": "Step", "fixed_seed": true})).unwrap();
    let target = format!("api/entries?table={}", game["table"].as_str().unwrap().rsplit('/').next().unwrap());
    for (setup, reason) in
        [(with("##..", 5, 3), "other-board"), (with("#...", 6, 3), "other-seed"), (with("#...", 5, 2), "other-setup")]
    {
        assert_eq!(Player(2).post(&node.address, &target, played(&setup, 3, 200)), refused(reason));
        assert_eq!(Player(2).submit(&node.address, &played(&setup, 3, 200)), refused("preset-board"));
    }
    assert_eq!(Player(2).submit(&node.address, &played(&own, 3, 200)).unwrap()["table"], game["table"]);
    let code = link::write(&own).unwrap();
    assert_eq!(send(&node.address, "api/table", &[], Some(code.as_bytes())).unwrap()["table"], game["table"]);
}

#[test]
fn the_pages_have_the_same_messages_in_each_language() {
    let ids = |language| {
        let text = std::fs::read_to_string(format!("../community/locales/{language}.ftl")).unwrap();
        text.lines().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())).collect::<Vec<_>>()
    };
    assert!(ids("en").len() > 40 && ids("en") == ids("zh-Hans") && ids("en") == ids("zh-Hant"));
}
