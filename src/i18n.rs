//! The messages of the user interface, in the player's language.

use std::path::Path;

use blockfall_formats::words::{Catalog, Language, Value, printable};

use crate::system;

/// One Fluent file for each area, in each language.
macro_rules! sources {
    ($tag:literal) => {
        sources!($tag:
            "app"
            "backup"
            "community"
            "effects"
            "guidance"
            "import"
            "invent"
            "journey"
            "pieces"
            "plans"
            "play"
            "practice"
            "records"
            "settings"
            "share"
            "shared"
            "storage"
            "themes"
            "together"
            "trainers"
            "versus"
            "viewer"
        )
    };
    ($tag:literal: $($area:literal)*) => {
        &[$(include_str!(concat!("../locales/", $tag, "/", $area, ".ftl"))),*]
    };
}

pub struct Strings {
    language: Language,
    catalog: Catalog,
}

impl Strings {
    pub fn new(language: Language) -> Self {
        let sources = match language {
            Language::SimplifiedChinese => sources!("zh-Hans"),
            Language::TraditionalChinese => sources!("zh-Hant"),
            _ => sources!("en"),
        };
        Self { language, catalog: Catalog::new(language, sources) }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// A message with its variables filled in. A missing message panics in a debug build, and otherwise shows as its
    /// id.
    pub fn with(&self, id: &str, values: &[(&str, Value)]) -> String {
        let reworded = system::BROWSER_MESSAGES.contains(&id).then(|| format!("browser-{id}"));
        let text = self.catalog.text(reworded.as_deref().unwrap_or(id), values);
        debug_assert!(text.is_some(), "no {} sentence {id} with {values:?}", self.language.tag());
        text.map_or_else(|| id.to_owned(), Into::into)
    }

    /// The message `id`, if there is one.
    pub fn find(&self, id: &str) -> Option<String> {
        self.catalog.text(id, &[]).map(Into::into)
    }

    /// A message whose only variable is `path`.
    pub fn with_path(&self, id: &str, path: &Path) -> String {
        self.with(id, &[("path", path_text(path).into())])
    }

    /// Formats the id and variables that an error's `message()` returns.
    pub fn message(&self, (id, values): (&str, Vec<(&str, Value)>)) -> String {
        self.with(id, &values)
    }
}

/// A language's name in that language.
pub fn native_name(language: Language) -> &'static str {
    match language {
        Language::SimplifiedChinese => "简体中文",
        Language::TraditionalChinese => "繁體中文",
        _ => "English",
    }
}

/// A path as text, without control codes. A browser shows no folders, so there it is only the file's name.
pub fn path_text(path: &Path) -> String {
    let shown = path.file_name().filter(|_| system::IS_BROWSER).unwrap_or(path.as_os_str());
    printable(&shown.to_string_lossy()).into_owned()
}
