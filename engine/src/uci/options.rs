//! The options: one row each, with its name, its type and its effect.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use urok_eval::Network;
use urok_movegen::Variant;
use vampirc_uci::UciOptionConfig as Config;

use super::own_book::DEFAULT_BOOK_DEPTH;
use super::session::Session;
use super::words::number;
#[cfg(feature = "syzygy")]
use crate::tablebase::MAX_MEN;
use crate::{Engine, Level};

/// The protocol's spelling of an empty text.
const EMPTY: &str = "<empty>";

type Applied = Result<(), Box<dyn std::error::Error>>;

enum Kind {
    Button(fn(&mut Session)),
    Check(bool, fn(&mut Session, bool)),
    /// The default, the least and the most.
    Spin([u32; 3], fn(&mut Session, u32)),
    /// A spin that the system may refuse.
    Resource([u32; 3], fn(&mut Session, u32) -> Applied),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Session, &str)),
    /// Empty by default.
    Text(fn(&mut Session, Option<&str>) -> Applied),
}

use Kind::{Button, Check, Combo, Resource, Spin, Text};

pub(super) const DEFAULT_ELO: u32 = 1500;

static OPTIONS: &[(&str, Kind)] = &[
    (
        "Hash",
        Resource([Engine::DEFAULT_HASH as u32, 1, 1 << 25], |session, size| {
            Ok(session.engine.set_hash(size as usize)?)
        }),
    ),
    ("Clear Hash", Button(|session| session.engine.new_game())),
    ("Threads", Resource([1, 1, 512], |session, count| Ok(session.engine.set_threads(count as usize)?))),
    ("MultiPV", Spin([1, 1, 256], |session, count| session.engine.set_lines(count as usize))),
    // It only tells the client that `go ponder` is understood.
    ("Ponder", Check(false, |_, _| {})),
    ("Move Overhead", Spin([Engine::DEFAULT_MOVE_OVERHEAD.as_millis() as u32, 0, 10_000], set_move_overhead)),
    (
        "UCI_Chess960",
        Check(false, |session, on| session.style.variant = if on { Variant::Chess960 } else { Variant::Standard }),
    ),
    ("UCI_ShowWDL", Check(false, |session, on| session.style.shows_wdl = on)),
    ("Evaluation", Combo(&["Learned", "Material"], choose_evaluation)),
    ("EvalFile", Text(load_network)),
    ("UCI_LimitStrength", Check(false, |session, on| session.limits_strength = on)),
    ("UCI_Elo", Spin([DEFAULT_ELO, *Level::ELO.start(), *Level::ELO.end()], |session, elo| session.elo = elo)),
    ("UCI_AnalyseMode", Check(false, |session, on| session.is_analysing = on)),
    ("Seed", Spin([0, 0, i32::MAX as u32], |session, seed| session.chosen_seed = (seed > 0).then_some(seed.into()))),
    ("OwnBook", Check(false, |session, on| session.book.is_on = on)),
    ("BookFile", Text(|session, path| Ok(session.book.open(path)?))),
    ("BookDepth", Spin([DEFAULT_BOOK_DEPTH, 1, 200], |session, moves| session.book.last_move = moves)),
    #[cfg(feature = "syzygy")]
    ("SyzygyPath", Text(open_tablebases)),
    #[cfg(feature = "syzygy")]
    ("SyzygyProbeLimit", Spin([MAX_MEN, 0, MAX_MEN], |session, men| session.engine.tablebases.probe_limit = men)),
    #[cfg(feature = "syzygy")]
    ("Syzygy50MoveRule", Check(true, set_fifty_move_rule)),
    ("Debug Log File", Text(open_log)),
];

fn set_move_overhead(session: &mut Session, milliseconds: u32) {
    session.engine.set_move_overhead(Duration::from_millis(milliseconds.into()));
}

fn choose_evaluation(session: &mut Session, choice: &str) {
    session.is_material_only = choice == "Material";
    session.apply_evaluation();
}

