//! Forsyth-Edwards notation, with Shredder-FEN and X-FEN for Chess960.

use std::fmt;
use std::str::FromStr;

use crate::{Bitboard, CastlingSide, Color, File, Piece, Position, Rank, Role, Setup, SetupError, Square, Variant};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("a FEN has 8 ranks, and this one has {0}")]
    RankCount(usize),
    #[error("rank {0} of the FEN does not have 8 squares")]
    RankLength(Rank),
    #[error("{0:?} in rank {1} of the FEN is neither a piece nor a count of empty squares")]
    UnknownPiece(char, Rank),
    #[error("the side to move in a FEN is `w` or `b`, not `{0:.20}`")]
    Turn(String),
    #[error("{0:?} in the FEN is not a castling right")]
    Castling(char),
    #[error("`{0:.20}` in the FEN is not an en passant square")]
    EnPassant(String),
    #[error("`{0:.20}` in the FEN is not a move counter")]
    Counter(String),
    #[error("`{0:.20}` follows the six fields of the FEN")]
    ExtraField(String),
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl Position {
    /// Reads a FEN. Fields after the side to move may be missing. [`Setup`] lists the faults that are silently
    /// repaired.
    ///
    /// File letters (Shredder-FEN) always name a castling rook. `K` and `Q` mean the outermost rook in Chess960
    /// (X-FEN); in standard chess they hold only for a king and rook on their standard squares.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Position, FenError> {
        let mut fields = fen.split_whitespace();
        let board = read_board(fields.next().ok_or(FenError::Empty)?)?;
        let mut setup = Setup { board, turn: read_turn(fields.next().unwrap_or_default())?, ..Setup::default() };
        let men = Position::with_men(&setup);
        for letter in fields.next().unwrap_or_default().chars().filter(|&letter| letter != '-') {
            setup.castling_rooks |= read_castling_right(letter, &men, variant)?.map_or(Bitboard::EMPTY, Into::into);
        }
        if let Some(field) = fields.next().filter(|&field| field != "-") {
            setup.en_passant = Some(Square::from_name(field).ok_or_else(|| FenError::EnPassant(field.into()))?);
        }
        setup.halfmove_clock = read_counter(fields.next())?;
        setup.fullmove_number = read_counter(fields.next())?;
        match fields.next() {
            Some(extra) => Err(FenError::ExtraField(extra.into())),
            None => Ok(Position::try_from(&setup)?),
        }
    }

    /// Writes X-FEN: `K` or `Q` for the outermost rook, and a file letter for an inner one.
    pub fn to_x_fen(&self) -> String {
        self.fen_with(|color, side, rook| {
            let is_outermost = side.outermost(self.king(color), self.pieces(color, Role::Rook)) == Some(rook);
            match side {
                CastlingSide::Short if is_outermost => 'k',
                CastlingSide::Long if is_outermost => 'q',
                _ => rook.file().letter(),
            }
        })
    }

    /// Writes Shredder-FEN: a file letter for each castling rook.
    pub fn to_shredder_fen(&self) -> String {
        self.fen_with(|_, _, rook| rook.file().letter())
    }

    fn fen_with(&self, castling_letter: impl Fn(Color, CastlingSide, Square) -> char) -> String {
        let ranks: Vec<String> = Rank::ALL.iter().rev().map(|&rank| self.fen_rank(rank)).collect();
        let mut castling = String::new();
        for color in Color::ALL {
            for side in CastlingSide::ALL {
                let letter = self.castling_rook(color, side).map(|rook| castling_letter(color, side, rook));
                castling.extend(letter.map(|letter| color.pick(letter.to_ascii_uppercase(), letter)));
            }
        }
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            self.turn().pick('w', 'b'),
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant().map_or("-".into(), |square| square.to_string()),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    fn fen_rank(&self, rank: Rank) -> String {
        let squares = File::ALL.map(|file| self.piece_at(Square::new(file, rank)));
        let runs = squares.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter)).collect()
    }
}

fn read_board(field: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rank_count = field.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut board = [None; 64];
    for (text, rank) in field.rsplit('/').zip(Rank::ALL) {
        let mut filled = 0;
        for letter in text.chars() {
            let file = *File::ALL.get(filled).ok_or(FenError::RankLength(rank))?;
            if let Some(empty @ 1..) = letter.to_digit(10) {
                filled += empty as usize;
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter, rank))?;
                board[Square::new(file, rank).index()] = Some(piece);
                filled += 1;
            }
        }
        if filled != 8 {
            return Err(FenError::RankLength(rank));
        }
    }
    Ok(board)
}

fn read_turn(field: &str) -> Result<Color, FenError> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(FenError::Turn(field.into())),
    }
}

fn read_castling_right(letter: char, men: &Position, variant: Variant) -> Result<Option<Square>, FenError> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let king = men.king(color);
    let on_back_rank = |file| Square::new(file, Rank::First.relative_to(color));
    let side = match letter.to_ascii_lowercase() {
        'k' => CastlingSide::Short,
        'q' => CastlingSide::Long,
        file => return File::from_letter(file).map(on_back_rank).map(Some).ok_or(FenError::Castling(letter)),
    };
    Ok(match variant {
        _ if king != on_back_rank(king.file()) => None,
        Variant::Standard => (king.file() == File::E).then(|| on_back_rank(side.standard_rook_file())),
        Variant::Chess960 => side.outermost(king, men.pieces(color, Role::Rook)),
    })
}

fn read_counter(field: Option<&str>) -> Result<u16, FenError> {
    match field {
        None | Some("-") => Ok(0),
        Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => Ok(digits.parse().unwrap_or(u16::MAX)),
        Some(other) => Err(FenError::Counter(other.into())),
    }
}

/// [`Position::from_fen`] for standard chess, which reads back whatever `Display` writes.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_fen(fen, Variant::Standard)
    }
}

/// FEN, or Shredder-FEN where the castling rights are those of Chess960.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.variant() {
            Variant::Standard => self.to_x_fen(),
            Variant::Chess960 => self.to_shredder_fen(),
        })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
