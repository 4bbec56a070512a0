//! The letters that each language gives the pieces.

use std::fmt;
use std::sync::LazyLock;

use urok_movegen::Role;

use crate::cursor::Cursor;

/// How a language, or the figurines, write a move.
pub(crate) struct Alphabet {
    /// Knight, bishop, rook, queen, king.
    pieces: [&'static str; 5],
    pub capture: char,
    /// What stands before the piece that a pawn becomes.
    pub promotion: &'static str,
    /// Short, then long.
    pub castling: [&'static str; 2],
    pub double_check: &'static str,
    pub mate: &'static str,
    /// Whether a pawn's capture is just two files, as in `fg`.
    pub terse_pawn_captures: bool,
}

const ENGLISH: Alphabet = Alphabet {
    pieces: ["N", "B", "R", "Q", "K"],
    capture: 'x',
    promotion: "=",
    castling: ["O-O", "O-O-O"],
    double_check: "+",
    mate: "#",
    terse_pawn_captures: false,
};

const CZECH: Alphabet =
    Alphabet { pieces: ["J", "S", "V", "D", "K"], promotion: "", castling: ["0-0", "0-0-0"], ..ENGLISH };

const GERMAN: Alphabet = Alphabet { pieces: ["S", "L", "T", "D", "K"], ..CZECH };

const RUSSIAN: Alphabet = Alphabet {
    pieces: ["К", "С", "Л", "Ф", "Кр"],
    capture: ':',
    double_check: "++",
    mate: "Х",
    terse_pawn_captures: true,
    ..CZECH
};

pub(crate) const FIGURINES: Alphabet = Alphabet { pieces: ["♘", "♗", "♖", "♕", "♔"], ..ENGLISH };

impl Alphabet {
    /// Nothing for a pawn.
    pub fn letter(&self, role: Role) -> &'static str {
        role.index().checked_sub(1).map_or("", |index| self.pieces[index])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Russian,
    Czech,
    German,
}

impl Language {
    pub const ALL: [Language; 4] = [Language::English, Language::Russian, Language::Czech, Language::German];

    pub fn alphabet(self) -> &'static Alphabet {
        [&ENGLISH, &RUSSIAN, &CZECH, &GERMAN][self as usize]
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A piece letter or figurine, stored as its role in each language: `K` is a king in English and a knight in Russian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceSign([Option<Role>; Language::ALL.len()]);

impl PieceSign {
    /// A sign that all languages read alike.
    pub fn universal(role: Role) -> PieceSign {
        PieceSign([Some(role); _])
    }

    pub fn role_in(self, language: Language) -> Option<Role> {
        self.0[language as usize]
    }

    /// Reads a figurine, or the longest name of a piece in any language.
    pub fn read(cursor: &mut Cursor) -> Option<PieceSign> {
        static LATIN: LazyLock<[Option<PieceSign>; 128]> = LazyLock::new(|| {
            std::array::from_fn(|code| PieceSign::search(&mut Cursor(&char::from(code as u8).to_string())))
        });
        match cursor.0.as_bytes() {
            // Nearly every move is here. Only `Kp`, the Russian king, has a second letter.
            [letter @ ..128, b'a'..=b'h' | b'x' | b'1'..=b'8', ..] => {
                LATIN[usize::from(*letter)].inspect(|_| cursor.0 = &cursor.0[1..])
            }
            _ => PieceSign::search(cursor),
        }
    }

    fn search(cursor: &mut Cursor) -> Option<PieceSign> {
        if let Some(role) = cursor.take(universal_role) {
            return Some(PieceSign::universal(role));
        }
        let start = *cursor;
        let mut sign = None;
        for language in Language::ALL {
            for &role in &Role::ALL[1..] {
                let mut after = start;
                if !after.eat(language.alphabet().letter(role)) || after.0.len() > cursor.0.len() {
                    continue;
                }
                if after.0.len() < cursor.0.len() {
                    *cursor = after;
                    sign = None;
                }
                sign.get_or_insert(PieceSign([None; _])).0[language as usize] = Some(role);
            }
        }
        sign
    }
}

fn universal_role(sign: char) -> Option<Role> {
    match sign {
        '♙' | '♟' | 'P' | 'П' | 'п' => Some(Role::Pawn),
        '♘' | '♞' => Some(Role::Knight),
        '♗' | '♝' => Some(Role::Bishop),
        '♖' | '♜' => Some(Role::Rook),
        '♕' | '♛' => Some(Role::Queen),
        '♔' | '♚' => Some(Role::King),
        _ => None,
    }
}
