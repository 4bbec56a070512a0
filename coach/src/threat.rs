//! What Urok would do if the person could pass.

use urok_engine::{Engine, Limits};
use urok_movegen::{Game, Position};
use urok_notation::Notation;
use urok_review::{Chance, Gain};
use urok_words::{InWords, Language};

/// A longer mate is no threat that a pupil could parry by seeing it.
const LONGEST_MATE: u32 = 4;

/// What the side that is not to move threatens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threat {
    /// Nothing that wins by force.
    Nothing,
    /// The king, which is in check.
    Check,
    /// To win something.
    Gain {
        /// The position after the pass.
        position: Box<Position>,
        /// The play from there.
        chance: Chance,
    },
}

impl Threat {
    pub(crate) fn find(position: &Position, engine: &mut Engine, limits: &Limits) -> Threat {
        let Some(position) = position.pass() else { return Threat::Check };
        match Chance::find(&Game::new(position.clone()), engine, limits) {
            Some(chance) if chance.gain.is_some() => Threat::Gain { position: position.into(), chance },
            _ => Threat::Nothing,
        }
    }

    /// A sentence, and one more line for each motif.
    pub fn to_text(&self, language: Language, notation: Notation) -> String {
        let words = language.words();
        let (position, chance) = match self {
            Threat::Nothing => return words.threatens_nothing(),
            Threat::Check => return words.threatens_king(),
            Threat::Gain { position, chance } => (position, chance),
        };
        let first_plies = &chance.moves[..chance.moves.len().min(2 * LONGEST_MATE as usize - 1)];
        let line = &notation.spell_line(position, &chance.moves);
        let sentence = match &chance.gain {
            Some(Gain::Mate(moves @ ..=LONGEST_MATE)) => words.threatens_mate(*moves, line),
            Some(Gain::Material(trade)) => words.threatens_material(&trade.in_words(language), line),
            Some(Gain::Promotion(_)) => words.threatens_promotion(line),
            _ => return words.threatens_attack(&notation.spell_line(position, first_plies)),
        };
        chance.motifs.iter().fold(sentence, |text, motif| format!("{text}\n{}.", motif.to_text(language, notation)))
    }
}
