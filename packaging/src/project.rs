//! The workspace as Cargo sees it, and what every package takes from it.

use std::path::{Path, PathBuf};
use std::process::Command;

use blockfall_formats::pieces;
use serde_json::Value;

use crate::notices;
use crate::tools::{self, Result, Tree, run};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Project {
    pub root: PathBuf,
    /// Cargo's target folder.
    pub built: PathBuf,
    pub out: PathBuf,
    /// This machine's target.
    pub host: String,
    /// Every crate of the lock file, as `cargo metadata` describes it.
    pub crates: Vec<Value>,
}

impl Project {
    pub fn read(out: Option<PathBuf>) -> Result<Self> {
        let metadata = run(Command::new("cargo").args(["metadata", "--locked", "--format-version=1"]))?;
        let metadata: Value = metadata.parse()?;
        let path = |key: &str| metadata[key].as_str().map(PathBuf::from).ok_or(format!("Cargo names no {key}"));
        let (root, built) = (path("workspace_root")?, path("target_directory")?);
        let out = std::path::absolute(out.unwrap_or_else(|| built.join("packages")))?;
        tools::at(&out, std::fs::create_dir_all(&out))?;
        let host = run(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
        Ok(Self { root, built, out, host, crates: metadata["packages"].as_array().cloned().unwrap_or_default() })
    }

    pub fn cargo(&self, command: &str, package: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&self.root).args([command, "--locked", "--package", package]);
        cargo
    }

    pub fn build_for_host(&self) -> Result<PathBuf> {
        run(self.cargo("build", "blockfall").arg("--release"))?;
        Ok(self.built.join("release/blockfall"))
    }

    pub fn text(&self, path: impl AsRef<Path>) -> Result<String> {
        tools::read_text(&self.root.join(path))
    }

    pub fn tree(&self, name: &str) -> Result<Tree> {
        Tree::empty(self.built.join("packaging").join(name))
    }

    /// The pages of the manual, by file name.
    pub fn pages(&self) -> Result<Vec<(String, String)>> {
        let pages = tools::list(&self.root.join("docs"))?;
        let pages = pages.iter().filter(|path| path.extension().is_some_and(|ending| ending == "md"));
        pages.map(|path| Ok((path.file_name().unwrap_or_default().display().to_string(), self.text(path)?))).collect()
    }

    /// A folder to unpack anywhere, with all but the program.
    pub fn portable_tree(&self, name: &str, target: &str) -> Result<Tree> {
        let tree = self.tree(name)?;
        let line_end = if target.contains("windows") { "\r\n" } else { "\n" };
        let add = |name: &str, text: String| tree.add(name, text.replace('\n', line_end));
        // On macOS the program is inside a signed bundle, where nothing may be edited.
        if !target.contains("apple") {
            add("blocks.xml", pieces::write(&pieces::built_in("sharp").ok_or("there is no sharp set")?))?;
        }
        add("README.txt", self.text("packaging/files/README.txt")?)?;
        add("LICENSE.txt", self.text("LICENSE")?)?;
        add("NOTICES.txt", notices::text(self, target)?)?;
        for (name, page) in self.pages()? {
            add(&format!("docs/{name}"), page)?;
        }
        Ok(tree)
    }
}
