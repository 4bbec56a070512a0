//! Notations as the values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use urok_notation::Notation;

pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    let english = PossibleValue::new("en").hide(true);
    PossibleValuesParser::new(notation_names().map(PossibleValue::new).chain([english]))
        .map(|name| notation_named(&name).unwrap_or_default())
}

pub fn notation_names() -> impl Iterator<Item = &'static str> {
    Notation::ALL.iter().map(|notation| notation.name())
}

pub fn notation_named(name: &str) -> Option<Notation> {
    Notation::ALL.iter().copied().find(|notation| notation.name() == name)
}

/// Whatever `--to` takes names a language too.
pub fn language_parser() -> impl TypedValueParser<Value = Notation> {
    const LANGUAGES: [&str; 4] = ["en", "ru", "cs", "de"];
    let others = notation_names().chain(["pgn"]).map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(LANGUAGES.map(PossibleValue::new).into_iter().chain(others))
        .map(|name| notation_named(&name).unwrap_or_default())
}
