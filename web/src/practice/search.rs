//! Finding exercises: in the saved games, or among the mistakes of a review.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use urok_coach::Exercise;
use urok_coach::internal::with_names_in;
use urok_movegen::Color;
use urok_notation::Record;
use urok_review::{Mark, Review, Turn, side_of};
use urok_words::internal::Words;

use super::{read_notebook, revise_notebook};
use crate::folder::GameName;
use crate::job::{Interest, new_engine};
use crate::play::{SavedGame, Side};
use crate::refusal::Result;
use crate::reviews::BatchId;
use crate::server::App;

/// Without a review, the saved games. The other fields narrow a review down.
#[derive(Deserialize)]
pub struct Scope {
    review: Option<BatchId>,
    game: Option<usize>,
    player: Option<String>,
    side: Option<Side>,
}

/// The moves of one game that may give an exercise.
struct Lead {
    source: String,
    turns: Vec<Turn>,
    /// Of a saved game: its name, and how many half-moves it has.
    saved: Option<(GameName, usize)>,
}

#[derive(Default)]
pub struct Search {
    moves: AtomicUsize,
    searched: AtomicUsize,
    found: AtomicUsize,
}

#[derive(Serialize)]
pub struct Progress {
    /// From 0 to 1.
    share: f64,
    found: usize,
}

impl Search {
    pub fn progress(&self) -> Progress {
        let share = self.searched.load(Relaxed) as f64 / self.moves.load(Relaxed).max(1) as f64;
        Progress { share, found: self.found.load(Relaxed) }
    }

    /// Each exercise is saved as soon as it is found, so that the pupil can begin.
    pub fn run(&self, app: &App, scope: &Scope, interest: &Interest, words: Words) -> Result<()> {
        let leads = match scope.review {
            Some(id) => scope.leads_in(&app.batches.get(id, words)?.reviews(words), words),
            None => leads_in_saved_games(app, words)?,
        };
        self.moves.store(leads.iter().map(|lead| lead.turns.len()).sum(), Relaxed);
        let mut engine = new_engine(words)?;
        for Lead { source, turns, saved } in leads {
            for turn in turns {
                if interest.is_lost() {
                    return Ok(());
                }
                if let Some(exercise) = Exercise::from_turn(&turn, &source, &mut engine, &app.limits) {
                    revise_notebook(app, words, |notebook| notebook.exercises.add(&exercise))?;
                    self.found.fetch_add(1, Relaxed);
                }
                self.searched.fetch_add(1, Relaxed);
            }
            if let Some((name, plies)) = saved {
                revise_notebook(app, words, |notebook| notebook.searched.insert(name, plies))?;
            }
        }
        Ok(())
    }
}

impl Scope {
    fn leads_in(&self, reviews: &[Review], words: Words) -> Vec<Lead> {
        let lead = |(review, number): (&Review, usize)| {
            let mistakes = review.judgements().filter(|judgement| judgement.mark() >= Some(Mark::Mistake));
            let plies = Vec::from_iter(mistakes.map(|judgement| judgement.ply()));
            let is_wanted = |turn: &Turn| plies.contains(&turn.ply()) && self.has(review.record(), number, mover(turn));
            Lead {
                source: source_of(review.record(), number, words),
                turns: Turn::all_of(review.record()).filter(is_wanted).collect(),
                saved: None,
            }
        };
        reviews.iter().zip(1..).map(lead).collect()
    }

    fn has(&self, record: &Record, number: usize, mover: Color) -> bool {
        self.game.is_none_or(|game| game == number)
            && self.side.is_none_or(|side| mover == side.into())
            && self.player.as_ref().is_none_or(|player| side_of(record, player) == Some(mover))
    }
}

/// The person's moves that have not been searched yet. A damaged game is told of in the list of games.
fn leads_in_saved_games(app: &App, words: Words) -> Result<Vec<Lead>> {
    let searched = read_notebook(app, words)?.searched;
    let lead = |(name, number): (GameName, usize)| {
        let SavedGame { record, terms } = SavedGame::load(&app.folder, &name, words).ok()?;
        let first_ply = searched.get(&name).copied().unwrap_or(0);
        let turns = Vec::from_iter(Turn::all_of(&record).skip(first_ply).filter(|turn| mover(turn) == terms.player));
        let saved = Some((name, record.plies().len()));
        let source = source_of(&with_names_in(record, words.language), number, words);
        (!turns.is_empty()).then_some(Lead { source, turns, saved })
    };
    Ok(app.folder.game_names(words)?.into_iter().zip(1..).filter_map(lead).collect())
}

fn mover(turn: &Turn) -> Color {
    turn.game().position().turn()
}

fn source_of(record: &Record, number: usize, words: Words) -> String {
    let name = record.name().unwrap_or(words.game_number(number));
    record.tag("Date").map_or(name.clone(), |date| format!("{name} · {}", date.trim_end_matches(['?', '.'])))
}
