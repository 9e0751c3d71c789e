//! How long a player waits for the practice tools: `cargo bench -p blockfall-bot --bench practice`.
//!
//! The worst case is what matters, so this prints the median and the slowest of many different runs.

use std::task::Poll;
use std::time::{Duration, Instant};

use blockfall_bot::practice::{FinessePath, Hints, PuzzleGoal, PuzzleSearch, Review, Sandbox};
use blockfall_bot::{Bot, Goal};
use blockfall_engine::{Game, Piece, PieceSet, Setup, Shape};
use blockfall_formats::{pieces, rules};

fn finish<T>(mut step: impl FnMut() -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(result) = step() {
            return result;
        }
    }
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{name:46} median {median:>9.1?}, slowest {slowest:>9.1?} of {}", times.len());
}

fn main() {
    for (rules, set) in [("modern", "modern"), ("classic", "classic"), ("modern", "pentominoes"), ("cascade", "modern")]
    {
        let setup = Setup::new(rules::built_in(rules).unwrap(), pieces::built_in(set).unwrap());
        let mut sandbox = Sandbox::new(Game::new(&setup).unwrap(), false);
        let [mut coaching, mut finesse, mut reviews] = Default::default();
        for piece in 0..100 {
            let game = sandbox.game();
            let hints = timed(&mut coaching, || {
                let mut hints = Hints::new(&Bot::new(game, Goal::Score), game, game.previews().len());
                while hints.step() {}
                (hints.lines().iter().map(|line| &line.steps()[0].advice))
                    .filter_map(|hint| Some((hint.way(game)?, hint.spin)))
                    .collect::<Vec<_>>()
            });
            // Play the second-best move half the time: a review works hardest on moves that the bot would not play.
            let (way, spin) = &hints[piece % 2];
            timed(&mut finesse, || FinessePath::find(game, way.to, *spin));
            sandbox.place(way.to, *spin);
        }
        for _ in 0..3 {
            let mut review = Review::new(sandbox.history(), Goal::Score);
            assert_eq!(timed(&mut reviews, || finish(|| review.step())).standing.len(), 101);
        }
        report(&format!("{rules}, {set}: three plans with keys"), coaching);
        report(&format!("{rules}, {set}: finesse of a piece"), finesse);
        report(&format!("{rules}, {set}: review of 100 pieces"), reviews);
    }

    let puzzle = |times: &mut Vec<Duration>, set: PieceSet, task, number| {
        let setup = Setup::new(rules::built_in("modern").unwrap(), set);
        timed(times, || {
            let mut search = PuzzleSearch::new(&setup, task, number).unwrap();
            finish(|| search.step())
        })
    };
    let (mut found, mut none) = (Vec::new(), Vec::new());
    for set in pieces::BUILT_IN {
        for (task, number) in
            [PuzzleGoal::Clear, PuzzleGoal::Dig].into_iter().flat_map(|task| [1, 10, 40].map(|number| (task, number)))
        {
            assert!(puzzle(&mut found, pieces::built_in(set).unwrap(), task, number).is_some());
        }
    }
    let slab = ["1111111111"; 10].join(" ");
    for (shape, task) in
        [("010 111 010", PuzzleGoal::Clear), ("111 101 111", PuzzleGoal::Clear), (&slab, PuzzleGoal::Dig)]
    {
        let piece = Piece::new(shape, pieces::turns(Shape::parse(shape).unwrap()));
        for (count, number) in [(1, 1), (1, 40), (PieceSet::MAX_PIECES, 40)] {
            assert!(puzzle(&mut none, PieceSet::new(vec![piece.clone(); count]).unwrap(), task, number).is_none());
        }
    }
    report("a puzzle, for each built-in set", found);
    report("finding that a set has none", none);
}
