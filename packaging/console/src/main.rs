//! `blockfall.com`. So that a double click opens no console, `blockfall.exe` is a windowed program, and no Windows
//! shell waits for one of those or notes its exit status. A shell prefers `.com` to `.exe`, so it finds this console
//! program first, which runs the other and waits.

use std::env;
use std::process::{Command, exit};

fn main() {
    let status = env::current_exe()
        .and_then(|own| Command::new(own.with_file_name("blockfall.exe")).args(env::args_os().skip(1)).status());
    match status {
        Ok(status) => exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!("blockfall: cannot start blockfall.exe, which must be in the same folder: {error}");
            exit(1);
        }
    }
}
