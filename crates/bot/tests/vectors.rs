//! Every placement vector, and perft to its full depth.

#[path = "bot/expected.rs"]
mod expected;

use std::path::Path;

#[test]
fn every_placement_vector_holds() {
    let folder = std::env::var("BLOCKFALL_VECTORS").expect("BLOCKFALL_VECTORS must name the folder with moves.jsonl");
    let lines = std::fs::read_to_string(Path::new(&folder).join("moves.jsonl")).unwrap();
    assert!(expected::check_moves(&lines) > 300);
}

#[test]
fn perft_holds_for_a_whole_bag() {
    expected::check_perft(7);
}
