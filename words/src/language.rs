//! The languages that Urok speaks.

use urok_notation::Notation;

use crate::sentences::Words;

/// A language of the catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    English,
    Russian,
    Czech,
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[Language::English, Language::Russian, Language::Czech];

    /// Its two letters in ISO 639-1.
    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Russian => "ru",
            Language::Czech => "cs",
        }
    }

    /// The language of a code or a locale, such as `ru`, `cs-CZ` or `ru_RU.UTF-8`.
    pub fn from_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Language::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// How its speakers write moves.
    pub fn notation(self) -> Notation {
        match self {
            Language::English => Notation::San,
            Language::Russian => Notation::Russian,
            Language::Czech => Notation::Czech,
        }
    }

    #[doc(hidden)]
    pub fn words(self) -> Words {
        Words { language: self }
    }
}
