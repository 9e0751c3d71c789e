//! What a game in a web page needs in place of `std::fs`, `std::time` and `std::env`.

use super::js;

/// Seconds since 1970, in UTC.
pub fn unix_time() -> u64 {
    js::call("unixTime", "", &[]) as u64
}

/// The seconds by which the player's clock was ahead of UTC at `unix_time`.
pub fn utc_offset(unix_time: i64) -> i32 {
    js::call("utcOffset", &unix_time.to_string(), &[]) as i32
}

/// A random number. The standard library's hashers are the same on every visit.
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

/// The page's address, up to any `?` or `#`.
pub fn address() -> String {
    js::ask("address", "").unwrap_or_default()
}

/// What follows `#` in the page's address, which is then removed. A new one brings an update.
pub fn take_fragment() -> Option<String> {
    js::ask("takeFragment", "")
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

/// Files that the browser keeps for this page, by any names, and the [dropped](crate::Event::FileDropped) ones.
///
/// Nothing here waits: reads come from memory, and each change is then stored whole or not at all, in order. All tabs
/// of the page share the files.
pub mod files {
    use super::js;

    /// Why changes will not outlast the page.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Trouble {
        /// The browser has no more room for this site.
        Full,
        /// It refuses to store anything.
        Denied,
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

    /// What has gone wrong since the last call. The changes concerned are tried again with each later one.
    pub fn take_trouble() -> Option<Trouble> {
        js::ask("takeTrouble", "").map(|trouble| if trouble == "full" { Trouble::Full } else { Trouble::Denied })
    }

    /// Tells all tabs that this one is using something, until it is dropped or the tab closes.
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
