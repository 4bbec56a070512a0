//! Looking a sentence up, and filling in its variables.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use urok_movegen::{Color, File, Rank, Role, Square};
use urok_notation::Notation;

use crate::Language;

/// All the files of a language, as one text.
pub(crate) fn source(language: Language) -> &'static str {
    macro_rules! files {
        ($name:literal) => {
            concat!(include_str!(concat!("../catalogue/", $name)), include_str!(concat!("../catalogue/board/", $name)))
        };
    }
    match language {
        Language::English => files!("en.ftl"),
        Language::Russian => files!("ru.ftl"),
        Language::Czech => files!("cs.ftl"),
    }
}

/// In the order of [`Language::ALL`].
static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> =
    LazyLock::new(|| Language::ALL.iter().copied().map(load).collect());

/// The tests make sure that each catalogue is whole, so no error can arise here or in [`look_up`].
fn load(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
    // The marks that isolate right-to-left text would show as boxes in a terminal.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source(language).into()).unwrap_or_else(|(sound, _)| sound));
    // Fluent has no way of its own to decline a word that a variable names.
    let added = bundle.add_function("WORD", move |key, form| match key {
        [FluentValue::String(name)] => decline(language, name, form).into(),
        _ => FluentValue::Error,
    });
    debug_assert!(added.is_ok());
    bundle
}

/// `name` is a key, or a role's key and a square.
fn decline(language: Language, name: &str, form: &FluentArgs) -> String {
    match name.split_once(' ') {
        Some((role, square)) => language.words().man_on_square(&look_up(language, role, form), square),
        None => look_up(language, name, form),
    }
}

pub(crate) fn look_up(language: Language, key: &str, variables: &FluentArgs) -> String {
    let bundle = &BUNDLES[language as usize];
    match bundle.get_message(key).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, Some(variables), &mut Vec::new()).into(),
        None => key.into(),
    }
}

/// A man that a sentence names with its square: "the rook on h8".
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct ManOnSquare {
    pub role: Role,
    pub square: Square,
}

const ROLE_KEYS: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// What a sentence may have in it.
pub(crate) trait Variable {
    fn value(self) -> FluentValue<'static>;
}

macro_rules! variables {
    ($($Type:ty: |$value:ident| $conversion:expr;)*) => {
        $(impl Variable for $Type {
            fn value(self) -> FluentValue<'static> {
                let $value = self;
                $conversion.into()
            }
        })*
    };
}

variables! {
    &str: |text| text.to_owned();
    u32: |number| number;
    i32: |number| number;
    usize: |number| number;
    Square: |square| square.to_string();
    File: |file| file.to_string();
    Rank: |rank| rank.to_string();
    // These give the key of a name.
    Role: |role| ROLE_KEYS[role.index()];
    ManOnSquare: |man| format!("{} {}", ROLE_KEYS[man.role.index()], man.square);
    Color: |side| side.pick("white", "black");
    Notation: |notation| language_of(notation);
}

fn language_of(notation: Notation) -> &'static str {
    if notation == Notation::Czech {
        "czech"
    } else if notation == Notation::German {
        "german"
    } else if matches!(notation, Notation::Russian | Notation::RussianLong) {
        "russian"
    } else {
        "english"
    }
}
