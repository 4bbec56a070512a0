//! The board as text.

use anstyle::{Ansi256Color, Style};
use urok_eval::{material, piece_value};
use urok_movegen::{Bitboard, Color, File, Move, Piece, Position, Rank, Role, Square};
use urok_words::Language;
use urok_words::internal::Words;

/// Middle tones, on which both armies can be seen.
const LIGHT: Ansi256Color = Ansi256Color(180);
const DARK: Ansi256Color = Ansi256Color(137);
const MOVED: Ansi256Color = Ansi256Color(107);
const IN_CHECK: Ansi256Color = Ansi256Color(167);
const WHITE_MEN: Ansi256Color = Ansi256Color(231);
const BLACK_MEN: Ansi256Color = Ansi256Color(16);

/// The selector after the pawn keeps a terminal from drawing it as an emoji.
const SOLID_FIGURINES: [&str; 6] = ["♟\u{FE0E}", "♞", "♝", "♜", "♛", "♚"];
const HOLLOW_FIGURINES: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];

pub struct Board<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    /// The side at the bottom.
    pub viewer: Color,
    pub has_colour: bool,
    pub words: Words,
}

impl Board<'_> {
    /// With one note beside each of the first ranks.
    pub fn draw(&self, notes: &[String]) -> String {
        let mut files = File::ALL;
        let mut notes = notes.iter();
        if self.viewer == Color::Black {
            files.reverse();
        }
        let mut text = String::new();
        for rank in Rank::ALL.map(|rank| rank.relative_to(!self.viewer)) {
            let squares = files.map(|file| self.square(Square::new(file, rank))).concat();
            text += format!(" {rank} {squares}   {}", notes.next().map_or("", String::as_str)).trim_end();
            text += "\n";
        }
        text + "  " + &files.map(|file| format!("  {file}")).concat()
    }

    fn square(&self, square: Square) -> String {
        let piece = self.position.piece_at(square);
        let has_moved = self.last_move.is_some_and(|mv| square == mv.from() || square == landing_square(mv));
        if !self.has_colour {
            let sign = piece.map_or(".".into(), |piece| self.plain_sign(piece));
            return if has_moved { format!("[{sign}]") } else { format!(" {sign} ") };
        }
        let background = match square {
            _ if self.position.in_check() && square == self.position.king(self.position.turn()) => IN_CHECK,
            _ if has_moved => MOVED,
            _ if Bitboard::DARK.contains(square) => DARK,
            _ => LIGHT,
        };
        let ink = piece.map(|piece| piece.color().pick(WHITE_MEN, BLACK_MEN).into());
        let style = Style::new().bg_color(Some(background.into())).fg_color(ink);
        let figurine = piece.map_or(" ", |piece| SOLID_FIGURINES[piece.role().index()]);
        format!("{style} {figurine} {style:#}")
    }

    /// FEN's letters stand for the English names of the men.
    fn plain_sign(&self, piece: Piece) -> String {
        match self.words.language {
            Language::English => piece.letter().into(),
            _ => piece.color().pick(HOLLOW_FIGURINES, SOLID_FIGURINES)[piece.role().index()].into(),
        }
    }

    /// "Material: White 39, Black 36 (White +3)"
    pub fn material(&self) -> String {
        let [white, black] = Color::ALL.map(|side| material(self.position, side) / piece_value(Role::Pawn));
        match white - black {
            0 => self.words.material_level(white, black),
            lead @ 1.. => self.words.material_uneven(white, black, Color::White, lead),
            lead => self.words.material_uneven(white, black, Color::Black, -lead),
        }
    }
}

fn landing_square(mv: Move) -> Square {
    mv.castling_side().map_or(mv.to(), |side| side.king_target(mv.from()))
}
