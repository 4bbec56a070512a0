//! The notations, and how each spells a move.

use urok_movegen::{Bitboard, CastlingSide, Color, Move, Position, Role, Variant, attacks};

use crate::MoveError;
use crate::language::{Alphabet, FIGURINES, Language};
use crate::resolve::MoveErrorKind;
use crate::written::WrittenMove;

/// Enough bytes for nearly any move, so that its text need not grow.
const ROOM_FOR_MOVE: usize = 16;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// English short algebraic, as in PGN: `Nxg5`.
    #[default]
    San,
    /// English long algebraic: `Nf3xg5`.
    Long,
    /// Two squares, as engines write: `f3g5`.
    Uci,
    /// Russian short: `К:g5`.
    Russian,
    /// Russian long: `Кf3:g5`.
    RussianLong,
    /// Czech: `Jxg5`.
    Czech,
    /// Figurines: `♘xg5`.
    Figurine,
    /// German: `Sxg5`.
    German,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = {
        use Notation::*;
        &[San, Long, Uci, Russian, RussianLong, Czech, Figurine, German]
    };

    /// Its short name, such as `ru-long`.
    pub fn name(self) -> &'static str {
        ["san", "long", "uci", "ru", "ru-long", "cs", "figurine", "de"][self as usize]
    }

    pub(crate) fn language(self) -> Language {
        match self {
            Notation::Russian | Notation::RussianLong => Language::Russian,
            Notation::Czech => Language::Czech,
            Notation::German => Language::German,
            _ => Language::English,
        }
    }

    /// Reads one move in any notation. `self` decides whether a Latin `K` is a king or a Russian knight, and whether
    /// `S` is a Czech bishop or a German knight.
    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let written = WrittenMove::parse(text).ok_or(MoveErrorKind::Unreadable)?;
        let own = if has_cyrillic_piece(text) { Language::Russian } else { self.language() };
        let knows_signs = |&language: &Language| written.signs().all(|sign| sign.role_in(language).is_some());
        let language = [own].into_iter().chain(Language::ALL).find(knows_signs).unwrap_or(own);
        Ok(written.resolve(position, language)?.ok_or(MoveErrorKind::Pass)?)
    }

    /// Spells a move. One that is not legal in the position comes out as in UCI.
    pub fn spell(self, position: &Position, mv: Move) -> String {
        match position.play(mv) {
            Ok(after) => self.spell_between(position, mv, &after, position.variant()),
            Err(_) => mv.to_string(),
        }
    }

    /// Spells moves that follow each other, with their numbers, as far as they are legal: `3... fxg5 4. Qh5#`.
    pub fn spell_line(self, position: &Position, moves: &[Move]) -> String {
        let mut position = position.clone();
        let mut words = Vec::new();
        for &mv in moves {
            let Ok(after) = position.play(mv) else { break };
            if self != Notation::Uci && (words.is_empty() || position.turn() == Color::White) {
                words.push(move_number(&position));
            }
            words.push(self.spell_between(&position, mv, &after, position.variant()));
            position = after;
        }
        words.join(" ")
    }

    pub(crate) fn spell_between(self, before: &Position, mv: Move, after: &Position, variant: Variant) -> String {
        let alphabet = match self {
            Notation::Uci => return mv.to_uci(variant),
            Notation::Figurine => &FIGURINES,
            _ => self.language().alphabet(),
        };
        let mut text = match mv.castling_side() {
            Some(side) => alphabet.castling[usize::from(side == CastlingSide::Long)].into(),
            None => spell_step(alphabet, matches!(self, Notation::Long | Notation::RussianLong), before, mv),
        };
        text.push_str(match after.checkers().count() {
            0 => "",
            _ if after.is_checkmate() => alphabet.mate,
            1 => "+",
            _ => alphabet.double_check,
        });
        text
    }
}

impl From<Language> for Notation {
    fn from(language: Language) -> Notation {
        match language {
            Language::English => Notation::San,
            Language::Russian => Notation::Russian,
            Language::Czech => Notation::Czech,
            Language::German => Notation::German,
        }
    }
}

/// What stands before the next move: `3.` for White's, and `3...` for Black's.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), position.turn().pick(".", "..."))
}

/// Whether the text has a Cyrillic piece letter. Cyrillic look-alikes of file letters and of the mate sign do not
/// count, since they are typed by mistake in any language.
pub(crate) fn has_cyrillic_piece(text: &str) -> bool {
    !text.is_ascii() && text.contains(['К', 'к', 'С', 'Л', 'л', 'Ф', 'ф'])
}

fn spell_step(alphabet: &Alphabet, is_long: bool, position: &Position, mv: Move) -> String {
    let from = mv.from();
    let to = mv.to();
    let captures = position.captured(mv).is_some();
    let role = position.piece_at(from).map_or(Role::Pawn, |piece| piece.role());
    let is_terse = role == Role::Pawn && captures && alphabet.terse_pawn_captures && !is_long;
    let (needs_file, needs_rank) = match role {
        _ if is_long => (true, true),
        Role::Pawn => (captures, false),
        _ => disambiguation(position, mv),
    };
    let mut text = String::with_capacity(ROOM_FOR_MOVE) + alphabet.letter(role);
    text.extend(needs_file.then(|| from.file().letter()));
    text.extend(needs_rank.then(|| from.rank().digit()));
    text.extend(if captures && !is_terse { Some(alphabet.capture) } else { is_long.then_some('-') });
    text.push(to.file().letter());
    text.extend((!is_terse || shares_its_files(position, mv)).then(|| to.rank().digit()));
    if let Some(role) = mv.promotion() {
        text.extend([alphabet.promotion, alphabet.letter(role)]);
    }
    text
}

/// Whether the file and the rank of a piece are needed to tell it from the others that could make the move.
fn disambiguation(position: &Position, mv: Move) -> (bool, bool) {
    let from = mv.from();
    let to = mv.to();
    let Some(piece) = position.piece_at(from) else { return (false, false) };
    let alike = attacks::of(piece, to, position.occupied()) & position.pieces(piece.color(), piece.role());
    let mut rivals = Bitboard::EMPTY;
    for rival in alike.into_iter().filter(|&rival| rival != from && position.find_move(rival, to, None).is_ok()) {
        rivals |= rival;
    }
    let shares_file = (rivals & Bitboard::file(from.file())).any();
    let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
    (rivals.any() && (!shares_file || shares_rank), shares_file)
}

/// Whether another pawn captures from the same file to the same file.
fn shares_its_files(position: &Position, mv: Move) -> bool {
    let pawns = position.pieces(position.turn(), Role::Pawn) & Bitboard::file(mv.from().file());
    let is_rival = |other: &Move| pawns.contains(other.from()) && other.from() != mv.from();
    pawns.has_several()
        && position.legal_moves().iter().any(|other| is_rival(other) && other.to().file() == mv.to().file())
}
