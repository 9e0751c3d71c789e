//! How well the bot plays alone, on seeds that tuning never uses. Every move is made by its key presses.
//!
//! `cargo bench -p blockfall-bot --bench strength -- [TASK [WORK_A_MOVE [SEEDS [FILE_OF_WEIGHTS]]]]`

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use blockfall_bot::{Bot, Goal, Route, Weights};
use blockfall_engine::{Ending, Game, Mode, Piece, PieceSet, Setup, Shape};
use blockfall_formats::{pieces, rules};

/// Each task with its positions a move: what takes 5 ms, unless the task is stated in positions.
const TASKS: [(&str, u32); 4] = [("dig", 40_000), ("nes", 40_000), ("sharp", 5000), ("league", 40_000)];

fn drawn(rows: &str) -> Piece {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    let shape = Shape::from_fn(rows[0].len() as u8, rows.len() as u8, |x, y| {
        rows[rows.len() - 1 - usize::from(y)][usize::from(x)] == b'1'
    });
    Piece::new("drawn", pieces::turns(shape.expect("a drawing with cells")))
}

/// The set-up, the goal and the most pieces to play. Any other task is `RULES/SET`, played to survive.
fn task(name: &str) -> Option<(Setup, Goal, u32)> {
    let plain = |rules, set| Some(Setup::new(rules::built_in(rules)?, pieces::built_in(set)?));
    let mut setup = match name {
        "dig" => plain("modern", "modern"),
        "nes" | "sharp" => plain(name, name),
        "league" => plain(name, "modern"),
        _ => name.split_once('/').and_then(|(rules, set)| plain(rules, set)),
    }?;
    match name {
        "dig" => setup.mode = Mode::Dig(100),
        "nes" => (setup.mode, setup.level) = (Mode::Marathon, 18),
        "sharp" => {
            let added = ["111 101 111", "10 01", "11 10 11"].map(drawn);
            setup.pieces = PieceSet::new([setup.pieces.pieces(), &added].concat()).ok()?;
        }
        "league" => return Some((setup, Goal::Attack, 200)),
        _ => {}
    }
    let goal = Goal::of(setup.mode);
    Some((setup, goal, 1000))
}

fn measure(name: &str, work: u32, seeds: u64, weights: Option<&Weights>) -> Result<(), Box<dyn Error>> {
    let (mut setup, goal, most) = task(name).ok_or("the tasks are dig, nes, sharp, league and RULES/SET")?;
    let (began, mut games, mut peaks) = (Instant::now(), Vec::new(), 0);
    for seed in 1..=seeds {
        setup.seed = seed;
        let mut game = Game::new(&setup)?;
        let bot = weights.cloned().into_iter().fold(Bot::new(&game, goal), Bot::with_weights);
        let mut peak = 0;
        while !game.is_over() && game.stats().pieces < most {
            peak = peak.max(game.board().top());
            let mut search = bot.search(&game);
            search.step(work);
            Route::to_best(&game, &search.candidates(), game.time(), 0).play(&mut game);
            while let Some(entry) = game.next_deadline().filter(|_| game.active().is_none()) {
                game.advance(entry);
            }
        }
        peaks += peak;
        games.push(game);
    }
    let mean = |of: fn(&Game) -> f64| games.iter().map(of).sum::<f64>() / seeds as f64;
    let (pieces, score) = (mean(|game| game.stats().pieces.into()), mean(|game| game.score() as f64));
    let attack = mean(|game| game.stats().attack.into()) / pieces;
    let top_outs = games.iter().filter(|game| game.ending().is_some_and(|ending| ending != Ending::Goal)).count();
    let ms = began.elapsed().as_secs_f64() * 1e3 / pieces / seeds as f64;
    let peak = f64::from(peaks) / seeds as f64;
    println!(
        "{name}, {work} positions and {ms:.2} ms a move, {seeds} seeds: {top_outs} top-outs; \
         means of {pieces:.1} pieces, {score:.0} points, {attack:.3} attack a piece and {peak:.1} rows at the highest"
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let Some(name) = arguments.first() else {
        return TASKS.into_iter().try_for_each(|(name, work)| measure(name, work, 20, None));
    };
    let usual = TASKS.iter().find(|task| task.0 == name).map_or(5000, |task| task.1);
    let work = arguments.get(1).map_or(Ok(usual), |work| work.parse())?;
    let seeds = arguments.get(2).map_or(Ok(20), |seeds| seeds.parse())?;
    let weights = arguments.get(3).map(fs::read_to_string).transpose()?.map(|text| text.parse()).transpose()?;
    measure(name, work, seeds, weights.as_ref())
}
