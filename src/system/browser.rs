//! System services in a browser.

use std::path::{Path, PathBuf};

use blockfall_formats::words::Language;
use blockfall_kit::Key;
use blockfall_kit::browser::{self, files};

pub use blockfall_kit::browser::{
    can_fill_screen, can_share, can_vibrate, micros, random, share, unix_time, utc_offset,
};

pub const IS_BROWSER: bool = true;
pub const RESERVED_KEYS: &[Key] = &[Key::F12];
pub const BROWSER_MESSAGES: &[&str] = &[
    "backup-back-up-about",
    "backup-saved",
    "editor-draft-damaged",
    "editor-draft-unreadable",
    "editor-saved",
    "looks-opened",
    "game-not-opened",
    "game-opened",
    "game-source",
    "pieces-edit-text",
    "pieces-source",
    "records-replay-missing",
    "setting-tune-about",
    "storage-damaged",
    "storage-denied",
    "storage-full",
    "storage-newer",
    "storage-set-aside",
    "title-blocks-not-opened",
    "title-blocks-opened",
    "title-edit-blocks",
];

pub fn downloads_folder() -> Option<PathBuf> {
    None
}

pub fn program_folder() -> Option<PathBuf> {
    None
}

/// The page's random numbers come from `crypto.getRandomValues`.
pub fn secret_bits() -> Result<u128, String> {
    Ok(u128::from(random()) << 64 | u128::from(random()))
}

pub fn language() -> Language {
    Language::for_locale(&browser::locale())
}

/// No fonts: the browser draws Chinese with its own, in the glyph forms of the language that is set here.
pub fn fonts(language: Language) -> Vec<&'static [u8]> {
    browser::set_language(language.tag());
    Vec::new()
}

pub fn site() -> Option<String> {
    Some(browser::address())
}

pub fn take_link() -> Option<String> {
    browser::take_fragment()
}

/// Puts a link's code in the page's address, or takes it out.
pub fn show_link(code: Option<&str>) {
    browser::set_fragment(code.unwrap_or_default());
}

pub fn open_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    files::read(&path.to_string_lossy(), 0, usize::MAX).map(|bytes| browser::download(&name, &bytes)).is_some()
}

pub fn set_game_keys(keys: &[Key]) {
    browser::set_game_keys(keys);
}
