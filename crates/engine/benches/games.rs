//! Whole games through the public interface, in pieces a second.

#[path = "../tests/engine/player.rs"]
mod player;

use std::hint::black_box;

use blockfall_engine::{Action, Ending, Game, MILLISECOND, Mode, Setup};
use blockfall_formats::rules;
use criterion::{Criterion, Throughput};

/// Marathons, each from its set-up to its 150th row. The buttons are planned beforehand, and time passes between them.
fn marathons(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("marathon");
    for name in ["modern", "classic", "sharp"] {
        let rules = rules::built_in(name).expect("built in");
        let mut setup = Setup::new(rules.clone(), rules::default_set(&rules));
        setup.mode = Mode::Marathon;
        let mut planned = Game::new(&setup).expect("playable");
        let taps = player::play_pieces(&mut planned, 1000);
        let actions: Vec<_> =
            taps.iter().flat_map(|&button| [Action::Press(button), Action::Release(button)]).collect();

        let play = || {
            let mut game = Game::new(black_box(&setup)).expect("playable");
            for (step, &action) in (0..).zip(&actions) {
                black_box(game.input(step * MILLISECOND / 10, action));
            }
            game
        };
        assert_eq!(play().ending(), Some(Ending::Goal));
        group.throughput(Throughput::Elements(planned.stats().pieces.into()));
        group.bench_function(name, |bencher| bencher.iter(play));
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    marathons(&mut criterion);
    criterion.final_summary();
}
