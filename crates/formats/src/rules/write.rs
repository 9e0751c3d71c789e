//! Writing rules.

use std::sync::LazyLock;

use blockfall_engine::Rules;
use blockfall_engine::rules::RuleData;

use super::keys::{self, Entry};
use super::slot::quoted;
use super::{Key, Kind, built_in, v1};
use crate::words::Language;

/// The built-in ruleset called `name` as a rules file, with every key and its explanation.
pub fn export(name: &str) -> Option<String> {
    let mut text = format!("# Blockfall rules. A key that is left out has the value of the base.\nbase = \"{name}\"\n");
    let (mut section, mut last_help) = ("", String::new());
    for (key, (_, value)) in Key::all().iter().zip(values(built_in(name)?.to_data())) {
        let Some(value) = value else { continue };
        if std::mem::replace(&mut section, key.section()) != key.section() {
            text += &format!("\n[{section}]\n");
        }
        let help = key.help(Language::English);
        if help != last_help {
            text += &format!("# {help}\n");
        }
        if let Kind::Choice(words) | Kind::Choices(words, _) = key.kind() {
            text += &format!("# {}\n", quoted(words.iter().copied()));
        }
        text += &format!("{} = {value}\n", key.name());
        last_help = help;
    }
    Some(text)
}

/// Text that is equal for two rulesets exactly if they agree in everything but their colours and their default set.
///
/// Record tables are keyed by a hash of it, so it is the same in every release: a key that was added after 0.1.0
/// appears only if it does not have its default value.
pub fn identity(rules: &Rules) -> String {
    let text = significant_lines(rules, v1::has_key);
    text.split_inclusive('\n').filter(|line| !line.starts_with("look.") && !line.starts_with("pieces.set=")).collect()
}

/// Writes any ruleset as a compact rules file with every key. [`read`](super::read) gives the same ruleset back.
pub fn write(rules: &Rules) -> String {
    lines(rules.to_data()).into_iter().map(|(_, line)| line).collect()
}

/// The lines of [`write()`], without those that have their default value, unless `always` holds for their key.
pub(super) fn significant_lines(rules: &Rules, always: impl Fn(&str) -> bool) -> String {
    static DEFAULTS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| lines(RuleData::default()));
    let significant = lines(rules.to_data()).into_iter().filter(|entry| always(&entry.0) || !DEFAULTS.contains(entry));
    significant.map(|(_, line)| line).collect()
}

/// Each key that applies, as its path and its `path=value` line.
fn lines(data: RuleData) -> Vec<(String, String)> {
    let line = |key: Entry, value: String| (key.path(), format!("{}={}\n", key.path(), value.replace(' ', "")));
    values(data).into_iter().filter_map(|(key, value)| Some(line(key, value?))).collect()
}

/// Every key, with its value if it applies.
pub(super) fn values(mut data: RuleData) -> Vec<(Entry, Option<String>)> {
    let mut values = Vec::new();
    keys::visit(&mut data, &mut |key, slot| values.push((key, slot.write())));
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_key_appears_only_where_it_differs_from_its_default() {
        // Treat the entry delay as a key that 0.1.0 lacked.
        let text = |file: &str| {
            let rules = crate::rules::read(file.as_bytes()).unwrap();
            significant_lines(&rules, |path| path != "delays.entry" && v1::has_key(path))
        };
        assert!(!text("").contains("delays.entry") && text("").contains("delays.clear=0\n"));
        assert_eq!(text("delays.entry = 5").replace("delays.entry=5\n", ""), text(""));
        assert_ne!(text("delays.entry = 5"), text(""));
        assert!(v1::has_key("gravity.frames") && !v1::has_key("gravity.frame"));
    }
}
