//! The options: one row each, with its name, its type and its effect.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use urok_eval::Network;
use urok_movegen::Variant;

use super::settings::Settings;
use super::strength::{DEFAULT_ELO, FULL_SKILL};
use super::wire::Declaration;
use super::words::number;
#[cfg(feature = "syzygy")]
use crate::tablebase::{DEFAULT_PROBE_DEPTH, MAX_MEN};
use crate::{Book, Engine, Level};

/// The protocol's spelling of an empty text.
const EMPTY: &str = "<empty>";

type Applied = Result<(), Box<dyn std::error::Error>>;

enum Kind {
    Button(fn(&mut Settings)),
    Check(bool, fn(&mut Settings, bool)),
    /// The default, the least and the most.
    Spin([u32; 3], fn(&mut Settings, u32)),
    /// A spin option that is 0 by default, and at most this far from it.
    Signed(i32, fn(&mut Settings, i32)),
    /// A spin option that fails if the system cannot provide the memory or the threads.
    Resource([u32; 3], fn(&mut Settings, u32) -> Applied),
    /// The first choice is the default.
    Combo(&'static [&'static str], fn(&mut Settings, &str)),
    /// Empty by default.
    Text(fn(&mut Settings, Option<&str>) -> Applied),
}

use Kind::{Button, Check, Combo, Resource, Signed, Spin, Text};

static OPTIONS: &[(&str, Kind)] = &[
    (
        "Hash",
        Resource([Engine::DEFAULT_HASH as u32, 1, 1 << 25], |settings, size| {
            Ok(settings.engine.set_hash(size as usize)?)
        }),
    ),
    ("Clear Hash", Button(|settings| settings.engine.new_game())),
    ("Threads", Resource([1, 1, 512], |settings, count| Ok(settings.engine.set_threads(count as usize)?))),
    ("MultiPV", Spin([1, 1, 256], |settings, count| settings.engine.set_lines(count as usize))),
    // It only tells the client that `go ponder` is understood.
    ("Ponder", Check(false, |_, _| {})),
    ("Move Overhead", Spin([Engine::DEFAULT_MOVE_OVERHEAD.as_millis() as u32, 0, 10_000], set_move_overhead)),
    (
        "UCI_Chess960",
        Check(false, |settings, on| settings.style.variant = if on { Variant::Chess960 } else { Variant::Standard }),
    ),
    ("UCI_ShowWDL", Check(false, |settings, on| settings.style.shows_wdl = on)),
    ("Evaluation", Combo(&["Learned", "Material"], choose_evaluation)),
    ("EvalFile", Text(load_network)),
    ("UCI_LimitStrength", Check(false, |settings, on| settings.strength.is_limited = on)),
    (
        "UCI_Elo",
        Spin([DEFAULT_ELO, *Level::ELO.start(), *Level::ELO.end()], |settings, elo| settings.strength.elo = elo),
    ),
    ("Skill Level", Spin([FULL_SKILL, 0, FULL_SKILL], |settings, skill| settings.strength.skill = skill)),
    ("Human Pace", Check(false, |settings, on| settings.strength.is_paced = on)),
    ("Contempt", Signed(Engine::MOST_CONTEMPT, |settings, contempt| settings.strength.contempt = contempt)),
    ("UCI_Opponent", Text(meet_opponent)),
    ("nodestime", Spin([0, 0, 10_000], set_nodes_time)),
    ("UCI_AnalyseMode", Check(false, |settings, on| settings.is_analysing = on)),
    ("Seed", Spin([0, 0, i32::MAX as u32], |settings, seed| settings.seed = (seed > 0).then_some(seed.into()))),
    ("OwnBook", Check(false, |settings, on| settings.book.is_on = on)),
    ("BookFile", Text(|settings, path| Ok(settings.book.open(path)?))),
    ("BookDepth", Spin([Book::DEFAULT_LAST_MOVE, 1, 200], |settings, moves| settings.book.last_move = moves)),
    #[cfg(feature = "syzygy")]
    ("SyzygyPath", Text(open_tablebases)),
    #[cfg(feature = "syzygy")]
    ("SyzygyProbeLimit", Spin([MAX_MEN, 0, MAX_MEN], |settings, men| settings.engine.tablebases.probe_limit = men)),
    #[cfg(feature = "syzygy")]
    (
        "SyzygyProbeDepth",
        Spin([DEFAULT_PROBE_DEPTH, 1, 100], |settings, depth| settings.engine.tablebases.probe_depth = depth),
    ),
    #[cfg(feature = "syzygy")]
    ("Syzygy50MoveRule", Check(true, set_fifty_move_rule)),
    ("Debug Log File", Text(open_log)),
];

