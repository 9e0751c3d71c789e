//! Long runs of the real program: `BLOCKFALL_PROGRAM=target/release/blockfall cargo test --test soak -- --nocapture`.
//! The bot plays for `BLOCKFALL_SOAK_MINUTES`, or an hour.

#[path = "window/desktop.rs"]
#[expect(dead_code, reason = "the window's own test uses the rest")]
mod desktop;
#[path = "../crates/kit/tests/sound_device/server.rs"]
#[expect(dead_code, reason = "the kit's own test uses the rest")]
mod sound;

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use desktop::{Desktop, Process};
use sound::{Server, wait_until};

const INPUT_BYTES: f64 = size_of::<blockfall_engine::Input>() as f64;
/// What the allocator and the caches may vary by.
const SLACK_MIB: f64 = 1.5;

fn program() -> PathBuf {
    fs::canonicalize(env::var_os("BLOCKFALL_PROGRAM").expect("BLOCKFALL_PROGRAM must name a release build")).unwrap()
}

/// Memory that no file backs.
fn private_mib(game: &Process) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", game.0.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with("RssAnon")).expect("the game runs");
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

fn verified(desktop: &Desktop, replay: &Path) -> serde_json::Value {
    let output = desktop.command(program()).args(["replay", "verify", "--json"]).arg(replay).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bot_plays_on_through_pauses_and_resizes_in_the_same_memory() {
    let minutes: u32 = env::var("BLOCKFALL_SOAK_MINUTES").map_or(60, |minutes| minutes.parse().unwrap());
    let desktop = Desktop::new();
    let (server, replay) = (Server::start(desktop.folder()), desktop.folder().join("soak.bfr"));
    let mut command = desktop.command(program());
    command.args("bot --watch --rules modern --mode zen --ms 2 --record".split(' ')).arg(&replay);
    let mut game = desktop.open_with(command.env("PULSE_SERVER", server.address()));
    let mut memory = Vec::new();
    for minute in 1..=minutes {
        let start = Instant::now();
        for size in [format!("{} {}", 500 + 13 * minute % 700, 400 + 37 * minute % 400), "960 720".into()] {
            desktop.run("xdotool", &format!("getwindowfocus windowsize {size} key Return sleep 1 key Return sleep 10"));
        }
        sleep(Duration::from_secs(60).saturating_sub(start.elapsed()));
        server.listen().wait_for_sound("the music");
        memory.push(private_mib(&game));
        println!("minute {minute}: {:.1} MiB", private_mib(&game));
    }
    desktop.run("kill", &game.0.id().to_string());
    assert!(game.0.wait().unwrap().success());
    let end = verified(&desktop, &replay);
    let log_mib = 2.0 * end["keys"].as_f64().unwrap() * INPUT_BYTES / f64::from(1 << 20);
    let (early, late) = (memory[memory.len() / 10], memory[memory.len() - 1]);
    println!(
        "{} pieces in {} ms; {early:.1} MiB, then {late:.1}; the log may take {log_mib:.1}",
        end["pieces"], end["time_ms"]
    );
    assert!(end["pieces"].as_u64().unwrap() > u64::from(minutes) * 30 && late - early < log_mib + SLACK_MIB);
}

#[test]
fn a_flood_of_presses_all_count_and_the_clock_keeps_time() {
    const COUNTDOWN_AND_GAME: f64 = 1.5 + 120.0;
    let desktop = Desktop::new();
    let _game = desktop
        .open_with(desktop.command(program()).args("play --rules sharp --mode ultra --queue Square,Pipe".split(' ')));
    // A restart ties the game's start to a moment that is known here.
    desktop.keys("r");
    let start = Instant::now();
    sleep(Duration::from_secs(3));
    let mut presses = 0;
    while start.elapsed() < Duration::from_secs(63) {
        desktop.run("xdotool", "key --delay 2 --repeat 100 --repeat-delay 0 a d");
        presses += 200;
    }
    sleep(Duration::from_secs(120).saturating_sub(start.elapsed()));
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path());
    let is_replay = |path: &PathBuf| path.extension().is_some_and(|end| end == "bfr");
    let replay = || inside(desktop.home().join("replays")).flat_map(inside).find(is_replay);
    wait_until("the replay", || replay().is_some());
    let late = start.elapsed().as_secs_f64() - COUNTDOWN_AND_GAME;
    let end = verified(&desktop, &replay().unwrap());
    println!(
        "{presses} presses sent, {} counted; the replay was on disk {late:+.3} s from the game's end",
        end["keys"]
    );
    assert_eq!((end["keys"].as_u64(), end["ending"].as_str()), (Some(presses), Some("time-up")));
}
