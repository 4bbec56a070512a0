//! The legal move that a written one means, or the rule that it breaks.

use urok_movegen::{Bitboard, File, IllegalMove, Move, Position, Role, Square, attacks};

use crate::Notation;
use crate::language::{Language, PieceSign};
use crate::written::{Step, WrittenMove};

/// Why a text is not a move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct MoveError(#[from] pub(crate) MoveErrorKind);

impl MoveError {
    /// What is wrong.
    pub fn kind(&self) -> &MoveErrorKind {
        &self.0
    }

    /// Whether the text would not be a move in any position.
    pub fn is_unreadable(&self) -> bool {
        self.0 == MoveErrorKind::Unreadable
    }
}

/// The kinds of [`MoveError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MoveErrorKind {
    #[error("this is not a move in English, Russian, Czech, figurine or UCI notation")]
    Unreadable,
    #[error("{} notation has no such piece", .0.language())]
    ForeignLetter(Notation),
    #[error("no {role} can go to {to}")]
    NoneCanGo { role: Role, to: Square },
    #[error("no pawn on the {from}-file can capture on the {to}-file")]
    NoPawnCanCapture { from: File, to: File },
    #[error("the piece on {square} is a {found}, not a {written}")]
    OtherPiece { square: Square, found: Role, written: Role },
    #[error("the {role}s on {} can {} go there", list(*origins), if origins.count() > 2 { "all" } else { "both" })]
    Ambiguous { role: Role, origins: Bitboard },
    #[error("a side that is in check cannot pass")]
    PassInCheck,
    #[error("a player may not pass")]
    Pass,
    #[error("the game has already ended in checkmate")]
    AfterCheckmate,
    #[error("the game has already ended in stalemate")]
    AfterStalemate,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

fn list(squares: Bitboard) -> String {
    let mut names: Vec<String> = squares.into_iter().map(|square| square.to_string()).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} and {last}", names.join(", "))
}

impl WrittenMove {
    /// The legal move that this stands for, or `None` for a null move.
    pub fn resolve(self, position: &Position, language: Language) -> Result<Option<Move>, MoveErrorKind> {
        let resolved = match self {
            WrittenMove::Pass if position.in_check() => Err(MoveErrorKind::PassInCheck),
            WrittenMove::Pass => Ok(None),
            WrittenMove::Castling(side) => position.castle(side).map(Some).map_err(MoveErrorKind::from),
            WrittenMove::Step(step) => step.resolve(position, language).map(Some),
        };
        resolved.map_err(|fault| match position.count_moves() {
            0 if position.in_check() => MoveErrorKind::AfterCheckmate,
            0 => MoveErrorKind::AfterStalemate,
            _ => fault,
        })
    }
}

impl Step {
    fn resolve(self, position: &Position, language: Language) -> Result<Move, MoveErrorKind> {
        let meaning = |sign: PieceSign| sign.role_in(language).ok_or(MoveErrorKind::ForeignLetter(language.into()));
        let role = self.piece.map(meaning).transpose()?;
        let promotion = self.promotion.map(meaning).transpose()?;
        if let (Some(from), Some(to)) = (self.from(), self.to()) {
            return match (position.piece_at(from).map(|piece| piece.role()), role) {
                (Some(found), Some(written)) if found != written => {
                    Err(MoveErrorKind::OtherPiece { square: from, found, written })
                }
                _ => Ok(position.find_move(from, to, promotion)?),
            };
        }
        let found = self.find(position, role.unwrap_or(Role::Pawn), promotion);
        if let Err(MoveErrorKind::NoneCanGo { .. } | MoveErrorKind::Illegal(IllegalMove::Unreachable { .. })) = found
            && let Some(Ok(mv)) = self.with_file_as_piece().map(|step| step.resolve(position, language))
        {
            return Ok(mv);
        }
        found
    }

    /// Tries each man that matches the written move. Exactly one must be able to make it.
    fn find(self, position: &Position, role: Role, promotion: Option<Role>) -> Result<Move, MoveErrorKind> {
        let origins = self.origins(position, role);
        let mut legal = None;
        let mut movers = Bitboard::EMPTY;
        let mut broken_rule = None;
        for from in origins {
            let Some(to) = self.target(position, from) else { continue };
            match position.find_move(from, to, promotion) {
                Ok(mv) if mv.castling_side().is_some() => {}
                Ok(mv) => (legal, movers) = (Some(mv), movers | from),
                Err(IllegalMove::Unreachable { .. }) if origins.has_several() => {}
                Err(rule) if broken_rule.is_none_or(stops_on_the_way) => broken_rule = Some(rule),
                Err(_) => {}
            }
        }
        match (legal, broken_rule, self.to()) {
            (Some(_), ..) if movers.has_several() => Err(MoveErrorKind::Ambiguous { role, origins: movers }),
            (Some(mv), ..) => Ok(mv),
            (None, Some(rule), _) => Err(rule.into()),
            (None, None, Some(to)) => Err(MoveErrorKind::NoneCanGo { role, to }),
            (None, None, None) => {
                Err(MoveErrorKind::NoPawnCanCapture { from: self.from_file.unwrap_or(self.to_file), to: self.to_file })
            }
        }
    }

    fn origins(self, position: &Position, role: Role) -> Bitboard {
        let files = match (self.from_file, role) {
            // Nobody writes a pawn's advance as `bb5`.
            (Some(file), Role::Pawn) if file == self.to_file => Bitboard::EMPTY,
            (Some(file), _) => Bitboard::file(file),
            (None, Role::Pawn) => Bitboard::file(self.to_file),
            (None, _) => Bitboard::FULL,
        };
        position.pieces(position.turn(), role) & files & self.from_rank.map_or(Bitboard::FULL, Bitboard::rank)
    }

    fn target(self, position: &Position, from: Square) -> Option<Square> {
        self.to().or_else(|| (attacks::pawn(position.turn(), from) & Bitboard::file(self.to_file)).first())
    }
}

/// Whether the man cannot reach the target at all. Another man's error is then reported in preference, since that man
/// is more likely the one meant.
fn stops_on_the_way(rule: IllegalMove) -> bool {
    matches!(rule, IllegalMove::Blocked { .. } | IllegalMove::NothingToCapture(_) | IllegalMove::EnPassantClosed(_))
}
