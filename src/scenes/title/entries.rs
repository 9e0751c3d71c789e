//! The main menu.

use crate::app::{Cx, Shared};
use crate::scenes::play::{Play, Start};
use crate::scenes::settings::SettingsScreen;

pub struct Entry {
    /// The id of its sentence.
    pub text: &'static str,
    pub open: fn(&mut Cx<'_>),
}

/// The first is what one Enter does.
pub fn all(_: &Shared) -> Vec<Entry> {
    vec![
        Entry { text: "title-play", open: |cx| Play::push(cx, Start::Chosen) },
        Entry { text: "settings", open: |cx| cx.push(SettingsScreen::new()) },
        Entry { text: "title-quit", open: |cx| cx.quit() },
    ]
}
