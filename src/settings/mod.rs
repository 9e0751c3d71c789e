//! The player's settings.

mod controls;
pub mod file;
mod form;
mod guidance;
mod looks;
mod store;
mod touch;
mod values;

pub use controls::{Command, default_bindings};
pub use guidance::{Figures, Lesson, Lessons, RaceBest};
pub use looks::{DIMMING, Looks};
pub use store::SettingsStore;
pub use touch::{BUTTON_OFFSET, BUTTON_SIZE, ButtonPlace, DRAG_SPEED, TouchSettings};
pub use values::{
    BOT_LEVEL, BOT_SPEED, Choice, DELAY, Display, FIRST_TO, PARTNER_LEVEL, PRESENTERS, SHORT_DELAY, SOFT_DROP,
    Settings, TEXT_SIZE, Together, VOLUME, Versus, stepped_bot_level,
};
pub use values::{EFFECTS_LEVELS, EffectsLevel};
