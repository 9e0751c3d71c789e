//! `docs/cli.md` is true.

const PAGE: &str = include_str!("../../docs/cli.md");

#[test]
fn it_names_every_command() {
    for command in blockfall::cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_name();
        assert!(PAGE.contains(&format!("| `{name}")), "{name}");
        for inner in command.get_subcommands().map(clap::Command::get_name) {
            assert!(PAGE.contains(&format!("`{name} {inner}")), "{name} {inner}");
        }
    }
}

#[test]
#[cfg(unix)]
fn its_examples_print_what_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let blocks = PAGE.split("```").filter_map(|block| block.strip_prefix("console"));
    let examples: Vec<_> = blocks.flat_map(|block| block.trim_end().split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("blockfall() {{ \"$0\" \"$@\"; }}; {line}");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_blockfall")]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), shown, "{line}");
    }
}
