//! The built-in rulesets of Blockfall 0.1.0, frozen.
//!
//! A link or replay leaves keys out of its rules text, and must mean the same in every release. So that text is written
//! and read against these rulesets, never against the current built-in ones.
//!
//! The rulesets that came later are frozen as they are: a link may name them, so a changed one needs a new name. A test
//! pins their values.
//!
//! A key that these files lack gets its value from `RuleData::default()`. The default of a new key must therefore be
//! the value under which the engine plays as it did without the key.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use blockfall_engine::Rules;

use super::write::{significant_lines, write};

/// Each ruleset's name and its complete text, one `section.key=value` a line. The first is the default base.
const SOURCES: [(&str, &str); 4] = [
    ("classic", include_str!("../../rules/v1/classic.toml")),
    ("sharp", include_str!("../../rules/v1/sharp.toml")),
    ("modern", include_str!("../../rules/v1/modern.toml")),
    ("nes", include_str!("../../rules/v1/nes.toml")),
];

const LATER: [&str; 4] = ["league", "master", "death", "cascade"];

/// How many texts [`read`] remembers, and the longest.
const RECENT_TEXTS: usize = 16;
const MAX_RECENT_BYTES: usize = 16 << 10;

fn ruleset(name: &str) -> Option<Rules> {
    if LATER.contains(&name) {
        return super::built_in(name);
    }
    static RULES: [OnceLock<Rules>; SOURCES.len()] = [const { OnceLock::new() }; SOURCES.len()];
    let index = SOURCES.iter().position(|(known, _)| *known == name)?;
    Some(RULES[index].get_or_init(|| super::read::layers(&[SOURCES[index].1])).clone())
}

/// Whether 0.1.0 had this key, given as `section.key`.
pub(super) fn has_key(path: &str) -> bool {
    static PATHS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        SOURCES.iter().flat_map(|(_, source)| source.lines()).filter_map(|line| Some(line.split_once('=')?.0)).collect()
    });
    PATHS.contains(path)
}

/// Reads the rules text of a link or replay.
pub(crate) fn read(bytes: &[u8]) -> Option<Rules> {
    // Parsing takes longer than playing a sprint, and most replays have one of a few rulesets.
    static RECENT: Mutex<Vec<(Vec<u8>, Rules)>> = Mutex::new(Vec::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, rules)) = recent().iter().find(|(text, _)| text == bytes) {
        return Some(rules.clone());
    }
    let rules = super::read::read_with_bases(bytes, ruleset).ok()?;
    if bytes.len() <= MAX_RECENT_BYTES {
        let mut recent = recent();
        recent.truncate(RECENT_TEXTS - 1);
        recent.insert(0, (bytes.into(), rules.clone()));
    }
    Some(rules)
}

/// The rules text of a replay: every key of 0.1.0, and each newer key that does not have its default.
pub(crate) fn full_text(rules: &Rules) -> String {
    significant_lines(rules, has_key)
}

/// The rules text of a link: the nearest frozen ruleset as `base`, and the keys that differ from it.
pub(crate) fn shortest_text(rules: &Rules) -> String {
    let all_keys = write(rules);
    let against = |name: &str| {
        let base = write(&ruleset(name)?);
        let unchanged: BTreeSet<_> = base.split_inclusive('\n').collect();
        let changes = all_keys.split_inclusive('\n').filter(|line| !unchanged.contains(line));
        Some(format!("base=\"{name}\"\n{}", changes.collect::<String>()))
    };
    let mut texts: Vec<_> = SOURCES.iter().map(|&(name, _)| name).chain(LATER).filter_map(against).collect();
    // Reading is slow, and the shortest nearly always gives the same rules back.
    while let Some(shortest) = (0..texts.len()).min_by_key(|&index| texts[index].len()) {
        let text = texts.remove(shortest);
        if read(text.as_bytes()).as_ref() == Some(rules) {
            return text;
        }
    }
    full_text(rules)
}