fn set_move_overhead(settings: &mut Settings, milliseconds: u32) {
    settings.engine.set_move_overhead(Duration::from_millis(milliseconds.into()));
}

fn meet_opponent(settings: &mut Settings, opponent: Option<&str>) -> Applied {
    settings.strength.meet(opponent);
    Ok(())
}

fn set_nodes_time(settings: &mut Settings, nodes: u32) {
    settings.node_clock.nodes_per_millisecond = nodes;
    settings.node_clock.new_game();
}

fn choose_evaluation(settings: &mut Settings, choice: &str) {
    settings.is_material_only = choice == "Material";
    settings.apply_evaluation();
}

fn load_network(settings: &mut Settings, path: Option<&str>) -> Applied {
    settings.network = match path {
        Some(path) => Arc::new(Network::load(Path::new(path))?),
        None => Network::embedded(),
    };
    settings.apply_evaluation();
    Ok(())
}

#[cfg(feature = "syzygy")]
fn open_tablebases(settings: &mut Settings, folders: Option<&str>) -> Applied {
    settings.engine.open_tablebases(folders.unwrap_or_default())?.iter().for_each(|note| settings.output.note(note));
    Ok(())
}

#[cfg(feature = "syzygy")]
fn set_fifty_move_rule(settings: &mut Settings, is_honoured: bool) {
    settings.engine.tablebases.honours_fifty_moves = is_honoured;
    settings.engine.new_game();
}

fn open_log(settings: &mut Settings, path: Option<&str>) -> Applied {
    settings.output.set_log(path.map(|path| File::options().create(true).append(true).open(path)).transpose()?);
    Ok(())
}

pub(super) fn declarations() -> impl Iterator<Item = (&'static str, Declaration)> {
    let spin = |[default, least, most]: [i64; 3]| Declaration::Spin { default, least, most };
    let declare = move |kind: &Kind| match *kind {
        Button(_) => Declaration::Button,
        Check(default, _) => Declaration::Check(default),
        Spin(numbers, _) | Resource(numbers, _) => spin(numbers.map(i64::from)),
        Signed(most, _) => spin([0, -most, most].map(i64::from)),
        Combo(choices, _) => Declaration::Combo(choices),
        Text(_) => Declaration::Text(EMPTY),
    };
    let options = OPTIONS.iter().map(move |(name, kind)| (*name, declare(kind)));
    #[cfg(feature = "tune")]
    let options = options.chain(crate::params::ALL.iter().map(move |parameter| {
        (parameter.name, spin([parameter.default, *parameter.range.start(), *parameter.range.end()].map(i64::from)))
    }));
    options
}

/// On an error the option keeps its value.
pub(super) fn set(settings: &mut Settings, name: &str, value: &str) -> Result<(), String> {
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
    apply(settings, kind, value).map_err(|cause| refusal(*name, cause))
}

fn apply(settings: &mut Settings, kind: &Kind, value: &str) -> Applied {
    match *kind {
        Button(press) => press(settings),
        Check(_, set) => set(settings, one_of(&["true", "false"], value)? == "true"),
        Spin([_, least, most], set) => set(settings, number_within(value, least, most)?),
        Resource([_, least, most], set) => set(settings, number_within(value, least, most)?)?,
        Signed(most, set) => set(settings, number_within(value, -most, most)?),
        Combo(choices, set) => set(settings, one_of(choices, value)?),
        Text(set) => {
            // "Copy as path" on Windows puts quotes around a path.
            let text = value.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(value);
            set(settings, Some(text).filter(|&text| !text.is_empty() && text != EMPTY))?;
        }
    }
    Ok(())
}

fn one_of(choices: &[&'static str], value: &str) -> Result<&'static str, String> {
    let choice = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(value));
    choice.ok_or_else(|| format!("it is {}", choices.join(" or ")))
}

fn number_within<T>(value: &str, least: T, most: T) -> Result<T, Box<dyn std::error::Error>>
where
    T: TryFrom<i64> + PartialOrd + Copy + std::fmt::Display,
{
    let number =
        number(value).and_then(|number| T::try_from(number).ok()).filter(|number| (least..=most).contains(number));
    Ok(number.ok_or_else(|| format!("it is a whole number from {least} to {most}"))?)
}
