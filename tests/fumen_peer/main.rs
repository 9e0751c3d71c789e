//! Blockfall and npm's `tetris-fumen` each read what the other writes.
//!
//! Needs node: `npm --prefix tests/fumen_peer install && cargo test --test fumen_peer`.

use std::io::{Seek, Write};
use std::process::Command;

use blockfall_engine::{Button, Game, Setup, Tetromino};
use blockfall_formats::fumen::{Field, Operation, Page, Rotation, Tile, decode, encode};
use blockfall_formats::rules;
use serde_json::{Value, json};

fn output(command: &mut Command, input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = command.stdin(file).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} on {input:.300}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn our_reading(code: &str) -> Value {
    let json = output(Command::new(env!("CARGO_BIN_EXE_blockfall")).args(["fumen", "decode", "-"]), code);
    json.parse::<Value>().unwrap()["pages"].take()
}

fn assert_both_agree(codes: &[String]) {
    let ours: Vec<Value> = codes.iter().map(|code| our_reading(code)).collect();
    let request = |(code, pages): (&String, &Value)| {
        let mut pages = pages.as_array().unwrap().clone();
        // With a repeated comment left out, the peer's code has a quiz that must advance by itself.
        for index in (1..pages.len()).rev() {
            if pages[index]["comment"] == pages[index - 1]["comment"] {
                pages[index].as_object_mut().unwrap().remove("comment");
            }
        }
        format!("{}\n", json!({"code": code, "pages": pages}))
    };
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fumen_peer/peer.mjs");
    let answers = output(Command::new("node").arg(script), &codes.iter().zip(&ours).map(request).collect::<String>());
    assert_eq!(answers.lines().count(), codes.len());
    for ((answer, code), ours) in answers.lines().zip(codes).zip(&ours) {
        let answer: Value = answer.parse().unwrap();
        assert_eq!(answer["read"], *ours, "the peer reads our {code} differently");
        let written = answer["written"].as_str().unwrap();
        assert_eq!(our_reading(written), answer["reread"], "we read the peer's {written} differently");
    }
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn letters(&mut self, most: usize) -> String {
        (0..self.below(most + 1)).map(|_| self.pick(&Tetromino::ALL).letter()).collect()
    }

    fn quiz(&mut self) -> String {
        let quiz = format!("#Q=[{}]({}){}", self.letters(1), self.letters(1), self.letters(6));
        match self.below(6) {
            0 => format!("{quiz};{}", self.quiz()),
            1 => format!("{quiz}; well done 好"),
            2 => quiz.replace(']', "] "),
            _ => quiz,
        }
    }

    fn remark(&mut self) -> String {
        (0..self.below(12)).map(|_| self.pick(&['a', ' ', '%', 'u', '4', '&', '\n', 'é', '十', '🙂', '#'])).collect()
    }
}

/// Pages that use every flag, repaint the field now and then, and mostly play the pieces that their quiz offers.
fn random_pages(dice: &mut Dice) -> Vec<Page> {
    let mut pages: Vec<Page> = Vec::new();
    let mut offered = Vec::new();
    let calm = dice.pick(&[4, 12, 200]);
    for _ in 0..=dice.below(90) {
        let mut page = Page::default();
        if let Some(last) = pages.last() {
            (page.field, page.comment) = (last.field_after(), last.comment.clone());
        }
        if dice.below(calm) == 0 {
            let y = dice.below(Field::HEIGHT + 1);
            for tile in page.field.rows.get_mut(y).unwrap_or(&mut page.field.garbage) {
                let piece = Tile::Piece(dice.pick(&Tetromino::ALL));
                *tile = dice.pick(&[Tile::Empty, Tile::Grey, piece, piece, piece, piece]);
            }
        }
        if pages.is_empty() || dice.below(12) == 0 {
            page.comment = if dice.below(3) == 0 { dice.remark() } else { dice.quiz() }.into();
            let piece = |letter| Tetromino::ALL.into_iter().find(|piece| piece.letter() == letter);
            offered = page.comment.chars().filter_map(piece).collect();
        }
        page.operation = (dice.below(8) > 0).then(|| {
            let piece = match dice.below(3) {
                index if index < offered.len() => offered.remove(index),
                _ => dice.pick(&Tetromino::ALL),
            };
            loop {
                let (rotation, x, y) = (dice.pick(&Rotation::ALL), dice.below(10) as i8, dice.below(23) as i8);
                let operation = Operation { piece, rotation, x, y };
                if operation.cells().iter().all(|(x, y)| (0..10).contains(x) && (0..23).contains(y)) {
                    break operation;
                }
            }
        });
        page.flags.lock = dice.below(8) > 0;
        [page.flags.rise, page.flags.mirror, page.flags.colorize] = [(); 3].map(|()| dice.below(6) == 0);
        pages.push(page);
    }
    pages
}

