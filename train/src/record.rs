//! One scored game, and its bytes.

use std::hash::{DefaultHasher, Hash, Hasher};

use urok_container::Fields;
use urok_engine::Score;
use urok_eval::FileError;
use urok_eval::internal::Calibration;
use urok_movegen::{Bitboard, Color, Move, Position, Square};

use crate::board::PackedBoard;

/// Who won a game, by the rules or by adjudication. Its number is White's half-points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Winner {
    Black,
    Nobody,
    White,
}

impl Winner {
    /// `None` is a draw.
    pub fn of(winner: Option<Color>) -> Winner {
        winner.map_or(Winner::Nobody, |color| color.pick(Winner::White, Winner::Black))
    }

    /// 0, ½ or 1.
    pub(crate) fn points_of(self, color: Color) -> f32 {
        let white = f32::from(self as u8) / 2.0;
        color.pick(white, 1.0 - white)
    }
}

/// A game, with what the search thought of each move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    /// The position before the first move.
    pub start: Position,
    /// Each with its score for the mover, in the search's units, if it was searched.
    pub moves: Vec<(Move, Option<i16>)>,
    /// How it ended.
    pub result: Winner,
}

const NO_SQUARE: u8 = 64;
const NO_SCORE: i16 = i16::MIN;
const MATE_SCORE: i32 = 32_000;

impl ScoredGame {
    /// The most moves that a record stores. Later ones are dropped.
    pub const MAX_MOVES: usize = 16_000;

    pub(crate) const ILLEGAL_MOVE: FileError = FileError::Damaged("a game holds an illegal move");

    /// A reported score as records hold it.
    pub fn stored_score(score: Score, calibration: &Calibration) -> i16 {
        match score {
            Score::Centipawns(lead) => calibration.to_score(lead).clamp(-MATE_SCORE, MATE_SCORE) as i16,
            Score::Mate(moves) => (if moves > 0 { MATE_SCORE } else { -MATE_SCORE }) as i16,
        }
    }

    /// The same for games with the same start and moves, whoever scored them. It may differ between releases.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.start.key().hash(&mut hasher);
        self.stored_moves().iter().for_each(|(mv, _)| mv.to_bits().hash(&mut hasher));
        hasher.finish()
    }

    pub(crate) fn stored_moves(&self) -> &[(Move, Option<i16>)] {
        &self.moves[..self.moves.len().min(ScoredGame::MAX_MOVES)]
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let start = &self.start;
        let rooks = start.castling_rooks().0.to_le_bytes();
        let en_passant = start.en_passant().map_or(NO_SQUARE, |square| square.index() as u8);
        let mut bytes = PackedBoard::new(start).0.to_vec();
        bytes.extend([rooks[0], rooks[7], en_passant, start.turn().index() as u8, self.result as u8]);
        bytes.extend([start.halfmove_clock(), start.fullmove_number()].into_iter().flat_map(u16::to_le_bytes));
        for &(mv, score) in self.stored_moves() {
            bytes.extend(mv.to_bits().to_le_bytes());
            bytes.extend(score.unwrap_or(NO_SCORE).to_le_bytes());
        }
        bytes
    }

    /// The moves' legality is not checked here, but when the game is replayed.
    pub(crate) fn read_version_1(fields: &mut Fields) -> Result<ScoredGame, FileError> {
        ScoredGame::from_fields(fields).ok_or(FileError::Damaged("it holds no game"))
    }

    fn from_fields(fields: &mut Fields) -> Option<ScoredGame> {
        let mut setup = fields.next(PackedBoard).ok()?.to_setup()?;
        let [white_rooks, black_rooks, en_passant, turn, result] = fields.next(|bytes| bytes).ok()?;
        setup.castling_rooks = Bitboard(u64::from(white_rooks) | u64::from(black_rooks) << 56);
        setup.en_passant = (en_passant < NO_SQUARE).then(|| Square::from_index(en_passant.into()));
        setup.turn = *Color::ALL.get(usize::from(turn))?;
        setup.halfmove_clock = fields.next(u16::from_le_bytes).ok()?;
        setup.fullmove_number = fields.next(u16::from_le_bytes).ok()?;
        let read_move = |&[a, b, c, d]: &[u8; 4]| {
            let score = Some(i16::from_le_bytes([c, d])).filter(|&score| score != NO_SCORE);
            Some((Move::from_bits(u16::from_le_bytes([a, b]))?, score))
        };
        let (moves, []) = fields.0.as_chunks() else { return None };
        Some(ScoredGame {
            start: Position::try_from(&setup).ok()?,
            moves: moves.iter().map(read_move).collect::<Option<_>>()?,
            result: *[Winner::Black, Winner::Nobody, Winner::White].get(usize::from(result))?,
        })
    }
}

/// Whether a position is quiet, by the move that was played in it. The search relies on the static evaluation only there.
#[inline(always)]
pub(crate) fn is_quiet(position: &Position, played: Move) -> bool {
    !position.in_check() && position.captured(played).is_none() && played.promotion().is_none()
}
