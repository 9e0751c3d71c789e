//! Writing rules.

use blockfall_engine::Rules;

use super::built_in;
use super::keys::{self, Key};

/// The built-in ruleset called `name` as a rules file, with every key and a comment on most.
pub fn export(name: &str) -> Option<String> {
    let mut text = format!("# Blockfall rules. A key that is left out has the value of the base.\nbase = \"{name}\"\n");
    let mut section = "";
    keys::visit(&mut built_in(name)?.to_data(), |key, slot| {
        let Some(value) = slot.write() else { return };
        if std::mem::replace(&mut section, key.section) != key.section {
            text += &format!("\n[{section}]\n");
        }
        if !key.help.is_empty() {
            let choices = slot.choices().map(|choices| format!(": {choices}")).unwrap_or_default();
            text += &format!("# {}{choices}\n", key.help);
        }
        text += &format!("{} = {value}\n", key.name);
    });
    Some(text)
}

/// Text that is equal for two rulesets exactly if they agree in everything but their colours and their default set.
/// It stays the same in later releases: a key that is added appears only where its value changes the play.
pub fn identity(rules: &Rules) -> String {
    lines(rules, |key| key.section != "look" && (key.section, key.name) != ("pieces", "set"))
}

/// Any ruleset as a terse rules file with every key, which [`read`](super::read) turns back into it.
pub fn write(rules: &Rules) -> String {
    lines(rules, |_| true)
}

fn lines(rules: &Rules, wanted: impl Fn(Key) -> bool) -> String {
    let mut text = String::new();
    keys::visit(&mut rules.to_data(), |key, slot| {
        if let Some(value) = slot.write().filter(|_| wanted(key)) {
            text += &format!("{}={}\n", key.path(), value.replace(' ', ""));
        }
    });
    text
}
