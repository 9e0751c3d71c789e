use blockfall_bot::tbp::{Host, Reply, Response, Server};
use blockfall_engine::{Action, Cell, Game};
use serde_json::{Value, json};

use crate::position;

fn suggestion(server: &mut Server) -> String {
    let Response::Send(line) = server.receive(&Host::suggest()) else { panic!("no answer") };
    line
}

fn moves(server: &mut Server) -> Vec<Value> {
    serde_json::from_str::<Value>(&suggestion(server)).unwrap()["moves"].as_array().unwrap().clone()
}

fn start(queue: &[&str]) -> String {
    let board = vec![[None::<char>; 10]; 40];
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
        .to_string()
}

fn made(piece: &str, orientation: &str, x: i32, y: i32) -> Value {
    json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": "none"})
}

fn accepted(game: &Game, moves: &[Value]) -> Option<Vec<String>> {
    let line = json!({"type": "suggestion", "moves": moves}).to_string();
    let Reply::Suggestion(suggestion) = Reply::read(&line) else { panic!("not a suggestion") };
    let mut game = game.clone();
    Host::default().accept(&game, &suggestion)?.play(&mut game);
    Some(game.board().text_rows())
}

#[test]
fn a_host_and_a_server_stay_in_step_and_start_again_only_after_a_change() {
    let mut game = position("modern", &[], "");
    let (mut host, mut server, mut starts) = (Host::default(), Server::new(&game), 0);
    for piece in 0..60 {
        if piece == 30 {
            let y = game.board().top() as u8;
            game.input(0, Action::Paint { x: 0, y, cell: Some(Cell::Garbage) });
        }
        for line in host.update(&game) {
            starts += u32::from(line.contains("\"start\""));
            assert_eq!(server.receive(&line), Response::None);
        }
        let Reply::Suggestion(suggestion) = Reply::read(&suggestion(&mut server)) else { panic!("not a suggestion") };
        host.accept(&game, &suggestion).unwrap().play(&mut game);
    }
    assert!(game.stats().attack >= 20 && game.stats().holds > 5 && starts == 2, "{starts} {:?}", game.stats());
}

#[test]
fn the_server_survives_what_is_wrong_or_out_of_turn() {
    let mut server = Server::new(&position("modern", &[], ""));
    assert!(moves(&mut server).is_empty());
    for line in ["", r#"{"type":"later","x":1}"#, r#"{"type":"new_piece","piece":"T"}"#, &start(&[])] {
        assert_eq!(server.receive(line), Response::None, "{line}");
    }
    assert!(moves(&mut server).is_empty());
    server.receive(r#"{"type":"new_piece","piece":"O"}"#);
    assert_eq!(moves(&mut server).len(), 9);

    let play = |made| json!({"type": "play", "move": made}).to_string();
    let narrow = r#"{"type":"start","hold":null,"queue":["T"],"board":[[null]]}"#.to_owned();
    for line in ["{".into(), start(&["X"]), narrow, play(made("I", "north", 4, 0)), play(made("O", "north", 99, -7))] {
        server.receive(&start(&["O", "T"]));
        assert!(matches!(server.receive(&line), Response::Refused(_)), "{line}");
    }
    assert_eq!(server.receive(r#"{"type":"rules","randomizer":"new"}"#), Response::Send(r#"{"type":"ready"}"#.into()));
    assert_eq!(server.receive(&Host::quit()), Response::Quit);
}

#[test]
fn the_host_takes_the_first_legal_move() {
    let game = position("modern", &[], "TIO");
    let illegal = [made("O", "north", 0, 0), made("T", "north", 4, 5), made("T", "north", 0, 0), json!(7)];
    assert_eq!(accepted(&game, &illegal), None);
    assert_eq!(accepted(&game, &[&illegal[..], &[made("I", "south", 2, 0)]].concat()).unwrap(), ["####......"]);
    let sealed = position("modern", &["#########.", "...######."], "T");
    assert_eq!(accepted(&sealed, &[made("T", "north", 1, 0)]), None);
}
