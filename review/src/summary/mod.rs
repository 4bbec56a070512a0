//! One player's games, summed up.

mod report;
mod theme;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use urok_movegen::{Color, Position};
use urok_notation::{Record, side_tag};

pub(crate) use self::report::{Row, Section};
use self::theme::Theme;
use crate::board::is_endgame;
use crate::clock::time_left;
use crate::review::accuracy_of;
use crate::{Judgement, Mark, MotifKind, Review};

const LAST_OPENING_MOVE: u16 = 10;
const THINGS_TO_WORK_ON: usize = 3;
const POSITIONS_FOR_EACH: usize = 5;

/// The side that a player has in a game. Capitals, punctuation and the order of the names do not matter.
pub fn side_of(record: &Record, player: &str) -> Option<Color> {
    let names = |text: &str| {
        let names = text.split(|sign: char| !sign.is_alphanumeric()).filter(|name| !name.is_empty());
        BTreeSet::from_iter(names.map(str::to_lowercase))
    };
    Color::ALL.into_iter().find(|&side| record.tag(side_tag(side)).is_some_and(|tag| names(tag) == names(player)))
}

/// A pupil's accuracy, commonest mistakes, and what to work on.
#[derive(Clone, Debug)]
pub struct Summary {
    player: String,
    games: Vec<GameEntry>,
    /// The winning chances that each move gave up, in the order of [`Phase::ALL`].
    losses: [Vec<f64>; 3],
    mistakes: Vec<Mistake>,
    has_clocks: bool,
}

#[derive(Clone, Debug)]
struct GameEntry {
    name: Option<String>,
    side: Color,
    accuracy: Option<f64>,
}

/// A move marked `?` or `??`.
#[derive(Clone, Debug)]
struct Mistake {
    /// Counted from 1.
    game: usize,
    judgement: Judgement,
    themes: Vec<Theme>,
}

#[derive(Clone, Copy)]
enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    fn of(position: &Position) -> Phase {
        match position.fullmove_number() {
            _ if is_endgame(position) => Phase::Endgame,
            ..=LAST_OPENING_MOVE => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }

    fn key(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

/// A theme with its mistakes, the costliest first.
struct Lesson<'a> {
    theme: Theme,
    mistakes: Vec<&'a Mistake>,
}

impl Summary {
    /// Of no games yet.
    pub fn new(player: &str) -> Summary {
        Summary {
            player: player.into(),
            games: Vec::new(),
            losses: Default::default(),
            mistakes: Vec::new(),
            has_clocks: false,
        }
    }

    /// Of those of the games in which the player has a side. Each keeps its number among all.
    #[doc(hidden)]
    pub fn of(player: &str, reviews: &[Review]) -> Summary {
        let mut summary = Summary::new(player);
        reviews.iter().zip(1..).for_each(|(review, number)| summary.add_as(review, number));
        summary
    }

    /// Adds a game, if the player has a [side](side_of) in it.
    pub fn add(&mut self, review: &Review) {
        self.add_as(review, self.games.len() + 1);
    }

    fn add_as(&mut self, review: &Review, number: usize) {
        let record = review.record();
        let Some(side) = side_of(record, &self.player) else { return };
        self.games.push(GameEntry { name: record.name(), side, accuracy: review.accuracy(side) });
        self.has_clocks |= record.plies().iter().any(|ply| time_left(ply).is_some());
        for judgement in review.judgements_of(side) {
            self.losses[Phase::of(&judgement.before) as usize].extend(judgement.loss);
            if judgement.mark >= Some(Mark::Mistake) {
                let mut themes = Theme::all_of(judgement);
                themes.extend(Theme::by_clock(record, judgement.ply));
                self.mistakes.push(Mistake { game: number, judgement: judgement.clone(), themes });
            }
        }
    }

    /// Whether no game of the player has been added.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub(crate) fn player(&self) -> &str {
        &self.player
    }

    fn accuracy_in(&self, phase: Phase) -> Option<f64> {
        accuracy_of(&self.losses[phase as usize])
    }

    fn count(&self, theme: Theme) -> usize {
        self.mistakes.iter().filter(|mistake| mistake.themes.contains(&theme)).count()
    }

    /// The commonest first. `theme` says whether they are those suffered or those missed.
    fn motifs(&self, theme: fn(MotifKind) -> Theme) -> Vec<(MotifKind, usize)> {
        let kinds = self.mistakes.iter().flat_map(|mistake| &mistake.themes).filter_map(|theme| theme.motif());
        let mut counts =
            Vec::from_iter(BTreeSet::from_iter(kinds).into_iter().map(|kind| (kind, self.count(theme(kind)))));
        counts.retain(|&(_, count)| count > 0);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }

    /// The themes that have cost the most winning chances.
    fn lessons(&self) -> Vec<Lesson<'_>> {
        // A piece that is given away in a lost game costs no chances, and is still worth a lesson.
        let cost = |mistake: &Mistake| (1000.0 * mistake.judgement.loss.unwrap_or(0.0).max(0.1)) as u64;
        let mut by_theme = BTreeMap::<Theme, Vec<&Mistake>>::new();
        for mistake in &self.mistakes {
            mistake.themes.iter().for_each(|&theme| by_theme.entry(theme).or_default().push(mistake));
        }
        let mut lessons = Vec::from_iter(by_theme.into_iter().map(|(theme, mistakes)| Lesson { theme, mistakes }));
        lessons.sort_by_key(|lesson| Reverse(lesson.mistakes.iter().copied().map(cost).sum::<u64>()));
        lessons.truncate(THINGS_TO_WORK_ON);
        for lesson in &mut lessons {
            lesson.mistakes.sort_by_key(|mistake| Reverse(cost(mistake)));
            lesson.mistakes.truncate(POSITIONS_FOR_EACH);
        }
        lessons
    }
}
