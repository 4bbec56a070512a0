//! The protocol's messages as text. This is the only file that knows vampirc-uci.

use urok_movegen::{Move, Variant};
use vampirc_uci::{UciInfoAttribute as Info, UciMessage, UciMove, UciOptionConfig, UciPiece, UciSquare};

use crate::report::nodes_per_second;
use crate::{Line, Report, Score};

/// A command that has no arguments.
pub(super) enum BareCommand {
    Uci,
    IsReady,
    NewGame,
    Stop,
    PonderHit,
    Quit,
}

impl BareCommand {
    /// vampirc-uci gets only single words: it misreads, or panics on, some commands that have arguments.
    pub(super) fn parse(word: &str) -> Option<BareCommand> {
        let is_plain_word =
            word.len() < 16 && word.bytes().all(|byte| byte.is_ascii_lowercase()) && !word.starts_with("go");
        match is_plain_word.then(|| vampirc_uci::parse_one(word)).filter(|message| message.to_string() == word)? {
            UciMessage::Uci => Some(BareCommand::Uci),
            UciMessage::IsReady => Some(BareCommand::IsReady),
            UciMessage::UciNewGame => Some(BareCommand::NewGame),
            UciMessage::Stop => Some(BareCommand::Stop),
            UciMessage::PonderHit => Some(BareCommand::PonderHit),
            UciMessage::Quit => Some(BareCommand::Quit),
            _ => None,
        }
    }
}

/// An option's type and default, as the client is told them.
pub(super) enum Declaration {
    Button,
    Check(bool),
    Spin {
        default: i64,
        least: i64,
        most: i64,
    },
    /// The first choice is the default.
    Combo(&'static [&'static str]),
    Text(&'static str),
}

/// The whole answer to `uci`.
pub(super) fn introduction(options: impl Iterator<Item = (&'static str, Declaration)>) -> String {
    let mut messages = vec![
        UciMessage::id_name(concat!("Urok ", env!("CARGO_PKG_VERSION"))),
        UciMessage::id_author("the Urok developers"),
    ];
    messages.extend(options.map(|(name, declaration)| UciMessage::Option(option(name.into(), declaration))));
    messages.push(UciMessage::UciOk);
    as_lines(messages)
}

fn option(name: String, declaration: Declaration) -> UciOptionConfig {
    match declaration {
        Declaration::Button => UciOptionConfig::Button { name },
        Declaration::Check(default) => UciOptionConfig::Check { name, default: Some(default) },
        Declaration::Spin { default, least, most } => {
            UciOptionConfig::Spin { name, default: Some(default), min: Some(least), max: Some(most) }
        }
        Declaration::Combo(choices) => UciOptionConfig::Combo {
            name,
            default: Some(choices[0].into()),
            var: choices.iter().map(ToString::to_string).collect(),
        },
        Declaration::Text(default) => UciOptionConfig::String { name, default: Some(default.into()) },
    }
}

pub(super) fn ready() -> String {
    UciMessage::ReadyOk.to_string()
}

/// Control characters are blanked, so that quoted input cannot pass for another line.
pub(super) fn note(text: &str) -> String {
    UciMessage::info_string(text.replace(char::is_control, " ")).to_string()
}

fn as_lines(messages: impl IntoIterator<Item = UciMessage>) -> String {
    Vec::from_iter(messages.into_iter().map(|message| message.to_string())).join("\n")
}

/// How the client has asked to see moves and scores.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) variant: Variant,
    pub(super) shows_wdl: bool,
}

/// `Info::Any` is used for the attributes that vampirc-uci lacks or misspells.
impl Style {
    pub(super) fn report(self, report: &Report) -> String {
        as_lines(report.lines.iter().zip(1..).map(|(line, rank)| self.info(report, line, rank)))
    }

    pub(super) fn current_move(self, depth: u32, mv: Move, number: usize) -> String {
        let number = Info::Any("currmovenumber".into(), number.to_string());
        UciMessage::Info(vec![Info::Depth(depth as u8), Info::CurrMove(self.spell(mv)), number]).to_string()
    }

    pub(super) fn best_move(self, line: &[Move]) -> String {
        let Some(&mv) = line.first() else { return "bestmove 0000".into() };
        let ponder = line.get(1).map(|&reply| self.spell(reply));
        UciMessage::BestMove { best_move: self.spell(mv), ponder }.to_string()
    }

    fn spell(self, mv: Move) -> UciMove {
        let text = mv.to_uci(self.variant);
        let square = |at: usize| UciSquare::from(text.as_bytes()[at].into(), text.as_bytes()[at + 1] - b'0');
        UciMove { from: square(0), to: square(2), promotion: text[4..].parse::<UciPiece>().ok() }
    }

    fn info(self, report: &Report, line: &Line, rank: u16) -> UciMessage {
        let score = match line.score {
            Score::Centipawns(lead) => Info::from_centipawns(lead),
            Score::Mate(moves) => Info::from_mate(moves as i8),
        };
        let wdl = || Info::Any("wdl".into(), format!("{} {} {}", line.wdl.win, line.wdl.draw, line.wdl.loss));
        let mut info = vec![
            Info::Depth(report.depth as u8),
            Info::SelDepth(report.selective_depth as u8),
            Info::MultiPv(rank),
            score,
        ];
        info.extend(self.shows_wdl.then(wdl));
        info.extend([
            Info::Nodes(report.nodes),
            Info::Nps(nodes_per_second(report.nodes, report.time)),
            Info::HashFull(report.hashfull),
            Info::TbHits(report.tablebase_hits),
            Info::Time(vampirc_uci::Duration::milliseconds(report.time.as_millis() as i64)),
        ]);
        info.extend((!line.moves.is_empty()).then(|| Info::Pv(line.moves.iter().map(|&mv| self.spell(mv)).collect())));
        UciMessage::Info(info)
    }
}
