//! A position as Russian books list it: `Белые: Крg1, Лa1, пп. f2, g2. Черные: Крg8.`

use urok_movegen::{Bitboard, Color, File, Piece, Position, Rank, Role, Setup, SetupError, Square};

use crate::cursor::{Cursor, is_space};
use crate::language::{Language, PieceSign};

/// Why a listing of the men is not a position.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ListingError {
    #[error("the listing does not say what stands on {0}: write a piece's letter before it, or `п.` for a pawn")]
    UnnamedMan(Square),
    #[error("`{0:.20}` in the listing is not a piece on a square")]
    UnknownWord(String),
    #[error("the listing has two men on {0}")]
    SharedSquare(Square),
    #[error("in the listing, {0}")]
    Impossible(#[from] SetupError),
}

/// The men of one side.
pub(crate) struct Army {
    pub color: Color,
    men: Result<Vec<(Role, Square)>, ListingError>,
}

impl Army {
    /// Reads `Белые:` or `Черные:` and the men after it. `None` if something else follows, such as a player's name.
    pub fn read(cursor: &mut Cursor) -> Option<Army> {
        cursor.attempt(|cursor| {
            let color = read_heading(cursor)?;
            skip_punctuation(cursor);
            read_man(&mut { *cursor }).filter(|(role, _)| role.is_some())?;
            Some(Army { color, men: read_men(cursor) })
        })
    }
}

const HEADINGS: [(&str, Color); 6] = [
    ("Белые", Color::White),
    ("БЕЛЫЕ", Color::White),
    ("Черные", Color::Black),
    ("ЧЕРНЫЕ", Color::Black),
    ("Чёрные", Color::Black),
    ("Че\u{308}рные", Color::Black),
];

/// Where in a line a listing may start.
pub(crate) fn find_heading(line: &str) -> Option<usize> {
    HEADINGS.iter().filter_map(|(heading, _)| line.find(heading)).min()
}

fn read_heading(cursor: &mut Cursor) -> Option<Color> {
    cursor.skip_spaces();
    HEADINGS.iter().find(|(heading, _)| cursor.eat(heading)).map(|&(_, color)| color)
}

/// Whether the next line lists more men, and is not the first move.
pub(crate) fn goes_on(line: &str, next_line: &str) -> bool {
    let is_cut_short = [",", ":", "п.", " и"].iter().any(|end| line.trim_end().ends_with(end));
    let mut cursor = Cursor(next_line);
    read_man(&mut cursor)
        .is_some_and(|(role, _)| is_cut_short || role == Some(Role::Pawn) || cursor.eat_any(&[",", "."]))
}

fn skip_punctuation(cursor: &mut Cursor) {
    cursor.take_while(|sign| is_space(sign) || matches!(sign, ',' | ';' | ':' | '.' | '-' | '–' | '—'));
}

fn read_men(cursor: &mut Cursor) -> Result<Vec<(Role, Square)>, ListingError> {
    let mut men: Vec<(Role, Square)> = Vec::new();
    loop {
        let gap = *cursor;
        skip_punctuation(cursor);
        let list_goes_on = cursor.since(gap).contains(',');
        let is_joined = cursor.eat("и ");
        if let Some((role, square)) = cursor.attempt(read_man) {
            let carried_over = men.last().map(|&(role, _)| role).filter(|&role| role == Role::Pawn || is_joined);
            men.push((role.or(carried_over).ok_or(ListingError::UnnamedMan(square))?, square));
        } else if cursor.attempt(read_head_count).is_none() {
            let ends_here = !list_goes_on || cursor.0.is_empty() || read_heading(&mut { *cursor }).is_some();
            let word = { *cursor }.take_while(|sign| !is_space(sign) && sign != ',');
            let is_faulty_man =
                word.starts_with(char::is_alphabetic) && word.contains(|sign: char| sign.is_ascii_digit());
            let is_remark = word.to_lowercase() == "ход";
            return if !is_faulty_man && (ends_here || is_remark) {
                Ok(men)
            } else {
                Err(ListingError::UnknownWord(word.into()))
            };
        }
    }
}