#[test]
fn random_pages_in_codes_and_links() {
    let mut dice = Dice(8);
    let codes = (0..300).map(|index| {
        let pages = random_pages(&mut dice);
        let code = encode(&pages).unwrap();
        let mut read = decode(&code).unwrap();
        read.iter_mut().for_each(|page| page.flags.quiz = false);
        assert_eq!(read, pages);
        if index % 2 == 0 { code } else { format!("https://fumen.zui.jp/?m{}&lng=en#top", &code[1..]) }
    });
    assert_both_agree(&codes.collect::<Vec<_>>());
}

/// Neither side writes version 1.10, so these are spelt out: a full row, then each piece in each rotation.
#[test]
fn version_110() {
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |number: usize, count: usize| -> String {
        (0..count).map(|index| char::from(alphabet[(number >> (6 * index)) % 64])).collect()
    };
    let field = [8 * 220 + 199, 13 * 220 + 9, 16 * 220 + 4, 8 * 220 + 4].map(|run| digits(run, 2)).concat();
    let unchanged = digits(8 * 220 + 219, 2) + "A";
    let codes = (0..32).map(|piece| {
        let action = digits(piece + 32 * (24 + 220 * (piece % 8)), 3);
        format!("v110@{field}{action}{unchanged}AAA")
    });
    assert_both_agree(&codes.collect::<Vec<_>>());
}

/// The pages of a game of random buttons, each of which must lead to the board that the engine has next.
fn random_game(rules: &str, dice: &mut Dice) -> Vec<Page> {
    let rules = rules::built_in(rules).unwrap();
    let mut setup = Setup::new(rules.clone(), rules::default_set(&rules));
    setup.seed = dice.0;
    let mut game = Game::new(&setup).unwrap();
    let mut pages = Vec::new();
    while game.board().top() < 16 {
        // Of several random tries the lowest is kept, so that rows get cleared.
        let tries = (0..30).map(|_| {
            let mut next = game.clone();
            let side = dice.pick(&[Button::Left, Button::Right]);
            let turns = (0..dice.below(4)).map(|_| Button::Rotate);
            let hold = (dice.below(9) == 0).then_some(Button::Hold);
            for button in hold.into_iter().chain(turns).chain((0..dice.below(6)).map(|_| side)) {
                next.tap(0, button);
            }
            let placement = next.ghost().unwrap();
            next.tap(0, Button::Drop);
            (placement, next)
        });
        let (placement, next) = tries.min_by_key(|(at, next)| (next.board().top(), at.y)).unwrap();
        let mut page = Page::of_move(&game, placement).unwrap();
        page.comment = Page::of_position(&game).unwrap().comment;
        assert_eq!(page.field_after(), Page::of_position(&next).unwrap().field);
        pages.push(page);
        game = next;
    }
    pages
}

#[test]
fn random_games() {
    let mut dice = Dice(9);
    let games: Vec<_> = (0..100).map(|index| random_game(["modern", "classic"][index % 2], &mut dice)).collect();
    assert!(games.iter().any(|pages| pages.len() > 45), "some game must clear rows");
    assert_both_agree(&games.iter().map(|pages| encode(pages).unwrap()).collect::<Vec<_>>());
}
