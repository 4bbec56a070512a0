//! Help with a position that gives away no more than is asked for.

use urok_movegen::{Move, Position};
use urok_notation::Notation;
use urok_review::{Chance, Gain, Man, MotifKind};
use urok_words::{InWords, Language};

/// One step towards the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This pattern wins.
    Motif(MotifKind),
    /// There is a mate in so many moves.
    Mate(u32),
    /// Material can be won.
    Material,
    /// This man should move.
    Man(Man),
    /// The move itself.
    Move(Move),
}

impl Hint {
    /// The idea if there is one, then the man, then the move.
    pub(crate) fn steps(position: &Position, chance: &Chance) -> Vec<Hint> {
        let idea = match (chance.motifs.first(), &chance.gain) {
            (Some(motif), _) => Some(Hint::Motif(motif.kind())),
            (None, Some(Gain::Mate(moves))) => Some(Hint::Mate(*moves)),
            (None, gain) => gain.as_ref().map(|_| Hint::Material),
        };
        let mv = chance.moves.first().copied();
        let man = mv.and_then(|mv| Man::on(position, mv.from()));
        [idea, man.map(Hint::Man), mv.map(Hint::Move)].into_iter().flatten().collect()
    }

    /// `position` is the one that it was given for.
    pub fn to_text(self, position: &Position, language: Language, notation: Notation) -> String {
        let words = language.words();
        match self {
            Hint::Motif(kind) => words.hint_motif(&kind.in_words(language)),
            Hint::Mate(moves) => words.hint_mate(moves),
            Hint::Material => words.hint_material(),
            Hint::Man(man) => words.hint_man(man.into()),
            Hint::Move(mv) => words.try_move(&notation.spell_line(position, &[mv])),
        }
    }
}
