//! The command line.

mod failure;
mod input;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use failure::{Failure, Outcome};

/// A falling-block game in which any piece you can draw is first-class.
#[derive(Parser)]
#[command(version)]
struct Arguments {}

pub fn run() -> ExitCode {
    let Arguments {} = Arguments::parse();
    let mut out = io::stdout().lock();
    failure::exit_code(out.flush().map_err(Failure::from))
}