/// Reads `Крg1`, `пп. f2` or `g2`.
fn read_man(cursor: &mut Cursor) -> Option<(Option<Role>, Square)> {
    let read_square = |cursor: &mut Cursor| {
        let square = Square::new(cursor.file()?, cursor.rank()?);
        cursor.peek().is_none_or(|next| !next.is_alphanumeric()).then_some(square)
    };
    cursor.skip_spaces();
    if let Some(square) = cursor.attempt(read_square) {
        return Some((None, square));
    }
    let is_pawn = cursor.eat_any(&["пешки", "пешка", "пп", "п.п"]);
    let role = if is_pawn { Role::Pawn } else { PieceSign::read(cursor)?.role_in(Language::Russian)? };
    skip_punctuation(cursor);
    Some((Some(role), read_square(cursor)?))
}

/// Chess problems give the number of men as a checksum: `(5)`.
fn read_head_count(cursor: &mut Cursor) -> Option<()> {
    (cursor.eat("(") && !cursor.take_while(|digit| digit.is_ascii_digit()).is_empty() && cursor.eat(")")).then_some(())
}

/// The side to move, if a line of the title says it. A line that says nothing else is taken out.
pub(crate) fn take_stated_turn(title: &mut Vec<String>) -> Option<Color> {
    let turn = title.iter().rev().find_map(|line| stated_turn(line));
    title.retain(|line| line.split_whitespace().count() > 2 || stated_turn(line).is_none());
    turn
}

fn stated_turn(text: &str) -> Option<Color> {
    let text = text.to_lowercase().replace('ё', "е").replace('\u{308}', "").replace(is_space, " ");
    let says = |phrases: [&str; 2]| phrases.iter().any(|phrase| text.contains(phrase));
    let black = says(["ход черных", "черные начинают"]).then_some(Color::Black);
    black.or(says(["ход белых", "белые начинают"]).then_some(Color::White))
}

pub(crate) fn position_of(armies: Vec<Army>, turn: Color, move_number: u16) -> Result<Position, ListingError> {
    let mut setup = Setup::default();
    setup.turn = turn;
    setup.fullmove_number = move_number;
    for Army { color, men } in armies {
        for (role, square) in men? {
            if setup.board[square.index()].replace(Piece::new(color, role)).is_some() {
                return Err(ListingError::SharedSquare(square));
            }
        }
    }
    Ok(with_home_castling(setup)?)
}

/// A listing cannot say who has moved, so a king and a rook on their home squares may castle.
fn with_home_castling(mut setup: Setup) -> Result<Position, SetupError> {
    setup.castling_rooks = Bitboard::EMPTY;
    for color in Color::ALL {
        let home = |file| Square::new(file, Rank::First.relative_to(color));
        if setup.board[home(File::E).index()] == Some(Piece::new(color, Role::King)) {
            setup.castling_rooks |= Bitboard::from(home(File::A)) | home(File::H);
        }
    }
    Position::try_from(&setup)
}

/// The position as a listing. `None` if a listing would lose its castling rights, en passant square or halfmove clock.
pub(crate) fn write(position: &Position) -> Option<String> {
    let mut listed = Setup::from(position);
    listed.en_passant = None;
    listed.halfmove_clock = 0;
    with_home_castling(listed).ok().filter(|listed| listed == position)?;
    let army = |color: Color| {
        let mut men = Vec::new();
        for role in Role::ALL.into_iter().rev() {
            let mut squares = Vec::from_iter(position.pieces(color, role));
            squares.sort_by_key(|square| square.file());
            for (index, square) in squares.iter().enumerate() {
                let sign = match (role, index, squares.len()) {
                    (Role::Pawn, 0, 1) => "п. ",
                    (Role::Pawn, 0, _) => "пп. ",
                    _ => Language::Russian.alphabet().letter(role),
                };
                men.push(format!("{sign}{square}"));
            }
        }
        format!("{}: {}.\n", color.pick("Белые", "Черные"), men.join(", "))
    };
    Some(army(Color::White) + &army(Color::Black))
}
