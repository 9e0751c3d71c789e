//! What the benchmarks share: cores, CPU time, and the bot's games.

use std::process::{Command, Stdio};
use std::time::Duration;

use blockfall_bot::{BotOptions, Goal, PlanRequest, Planner};
use blockfall_engine::{Ending, Game, Micros, Mode, Setup};
use blockfall_formats::replay::Recorder;
use blockfall_formats::rules;

/// The server gets the first.
pub fn pin_to_second_core() {
    let own = std::process::id().to_string();
    let pinned = Command::new("taskset").args(["-pc", "1", &own]).stdout(Stdio::null()).status();
    assert!(pinned.is_ok_and(|status| status.success()), "it needs Linux, taskset and two cores");
}

/// The time that a process's living threads have run, in the kernel too.
pub fn cpu_seconds(process: u32) -> f64 {
    let nanoseconds = |thread: std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    std::fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten().filter_map(nanoseconds).sum::<f64>() / 1e9
}

/// The median, the 99th percentile and the longest, in words.
pub fn spread(times: &mut [Duration]) -> String {
    times.sort_unstable();
    let [median, p99, most] = [50, 99, 100].map(|percent| percentile(times, percent).as_secs_f64() * 1000.0);
    format!("median {median:.2} ms, 99th percentile {p99:.2} ms, longest {most:.1} ms")
}

pub fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted[(sorted.len() - 1) * percent / 100]
}

pub fn modern(seed: u64) -> Setup {
    let rules = rules::built_in("modern").unwrap();
    let mut setup = Setup::new(rules.clone(), rules::default_set(&rules));
    setup.seed = seed;
    setup
}

/// The bot's game at five presses a second, until it ends or has lasted `length`.
pub fn bot_game(setup: &Setup, length: Micros) -> Recorder<Game> {
    let mut game = Recorder::new(Game::new(setup).unwrap());
    let mut planner = Planner::new(BotOptions::at_level(3, Goal::Survive));
    while game.time() < length && !game.is_over() {
        planner.begin(PlanRequest { game: (*game).clone(), lead: 0, needs_reset: false });
        let plan = std::iter::repeat_with(|| planner.step()).flatten().next().unwrap();
        plan.inputs.into_iter().for_each(|(time, action)| _ = game.input(time, action));
        game.advance(plan.end);
    }
    game
}

/// Replays of finished 40-line sprints, each with its own seed. The bot is slow, so they are kept for the next run.
pub fn bot_sprints(count: u64) -> Vec<Vec<u8>> {
    let sprint = |seed| {
        let path = format!("{}/sprint-{seed}.bfr", env!("CARGO_TARGET_TMPDIR"));
        std::fs::read(&path).ok().or_else(|| {
            let mut setup = modern(seed);
            setup.mode = Mode::Sprint(40);
            let game = Some(bot_game(&setup, Micros::MAX)).filter(|game| game.ending() == Some(Ending::Goal))?;
            Some(game.replay().write()).inspect(|file| std::fs::write(&path, file).unwrap())
        })
    };
    (0..).filter_map(sprint).take(count as usize).collect()
}
