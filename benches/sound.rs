//! The time from a key to its sound, in the real program: `cargo bench --bench sound`.
//! It needs xvfb, xdotool, pulseaudio and pulseaudio-utils.

#[path = "../tests/window/desktop.rs"]
#[expect(dead_code, reason = "the window's own test uses the rest")]
mod desktop;
#[path = "../crates/kit/tests/sound_device/server.rs"]
#[expect(dead_code, reason = "the kit's own test uses the rest")]
mod sound;

use std::fs;
use std::io::Write;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use desktop::{Desktop, Process};
use sound::Server;

const PRESSES: usize = 41;

/// A minute of silence, which keeps the stream as full as music does and lets an effect be heard.
fn silent_wav() -> Vec<u8> {
    const BYTES: u32 = 60 * 48_000 * 2;
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    // PCM in one channel, at 48 kHz and 16 bits.
    let format = numbers(&[16, 1 | 1 << 16, 48_000, 96_000, 2 | 16 << 16]);
    let parts: [&[u8]; 6] = [b"RIFF", &numbers(&[36 + BYTES]), b"WAVEfmt ", &format, b"data", &numbers(&[BYTES])];
    [parts.concat(), vec![0; BYTES as usize]].concat()
}

fn main() {
    for music in [true, false] {
        let desktop = Desktop::new();
        let (server, home) = (Server::start(desktop.folder()), desktop.home());
        fs::create_dir_all(home.join("music")).unwrap();
        fs::write(home.join("music/silence.wav"), silent_wav()).unwrap();
        fs::write(home.join("settings.toml"), format!("[sound]\nmusic = {music}\ntune = 'files'")).unwrap();
        let (_game, ear) = (desktop.open(&["play", "--mode", "zen"]), server.listen());
        // One xdotool for all the presses, so that its start is not timed.
        let mut keyboard = Process(desktop.command("xdotool").arg("-").stdin(Stdio::piped()).spawn().unwrap());
        let mut press = |index: usize| {
            sleep(Duration::from_millis(200 + index as u64));
            let key = if index.is_multiple_of(2) { "a" } else { "d" };
            ear.delay_of(|| writeln!(keyboard.0.stdin.as_mut().unwrap(), "key {key}").unwrap())
        };
        // The first opens the device.
        let mut delays: Vec<_> = (0..=PRESSES).map(&mut press).skip(1).collect();
        delays.sort();
        println!("music {music}: median {:.1?}, worst {:.1?}", delays[PRESSES / 2], delays[PRESSES - 1]);
    }
}
