//! The rules of the game in words: how it ends, and why a move or a position cannot be.

use urok_movegen::{CastlingSide, Color, FenError, IllegalMove, Outcome, SetupError};

use crate::{InWords, Language};

impl InWords for Color {
    fn in_words(&self, language: Language) -> String {
        language.words().side_name(*self)
    }
}

impl InWords for Outcome {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match *self {
            Outcome::Checkmate { winner } => words.ends_in_checkmate(winner),
            Outcome::Stalemate => words.ends_in_stalemate(),
            Outcome::InsufficientMaterial => words.ends_in_insufficient_material(),
            Outcome::FiftyMoves => words.ends_in_fifty_moves(),
            Outcome::Repetition => words.ends_in_repetition(),
            _ => self.to_string(),
        }
    }
}

impl InWords for IllegalMove {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match *self {
            IllegalMove::Unreadable => words.move_needs_two_squares(),
            IllegalMove::NoPiece(square) => words.no_piece(square),
            IllegalMove::NotOwnPiece { role, square, owner } => words.not_own_piece(role, square, owner),
            IllegalMove::Unreachable { role, from, to } => words.unreachable(role, from, to),
            IllegalMove::Blocked { role, square } => words.blocked(role, square),
            IllegalMove::OwnMan { role, square } => words.own_man(role, square),
            IllegalMove::EnPassantClosed(square) => words.en_passant_closed(square),
            IllegalMove::NothingToCapture(square) => words.nothing_to_capture(square),
            IllegalMove::PromotionNeeded => words.promotion_needed(),
            IllegalMove::PromotionImpossible => words.promotion_impossible(),
            IllegalMove::KingIntoCheck(square) => words.king_into_check(square),
            IllegalMove::CheckUnanswered { role, square } => words.check_unanswered(role, square),
            IllegalMove::Pinned { role, square } => words.pinned(role, square),
            IllegalMove::NoCastlingRight(side) => match side {
                CastlingSide::Short => words.no_short_castling_right(),
                CastlingSide::Long => words.no_long_castling_right(),
            },
            IllegalMove::CastlingBlocked(square) => words.castling_blocked(square),
            IllegalMove::CastlingOutOfCheck => words.castling_out_of_check(),
            IllegalMove::CastlingAcrossAttack(square) => words.castling_across_attack(square),
            IllegalMove::OtherPosition => words.other_position(),
            _ => self.to_string(),
        }
    }
}

impl InWords for SetupError {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match *self {
            SetupError::MissingKing(side) => words.missing_king(side),
            SetupError::SeveralKings(side) => words.several_kings(side),
            SetupError::TooManyMen(side) => words.too_many_men(side),
            SetupError::PawnOnBackRank(square) => words.pawn_on_back_rank(square),
            SetupError::OpponentInCheck(side) => words.opponent_in_check(side),
            _ => self.to_string(),
        }
    }
}

impl InWords for FenError {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self {
            FenError::Empty => words.fen_empty(),
            FenError::RankCount(count) => words.fen_rank_count(*count),
            FenError::RankLength(rank) => words.fen_rank_length(*rank),
            FenError::UnknownPiece(sign, rank) => words.fen_unknown_piece(&format!("{sign:?}"), *rank),
            FenError::Turn(text) => words.fen_turn(&format!("{text:.20}")),
            FenError::Castling(sign) => words.fen_castling(&format!("{sign:?}")),
            FenError::EnPassant(text) => words.fen_en_passant(&format!("{text:.20}")),
            FenError::Counter(text) => words.fen_counter(&format!("{text:.20}")),
            FenError::ExtraField(text) => words.fen_extra_field(&format!("{text:.20}")),
            FenError::Impossible(cause) => cause.in_words(language),
            _ => self.to_string(),
        }
    }
}
