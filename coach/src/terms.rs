//! What is settled before the first move, and how a record keeps it.

use urok_engine::Level;
use urok_movegen::{Color, File, Game, Position, Rank, Role, Setup, Square};
use urok_notation::{Record, side_tag};
use urok_review::TimeControl;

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
    /// Whether Urok warns of blunders, and gives its hints in steps.
    pub is_coached: bool,
    /// Whether Urok takes its time over a move as a person does, or answers at once.
    pub is_paced: bool,
    /// `None` for a game without a clock.
    pub clock: Option<TimeControl>,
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
            is_coached: false,
            is_paced: false,
            // The clock of a game between other people has long stopped.
            clock: engine_side.and(TimeControl::of(record)),
        }
    }

    /// Writes the terms into the tags. The names of people who began the game stay.
    pub(crate) fn save_in(self, record: &mut Record) {
        let elo = self.elo.to_string();
        record.set_tag(SIDE_TAG, side_tag(!self.player));
        record.set_tag(ELO_TAG, &elo);
        if self.clock.is_some() || record.tag("TimeControl").is_some() {
            record.set_tag("TimeControl", &self.clock.map_or("-".into(), TimeControl::to_tag));
        }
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

/// A new game in which `giver` lacks one man: the f-pawn, the queen, or the queen's rook, knight or bishop. `None` for
/// the king.
pub fn odds(giver: Color, role: Role) -> Option<Record> {
    let file = [File::F, File::B, File::C, File::A, File::D, File::E][role.index()];
    let rank = if role == Role::Pawn { Rank::Second } else { Rank::First };
    let mut setup = Setup::from(&Position::default());
    setup.board[Square::new(file, rank.relative_to(giver)).index()] = None;
    let mut record = Record::default();
    record.set_game(&Game::new(Position::try_from(&setup).ok()?));
    Some(record)
}
