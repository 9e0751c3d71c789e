//! Perft under `modern`, as `blockfall perft` counts it: `cargo bench -p blockfall-bot --bench perft -- IOLJSZT`.

use std::time::Instant;

use blockfall_bot::MoveGenerator;
use blockfall_engine::{Game, Setup, Turn};
use blockfall_formats::rules;

fn main() {
    let names = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or("IOLJSZ".into());
    let rules = rules::built_in("modern").unwrap();
    let game = Game::new(&Setup::new(rules.clone(), rules::default_set(&rules))).unwrap();
    let index = |name: char| game.setup().pieces.pieces().iter().position(|piece| piece.name == name.to_string());
    let queue: Vec<_> = names.chars().map(|name| index(name).expect("one of IOLJSZT") as u16).collect();
    let start = Instant::now();
    let count = MoveGenerator::new(&rules, game.resolved(), &[Turn::Forward, Turn::Back]).perft(game.board(), &queue);
    let seconds = start.elapsed().as_secs_f64();
    println!("{names}: {count} leaves in {seconds:.3} s, {:.0} million a second", count as f64 / seconds / 1e6);
}
