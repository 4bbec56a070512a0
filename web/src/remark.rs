//! The coach's words, each with its drawing.

use serde::Serialize;
use urok_coach::{Event, Hint, Threat};
use urok_movegen::Position;
use urok_review::Judgement;
use urok_review::internal::page::{Drawing, Ink};
use urok_words::internal::Words;

/// What the coach says, and shows on the board.
#[derive(Serialize)]
pub struct Remark {
    text: String,
    drawing: Drawing,
}

impl Remark {
    pub fn plain(text: String) -> Remark {
        Remark { text, drawing: Drawing::default() }
    }

    /// `None` for an event that the board shows by itself.
    pub fn on(event: &Event, position: &Position, words: Words) -> Option<Remark> {
        Some(match event {
            Event::Hint(hint) => Remark::of_hint(*hint, position, words),
            Event::Threat(threat) => Remark::of_threat(threat, words),
            Event::Blunder(judgement) => Remark::of_mistake(judgement, Words::warning, words),
            Event::TakenBack => Remark::plain(words.taken_back()),
            Event::NothingToTakeBack => Remark::plain(words.nothing_to_take_back()),
            Event::DrawDeclined => Remark::plain(words.draw_declined()),
            _ => return None,
        })
    }

    pub fn of_hint(hint: Hint, position: &Position, words: Words) -> Remark {
        let drawing = match hint {
            Hint::Man(man) => Drawing::default().with_ring(man.square, Ink::Good),
            Hint::Move(mv) => Drawing::default().with_move(mv, Ink::Good),
            _ => Drawing::default(),
        };
        Remark { text: hint.to_text(position, words.language, words.language.notation()), drawing }
    }

    fn of_threat(threat: &Threat, words: Words) -> Remark {
        let moves = if let Threat::Gain { chance, .. } = threat { &chance.moves[..] } else { &[] };
        Remark { text: threat.to_text(words.language, words.language.notation()), drawing: Drawing::of_answer(moves) }
    }

    /// For the position after the move. `sentence` puts a word of its own in front.
    pub fn of_mistake(judgement: &Judgement, sentence: fn(Words, &str) -> String, words: Words) -> Remark {
        let verdict = judgement.to_text(words.language, words.language.notation()).unwrap_or_default();
        Remark { text: sentence(words, &verdict), drawing: Drawing::of_answer(judgement.refutation()) }
    }
}
