//! The workspace's files and settings that every package needs.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use blockfall_formats::pieces;
use blockfall_support::tools::{self, Result, Tree, run};
use blockfall_support::{Workspace, notices};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Project {
    workspace: Workspace,
    pub out: PathBuf,
    /// This machine's target.
    pub host: String,
    /// The folder of the browser game, which every package carries.
    site: PathBuf,
}

impl Deref for Project {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl Project {
    /// Builds the site, unless it is given one.
    pub fn read(out: Option<PathBuf>, site: Option<PathBuf>) -> Result<Self> {
        let workspace = Workspace::read()?;
        let out = std::path::absolute(out.unwrap_or_else(|| workspace.built.join("packages")))?;
        tools::at(&out, std::fs::create_dir_all(&out))?;
        let host = run(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
        let site = site.map_or_else(
            || run(&mut workspace.cargo("run", "blockfall-site")).map(|_| workspace.built.join("site")),
            Ok,
        )?;
        tools::read(&site.join("index.html"))?;
        Ok(Self { workspace, out, host, site })
    }

    pub fn build_for_host(&self, package: &str) -> Result<PathBuf> {
        let features = (package == "blockfall").then_some("--features=screen-reader");
        run(self.cargo("build", package).arg("--profile=dist").args(features))?;
        Ok(self.built.join("dist").join(package))
    }

    pub fn tree(&self, name: &str) -> Result<Tree> {
        Tree::empty(self.built.join("packaging").join(name))
    }

    /// Copies the manual, with its pictures, into a folder of `tree`.
    pub fn add_docs(&self, tree: &Tree, folder: &str) -> Result {
        copy_folder(&self.root.join("docs"), tree, folder)
    }

    /// Copies the site into a folder of `tree`, which must be one where `blockfall_host::Site::find` looks.
    pub fn add_site(&self, tree: &Tree, folder: &str) -> Result {
        copy_folder(&self.site, tree, folder)?;
        // The kit's example is for programmers, and takes half a megabyte.
        let example = ["bricks.html", "bricks.wasm.zlib"].map(|name| tree.0.join(folder).join(name));
        Ok(example.iter().try_for_each(std::fs::remove_file)?)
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
        self.add_site(&tree, if target.contains("apple") { "Blockfall.app/Contents/Resources/site" } else { "site" })?;
        add("README.txt", self.text("packaging/files/README.txt")?)?;
        add("LICENSE.txt", self.text("LICENSE")?)?;
        add("NOTICES.txt", notices::text(self, target)?)?;
        self.add_docs(&tree, "docs")?;
        Ok(tree)
    }
}

fn copy_folder(from: &Path, tree: &Tree, folder: &str) -> Result {
    tools::list(from)?.iter().try_for_each(|path| {
        let name = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() { copy_folder(path, tree, &name) } else { tree.add(&name, tools::read(path)?).map(drop) }
    })
}
