//! Each catalogue is whole.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::*;
use crate::catalogue::source;

/// What the entry under one key refers to.
#[derive(Default)]
struct Uses {
    variables: BTreeSet<&'static str>,
    /// The forms that it asks of a name.
    forms: BTreeSet<&'static str>,
    /// The cases that it tells apart.
    variants: BTreeSet<String>,
}

impl Uses {
    fn add_pattern(&mut self, pattern: &Pattern<&'static str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { .. } => {}
                PatternElement::Placeable { expression: Expression::Inline(inline) } => self.add_inline(inline),
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    self.add_inline(selector);
                    for variant in variants {
                        if let fluent_syntax::ast::VariantKey::Identifier { name } = variant.key {
                            self.variants.insert(name.into());
                        }
                        self.add_pattern(&variant.value);
                    }
                }
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<&'static str>) {
        if let InlineExpression::VariableReference { id } = inline {
            self.variables.insert(id.name);
        } else if let InlineExpression::FunctionReference { id, arguments } = inline {
            assert_eq!(id.name, "WORD");
            arguments.positional.iter().for_each(|argument| self.add_inline(argument));
            for argument in &arguments.named {
                let InlineExpression::StringLiteral { value } = argument.value else { panic!("{argument:?}") };
                assert_eq!(argument.name.name, "form");
                self.forms.insert(value);
            }
        } else {
            assert!(matches!(inline, InlineExpression::StringLiteral { .. }), "{inline:?}");
        }
    }
}

fn entries(language: Language) -> BTreeMap<&'static str, Uses> {
    let mut entries = BTreeMap::new();
    for entry in fluent_syntax::parser::parse_runtime(source(language)).unwrap().body {
        let Entry::Message(message) = entry else { panic!("{entry:?}") };
        let mut uses = Uses::default();
        uses.add_pattern(&message.value.unwrap());
        assert!(entries.insert(message.id.name, uses).is_none(), "{} stands twice", message.id.name);
    }
    entries
}

fn all_keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    KEYS.iter().chain(crate::board::BOARD_KEYS).copied()
}

const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const SIDES: [&str; 2] = ["white", "black"];
const NOTATIONS: [&str; 4] = ["english", "russian", "czech", "german"];

#[test]
fn every_language_has_every_key_and_no_other() {
    let keys = BTreeSet::from_iter(all_keys().map(|(key, _)| key).chain(ROLES).chain(SIDES).chain(NOTATIONS));
    for &language in Language::ALL {
        let present = BTreeSet::from_iter(entries(language).into_keys());
        assert_eq!(Vec::from_iter(present.symmetric_difference(&keys)), [] as [&&str; 0], "{language:?}");
    }
}

#[test]
fn every_language_uses_every_variable_and_no_other() {
    for &language in Language::ALL {
        let entries = entries(language);
        for (key, variables) in all_keys() {
            // The system's own words are English, and need no translation by their kind.
            let is_needed = |&variable: &&str| (language, key, variable) != (Language::English, "system_error", "kind");
            let expected = BTreeSet::from_iter(variables.iter().copied().filter(is_needed));
            assert_eq!(entries[key].variables, expected, "{key} in {language:?}");
        }
    }
}

#[test]
fn a_form_that_is_asked_of_a_name_is_there() {
    for &language in Language::ALL {
        let entries = entries(language);
        let all_have = |names: &[&str], form: &str| names.iter().all(|name| entries[name].variants.contains(form));
        for (key, uses) in &entries {
            for form in &uses.forms {
                assert!(all_have(&ROLES, form) || all_have(&SIDES, form), "{form} in {key} of {language:?}");
            }
        }
    }
}

#[test]
fn numbers_take_their_plurals_and_names_their_cases() {
    let russian = Language::Russian.words();
    assert_eq!([1, 3, 11, 21].map(|count| russian.mistakes(count)), ["1 ошибка", "3 ошибки", "11 ошибок", "21 ошибка"]);
    assert_eq!([1, 2, 5].map(|count| russian.counted_men(count, Role::Pawn)), ["пешку", "две пешки", "5 пешек"]);
    let czech = Language::Czech.words();
    assert_eq!([1, 3, 22].map(|count| czech.blunders(count)), ["1 hrubá chyba", "3 hrubé chyby", "22 hrubých chyb"]);
    assert_eq!(czech.allows_promotion(Role::Queen, 9), "dovoluje povýšení pěšce na královnu (9)");
}

#[test]
fn a_variable_is_never_read_as_a_pattern() {
    assert_eq!(Words::default().try_move("{ $mv }"), "Try { $mv }");
}
