//! Every setting, with its default and its limits.

use std::ops::RangeInclusive;

use blockfall_engine::{Aids, Handling, Mode, Speed};
use blockfall_formats::words::Language;
use blockfall_kit::{Bindings, Presenter};

use super::{Command, Figures, Lessons, Looks, RaceBest, TouchSettings, default_bindings};
use crate::audio::{Playlist, SoundSettings};

pub const BOT_LEVEL: RangeInclusive<u16> = 1..=5;
/// The first level tops out by itself, which would end a shared well.
pub const PARTNER_LEVEL: RangeInclusive<u16> = 2..=4;
pub const FIRST_TO: RangeInclusive<u16> = 1..=15;
/// As a percentage of the level's.
pub const BOT_SPEED: RangeInclusive<u16> = 30..=300;
pub const VOLUME: RangeInclusive<u16> = 0..=100;
/// Percent.
pub const TEXT_SIZE: RangeInclusive<u16> = 100..=150;
/// Milliseconds.
pub const DELAY: RangeInclusive<u16> = 0..=500;
/// Milliseconds.
pub const SHORT_DELAY: RangeInclusive<u16> = 0..=200;
/// Times gravity; 0 is instant.
pub const SOFT_DROP: RangeInclusive<u16> = 0..=80;
/// With their names in the settings file.
pub const PRESENTERS: [(&str, Presenter); 3] =
    [("auto", Presenter::Auto), ("cpu", Presenter::Cpu), ("gpu", Presenter::Gpu)];

/// With their names in the settings file.
pub const EFFECTS_LEVELS: [(&str, EffectsLevel); 3] =
    [("calm", EffectsLevel::Calm), ("lively", EffectsLevel::Lively), ("full", EffectsLevel::Full)];

/// How much a game shakes, glows and sparkles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectsLevel {
    Calm,
    Lively,
    Full,
    /// Lively for a GIF, which stores the whole well again whenever that moves. It is no choice in the settings.
    Export,
}

/// Everything in `settings.toml`. Screens just change the fields; the app applies and saves them.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub choice: Choice,
    pub figures: Figures,
    pub race_best: RaceBest,
    pub lessons: Lessons,
    pub versus: Versus,
    pub together: Together,
    pub sound: SoundSettings,
    pub display: Display,
    pub looks: Looks,
    pub aids: Aids,
    pub handling: Handling,
    pub touch: TouchSettings,
    pub bindings: Bindings<Command>,
}

/// What was last selected on the title screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// A library key: a built-in name, or a file.
    pub rules: String,
    /// A library key; empty for the ruleset's default set.
    pub pieces: String,
    /// As [`Mode::name`](blockfall_engine::Mode::name).
    pub mode: String,
    /// The line goal, for a mode in which it can be chosen; 0 for the mode's default.
    pub goal: u16,
    /// The start level. It is clamped to the ruleset's range when it is used.
    pub level: u16,
    /// The speed of a race; `None` for the one that is usual under the rules.
    pub speed: Option<Speed>,
    /// The fingerprint of the `blocks.xml` that was last selected automatically.
    pub blocks_seen: String,
}

/// What was last chosen for a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Versus {
    pub bot_level: u16,
    pub bot_speed: u16,
    /// Whether the bot adapts, in place of its level and speed, and the rating that it has reached.
    pub adaptive: bool,
    pub adaptive_rating: u16,
    pub first_to: u16,
    /// The bot's level in a shared well.
    pub partner_level: u16,
}

/// What is remembered for playing together. Each text is empty until the player gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Together {
    pub name: String,
    pub server: String,
    /// The server whose community the player has joined.
    pub community: String,
    /// Whether each finished game is sent there unasked.
    pub sends_results: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Display {
    /// Percent.
    pub text_size: u16,
    pub fullscreen: bool,
    pub color_blind: bool,
    /// Shows the frame time and input delay.
    pub timing: bool,
    pub high_contrast: bool,
    pub reduced_motion: bool,
    pub no_flashes: bool,
    pub effects: EffectsLevel,
    pub presenter: Presenter,
    pub vsync: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            text_size: 100,
            fullscreen: false,
            color_blind: false,
            timing: false,
            high_contrast: false,
            reduced_motion: false,
            no_flashes: false,
            effects: EffectsLevel::Lively,
            presenter: Presenter::default(),
            vsync: false,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            choice: Choice {
                rules: "classic".into(),
                pieces: String::new(),
                mode: "endless".into(),
                goal: 0,
                level: 0,
                speed: None,
                blocks_seen: String::new(),
            },
            figures: Figures::All,
            race_best: RaceBest::Timed,
            lessons: Lessons::default(),
            versus: Versus {
                bot_level: 1,
                bot_speed: 100,
                adaptive: false,
                adaptive_rating: 20,
                first_to: 2,
                partner_level: 2,
            },
            together: Together {
                name: String::new(),
                server: String::new(),
                community: String::new(),
                sends_results: true,
            },
            sound: SoundSettings {
                music: true,
                menu_music: false,
                music_volume: 70,
                effects_volume: 80,
                playlist: Playlist::AllTunes,
            },
            display: Display::default(),
            looks: Looks::default(),
            aids: Aids::default(),
            handling: Handling::default(),
            touch: TouchSettings::default(),
            bindings: default_bindings(),
        }
    }
}

impl Settings {
    /// The settings of someone who has not played here before. The defaults are for a file that lacks these keys, whose
    /// owner knows the game already.
    pub fn for_new_player() -> Self {
        Self { figures: Figures::Few, lessons: Lessons::ALL, ..Self::default() }
    }
}

impl Choice {
    /// The chosen mode. `today` is the day of a daily game.
    pub fn mode(&self, today: u32) -> Mode {
        let mode = Mode::all(today).into_iter().find(|mode| mode.name() == self.mode).unwrap_or_default();
        mode.with_goal(self.goal).filter(|_| self.goal > 0).unwrap_or(mode)
    }
}

/// The bot's level that is `step` from `level`, wrapping around.
pub fn stepped_bot_level(level: u8, step: i32) -> u8 {
    (i32::from(level) - 1 + step).rem_euclid(i32::from(*BOT_LEVEL.end())) as u8 + 1
}
