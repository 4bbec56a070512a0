//! What programs written against a release rely on. The files beside this one were made with that release, and only
//! ever gain lines.

mod doc_examples;
#[path = "../commands/run.rs"]
#[allow(dead_code)]
mod run;

use run::urok;
use serde_json::Value;

#[test]
fn every_released_flag_is_still_known() {
    for line in include_str!("flags.txt").lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        for flag in flags.split(' ') {
            // The last flag keeps the command from running.
            let refusal = urok(&Vec::from_iter(command.split(' ').chain([flag, "--no-such-flag"])), "").stderr;
            let is_known = refusal.contains("'--no-such-flag'") || refusal.contains("a value is required");
            assert!(is_known, "{command} {flag}: {refusal}");
        }
    }
}

fn collect_fields(value: &Value, path: String, fields: &mut Vec<String>) {
    match value {
        Value::Object(map) => {
            map.iter().for_each(|(key, inner)| collect_fields(inner, format!("{path}.{key}"), fields))
        }
        Value::Array(items) => items.iter().for_each(|item| collect_fields(item, format!("{path}[]"), fields)),
        Value::String(_) => fields.push(path + " string"),
        Value::Number(_) => fields.push(path + " number"),
        Value::Bool(_) => fields.push(path + " boolean"),
        Value::Null => {}
    }
}

#[test]
fn every_released_json_field_keeps_its_place_and_type_in_any_language() {
    let game = "[White \"A\"]\n1. f3 {hm} e5 2. g4 Qh4# 0-1";
    let positions = "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; id \"one\";\n7k/5Q2/6K1/8/8/8/8/8 b - -";
    for language in ["--lang=en", "--lang=ru"] {
        let mut fields = Vec::new();
        for (command, input) in [("review", game), ("analyse", positions)] {
            for object in urok(&[command, "--depth=3", "--format=json", language], input).json() {
                collect_fields(&object, format!("{command} "), &mut fields);
            }
        }
        for field in include_str!("json.txt").lines() {
            assert!(fields.iter().any(|found| found == field), "{field}");
        }
    }
}

#[test]
fn the_released_english_texts_are_unchanged() {
    for case in include_str!("texts.txt").replace("\r\n", "\n").split("\n\n").skip(1) {
        let lines_after = |sign: &'static str| case.lines().filter_map(move |line| line.strip_prefix(sign));
        let arguments = lines_after("$").flat_map(str::split_whitespace).map(|word| word.replace('_', " "));
        let arguments = Vec::from_iter(arguments);
        let input = String::from_iter(lines_after("< ").map(|line| format!("{line}\n")));
        let run = urok(&Vec::from_iter(arguments.iter().map(String::as_str)), &input);
        let mut output = run.stdout.lines().chain(run.stderr.lines());
        for expected in lines_after("> ") {
            let is_found = output.any(|line| line.trim_end() == expected);
            assert!(is_found, "no `{expected}` for {arguments:?} in:\n{}{}", run.stdout, run.stderr);
        }
    }
}
