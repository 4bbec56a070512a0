//! Why a text cannot be read as a move or a game, in words.

use std::io;

use urok_notation::{ListingError, MoveError, MoveErrorKind, Note, NoteKind, ReadError, ReadErrorKind};

use crate::{InWords, Language};

impl InWords for MoveError {
    fn in_words(&self, language: Language) -> String {
        self.kind().in_words(language)
    }
}

impl InWords for MoveErrorKind {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match *self {
            MoveErrorKind::Unreadable => words.unreadable_move(),
            MoveErrorKind::ForeignLetter(notation) => words.foreign_letter(notation),
            MoveErrorKind::NoneCanGo { role, to } => words.none_can_go(role, to),
            MoveErrorKind::NoPawnCanCapture { from, to } => words.no_pawn_can_capture(from, to),
            MoveErrorKind::OtherPiece { square, found, written } => words.other_piece(square, found, written),
            MoveErrorKind::Ambiguous { role, origins } => {
                let squares = Vec::from_iter(origins.into_iter().map(|square| square.to_string()));
                words.ambiguous_move(role, &words.list(&squares), squares.len())
            }
            MoveErrorKind::PassInCheck => words.pass_in_check(),
            MoveErrorKind::Pass => words.pass(),
            MoveErrorKind::AfterCheckmate => words.move_after_checkmate(),
            MoveErrorKind::AfterStalemate => words.move_after_stalemate(),
            MoveErrorKind::Illegal(rule) => rule.in_words(language),
            _ => self.to_string(),
        }
    }
}

/// With the line and the number of the game.
impl InWords for ReadError {
    fn in_words(&self, language: Language) -> String {
        let cause = self.kind().in_words(language);
        match self.line().zip(self.game()) {
            Some((line, game)) => language.words().at_line_of_game(line, game, &cause),
            None => cause,
        }
    }
}

impl InWords for ReadErrorKind {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self {
            ReadErrorKind::Io(cause) => cause.in_words(language),
            ReadErrorKind::NoGame => words.no_game(),
            ReadErrorKind::NotText => words.not_text(),
            ReadErrorKind::TooLong => words.game_too_long(ReadErrorKind::MAX_GAME_MEGABYTES),
            ReadErrorKind::TooDeep => words.variations_too_deep(ReadErrorKind::MAX_NESTING),
            ReadErrorKind::OtherVariant(name) => words.other_variant(&format!("{name:.40}")),
            ReadErrorKind::NoPosition(text) => words.no_position(&format!("{text:.40}")),
            ReadErrorKind::MissingMove { side, number, next } => words.missing_move(*side, *number, (*next).into()),
            ReadErrorKind::BadTag(text) => words.bad_tag(&format!("{text:.40}")),
            ReadErrorKind::UnclosedComment => words.unclosed_comment(),
            ReadErrorKind::UnopenedComment => words.unopened_comment(),
            ReadErrorKind::UnclosedVariation => words.unclosed_variation(),
            ReadErrorKind::UnopenedVariation => words.unopened_variation(),
            ReadErrorKind::VariationWithoutMove => words.variation_without_move(),
            ReadErrorKind::Move { label, cause, .. } => format!("{label}: {}", cause.in_words(language)),
            ReadErrorKind::LanguageInDoubt(first, second) => words.language_in_doubt(*first, *second),
            ReadErrorKind::Fen(cause) => cause.in_words(language),
            ReadErrorKind::Listing(cause) => cause.in_words(language),
            _ => self.to_string(),
        }
    }
}

/// With the line and the number of the game. What was done about damage follows on a second line.
impl InWords for Note {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        let text = self.text();
        let mended = |cause: &ReadErrorKind, remedy: String| format!("{}\n  {remedy}", cause.in_words(language));
        let note = match self.kind() {
            NoteKind::LeftOut(cause) => mended(cause, words.left_out(text)),
            NoteKind::MadeComment(cause) => mended(cause, words.made_comment(text)),
            NoteKind::VariationClosed => mended(&ReadErrorKind::UnclosedVariation, words.variation_closed_before(text)),
            NoteKind::AlsoGerman => words.also_german(),
            NoteKind::ReadAsMove => words.read_as_move(text),
            NoteKind::ReadAsComment => words.read_as_comment(text),
            NoteKind::ReadAsCastling => words.read_as_castling(text),
            NoteKind::ReadAsResult => words.read_as_result(text),
            _ => return self.to_string(),
        };
        words.at_line_of_game(self.line(), self.game(), &note)
    }
}

impl InWords for ListingError {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self {
            ListingError::UnnamedMan(square) => words.listing_unnamed_man(*square),
            ListingError::UnknownWord(text) => words.listing_unknown_word(&format!("{text:.20}")),
            ListingError::SharedSquare(square) => words.listing_shared_square(*square),
            ListingError::Impossible(cause) => words.listing_impossible(&cause.in_words(language)),
            _ => self.to_string(),
        }
    }
}

/// The system words its errors in English. The common ones are translated, and the rest quoted.
impl InWords for io::Error {
    fn in_words(&self, language: Language) -> String {
        let kinds = [
            (io::ErrorKind::NotFound, "not_found"),
            (io::ErrorKind::PermissionDenied, "permission_denied"),
            (io::ErrorKind::IsADirectory, "is_a_directory"),
            (io::ErrorKind::StorageFull, "storage_full"),
        ];
        let name = kinds.into_iter().find_map(|(kind, name)| (kind == self.kind()).then_some(name));
        language.words().system_error(name.unwrap_or("other"), &self.to_string())
    }
}
