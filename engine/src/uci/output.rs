//! All that goes to the client. vampirc-uci writes the messages, with `Any` where its own attributes are at fault.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use urok_movegen::{Move, Variant};
use vampirc_uci::{UciInfoAttribute as Info, UciMessage, UciMove, UciPiece, UciSquare};

use crate::report::nodes_per_second;
use crate::{Event, Line, Report, Score};

/// Shared by the two threads. Each line goes out whole, and at once.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Sinks>>);

struct Sinks {
    /// `None` once a write has failed.
    client: Option<Box<dyn Write + Send>>,
    log: Option<File>,
    start: Instant,
}

impl Sinks {
    fn log(&mut self, direction: &str, text: &str) {
        let Some(log) = &mut self.log else { return };
        let seconds = self.start.elapsed().as_secs_f64();
        let lines = String::from_iter(text.lines().map(|line| format!("{seconds:.3} {direction} {line}\n")));
        // A full disk must not cost the game.
        log.write_all(lines.as_bytes()).ok();
    }
}

/// How the client has asked to see moves and scores.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub(super) variant: Variant,
    pub(super) shows_wdl: bool,
}

impl Output {
    pub(super) fn new(client: impl Write + Send + 'static) -> Output {
        Output(Arc::new(Mutex::new(Sinks { client: Some(Box::new(client)), log: None, start: Instant::now() })))
    }

    fn sinks(&self) -> MutexGuard<'_, Sinks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.sinks().client.is_none()
    }

    pub(super) fn set_log(&self, log: Option<File>) {
        self.sinks().log = log;
    }

    pub(super) fn log_input(&self, line: &str) {
        self.sinks().log(">", line);
    }

    pub(super) fn send(&self, message: impl Display) {
        let (text, mut sinks) = (format!("{message}\n"), self.sinks());
        sinks.log("<", &text);
        sinks.client.take_if(|client| client.write_all(text.as_bytes()).and_then(|()| client.flush()).is_err());
    }

    /// Control characters are blanked, so that quoted input cannot pass for another line.
    pub(super) fn note(&self, text: &str) {
        self.send(UciMessage::info_string(text.replace(char::is_control, " ")));
    }

    pub(super) fn error(&self, cause: &str) {
        self.note(&format!("ERROR {cause}"));
    }

    pub(super) fn event(&self, event: Event, style: Style) {
        match event {
            Event::Progress(report) => {
                let lines = report.lines.iter().zip(1..).map(|(line, rank)| style.info(report, line, rank).to_string());
                self.send(Vec::from_iter(lines).join("\n"));
            }
            Event::Warning(text) => self.note(text),
            Event::CurrentMove { depth, mv, number } => self.send(UciMessage::Info(vec![
                Info::Depth(depth as u8),
                Info::CurrMove(style.spell(mv)),
                Info::Any("currmovenumber".into(), number.to_string()),
            ])),
        }
    }

    pub(super) fn best_move(&self, line: &[Move], style: Style) {
        match line.first() {
            Some(&mv) => self.send(UciMessage::BestMove {
                best_move: style.spell(mv),
                ponder: line.get(1).map(|&reply| style.spell(reply)),
            }),
            None => self.send("bestmove 0000"),
        }
    }
}

impl Style {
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
