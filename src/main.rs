//! The Blockfall program.

fn main() -> std::process::ExitCode {
    blockfall::cli::run()
}
