//! In a browser only another tab can change a file, and that is noticed when the focus comes back.

use std::path::PathBuf;

pub struct Watch;

impl Watch {
    pub fn start(_files: Vec<PathBuf>, _folders: Vec<PathBuf>, _wake: impl Fn()) -> Self {
        Self
    }

    pub fn take_change(&self) -> bool {
        false
    }
}
