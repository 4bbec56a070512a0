//! Practising the exercises from one's own games.

mod notebook;
mod search;

use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use axum::Json;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};
use urok_coach::internal::{Card, Tally};
use urok_coach::{Attempt, Exercise};
use urok_review::internal::page::Tree;
use urok_words::InWords;
use urok_words::internal::Words;

use self::notebook::Notebook;
use self::search::{Scope, Search};
use crate::job::{aside, new_engine, while_watched};
use crate::position::Offer;
use crate::refusal::{Refusal, Result};
use crate::remark::Remark;
use crate::request::Speech;
use crate::server::{App, Routes, Shared, lock};
use crate::socket::{Socket, converse};

pub fn routes() -> Routes {
    Routes::new()
        .route("/practice", get(next_task))
        .route("/practice/tries", post(respond))
        .route("/practice/search", get(search))
}

#[derive(Default)]
pub struct Practice {
    /// Held from reading the notebook until it is written again.
    pen: Mutex<()>,
    /// The exercise that was asked last, since its solution takes a search.
    recalled: Mutex<Option<Exercise>>,
}

fn read_notebook(app: &App, words: Words) -> Result<Notebook> {
    Notebook::read(&app.folder.practice(), words)
}

fn revise_notebook<Outcome>(app: &App, words: Words, revise: impl FnOnce(&mut Notebook) -> Outcome) -> Result<Outcome> {
    let _pen = lock(&app.practice.pen);
    let mut notebook = read_notebook(app, words)?;
    let outcome = revise(&mut notebook);
    notebook.write(&app.folder.practice(), words)?;
    Ok(outcome)
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

#[derive(Serialize)]
struct Sitting {
    tally: Tally,
    task: Option<Task>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    id: String,
    offer: Offer,
    heading: String,
    source: String,
    has_come_back: bool,
}

async fn next_task(State(app): Shared, Speech(words): Speech) -> Result<Json<Sitting>> {
    aside(words, move || {
        let deck = read_notebook(&app, words)?.exercises;
        let task = deck.next(now()).and_then(|card| {
            let position = card.position()?;
            Some(Task {
                id: card.fen().into(),
                offer: Offer::new(&position, words),
                heading: words.to_move(position.turn()),
                source: card.source().into(),
                has_come_back: card.was_failed(),
            })
        });
        Ok(Json(Sitting { tally: deck.tally(now()), task }))
    })
    .await
}

#[derive(Deserialize)]
struct Try {
    id: String,
    #[serde(flatten)]
    step: Step,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Step {
    /// The solution is found while the pupil thinks.
    Begin,
    Move {
        uci: String,
    },
    /// After so many others.
    Hint {
        given: usize,
    },
    GiveUp,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Reply {
    Begun,
    Hint { remark: Remark },
    Wrong { remark: Remark },
    Right(Solution),
    Shown(Solution),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Solution {
    nodes: Tree,
    /// Places in the tree.
    line: Vec<usize>,
    explanation: Vec<String>,
    is_alone: bool,
}

async fn respond(State(app): Shared, Speech(words): Speech, Json(Try { id, step }): Json<Try>) -> Result<Json<Reply>> {
    aside(words, move || Desk::open(&app, &id, words)?.respond(step).map(Json)).await
}

/// One exercise, and the means to note how the pupil fares with it.
struct Desk<'a> {
    app: &'a App,
    id: &'a str,
    exercise: Exercise,
    words: Words,
}

impl<'a> Desk<'a> {
    fn open(app: &'a App, id: &'a str, words: Words) -> Result<Desk<'a>> {
        let unknown = || Refusal::not_found(words.no_such_exercise());
        let card = read_notebook(app, words)?.exercises.card(id).cloned().ok_or_else(unknown)?;
        let mut recalled = lock(&app.practice.recalled);
        if recalled.as_ref().map(Exercise::position) != card.position().as_ref() {
            *recalled = card.exercise(&mut new_engine(words)?, &app.limits);
        }
        Ok(Desk { app, id, exercise: recalled.clone().ok_or_else(unknown)?, words })
    }

    fn respond(&self, step: Step) -> Result<Reply> {
        match step {
            Step::Begin => Ok(Reply::Begun),
            Step::Move { uci } => self.judge(&uci),
            Step::Hint { given } => {
                self.note(Card::fail)?;
                let hint = self.exercise.hints().into_iter().take(given.saturating_add(1)).next_back();
                let remark = hint.map(|hint| Remark::of_hint(hint, self.exercise.position(), self.words));
                Ok(remark.map_or(Reply::Begun, |remark| Reply::Hint { remark }))
            }
            Step::GiveUp => {
                self.note(Card::fail)?;
                self.finish().map(Reply::Shown)
            }
        }
    }

    fn judge(&self, uci: &str) -> Result<Reply> {
        let words = self.words;
        let mv = self.exercise.position().parse_move(uci);
        let mv = mv.map_err(|rule| Refusal::advice(words.illegal_move(&rule.in_words(words.language))))?;
        match self.exercise.attempt(mv, &mut new_engine(words)?, &self.app.limits) {
            Some(Attempt::Wrong(judgement)) => {
                self.note(Card::fail)?;
                Ok(Reply::Wrong { remark: Remark::of_mistake(&judgement, Words::wrong_answer, words) })
            }
            _ => self.finish().map(Reply::Right),
        }
    }

    fn finish(&self) -> Result<Solution> {
        let language = self.words.language;
        let mut nodes = Tree::new(self.exercise.position(), self.words, language.notation());
        let line = nodes.add_line(Tree::ROOT, self.exercise.solution());
        for motif in self.exercise.motifs() {
            nodes.draw_motif(&line, motif);
        }
        // The first sentence is the line itself.
        let explanation = self.exercise.explanation(language, language.notation()).split_off(1);
        Ok(Solution { nodes, line, explanation, is_alone: self.note(Card::finish)?.unwrap_or_default() })
    }

    fn note<Outcome>(&self, event: fn(&mut Card, u64) -> Outcome) -> Result<Option<Outcome>> {
        revise_notebook(self.app, self.words, |notebook| {
            notebook.exercises.card(self.id).map(|card| event(card, now()))
        })
    }
}

async fn search(
    State(app): Shared,
    Speech(words): Speech,
    Query(scope): Query<Scope>,
    upgrade: WebSocketUpgrade,
) -> Response {
    converse(upgrade, move |socket| Box::pin(watch(socket, app, scope, words)))
}

async fn watch(socket: &mut Socket, app: Arc<App>, scope: Scope, words: Words) -> Result<()> {
    let search = Arc::new(Search::default());
    let watched = search.clone();
    let work = move |interest| search.run(&app, &scope, &interest, words);
    while_watched(socket, words, work, || watched.progress()).await
}
