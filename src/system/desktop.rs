//! System services on Linux, Windows and macOS.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use blockfall_formats::words::Language;
use blockfall_kit::Key;
use chrono::{DateTime, Local, Utc};

pub use super::text_editor::open_in_editor as open_file;

pub const IS_BROWSER: bool = false;
/// Keys that never reach the game.
pub const RESERVED_KEYS: &[Key] = &[];
/// The ids of messages that are replaced by `browser-ID` on this platform.
pub const BROWSER_MESSAGES: &[&str] = &[];

/// Names the Ctrl keys that are game buttons. Only a browser has shortcuts of its own to give up for them.
pub fn set_game_keys(_: &[Key]) {}

const SIMPLIFIED: &[u8] = include_bytes!("../../fonts/noto-sans-zh-Hans.otf");
const TRADITIONAL: &[u8] = include_bytes!("../../fonts/noto-sans-zh-Hant.otf");
/// Just the Chinese on the English title screen, so that the large fonts are not paged in.
const LANGUAGE_NAMES: &[u8] = include_bytes!("../../fonts/noto-sans-language-names.otf");

pub fn unix_time() -> u64 {
    Utc::now().timestamp().try_into().unwrap_or(0)
}

pub fn micros() -> u64 {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed().as_micros() as u64
}

pub fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.to_owned())
}

pub fn downloads_folder() -> Option<PathBuf> {
    Some(directories::UserDirs::new()?.download_dir()?.to_owned())
}

pub fn language() -> Language {
    Language::for_locale(&sys_locale::get_locale().unwrap_or_default())
}

/// The Chinese fonts, with the language's own first: the scripts draw some shared characters differently.
pub fn fonts(language: Language) -> Vec<&'static [u8]> {
    match language {
        Language::TraditionalChinese => vec![TRADITIONAL, SIMPLIFIED],
        Language::SimplifiedChinese => vec![SIMPLIFIED, TRADITIONAL],
        _ => vec![LANGUAGE_NAMES, SIMPLIFIED, TRADITIONAL],
    }
}

pub fn random() -> u64 {
    RandomState::new().hash_one(Utc::now())
}

/// Bits that nobody can guess, or why there are none.
pub fn secret_bits() -> Result<u128, String> {
    blockfall_host::random_bits().map_err(|error| error.to_string())
}

/// The local time zone's offset from UTC at `unix_time`, in seconds.
pub fn utc_offset(unix_time: i64) -> i32 {
    DateTime::from_timestamp(unix_time, 0).map_or(0, |date| date.with_timezone(&Local).offset().local_minus_utc())
}

/// The address of the browser version, if `BLOCKFALL_SITE` was set at build time.
pub fn site() -> Option<String> {
    option_env!("BLOCKFALL_SITE").filter(|site| !site.is_empty()).map(str::to_owned)
}

/// A link that the system has just handed to the game.
pub fn take_link() -> Option<String> {
    None
}

/// A window has no address to show a link's code in.
pub fn show_link(_: Option<&str>) {}

/// Whether the system has a share sheet.
pub fn can_share() -> bool {
    false
}

/// Opens the share sheet with a link; `false` if there is none.
pub fn share(_: &str) -> bool {
    false
}

pub fn can_fill_screen() -> bool {
    true
}

pub fn can_vibrate() -> bool {
    false
}
