//! The `--lang` flag.

use std::io::{self, IsTerminal};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use urok_words::Language;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct LanguageFlag {
    /// The language to speak, which also sets the default notation [default: the system's at a terminal, or else en]
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser())]
    lang: Option<Language>,
}

impl LanguageFlag {
    /// What goes to a pipe or a file may be read by a program, and so does not follow the system's language.
    pub fn choose(self, is_terminal: bool) -> Language {
        let of_system = || sys_locale::get_locale().and_then(|locale| Language::from_locale(&locale));
        self.lang.or_else(|| is_terminal.then(of_system).flatten()).unwrap_or_default()
    }

    /// `None` without the flag.
    pub fn named(self) -> Option<Language> {
        self.lang
    }

    pub fn for_standard_output(self) -> Language {
        self.choose(io::stdout().is_terminal())
    }

    pub fn for_standard_error(self) -> Language {
        self.choose(io::stderr().is_terminal())
    }
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.iter().map(|language| language.code()))
        .map(|code| Language::from_locale(&code).unwrap_or_default())
}