fn load_network(session: &mut Session, path: Option<&str>) -> Applied {
    session.network = match path {
        Some(path) => Arc::new(Network::load(Path::new(path))?),
        None => Network::embedded(),
    };
    session.apply_evaluation();
    Ok(())
}

#[cfg(feature = "syzygy")]
fn open_tablebases(session: &mut Session, folders: Option<&str>) -> Applied {
    session.engine.tablebases.open(folders.unwrap_or_default())?.iter().for_each(|note| session.output.note(note));
    session.engine.new_game();
    Ok(())
}

#[cfg(feature = "syzygy")]
fn set_fifty_move_rule(session: &mut Session, is_honoured: bool) {
    session.engine.tablebases.honours_fifty_moves = is_honoured;
    session.engine.new_game();
}

fn open_log(session: &mut Session, path: Option<&str>) -> Applied {
    session.output.set_log(path.map(|path| File::options().create(true).append(true).open(path)).transpose()?);
    Ok(())
}

pub(super) fn declarations() -> impl Iterator<Item = Config> {
    let spin = |name: &str, [default, min, max]: [i64; 3]| Config::Spin {
        name: name.into(),
        default: Some(default),
        min: Some(min),
        max: Some(max),
    };
    let options = OPTIONS.iter().map(move |&(name, ref kind)| match *kind {
        Button(_) => Config::Button { name: name.into() },
        Check(default, _) => Config::Check { name: name.into(), default: Some(default) },
        Spin(numbers, _) | Resource(numbers, _) => spin(name, numbers.map(i64::from)),
        Combo(choices, _) => Config::Combo {
            name: name.into(),
            default: Some(choices[0].into()),
            var: choices.iter().map(ToString::to_string).collect(),
        },
        Text(_) => Config::String { name: name.into(), default: Some(EMPTY.into()) },
    });
    #[cfg(feature = "tune")]
    let options = options.chain(crate::params::ALL.iter().map(move |parameter| {
        spin(parameter.name, [parameter.default, *parameter.range.start(), *parameter.range.end()].map(i64::from))
    }));
    options
}

/// On an error the option keeps its value.
pub(super) fn set(session: &mut Session, name: &str, value: &str) -> Result<(), String> {
    let refusal = |name, cause| format!("{name} cannot be `{value:.300}`: {cause}");
    #[cfg(feature = "tune")]
    if let Some(parameter) = crate::params::ALL.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name)) {
        let number = number_within(value, *parameter.range.start() as u32, *parameter.range.end() as u32);
        let store = |number| parameter.value.store(number as i32, std::sync::atomic::Ordering::Relaxed);
        return number.map(store).map_err(|cause| refusal(parameter.name, cause));
    }
    let Some((name, kind)) = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        return Err(format!("there is no option `{name:.40}`"));
    };
    apply(session, kind, value).map_err(|cause| refusal(*name, cause))
}

fn apply(session: &mut Session, kind: &Kind, value: &str) -> Applied {
    match *kind {
        Button(press) => press(session),
        Check(_, set) => set(session, one_of(&["true", "false"], value)? == "true"),
        Spin([_, least, most], set) => set(session, number_within(value, least, most)?),
        Resource([_, least, most], set) => set(session, number_within(value, least, most)?)?,
        Combo(choices, set) => set(session, one_of(choices, value)?),
        Text(set) => {
            // Windows copies a path with quotes around it.
            let text = value.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(value);
            set(session, Some(text).filter(|&text| !text.is_empty() && text != EMPTY))?;
        }
    }
    Ok(())
}

fn one_of(choices: &[&'static str], value: &str) -> Result<&'static str, String> {
    let choice = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(value));
    choice.ok_or_else(|| format!("it is {}", choices.join(" or ")))
}

fn number_within(value: &str, least: u32, most: u32) -> Result<u32, Box<dyn std::error::Error>> {
    let number =
        number(value).and_then(|number| u32::try_from(number).ok()).filter(|number| (least..=most).contains(number));
    Ok(number.ok_or_else(|| format!("it is a whole number from {least} to {most}"))?)
}
