//! Games that were handed in together, and their reviews as far as they have got.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use serde::Serialize;
use urok_engine::Limits;
use urok_movegen::Color;
use urok_notation::{Record, side_tag};
use urok_review::Review;
use urok_words::internal::Words;

use super::crew::Crew;
use super::entry::{Entry, Told};
use crate::job::Interest;
use crate::refusal::{Refusal, Result};
use crate::server::lock;

pub const MAX_GAMES: usize = 500;
/// So many of the commonest names are offered for a summary.
const MOST_PLAYERS: usize = 30;
/// A text that is no chess at all may have a fault on every line.
const MOST_UNREAD: usize = 20;

pub struct Batch {
    games: Vec<Game>,
    /// The faults of games without one sound move.
    unread: Vec<Told>,
    /// Whose games these are, where that is known.
    pupil: Option<String>,
    /// Of the game that is being reviewed.
    judged_moves: AtomicUsize,
    /// Held by whichever tab's job is at work. That of a second tab waits, and takes over if the first tab closes.
    workbench: Mutex<()>,
}

struct Game {
    record: Record,
    fault: Option<Told>,
    notes: Vec<Told>,
    review: OnceLock<Review>,
}

#[derive(Serialize)]
pub struct Progress {
    /// The first so many games are ready.
    ready: usize,
    games: usize,
    /// From 0 to 1.
    share: f64,
    text: String,
    /// The commonest first.
    players: Vec<String>,
    pupil: Option<String>,
}

impl Batch {
    pub fn new(entries: impl Iterator<Item = Entry>, pupil: Option<String>, words: Words) -> Result<Batch> {
        let mut batch =
            Batch { games: Vec::new(), unread: Vec::new(), pupil, judged_moves: 0.into(), workbench: Mutex::new(()) };
        for (Entry { record, fault, notes }, number) in entries.zip(1..) {
            if number > MAX_GAMES {
                return Err(Refusal::advice(words.too_many_games(MAX_GAMES)));
            }
            match record {
                Some(record) => batch.games.push(Game { record, fault, notes, review: OnceLock::new() }),
                None => batch.unread.extend(fault),
            }
        }
        if batch.games.iter().all(|game| game.record.plies().is_empty()) {
            let faults = batch.unread(words).join("\n");
            return Err(Refusal::advice(if faults.is_empty() { words.no_moves_to_review() } else { faults }));
        }
        batch.pupil = batch.pupil.take().or_else(|| batch.player_of_every_game());
        Ok(batch)
    }

    pub fn has_the_games_of(&self, other: &Batch) -> bool {
        let is_same = |(ours, theirs): (&Game, &Game)| ours.record == theirs.record && ours.fault == theirs.fault;
        self.games.len() == other.games.len()
            && self.unread == other.unread
            && self.games.iter().zip(&other.games).all(is_same)
    }

    /// Whether there is nothing for an index to show but one game.
    pub fn is_one_game(&self) -> bool {
        self.games.len() == 1 && self.unread.is_empty()
    }

    pub fn unread(&self, words: Words) -> Vec<String> {
        let more = (self.unread.len() > MOST_UNREAD).then(|| "…".into());
        self.unread.iter().take(MOST_UNREAD).map(|fault| fault.text(words)).chain(more).collect()
    }

    /// Counted from 1. `None` until it is ready.
    pub fn review(&self, number: usize, words: Words) -> Option<Review> {
        let game = self.games.get(number.checked_sub(1)?)?;
        let fault = game.fault.as_ref().map(|fault| fault.text(words));
        Some(game.review.get()?.clone().with_language(words.language).with_fault(fault))
    }

    /// What the reader left out of a game, or guessed at.
    pub fn notes(&self, number: usize, words: Words) -> Vec<String> {
        let game = number.checked_sub(1).and_then(|index| self.games.get(index));
        game.iter().flat_map(|game| &game.notes).map(|note| note.text(words)).collect()
    }

    /// Those that are ready.
    pub fn reviews(&self, words: Words) -> Vec<Review> {
        (1..).map_while(|number| self.review(number, words)).collect()
    }

    pub fn progress(&self, words: Words) -> Progress {
        let ready = self.games.iter().take_while(|game| game.review.get().is_some()).count();
        let moves_of = |games: &[Game]| games.iter().map(|game| game.record.plies().len()).sum::<usize>();
        let judged = moves_of(&self.games[..ready]) + self.judged_moves.load(Relaxed);
        Progress {
            ready,
            games: self.games.len(),
            share: (judged as f64 / moves_of(&self.games) as f64).min(1.0),
            text: words.games_reviewed(ready, self.games.len()),
            players: self.players().into_iter().take(MOST_PLAYERS).map(|(name, _)| name.into()).collect(),
            pupil: self.pupil.clone(),
        }
    }

    /// Each with the number of their games, the most first.
    fn players(&self) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::new();
        let names = self.games.iter().flat_map(|game| Color::ALL.map(|side| game.record.tag(side_tag(side))));
        for name in names.flatten() {
            *counts.entry(name).or_default() += 1;
        }
        let mut players = Vec::from_iter(counts);
        players.sort_by_key(|&(_, count)| Reverse(count));
        players
    }

    fn player_of_every_game(&self) -> Option<String> {
        match self.players()[..] {
            [(name, most), (_, second), ..] if most == self.games.len() && second < most => Some(name.into()),
            _ => None,
        }
    }

    /// Reviews the games that are left, in order.
    pub fn work(&self, limits: &Limits, interest: &Interest, words: Words) -> Result<()> {
        let _turn = lock(&self.workbench);
        let mut crew = Crew::new(limits, interest, words)?;
        for game in self.games.iter().filter(|game| game.review.get().is_none()) {
            let reviewed = crew.review(&game.record, || _ = self.judged_moves.fetch_add(1, Relaxed));
            self.judged_moves.store(0, Relaxed);
            let Some(review) = reviewed.map_err(|cause| Refusal::cannot_work(cause, words))? else { break };
            game.review.get_or_init(|| review);
        }
        Ok(())
    }
}
