//! What is settled before the first move, and how a record keeps it.

use urok_engine::Level;
use urok_movegen::Color;
use urok_notation::{Record, side_tag};

/// What the tags call the two players.
pub(crate) const ENGINE_NAME: &str = "Urok";
pub(crate) const PLAYER_NAME: &str = "Player";

/// The tags by which a game resumes, whatever its players are called.
const SIDE_TAG: &str = "UrokSide";
const ELO_TAG: &str = "UrokElo";

const DEFAULT_ELO: u32 = 800;

/// The terms of a game against Urok.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The person's side.
    pub player: Color,
    /// Urok's level, within [`Level::ELO`].
    pub elo: u32,
    /// With the same seed, Urok answers the same moves in the same way.
    pub seed: u64,
}

impl Terms {
    /// The terms that were saved with a game. Where there are none, the person has the side to move, at level 800.
    pub fn for_record(record: &Record, seed: u64) -> Terms {
        let engine_side = Color::ALL.into_iter().find(|&side| record.tag(SIDE_TAG) == Some(side_tag(side)));
        let saved_elo = record.tag(ELO_TAG).and_then(|elo| elo.parse().ok());
        Terms {
            player: engine_side.map_or(record.game().position().turn(), |side| !side),
            elo: saved_elo.filter(|elo| Level::ELO.contains(elo)).unwrap_or(DEFAULT_ELO),
            seed,
        }
    }

    /// Writes the terms into the tags. The names of people who began the game stay.
    pub(crate) fn save_in(self, record: &mut Record) {
        let elo = self.elo.to_string();
        record.set_tag(SIDE_TAG, side_tag(!self.player));
        record.set_tag(ELO_TAG, &elo);
        for (side, name) in [(self.player, PLAYER_NAME), (!self.player, ENGINE_NAME)] {
            let name_tag = side_tag(side);
            let elo_tag = format!("{name_tag}Elo");
            if record.tag(name_tag).is_none_or(|old| [PLAYER_NAME, ENGINE_NAME].contains(&old)) {
                if side != self.player {
                    record.set_tag(&elo_tag, &elo);
                } else if record.tag(name_tag) == Some(ENGINE_NAME) {
                    record.set_tag(&elo_tag, "-");
                }
                record.set_tag(name_tag, name);
            }
        }
    }
}
