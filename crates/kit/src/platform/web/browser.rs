//! What a game in a web page needs in place of `std::fs`, `std::time` and `std::env`.

pub use super::fetch::Fetch;
use super::js;
pub use super::socket::{Socket, SocketEvent};
use crate::{Control, Key};

/// Seconds since 1970, in UTC.
pub fn unix_time() -> u64 {
    js::call("unixTime", "", &[]) as u64
}

/// Microseconds on a steady clock.
pub fn micros() -> u64 {
    (js::now() * 1000.0) as u64
}

/// The seconds by which the player's clock was ahead of UTC at `unix_time`.
pub fn utc_offset(unix_time: i64) -> i32 {
    js::call("utcOffset", &unix_time.to_string(), &[]) as i32
}

/// A random number. In a browser, the standard library's hashers have a fixed seed, and cannot supply one.
pub fn random() -> u64 {
    let half = || js::call("random", "", &[]) as u64;
    half() << 32 | half()
}

/// The player's language, as a tag such as `zh-TW`.
pub fn locale() -> String {
    js::ask("locale", "").unwrap_or_default()
}

/// Tells the browser the language of the game's text, which decides the forms of Chinese characters.
pub fn set_language(tag: &str) {
    js::call("setLanguage", tag, &[]);
}

/// Names the Ctrl keys that are buttons of the game. While one is held, the game also gets the keys that would make
/// a shortcut of the browser's, such as J and L, except N, Q, T, W and Tab, which no page can have.
pub fn set_game_keys(keys: &[Key]) {
    let names: Vec<_> = keys.iter().map(|&key| Control::from(key).name()).collect();
    js::call("setGameKeys", &names.join(" "), &[]);
}

/// The page's address, up to any `?` or `#`.
pub fn address() -> String {
    js::ask("address", "").unwrap_or_default()
}

/// Removes and returns what follows `#` in the page's address. The scene is updated when a new fragment arrives.
pub fn take_fragment() -> Option<String> {
    js::ask("takeFragment", "")
}

/// Puts `fragment` after `#` in the page's address, where a reload will find it. An empty one removes it.
pub fn set_fragment(fragment: &str) {
    js::call("setFragment", fragment, &[]);
}

/// Leaves the page for the one at `url`.
pub fn navigate(url: &str) {
    js::call("navigate", url, &[]);
}

/// Lets the page's service worker, if it has one, fetch its newest version, and then reloads.
pub fn update_and_reload() {
    js::call("updateAndReload", "", &[]);
}

/// Keeps a text until the tab closes, across reloads. A browser may refuse.
pub fn set_session_text(key: &str, text: &str) {
    js::call("setSessionText", key, text.as_bytes());
}

/// What [`set_session_text`] kept.
pub fn session_text(key: &str) -> Option<String> {
    js::ask("sessionText", key)
}

/// Lets the player pick a file with one of these `endings`, which arrives as if it had been dropped.
/// Browsers allow it only just after a press.
pub fn pick_file(endings: &[&str]) {
    js::call("pickFile", &endings.join(" "), &[]);
}

/// Saves `bytes` among the player's downloads.
pub fn download(name: &str, bytes: &[u8]) {
    js::call("download", name, bytes);
}

/// Whether the browser has a share sheet. A page that came over plain HTTP has none.
pub fn can_share() -> bool {
    js::call("canShare", "", &[]) != 0.0
}

/// Opens the share sheet with a link; `false` if there is none. Browsers allow it only just after a press.
/// If the sheet then fails to open, the link is copied instead, and [`Event::Copied`](crate::Event::Copied) follows.
pub fn share(address: &str) -> bool {
    js::call("share", address, &[]) != 0.0
}

/// Whether the page may fill the screen. On an iPhone it may not.
pub fn can_fill_screen() -> bool {
    js::call("canFillScreen", "", &[]) != 0.0
}

/// Whether [`Context::vibrate`](crate::Context::vibrate) can be felt.
pub fn can_vibrate() -> bool {
    js::call("canVibrate", "", &[]) != 0.0
}

/// The page's stored files, under any names, and the [dropped](crate::Event::FileDropped) ones.
///
/// No call blocks: reads come from memory, and changes are stored in the background, atomically and in order. All tabs
/// of the page share the files. They are in memory from the start, except in the folders that the page gives to `start`
/// as `lazyFolders`: those must be [loaded](files::load) before they are read, listed, renamed or added to.
pub mod files {
    use super::js;

