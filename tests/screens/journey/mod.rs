//! The Journey and the daily challenge.

mod daily;
mod files;
mod map;
mod stages;

use std::time::Duration;

use blockfall::journey::{self, Stage, Stars, trial};
use blockfall::settings::Command;
use blockfall::storage::{Files, Memory};
use blockfall::ui::Route;
use blockfall_engine::Action;
use blockfall_formats::replay::{Contest, Recorder};
use blockfall_formats::words::Language;
use blockfall_kit::{Event, Key};

use crate::player::*;

const PROGRESS: &str = "/home/practice/journey.txt";

fn index_of(id: &str) -> usize {
    (0..journey::STAGE_COUNT).position(|index| journey::built_in(index).id == id).unwrap()
}

fn stage(id: &str) -> Stage {
    journey::built_in(index_of(id))
}

/// Presses the keys of a recorded game at their times, in a game that has just been started.
fn press_keys(window: &mut Window, played: &Recorder<Contest>) {
    let has_countdown = played.setup().mode.is_timed();
    let start = window.now() + if has_countdown { ms(1500) } else { ms(0) };
    for input in played.inputs() {
        let wait = start + Duration::from_micros(input.time) - window.now();
        window.advance(wait);
        let (Action::Press(button) | Action::Release(button)) = input.action else { panic!("{input:?}") };
        let key = window.shared().settings.bindings.controls(Command::Play(button)).next().unwrap();
        if input.action == Action::Press(button) { window.press(key) } else { window.release(key) }
    }
}

/// As [`press_keys`], up to the result.
pub fn play_keys(window: &mut Window, played: &Recorder<Contest>) {
    press_keys(window, played);
    window.advance(ms(4000));
}

/// Hard-drops until the result shows.
fn give_up(window: &mut Window) {
    let retry = window.shared().strings.get("stage-retry");
    for _ in 0..200 {
        if window.shows(&retry) {
            return window.advance(ms(1500));
        }
        window.tap(Key::Space);
        window.advance(ms(150));
    }
    panic!("the stage did not end:\n{}", window.screen_text());
}
