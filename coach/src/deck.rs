//! A pupil's exercises, and when each comes up. One that was failed comes back until it has stuck.

use std::mem;

use serde::{Deserialize, Serialize};
use urok_engine::{Engine, Limits};
use urok_movegen::Position;

use crate::Exercise;

/// Seconds since 1970.
type Time = u64;

const MINUTE: Time = 60;
const DAY: Time = 24 * 60 * MINUTE;

/// A failed exercise comes back after the first wait, and after the next each time that it is solved without help.
const WAITS: [Time; 3] = [3 * MINUTE, DAY, 7 * DAY];

/// All of a pupil's exercises.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Deck {
    cards: Vec<Card>,
}

/// An exercise without its solution, and how the pupil has fared with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    fen: String,
    /// The move of the game, in UCI.
    pub(crate) played: String,
    pub(crate) source: String,
    pub(crate) difficulty: u32,
    #[serde(flatten)]
    stage: Stage,
    /// Whether the try that is under way has had a hint or a wrong move.
    is_helped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "stage", rename_all = "lowercase")]
enum Stage {
    New,
    /// `solved` counts the times since it was last failed.
    Failed {
        solved: usize,
        due: Time,
    },
    Learnt,
}

/// How many exercises there are of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Tally {
    pub ready: usize,
    pub later: usize,
    pub learnt: usize,
}

impl Deck {
    /// Adds an exercise, unless its position is there already.
    pub fn add(&mut self, exercise: &Exercise) {
        let key = exercise.position().key();
        if self.cards.iter().filter_map(Card::position).all(|known| known.key() != key) {
            self.cards.push(Card {
                fen: exercise.position().to_string(),
                played: exercise.played().to_string(),
                source: exercise.source().into(),
                difficulty: exercise.difficulty(),
                stage: Stage::New,
                is_helped: false,
            });
        }
    }

    /// The one to ask now.
    pub fn next(&self, now: Time) -> Option<&Card> {
        let ready = self.cards.iter().filter_map(|card| Some((card.turn(now)?, card)));
        ready.min_by_key(|&(turn, _)| turn).map(|(_, card)| card)
    }

    /// The one with this position.
    pub fn card(&mut self, fen: &str) -> Option<&mut Card> {
        self.cards.iter_mut().find(|card| card.fen == fen)
    }

    /// As things stand now.
    pub fn tally(&self, now: Time) -> Tally {
        let ready = self.cards.iter().filter(|card| card.turn(now).is_some()).count();
        let learnt = self.cards.iter().filter(|card| card.stage == Stage::Learnt).count();
        Tally { ready, later: self.cards.len() - ready - learnt, learnt }
    }

    /// Whether every position and move in it is legal.
    pub fn is_sound(&self) -> bool {
        self.cards.iter().all(|card| card.position().is_some_and(|position| position.parse_move(&card.played).is_ok()))
    }
}

/// The order in which exercises are asked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Due(Time),
    New {
        difficulty: u32,
    },
    /// Failed a moment ago. It need not wait once nothing else is left.
    Early(Time),
}

impl Card {
    /// What names it in its deck.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// The position to solve.
    pub fn position(&self) -> Option<Position> {
        self.fen.parse().ok()
    }

    /// The name of the game that it comes from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether it has come back.
    pub fn was_failed(&self) -> bool {
        matches!(self.stage, Stage::Failed { .. })
    }

    /// With its solution, which takes a search.
    pub fn exercise(&self, engine: &mut Engine, limits: &Limits) -> Option<Exercise> {
        Exercise::recall(self, engine, limits)
    }

    /// Notes a hint, a wrong move, or a look at the answer.
    pub fn fail(&mut self, now: Time) {
        self.stage = Stage::Failed { solved: 0, due: now + WAITS[0] };
        self.is_helped = true;
    }

    /// Ends a try, and tells whether it went without help.
    pub fn finish(&mut self, now: Time) -> bool {
        let is_alone = !mem::take(&mut self.is_helped);
        self.stage = match self.stage {
            Stage::Failed { .. } if !is_alone => Stage::Failed { solved: 0, due: now + WAITS[0] },
            Stage::Failed { solved, .. } if solved < WAITS.len() - 1 => {
                Stage::Failed { solved: solved + 1, due: now + WAITS[solved + 1] }
            }
            _ => Stage::Learnt,
        };
        is_alone
    }

    fn turn(&self, now: Time) -> Option<Turn> {
        match self.stage {
            Stage::New => Some(Turn::New { difficulty: self.difficulty }),
            Stage::Failed { due, .. } if due <= now => Some(Turn::Due(due)),
            Stage::Failed { solved: 0, due } => Some(Turn::Early(due)),
            Stage::Failed { .. } | Stage::Learnt => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deck() -> Deck {
        let card = |fen: &str, difficulty| Card {
            fen: fen.into(),
            played: String::new(),
            source: String::new(),
            difficulty,
            stage: Stage::New,
            is_helped: false,
        };
        Deck { cards: vec![card("hard", 9), card("easy", 1)] }
    }

    fn next(deck: &Deck, now: Time) -> Option<&str> {
        deck.next(now).map(Card::fen)
    }

    #[test]
    fn the_easiest_comes_first_and_one_solved_at_once_never_returns() {
        let mut deck = deck();
        assert_eq!(next(&deck, 0), Some("easy"));
        assert!(deck.card("easy").unwrap().finish(0));
        assert_eq!(next(&deck, 100 * DAY), Some("hard"));
        assert_eq!(deck.tally(0), Tally { ready: 1, later: 0, learnt: 1 });
    }

    #[test]
    fn a_failed_exercise_returns_in_the_sitting_and_after_a_day_and_after_a_week() {
        let mut deck = deck();
        deck.card("easy").unwrap().fail(0);
        assert!(!deck.card("easy").unwrap().finish(0));
        assert_eq!([next(&deck, MINUTE), next(&deck, 3 * MINUTE)], [Some("hard"), Some("easy")]);
        deck.card("hard").unwrap().finish(0);
        for (now, silent_until) in [(0, DAY), (DAY, 8 * DAY), (8 * DAY, 1000 * DAY)] {
            assert_eq!(next(&deck, now), Some("easy"));
            assert!(deck.card("easy").unwrap().finish(now));
            assert_eq!(next(&deck, silent_until - 1), None);
        }
        assert_eq!(deck.tally(0).learnt, 2);
    }
}
