//! The window's sentences, in the player's language.

use blockfall_formats::words::{Catalog, Language, Value};

/// One Fluent file for each area, in each language.
macro_rules! sources {
    ($tag:literal) => {
        sources!($tag:
            "app"
            "pieces"
            "play"
            "practice"
            "records"
            "settings"
            "storage"
            "versus"
            "viewer"
        )
    };
    ($tag:literal: $($area:literal)*) => {
        &[$(include_str!(concat!("../../locales/", $tag, "/", $area, ".ftl"))),*]
    };
}

const SIMPLIFIED: &[u8] = include_bytes!("../../fonts/noto-sans-zh-Hans.otf");
const TRADITIONAL: &[u8] = include_bytes!("../../fonts/noto-sans-zh-Hant.otf");

pub struct Words {
    language: Language,
    catalog: Catalog,
}

impl Words {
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

    /// The Chinese fonts, with the language's own first: the scripts draw some shared characters differently.
    pub fn fonts(&self) -> [&'static [u8]; 2] {
        match self.language {
            Language::TraditionalChinese => [TRADITIONAL, SIMPLIFIED],
            _ => [SIMPLIFIED, TRADITIONAL],
        }
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// A sentence with its gaps filled. A missing one fails the tests, and shows as its id to a player.
    pub fn with(&self, id: &str, values: &[(&str, Value)]) -> String {
        let text = self.catalog.text(id, values);
        debug_assert!(text.is_some(), "no {} sentence {id} with {values:?}", self.language.tag());
        text.map_or_else(|| id.to_owned(), Into::into)
    }

    /// For the `sentence()` of a problem.
    pub fn sentence(&self, (id, values): (&str, Vec<(&str, Value)>)) -> String {
        self.with(id, &values)
    }
}

/// A language's name in that language.
pub fn own_name(language: Language) -> &'static str {
    match language {
        Language::SimplifiedChinese => "简体中文",
        Language::TraditionalChinese => "繁體中文",
        _ => "English",
    }
}

pub fn system_language() -> Language {
    Language::for_locale(&sys_locale::get_locale().unwrap_or_default())
}
