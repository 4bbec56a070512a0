//! Files, ranks and squares.

use std::fmt;

use crate::Color;

/// A column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum File { A, B, C, D, E, F, G, H }

impl File {
    /// From a to h.
    pub const ALL: [File; 8] = [File::A, File::B, File::C, File::D, File::E, File::F, File::G, File::H];

    /// Its place in [`File::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its letter, in lower case.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Reads a lower-case letter.
    pub fn from_letter(letter: char) -> Option<File> {
        File::ALL.get((letter as usize).wrapping_sub('a' as usize)).copied()
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A row of the board, counted from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    /// From 1 to 8.
    pub const ALL: [Rank; 8] =
        [Rank::First, Rank::Second, Rank::Third, Rank::Fourth, Rank::Fifth, Rank::Sixth, Rank::Seventh, Rank::Eighth];

    /// Its place in [`Rank::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its digit.
    pub const fn digit(self) -> char {
        (b'1' + self as u8) as char
    }

    /// Reads a digit.
    pub fn from_digit(digit: char) -> Option<Rank> {
        Rank::ALL.get((digit as usize).wrapping_sub('1' as usize)).copied()
    }

    /// The same rank counted from `color`'s side: Black's first is the eighth.
    #[inline]
    pub fn relative_to(self, color: Color) -> Rank {
        color.pick(self, Rank::ALL[7 - self.index()])
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.digit().fmt(f)
    }
}

/// One of the 64 squares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Where a file and a rank cross.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square(rank as u8 * 8 + file as u8)
    }

    /// The square with this index, taken modulo 64.
    #[inline]
    pub const fn from_index(index: usize) -> Square {
        Square(index as u8 % 64)
    }

    /// Reads a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Square> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Square::new(File::from_letter(file.into())?, Rank::from_digit(rank.into())?))
    }

    /// a1 is 0, b1 is 1, and h8 is 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table look-up its bounds check.
        self.0 as usize % 64
    }

    /// Its column.
    #[inline]
    pub const fn file(self) -> File {
        // A match compiles to nothing, where `File::ALL[..]` would be a load.
        match self.index() % 8 {
            0 => File::A,
            1 => File::B,
            2 => File::C,
            3 => File::D,
            4 => File::E,
            5 => File::F,
            6 => File::G,
            _ => File::H,
        }
    }

    /// Its row.
    #[inline]
    pub const fn rank(self) -> Rank {
        match self.index() / 8 {
            0 => Rank::First,
            1 => Rank::Second,
            2 => Rank::Third,
            3 => Rank::Fourth,
            4 => Rank::Fifth,
            5 => Rank::Sixth,
            6 => Rank::Seventh,
            _ => Rank::Eighth,
        }
    }

    /// The same square seen from `color`'s side: Black's a1 is a8.
    #[inline]
    pub fn relative_to(self, color: Color) -> Square {
        Square(self.0 ^ color.pick(0, 56))
    }

    /// The square this many files to the right and ranks up, if it is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        match (self.file() as i32 + files as i32, self.rank() as i32 + ranks as i32) {
            (file @ 0..8, rank @ 0..8) => Some(Square((rank * 8 + file) as u8)),
            _ => None,
        }
    }

    /// Adds `step` to the square's index. The caller must know that the result is on the board.
    #[inline]
    pub(crate) const fn shifted(self, step: i8) -> Square {
        Square(self.0.wrapping_add_signed(step) % 64)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The Chebyshev distance: the number of king moves between two squares.
#[inline(always)]
pub fn distance(from: Square, to: Square) -> usize {
    from.file().index().abs_diff(to.file().index()).max(from.rank().index().abs_diff(to.rank().index()))
}
