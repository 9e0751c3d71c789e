//! Holds the source to its layers. It reads each file's `crate::` and `super::` paths, outside its tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// From the bottom up. Each may use only those before it.
const LAYERS: &[&str] = &[
    "system",
    "i18n",
    "notices",
    "network",
    "storage",
    "audio",
    "settings",
    "library",
    "themes",
    "editor",
    "records",
    "practice",
    "journey",
    "community",
    "backup",
    "session",
    "view",
    "export",
    "ui",
    "screens",
    "app",
    "cli",
    "main",
];

/// Layers that are lower, and yet must not be used by these.
const KEPT_APART: [(&str, &[&str]); 2] =
    [("session", &["storage", "library", "records", "community", "backup"]), ("view", &["storage"])];

/// A module, or an item in one: `["view", "page", "BODY"]`.
type ItemPath = Vec<String>;
/// The text of each module's file.
type Sources = BTreeMap<ItemPath, String>;

fn read_sources(folder: &Path, module: &[String], sources: &mut Sources) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        match name {
            "tests" | "lib" => {}
            _ if path.is_dir() => read_sources(&path, &child, sources),
            "mod" => _ = sources.insert(module.to_vec(), std::fs::read_to_string(&path).unwrap()),
            _ => _ = sources.insert(child, std::fs::read_to_string(&path).unwrap()),
        }
    }
}

/// The words and signs of the code, without comments and without a module of tests at its end.
fn tokens(source: &str) -> Vec<String> {
    // The first two tokens are padding, so that every real one has two before it.
    let source = format!("; ; {source}");
    let code = source.split("\nmod tests {").next().unwrap().lines();
    let code = code.map(|line| line.split("// ").next().unwrap().split("//!").next().unwrap());
    let (mut spaced, is_word) = (String::new(), |c: char| c.is_alphanumeric() || c == '_');
    for c in code.flat_map(|line| line.chars().chain([' '])) {
        if is_word(c) || c == ' ' { spaced.push(c) } else { spaced.extend([' ', c, ' ']) }
    }
    spaced.replace(" :  : ", " :: ").split_whitespace().map(str::to_owned).collect()
}

/// Reads a path, or a tree of them in braces, from the start of `tokens`. Returns the rest.
fn read_paths<'a>(mut tokens: &'a [String], mut path: ItemPath, found: &mut Vec<ItemPath>) -> &'a [String] {
    loop {
        match tokens[0].as_str() {
            "{" => {
                while tokens[0] != "}" && tokens[1] != "}" {
                    tokens = read_paths(&tokens[1..], path.clone(), found);
                    tokens = &tokens[tokens.iter().position(|token| token == "," || token == "}").unwrap()..];
                }
                return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "*" => {}
            name => path.push(name.to_owned()),
        }
        if tokens[1] != "::" {
            found.push(path);
            return &tokens[1..];
        }
        tokens = &tokens[2..];
    }
}

/// The paths that a module uses, and those that it only passes on with `pub use`.
fn paths_in(module: &ItemPath, sources: &Sources) -> (Vec<ItemPath>, Vec<ItemPath>) {
    let (tokens, mut used, mut exported) = (tokens(&sources[module]), Vec::new(), Vec::new());
    for at in 2..tokens.len().saturating_sub(1) {
        let is_start =
            || ["crate", "super"].contains(&&*tokens[at]) || sources.contains_key(&[module, &tokens[at..=at]].concat());
        if tokens[at + 1] == "::" && tokens[at - 1] != "::" && is_start() {
            let is_export = tokens[at - 2..at] == ["pub", "use"];
            read_paths(&tokens[at..], module.clone(), if is_export { &mut exported } else { &mut used });
        }
    }
    let is_also_used = |path: &&ItemPath| tokens.iter().filter(|&token| Some(token) == path.last()).count() > 1;
    used.extend(exported.iter().filter(is_also_used).cloned());
    (used, exported)
}

/// For each file, the files that define what it uses.
fn imports(sources: &Sources) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
    let paths: BTreeMap<_, _> = sources.keys().map(|module| (module, paths_in(module, sources))).collect();
    let defining_file = |mut path: ItemPath| loop {
        let depth = (1..=path.len()).rfind(|&depth| sources.contains_key(&path[..depth]))?;
        let module = path[..depth].to_vec();
        match paths[&module].1.iter().find(|export| export.last() == path.get(depth)) {
            Some(export) => path = export.clone(),
            None => return Some(module),
        }
    };
    let of = |module: &ItemPath| {
        paths[module].0.iter().cloned().filter_map(defining_file).filter(|file| file != module).collect()
    };
    sources.keys().map(|module| (module.clone(), of(module))).collect()
}

/// A line for each import that breaks the rules.
fn violations(sources: &Sources) -> Vec<String> {
    let (imports, mut found) = (imports(sources), Vec::new());
    let layer = |file: &ItemPath| {
        LAYERS.iter().position(|&name| name == file[0]).unwrap_or_else(|| panic!("{} is in no layer", file[0]))
    };
    for (from, to) in imports.iter().flat_map(|(from, files)| files.iter().map(move |to| (from, to))) {
        let (mut reached, mut queue) = (BTreeSet::new(), vec![to]);
        while let Some(file) = queue.pop() {
            queue.extend(imports[file].iter().filter(|&next| reached.insert(next)));
        }
        let is_kept_apart = KEPT_APART.iter().any(|(user, unused)| from[0] == *user && unused.contains(&&*to[0]));
        let problem = match () {
            () if layer(to) > layer(from) => "points up",
            () if is_kept_apart => "is kept apart",
            () if from[0] == "screens" && to[0] == "screens" && from.get(1) != to.get(1) => "is another screen",
            () if reached.contains(from) => "closes a circle",
            () => continue,
        };
        found.push(format!("{} uses {}, which {problem}", from.join("::"), to.join("::")));
    }
    found
}

fn own_sources() -> Sources {
    let mut sources = Sources::new();
    read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    sources
}

#[test]
fn no_import_points_up_or_closes_a_circle() {
    let found = violations(&own_sources());
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn each_kind_of_bad_import_is_found() {
    for (file, code, expected) in [
        ("view::well", "use crate::{i18n::Strings, ui::{hints, Ui}};", "view::well uses ui::context, which points up"),
        ("view::well", "fn f() { crate::storage::locked() }", "view::well uses storage::job, which is kept apart"),
        ("view::well", "use super::GameView;", "view::well uses view::game, which closes a circle"),
        (
            "screens::title",
            "use super::pause::PauseScreen;",
            "screens::title uses screens::pause, which is another screen",
        ),
    ] {
        let mut sources = own_sources();
        sources.get_mut(&file.split("::").map(str::to_owned).collect::<Vec<_>>()).unwrap().push_str(code);
        let found = violations(&sources);
        assert!(found.iter().any(|line| line == expected), "{code}: {found:#?}");
    }
}

#[test]
fn only_the_app_changes_the_stack_of_screens() {
    for (file, source) in own_sources().iter().filter(|(file, _)| file[0] != "app") {
        let calls = ["cx.push(", "cx.pop(", "cx.replace(", "cx.quit(", "set_music_paused("];
        assert_eq!(calls.iter().find(|&call| source.contains(call)), None, "in {}", file.join("::"));
    }
}
