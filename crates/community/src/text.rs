//! Ids, dates, and users' text.

use std::io::{self, Write};

use blockfall_formats::words::printable;
use chrono::{DateTime, Utc};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

pub const DAY: i64 = 24 * 3600;
const ID_BYTES: usize = 12;

/// Seconds since 1970.
pub fn now() -> i64 {
    Utc::now().timestamp()
}

/// The UTC date, such as `2027-01-31`.
pub fn date(time: i64) -> String {
    DateTime::from_timestamp(time, 0).unwrap_or_default().date_naive().to_string()
}

/// The first 96 bits of SHA-256, in hexadecimal.
pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    let first = Sha256::digest(bytes)[..ID_BYTES].iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    format!("{first:0digits$x}", digits = 2 * ID_BYTES)
}

pub fn random_id() -> String {
    let mut bytes = [0; ID_BYTES];
    getrandom::fill(&mut bytes).expect("the system has random bytes");
    hash(bytes)
}

/// A user's text on one line, with each control character as a visible escape.
pub fn plain(field: &str, text: &str, most_chars: usize) -> Result<String> {
    if text.chars().count() > most_chars {
        return Err(Error::unfit("text-too-long", format!("the {field} has over {most_chars} characters")));
    }
    Ok(printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into())
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
