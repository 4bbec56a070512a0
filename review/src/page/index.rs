//! The list of the games, under a pupil's summary if there is one.

use askama::Template;
use urok_movegen::Color;
use urok_words::internal::Words;

use crate::review::percent;
use crate::summary::{Row, Section};
use crate::words::Wording;
use crate::{Review, Summary};

/// It displays as HTML.
#[derive(Template)]
#[template(path = "index.html")]
pub struct Index {
    words: Words,
    title: String,
    /// What stands before `game-1` in an address.
    link_prefix: String,
    games: Vec<Entry>,
    summary: Vec<Section>,
    unread: Vec<String>,
}

struct Entry {
    name: String,
    details: String,
    fault: Option<String>,
    accuracies: [String; 2],
}

impl Index {
    /// With the summary of `pupil`, if that player has a game. Its links start with `link_prefix`.
    pub fn new(reviews: &[Review], pupil: Option<&str>, unread: &[String], link_prefix: &str, words: Words) -> Index {
        let summary = pupil.map(|pupil| Summary::of(pupil, reviews)).filter(|summary| !summary.is_empty());
        let index =
            Index::of(reviews, summary.as_ref(), unread, Wording { words, notation: words.language.notation() });
        Index { link_prefix: link_prefix.into(), ..index }
    }

    pub(super) fn of(reviews: &[Review], summary: Option<&Summary>, unread: &[String], wording: Wording) -> Index {
        let words = wording.words;
        let entry = |(review, number): (&Review, usize)| Entry {
            name: review.record().name().unwrap_or(words.game_number(number)),
            details: review.details(),
            fault: review.fault.clone(),
            accuracies: Color::ALL.map(|side| percent(review.accuracy(side))),
        };
        Index {
            words,
            title: summary.map_or(words.games(reviews.len()), |summary| summary.title(words)),
            link_prefix: "#".into(),
            games: reviews.iter().zip(1..).map(entry).collect(),
            summary: summary.map(|summary| summary.findings(wording)).unwrap_or_default(),
            unread: unread.to_vec(),
        }
    }

    pub(super) fn title(&self) -> &str {
        &self.title
    }

    pub(super) fn has_more_than_games(&self) -> bool {
        !self.summary.is_empty() || !self.unread.is_empty()
    }

    /// The address of the move that a row is about.
    fn link(&self, row: &Row) -> Option<String> {
        let place = row.place?;
        Some(format!("{}game-{}/{}", self.link_prefix, place.game, place.ply + 1))
    }
}
