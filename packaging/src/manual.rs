//! Manual pages and shell completions, from the program's own description of its commands.

use blockfall_support::tools::{Result, Tree};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::project::{Project, VERSION};

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/blockfall"),
    (Shell::Zsh, "zsh/vendor-completions/_blockfall"),
    (Shell::Fish, "fish/vendor_completions.d/blockfall.fish"),
];

/// Adds them to a `share` folder.
pub fn add(project: &Project, share: &Tree) -> Result {
    for (shell, path) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut blockfall::cli::command(), "blockfall", &mut script);
        share.add(path, script)?;
    }
    let mut command = blockfall::cli::command().disable_help_subcommand(true);
    command.build();
    add_pages(share, &command, &project.text("packaging/files/blockfall.6.end")?)
}

fn add_pages(share: &Tree, command: &Command, end: &str) -> Result {
    let man = Man::new(command.clone()).section("6").source(format!("Blockfall {VERSION}")).manual("Games");
    let mut page = Vec::new();
    man.render(&mut page)?;
    page.extend(end.as_bytes());
    share.add_compressed(&format!("man/man6/{}", man.get_filename()), page)?;
    command.get_subcommands().try_for_each(|inner| add_pages(share, inner, ".SH \"SEE ALSO\"\n.BR blockfall (6)\n"))
}
