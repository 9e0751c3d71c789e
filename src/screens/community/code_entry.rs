//! Becoming the player of another device, by typing their code.

use blockfall_net::Identity;

use super::visit::prompt;
use crate::community::key;
use crate::storage::{self, Pending, Storage};
use crate::ui::{Reply, Route, Ui};

/// A code has 33, and may come with spaces.
const MAX_CHARS: usize = 80;

pub struct CodeEntry {
    storage: Storage,
    typed: Reply<String>,
    storing: Option<Pending<storage::Result<()>>>,
}

impl CodeEntry {
    pub fn new(storage: Storage) -> Self {
        Self { storage, typed: Reply::default(), storing: None }
    }

    pub fn ask(&self, ui: &Ui) -> Route {
        prompt(ui, "community-code-prompt", String::new(), MAX_CHARS, &self.typed)
    }

    /// Starts to store the code that was typed. A wrong one is shown again, to be mended.
    pub fn take_reply(&mut self, ui: &mut Ui) -> Option<Route> {
        let typed = self.typed.take().filter(|typed| !typed.trim().is_empty())?;
        let Ok(identity) = typed.parse::<Identity>() else {
            return Some(prompt(ui, "community-code-wrong", typed, MAX_CHARS, &self.typed));
        };
        let path = self.storage.folders().player_key();
        self.storing = Some(self.storage.commit(move |files| key::replace(files, &path, &identity)));
        None
    }

    /// Returns whether the player has just become another.
    pub fn update(&self, ui: &mut Ui) -> bool {
        match self.storing.as_ref().and_then(Pending::take) {
            Some(Ok(())) => {
                ui.info("community-code-taken");
                return true;
            }
            Some(Err(error)) => ui.notices.refuse(ui.strings.message(error.message())),
            None => {}
        }
        false
    }
}
