//! `fumen decode`. The pages in `fumen.jsonl` are as npm's `tetris-fumen` 1.1.3 reads them.

use std::process::{Command, Output};

use blockfall_formats::fumen::{Page, encode};
use serde_json::Value;

fn decode(text: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_blockfall")).args(["fumen", "decode", text]).output().unwrap()
}

#[test]
fn pages_agree_with_the_vectors() {
    let vectors: Vec<Value> = include_str!("fumen.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(vectors.len(), 27);
    for vector in vectors {
        let read: Value = serde_json::from_slice(&decode(vector["fumen"].as_str().unwrap()).stdout).unwrap();
        assert_eq!(read["pages"], vector["pages"], "{}", vector["name"]);
    }
}

#[test]
fn bad_text_fails_with_its_place() {
    let output = decode("v115@vhAAg");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert_eq!(output.stderr, b"fumen:1:11: the fumen ends in the middle of page 1; copy all of it\n");
}

#[test]
fn a_comment_cannot_steer_the_terminal() {
    let mut page = Page::default();
    page.comment = "\u{1b}[2J\u{9b}\u{202e}\\十".into();
    let json = String::from_utf8(decode(&encode(&[page.clone()]).unwrap()).stdout).unwrap();
    assert!(!json.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    assert_eq!(json.parse::<Value>().unwrap()["pages"][0]["comment"], *page.comment);
}
