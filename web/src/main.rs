//! Builds the game and the brick-breaker for the browser, and gathers the static site in `target/site`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const TARGET: &str = "wasm32-unknown-unknown";
/// The most that a first visit may download, in bytes.
const BUDGET: usize = 2_000_000;
const WORKER: &str = "worker.js";
/// What is not needed to play Blockfall.
const EXTRAS: [&str; 3] = ["bricks", "licences/", WORKER];
const COMPRESSION: u8 = 9;

/// Each file's content, by its address within the site.
type Site = BTreeMap<String, Vec<u8>>;

fn main() -> ExitCode {
    if env::args().len() > 1 {
        eprintln!("usage: cargo site\nBuilds the static site in target/site.");
        return ExitCode::from(2);
    }
    build().map_or_else(
        |error| {
            eprintln!("cargo site: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn build() -> Result<(), String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("the workspace has moved")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let target = std::path::absolute(&target).map_err(at(&target))?;
    compile(root, &target)?;

    let mut site = Site::new();
    add_folder(&mut site, "", &root.join("web/site"))?;
    add_folder(&mut site, "kit/", &root.join("crates/kit/web"))?;
    for (address, path) in [("licences/Blockfall.txt", "LICENSE"), ("licences/Inter.txt", "crates/kit/fonts/OFL.txt")] {
        site.insert(address.into(), read(&root.join(path))?);
    }
    // Compressed here, so that the size does not depend on what a server does.
    for (address, path) in [("blockfall.wasm.zlib", "blockfall.wasm"), ("bricks.wasm.zlib", "examples/bricks.wasm")] {
        let program = read(&target.join(TARGET).join("web").join(path))?;
        site.insert(address.into(), miniz_oxide::deflate::compress_to_vec_zlib(&program, COMPRESSION));
    }
    let bytes = list_for_worker(&mut site);

    let out = target.join("site");
    write(&site, &out)?;
    println!("{}: {bytes} bytes to download before the first game", out.display());
    if bytes > BUDGET { Err(format!("that is over the budget of {BUDGET}")) } else { Ok(()) }
}

fn compile(root: &Path, target: &Path) -> Result<(), String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root).args(["build", "--profile", "web", "--target", TARGET, "--target-dir"]).arg(target);
    cargo.args(["-p", "blockfall", "--bin", "blockfall", "-p", "blockfall-kit", "--example", "bricks"]);
    let status = cargo.status().map_err(|error| format!("cargo: {error}"))?;
    status.success().then_some(()).ok_or_else(|| format!("the build failed; it needs `rustup target add {TARGET}`"))
}

/// Tells the service worker what to keep for playing offline, and returns the size of all that.
fn list_for_worker(site: &mut Site) -> usize {
    let (mut names, mut checksum, mut size) = (Vec::new(), crc32fast::Hasher::new(), 0);
    for (name, bytes) in site.iter().filter(|(name, _)| !EXTRAS.iter().any(|extra| name.starts_with(extra))) {
        names.push(if name == "index.html" { "./" } else { name });
        checksum.update(bytes);
        size += bytes.len();
    }
    let list = format!("{{ version: \"{:08x}\", files: {names:?} }}", checksum.finalize());
    let worker = site.entry(WORKER.into()).or_default();
    *worker = String::from_utf8_lossy(worker).replacen("{ version: \"\", files: [] }", &list, 1).into_bytes();
    size + worker.len()
}

fn add_folder(site: &mut Site, prefix: &str, folder: &Path) -> Result<(), String> {
    for entry in fs::read_dir(folder).map_err(at(folder))? {
        let entry = entry.map_err(at(folder))?;
        site.insert(format!("{prefix}{}", entry.file_name().to_string_lossy()), read(&entry.path())?);
    }
    Ok(())
}

fn write(site: &Site, out: &Path) -> Result<(), String> {
    if out.exists() {
        fs::remove_dir_all(out).map_err(at(out))?;
    }
    for (address, bytes) in site {
        let path = out.join(address);
        fs::create_dir_all(path.parent().unwrap_or(out)).and_then(|()| fs::write(&path, bytes)).map_err(at(&path))?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(at(path))
}

fn at(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
