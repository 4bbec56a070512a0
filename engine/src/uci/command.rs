//! From a line of text to a typed command.

use super::go::Go;
use super::input::{Line, MAX_LINE_BYTES};
use super::placement::Placement;
use super::wire::BareCommand;
use super::words::{Words, number};
use crate::bench::BENCH_DEPTH;
use crate::perft::MAX_PERFT_DEPTH;

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// A faulty `position` also replaces the current one, so that `go` never answers for an older position.
    Position(Result<Placement, String>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Eval,
    Flip,
    Help,
    Perft(u8),
    Bench(u32),
    GenerateFens {
        count: u64,
        seed: u64,
        book: Option<String>,
    },
    #[cfg(feature = "tune")]
    SpsaInput,
    Ignored,
    Refused(String),
}

impl Command {
    pub(super) fn parse(line: &Line) -> Command {
        let command = Command::parse_text(&line.text);
        let too_long = || format!("a line is over the limit of {} MB", MAX_LINE_BYTES >> 20);
        match command {
            Command::Position(_) if line.is_too_long => Command::Position(Err(too_long())),
            _ if line.is_too_long => Command::Refused(too_long()),
            command => command,
        }
    }

    /// As the protocol asks, unknown words before a command are passed over.
    fn parse_text(text: &str) -> Command {
        let mut words = Words(text);
        while let Some(word) = words.next() {
            if let Some(command) = Command::parse_after(&word.to_ascii_lowercase(), words) {
                return command;
            }
        }
        match text {
            "" => Command::Ignored,
            _ => Command::Refused(format!("`{text:.40}` is no command; `help` lists them")),
        }
    }

    fn parse_after(keyword: &str, mut words: Words) -> Option<Command> {
        Some(match keyword {
            "position" => Command::Position(Placement::parse(words)),
            "setoption" => parse_option(words),
            "go" if words.take_keyword("perft") => parse_perft(words),
            "go" => Command::Go(Go::parse(words).into()),
            "perft" => parse_perft(words),
            "bench" => match words.next().map(str::parse) {
                Some(Err(_)) => Command::Refused("`bench` takes a depth".into()),
                depth => Command::Bench(depth.and_then(Result::ok).unwrap_or(BENCH_DEPTH)),
            },
            "genfens" => parse_genfens(words).unwrap_or(Command::Refused("it is `genfens N seed S book FILE`".into())),
            "d" => Command::Display,
            "eval" => Command::Eval,
            "flip" => Command::Flip,
            "help" => Command::Help,
            #[cfg(feature = "tune")]
            "spsa" => Command::SpsaInput,
            "debug" | "register" | "xboard" | "protover" => Command::Ignored,
            _ => match BareCommand::parse(keyword)? {
                BareCommand::Uci => Command::Uci,
                BareCommand::IsReady => Command::IsReady,
                BareCommand::NewGame => Command::NewGame,
                BareCommand::Stop => Command::Stop,
                BareCommand::PonderHit => Command::PonderHit,
                BareCommand::Quit => Command::Quit,
            },
        })
    }
}

fn parse_option(mut words: Words) -> Command {
    if !words.any(|word| word.eq_ignore_ascii_case("name")) {
        return Command::Refused("it is `setoption name NAME value VALUE`".into());
    }
    Command::SetOption { name: words.take_until("value"), value: words.rest().into() }
}

fn parse_perft(mut words: Words) -> Command {
    match words.next().and_then(number).and_then(|depth| u8::try_from(depth).ok()) {
        Some(depth @ ..=MAX_PERFT_DEPTH) => Command::Perft(depth),
        _ => Command::Refused(format!("`perft` takes a depth from 0 to {MAX_PERFT_DEPTH}")),
    }
}

fn parse_genfens(mut words: Words) -> Option<Command> {
    let count = words.next()?.parse().ok()?;
    let seed = if words.take_keyword("seed") { words.next()?.parse().ok()? } else { 0 };
    let book = if words.take_keyword("book") { words.next().filter(|&path| path != "None") } else { None };
    Some(Command::GenerateFens { count, seed, book: book.map(Into::into) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_options_name_may_have_spaces_and_its_value_keeps_them() {
        let set = |name: &str, value: &str| Command::SetOption { name: name.into(), value: value.into() };
        assert_eq!(Command::parse_text("setoption name Clear Hash"), set("Clear Hash", ""));
        assert_eq!(Command::parse_text("setoption joho name Hash value 1"), set("Hash", "1"));
        assert_eq!(Command::parse_text("setoption name SyzygyPath value C:\\My  TB"), set("SyzygyPath", "C:\\My  TB"));
    }

    #[test]
    fn a_command_is_a_whole_word_after_any_unknown_ones() {
        assert_eq!(Command::parse_text("joho  UCI"), Command::Uci);
        assert_eq!(Command::parse_text("ucinewgame"), Command::NewGame);
        assert!(matches!(Command::parse_text("quitter stopped going"), Command::Refused(_)));
    }
}
