//! The best lines of whichever position a tab shows, as the search deepens.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, watch};
use urok_engine::{Control, Engine, Event, Limits, Line, Report, Score};
use urok_movegen::{Game, Position};
use urok_review::Advantage;
use urok_review::internal::page::{Frame, ScoreView};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::job::{aside, new_engine};
use crate::position::{Offer, frame_after, read_fen};
use crate::refusal::{Refusal, Result};
use crate::request::Speech;
use crate::socket::{Socket, converse};

const LINES: usize = 3;
const SHOWN_PLIES: usize = 10;
/// A tab that is left open must not keep a core busy.
const LONGEST_SEARCH: Duration = Duration::from_secs(30);

/// A position, with the moves that led to it since they may be repeated.
#[derive(Deserialize)]
struct Question {
    /// The page's count, by which it tells a late answer.
    id: u32,
    fen: String,
    moves: Vec<String>,
    searches: bool,
}

/// The first answer to a question, which needs no search.
#[derive(Serialize)]
struct Rules {
    id: u32,
    offer: Offer,
    ending: Option<EndingView>,
}

/// One more answer for each depth.
#[derive(Clone, Default, Serialize)]
struct Findings {
    id: u32,
    depth: String,
    lines: Vec<LineView>,
}

#[derive(Serialize)]
struct EndingView {
    text: String,
    score: ScoreView,
}

impl EndingView {
    fn of(game: &Game, words: Words) -> Option<EndingView> {
        let outcome = game.outcome()?;
        let score = if outcome.winner().is_some() { Score::Mate(0) } else { Score::Centipawns(0) };
        Some(EndingView {
            text: words.analysed_game_is_over(&outcome.in_words(words.language)),
            score: ScoreView::new(Advantage::new(score, game.position().turn()), words),
        })
    }
}

#[derive(Clone, Serialize)]
struct LineView {
    score: ScoreView,
    frames: Vec<Frame>,
}

/// Dropping it stops the search.
struct Search(Arc<Control>);

impl Drop for Search {
    fn drop(&mut self) {
        self.0.stop();
    }
}

struct Task {
    id: u32,
    game: Game,
    control: Arc<Control>,
}

pub async fn open(Speech(words): Speech, upgrade: WebSocketUpgrade) -> Response {
    converse(upgrade, move |socket| Box::pin(analyse(socket, words)))
}

/// Each question ends the search of the one before.
async fn analyse(socket: &mut Socket, words: Words) -> Result<()> {
    let engine = aside(words, move || new_engine(words)).await?;
    let (tasks, pending_tasks) = mpsc::unbounded_channel();
    // It holds only the latest, so a slow page skips depths and never falls behind.
    let (findings, mut latest) = watch::channel(Findings::default());
    tokio::task::spawn_blocking(move || search_each(pending_tasks, engine, &findings, words));
    let mut running: Option<Search> = None;
    loop {
        tokio::select! {
            question = socket.receive::<Question>() => {
                drop(running.take());
                let Some(Question { id, fen, moves, searches }) = question else { return Ok(()) };
                let game = replay(&fen, &moves, words)?;
                let ending = EndingView::of(&game, words);
                let offer = Offer::new(game.position(), words);
                if searches && ending.is_none() {
                    let control = running.insert(Search(Arc::default())).0.clone();
                    tasks.send(Task { id, game, control }).ok();
                }
                socket.send(&Rules { id, offer, ending }).await;
            }
            Ok(()) = latest.changed() => {
                let found = latest.borrow_and_update().clone();
                socket.send(&found).await;
            }
        }
    }
}

fn replay(fen: &str, moves: &[String], words: Words) -> Result<Game> {
    let mut game = Game::new(read_fen(fen, words)?);
    for uci in moves {
        let played = game.position().parse_move(uci).and_then(|mv| game.play(mv));
        played.map_err(|rule| Refusal::advice(words.illegal_move(&rule.in_words(words.language))))?;
    }
    Ok(game)
}

fn search_each(
    mut tasks: mpsc::UnboundedReceiver<Task>,
    mut engine: Engine,
    findings: &watch::Sender<Findings>,
    words: Words,
) {
    engine.set_lines(LINES);
    while let Some(Task { id, game, control }) = tasks.blocking_recv() {
        engine.search_with(&game, &Limits::movetime(LONGEST_SEARCH), &control, |event| {
            if let Event::Progress(report) = event {
                findings.send_replace(lines_of(report, id, game.position(), words));
            }
        });
    }
}

fn lines_of(report: &Report, id: u32, position: &Position, words: Words) -> Findings {
    let view = |line: &Line| {
        let frames = line.moves.iter().take(SHOWN_PLIES).scan(position.clone(), |position, &mv| {
            let frame = frame_after(position, mv, words)?;
            *position = position.play(mv).ok()?;
            Some(frame)
        });
        LineView { score: ScoreView::new(Advantage::new(line.score, position.turn()), words), frames: frames.collect() }
    };
    Findings { id, depth: words.depth(report.depth), lines: report.lines.iter().map(view).collect() }
}
