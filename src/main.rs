//! The Blockfall program.
#![cfg_attr(not(test), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    blockfall_kit::attach_console();
    blockfall::cli::run()
}
