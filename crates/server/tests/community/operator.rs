//! The operator's commands, while the server runs.

use blockfall_community::db::Transaction;
use blockfall_engine::Mode;
use serde_json::{Value, json};

use crate::support::*;

fn url(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn the_operator_strikes_hides_and_bans_what_is_reported() {
    let home = Home::new();
    let node = home.serve(&[]);
    let (server, operate) = (&node.address, |words: &[&str]| home.operate(words).unwrap());
    let [first, second, _] =
        [1, 2, 3].map(|player| Player(player).submit(server, &sprint(player, 100 * player)).unwrap());
    let (table, entry) = (&first["table"], &first["entry"]);
    Player(3)
        .post(server, "api/reports", json!({"kind": "entry", "id": entry["id"], "reason": "A bot"}).to_string())
        .unwrap();
    let report = operate(&["reports"]);
    assert!(report.ends_with("\tA bot\n"));
    operate(&["strike", report.split('\t').nth(1).unwrap()]);
    assert!(node.names(table) == ["P2", "P3"] && operate(&["reports"]).is_empty());
    assert_eq!(Player(1).submit(server, &sprint(1, 101)), refused("struck"));
    for link in [url(&entry["replay"]), &format!("{server}#play=replays/{}", entry["id"])] {
        assert!(home.operate(&["strike", link]).unwrap_err().contains("no such entry"));
    }

    let (player, publish) = (url(&second["entry"]["player"]), || {
        Player(2).publish(server, &bars(Mode::Sprint(40), 0), json!({"title": "Rude"}))
    });
    let game = publish().unwrap();
    operate(&["hide", url(&game["url"])]);
    assert!(
        ["games", url(&game["url"]), url(&game["picture"]), url(table), player]
            .iter()
            .all(|page| !node.page(*page, "en").contains("Rude"))
    );
    assert_eq!(publish(), refused("hidden"));
    operate(&["hide", "--undo", url(&game["url"])]);
    assert_eq!(column(&node.get("games")["games"], "title"), ["Rude"]);
    operate(&["hide", player]);
    assert_eq!(Player(2).submit(server, &sprint(2, 200)).unwrap()["entry"]["name"], "Player");

    operate(&["ban", player]);
    assert!(
        node.names(table) == ["P3"]
            && node.get("games")["games"] == json!([])
            && node.get(player)["error"] == "not-found"
    );
    assert_eq!(
        operate(&["export", player]).parse::<Value>().unwrap(),
        Player(2).post(server, "api/export", "").unwrap()
    );
    Player(2).post(server, "api/delete", "").unwrap();
    assert_eq!(Player(2).submit(server, &sprint(9, 200)), refused("banned"));
    operate(&["ban", "--undo", player]);
    assert_eq!(Player(2).submit(server, &sprint(9, 200)).unwrap()["rank"], 1);
}

#[test]
fn a_backup_made_during_submissions_is_whole_and_restores() {
    let (home, second) = (Home::new(), Home::new());
    let node = home.serve(&[NO_LIMITS]);
    let submit = |node: &Node, player| Player(player).submit(&node.address, &sprint(player, 400 - player)).unwrap();
    let table = format!("tables/{}", url(&submit(&node, 0)["table"]).rsplit('/').next().unwrap());
    std::thread::scope(|scope| {
        let backup = scope.spawn(|| home.operate(&["backup", "copy.sqlite"]).unwrap());
        (1..40).take_while(|_| !backup.is_finished()).for_each(|player| _ = submit(&node, player));
    });
    let file = home.folder.path().join("copy.sqlite");
    assert!(home.operate(&["backup", "copy.sqlite"]).unwrap_err().contains("exists"));
    assert!(home.operate(&["restore", "copy.sqlite"]).unwrap_err().contains("already has players"));
    assert!(second.operate(&["restore", "missing"]).unwrap_err().contains("not a backup"));
    let foreign = second.folder.path().join("foreign.sqlite");
    let make = blockfall_community::db::Database::administer;
    make(format!("sqlite:{}", foreign.display()).parse().unwrap(), "CREATE TABLE notes (text TEXT)").unwrap();
    assert!(second.operate(&["restore", "foreign.sqlite"]).unwrap_err().contains("not a backup"));
    second.operate(&["restore", file.to_str().unwrap()]).unwrap();

    let restored = second.serve(&[]);
    let page = restored.get(&*table);
    let count = page["players"].as_u64().unwrap();
    assert_eq!(
        column(&page["entries"], "name"),
        (0..count).rev().map(|player| format!("P{player}")).collect::<Vec<_>>()
    );
    assert_eq!(restored.bytes(page["entries"][0]["replay"].clone()), sprint(count - 1, 401 - count));
    assert_eq!(Player(50).submit(&restored.address, &sprint(50, 440)).unwrap()["rank"], count + 1);
    assert_eq!(Player(51).submit(&restored.address, &sprint(0, 400)), refused("copy"));
}

#[test]
fn a_database_with_an_older_schema_is_brought_up_to_date() {
    let home = Home::new();
    let table = Player(1).submit(&home.serve(&[]).address, &sprint(1, 100)).unwrap()["table"].take();
    let first_schema =
        ["DROP TABLE public_rooms", "DROP INDEX used_challenges_by_age", "UPDATE community SET version = 1"];
    home.database().write(|db| first_schema.iter().try_for_each(|sql| db.run(sql, &[]))).unwrap();
    let path = format!("tables/{}", url(&table).rsplit('/').next().unwrap());
    assert_eq!(home.serve(&[]).names(&path.into()), ["P1"]);
    assert_eq!(home.database().read(|db| db.number("SELECT COUNT(*) FROM public_rooms", &[])).unwrap(), 0);
}

#[test]
fn a_statement_that_fails_undoes_its_whole_transaction() {
    let home = Home::new();
    let database = home.database();
    let ban =
        |db: &mut Transaction, player: u32| db.run("INSERT INTO bans VALUES ($1, 0)", &[player.to_string().into()]);
    let count = |db: &mut Transaction| db.number("SELECT COUNT(*) FROM bans", &[]);
    // The error comes with the commit, with a later query, or in the middle of more than is sent at once.
    assert!(database.write(|db| [1, 1, 2].into_iter().try_for_each(|player| ban(db, player))).is_err());
    assert!(database.write(|db| ban(db, 1).and_then(|()| ban(db, 1)).and_then(|()| count(db))).is_err());
    assert!(database.write(|db| (0..4000).try_for_each(|player| ban(db, player % 2000))).is_err());
    database.write(|db| (0..2000).try_for_each(|player| ban(db, player))).unwrap();
    assert_eq!(database.read(count).unwrap(), 2000);
}

#[test]
fn writers_that_share_a_transaction_keep_only_what_succeeded_and_hear_of_it_once_it_is_stored() {
    let home = Home::new();
    let (database, reader) = (&home.database(), &home.database());
    let write = |number: u32| {
        let player = [number.to_string().into()];
        let outcome = database.write(|db| {
            db.run("INSERT INTO bans VALUES ($1, 0)", &player)?;
            // Long enough for the others to queue up.
            std::thread::sleep(std::time::Duration::from_millis(2));
            match number {
                _ if number.is_multiple_of(3) => Err(blockfall_community::Error::Refused("", "", String::new())),
                _ if number.is_multiple_of(29) => db.any("SELECT nothing", &[]),
                _ => Ok(true),
            }
        });
        let is_stored = reader.read(|db| db.any("SELECT 1 FROM bans WHERE player = $1", &player)).unwrap();
        assert_eq!(is_stored, outcome.is_ok(), "{number}");
        is_stored
    };
    let stored: usize = std::thread::scope(|scope| {
        let threads =
            [0, 20, 40, 60, 80].map(|first| scope.spawn(move || (first..first + 20).filter(|&it| write(it)).count()));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    // 34 are refused, and each of two failures can take four others with it.
    assert!((56..=64).contains(&stored), "{stored}");
}

#[test]
fn a_database_from_a_newer_server_is_left_alone() {
    let home = Home::new();
    home.database().write(|db| db.run("UPDATE community SET version = 1000", &[])).unwrap();
    assert!(home.operate(&["reports"]).unwrap_err().contains("newer version"));
}
