//! The game's `.tar.gz` and `.deb`, and the server's `.tar.gz`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use blockfall_support::notices;
use blockfall_support::tools::{Result, Tree, run};

use crate::project::{Project, VERSION};
use crate::{icons, manual};

pub fn archive(project: &Project, program: &Path) -> Result<PathBuf> {
    let name = format!("blockfall-{VERSION}-linux-{}", env::consts::ARCH);
    let tree = project.portable_tree(&name, &project.host)?;
    tree.add_program("blockfall", program)?;
    add_desktop_files(project, &Tree(tree.0.join("share")))?;
    pack(project, &tree, &name)
}

pub fn server_archive(project: &Project, program: &Path) -> Result<PathBuf> {
    let name = format!("blockfall-server-{VERSION}-linux-{}", env::consts::ARCH);
    let tree = project.tree(&name)?;
    tree.add_program("blockfall-server", program)?;
    tree.add("README.txt", project.text("packaging/files/README-server.txt")?)?;
    tree.add("LICENSE.txt", project.text("LICENSE")?)?;
    tree.add("NOTICES.txt", notices::text_of(project, &["blockfall-server"], &project.host)?)?;
    for file in ["blockfall-server.service", "Containerfile", "nginx.conf"] {
        tree.add(&format!("deploy/{file}"), project.text(format!("packaging/files/{file}"))?)?;
    }
    project.add_site(&tree, "site")?;
    project.add_docs(&tree, "docs")?;
    pack(project, &tree, &name)
}

fn pack(project: &Project, tree: &Tree, name: &str) -> Result<PathBuf> {
    let options = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--use-compress-program=gzip -9", "-cf"];
    tree.pack(Command::new("tar").args(options), project.out.join(format!("{name}.tar.gz")))
}

pub fn deb(project: &Project, program: &Path) -> Result<PathBuf> {
    let tree = project.tree("deb")?;
    tree.add_program("usr/games/blockfall", program)?;
    let share = Tree(tree.0.join("usr/share"));
    add_desktop_files(project, &share)?;
    let others = "\nThe fonts and libraries inside the program have their own licences, which are in NOTICES.txt.\n";
    share.add("doc/blockfall/copyright", project.text("LICENSE")? + others)?;
    share.add("doc/blockfall/NOTICES.txt", notices::text(project, &project.host)?)?;
    project.add_docs(&share, "doc/blockfall")?;
    project.add_site(&share, "blockfall/site")?;
    let version = VERSION.replacen('-', "~", 1);
    let email = env::var("DEBEMAIL").ok().filter(|email| !email.is_empty());
    let maintainer = format!("The Blockfall developers <{}>", email.as_deref().unwrap_or("nobody@blockfall.invalid"));
    let date = run(Command::new("date").args(["--rfc-email", "--utc"]))?;
    let entry =
        format!("blockfall ({version}) unstable; urgency=low\n\n  * Version {VERSION}.\n\n -- {maintainer}  {date}");
    share.add_compressed("doc/blockfall/changelog", entry)?;

    let architecture = run(Command::new("dpkg").arg("--print-architecture"))?.trim().to_owned();
    let size = run(Command::new("du").args(["-sk", "--apparent-size"]).arg(&tree.0))?;
    let control = project
        .text("packaging/files/control")?
        .replace("@VERSION@", &version)
        .replace("@ARCHITECTURE@", &architecture)
        .replace("@MAINTAINER@", &maintainer)
        .replace("@SIZE@", size.split('\t').next().unwrap_or_default())
        .replace("@LINKED@", &linked_packages(project, program)?);
    let sums = ["usr", "-type", "f", "-exec", "md5sum", "{}", "+"];
    tree.add("DEBIAN/md5sums", run(Command::new("find").current_dir(&tree.0).args(sums))?)?;
    tree.add("DEBIAN/control", control)?;
    tree.normalise_permissions()?;
    let deb = project.out.join(format!("blockfall_{VERSION}_{architecture}.deb"));
    // Ubuntu's default, zstd, cannot be unpacked by Debian 11.
    run(Command::new("dpkg-deb").args(["--root-owner-group", "-Zxz", "--build"]).arg(&tree.0).arg(&deb))?;
    Ok(deb)
}

fn add_desktop_files(project: &Project, share: &Tree) -> Result {
    share.add("applications/blockfall.desktop", project.text("packaging/files/blockfall.desktop")?)?;
    for side in [16, 24, 32, 48, 64, 128, 256, 512] {
        share.add(&format!("icons/hicolor/{side}x{side}/apps/blockfall.png"), icons::png(side))?;
    }
    manual::add(project, share)
}

/// The packages of the libraries that `program` links. Those that it loads as it runs are in the control file.
fn linked_packages(project: &Project, program: &Path) -> Result<String> {
    // dpkg-shlibdeps works only in what looks like a source package.
    let source = project.tree("deb-source")?;
    source.add("debian/control", "Source: blockfall\n\nPackage: blockfall\nArchitecture: any\n")?;
    source.add("debian/blockfall/DEBIAN/control", "")?;
    let program = source.add_program("debian/blockfall/usr/games/blockfall", program)?;
    let output = run(Command::new("dpkg-shlibdeps").current_dir(&source.0).arg("-O").arg(&program))?;
    let linked = output.trim().strip_prefix("shlibs:Depends=").ok_or("dpkg-shlibdeps named no package")?;
    // dpkg-shlibdeps goes by symbols, and so overlooks the glibc that packed relocations need.
    let is_packed = run(Command::new("objdump").arg("-p").arg(&program))?.contains("GLIBC_ABI_DT_RELR");
    Ok(format!("{linked}{}", if is_packed { ", libc6 (>= 2.36)" } else { "" }))
}