    /// Why the browser could not store changes, or load files.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum StorageError {
        /// The browser has no more room for this site.
        Full,
        /// It refuses to store anything.
        Denied,
    }

    /// Work that the browser does in the background. The scene is updated when it ends. Dropping this does not stop it.
    #[derive(Debug)]
    pub struct Task(String);

    impl Task {
        fn start(service: &'static str, text: &str) -> Self {
            Self(js::call(service, text, &[]).to_string())
        }

        /// How it ended; `None` until then.
        pub fn outcome(&self) -> Option<Result<(), StorageError>> {
            js::ask("outcome", &self.0)
                .map(|outcome| if outcome == "done" { Ok(()) } else { Err(error_named(&outcome)) })
        }
    }

    impl Drop for Task {
        fn drop(&mut self) {
            js::call("forget", &self.0, &[]);
        }
    }

    fn error_named(name: &str) -> StorageError {
        if name == "full" { StorageError::Full } else { StorageError::Denied }
    }

    /// Brings the files whose paths start with `prefix` into memory.
    pub fn load(prefix: &str) -> Task {
        Task::start("load", prefix)
    }

    /// Whether it is known what is at `path`, which is so unless it is in a lazy folder and has not been [loaded](load).
    pub fn is_loaded(path: &str) -> bool {
        js::call("isLoaded", path, &[]) != 0.0
    }

    /// Stores the changes since the last commit, all or none. If that fails they stay readable, and are tried again.
    /// Each turn of the game loop ends with this, so call it only to learn the outcome.
    pub fn commit() -> Task {
        Task::start("commit", "")
    }

    /// Like [`commit`], but changes that cannot be stored are undone.
    pub fn commit_or_undo() -> Task {
        Task::start("commitOrUndo", "")
    }

    /// Up to `length` bytes from `offset` on; `None` if there is no such file.
    pub fn read(path: &str, offset: u64, length: usize) -> Option<Vec<u8>> {
        js::read_file(path, offset, length)
    }

    /// A file's length, and when it was last written, in milliseconds since 1970. No two writes have the same time.
    pub fn stamp(path: &str) -> Option<(u64, u64)> {
        let stamp = js::ask("stamp", path)?;
        let (length, time) = stamp.split_once(' ')?;
        length.parse().ok().zip(time.parse().ok())
    }

    /// The paths that start with `prefix`, in any order.
    pub fn list(prefix: &str) -> Vec<String> {
        js::ask("list", prefix).unwrap_or_default().split_terminator('\0').map(str::to_owned).collect()
    }

    /// Replaces a file, or makes it.
    pub fn write(path: &str, bytes: &[u8]) {
        js::call("write", path, bytes);
    }

    /// Adds to the end of a file, or makes it.
    pub fn append(path: &str, bytes: &[u8]) {
        js::call("append", path, bytes);
    }

    /// Removes a file, if it is there.
    pub fn remove(path: &str) {
        js::call("remove", path, &[]);
    }

    /// Renames a file, replacing any at `to`; `false` if there is none at `from`.
    pub fn rename(from: &str, to: &str) -> bool {
        js::call("rename", from, to.as_bytes()) != 0.0
    }

    /// The last storage error since the previous call. The page tries failed changes again by itself.
    pub fn take_error() -> Option<StorageError> {
        js::ask("takeError", "").as_deref().map(error_named)
    }

    /// Renamed to [`take_error`].
    #[deprecated(note = "renamed to `take_error`, and `Trouble` to `StorageError`")]
    pub fn take_trouble() -> Option<StorageError> {
        take_error()
    }

    // A re-export and not a type alias, so that `use Trouble::Full` compiles.
    /// Deprecated: renamed to [`StorageError`].
    pub use StorageError as Trouble;

    /// An advisory lock that all tabs can see. It lasts until it is dropped or the tab closes.
    #[derive(Debug)]
    pub struct Claim(String);

    impl Claim {
        /// Claims `name`, whether or not it [is taken](Claim::is_taken).
        pub fn new(name: &str) -> Self {
            js::call("claim", name, &[]);
            Self(name.to_owned())
        }

        /// Whether any tab is known to have claimed `name`.
        pub fn is_taken(name: &str) -> bool {
            js::call("isClaimed", name, &[]) != 0.0
        }
    }

    impl Drop for Claim {
        fn drop(&mut self) {
            js::call("release", &self.0, &[]);
        }
    }
}
