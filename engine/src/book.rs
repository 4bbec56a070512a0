//! Polyglot opening books. A book is binary-searched on disk, so its size costs no memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use urok_movegen::{Game, Move, Position, Rank, Role, Square, Variant, attacks};

use crate::Limits;
use crate::limits::GLANCE_NODES;

const ENTRY_BYTES: u64 = 16;
/// How many evenly spaced entries are read to check that the book is sorted.
const SAMPLE: u64 = 1000;
/// The most entries that are read for one position.
const MOST_ENTRIES: usize = 1000;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is no Polyglot book: its size is not a multiple of 16 bytes, or zero")]
    Size,
    #[error("it is no Polyglot book: its entries are not in order")]
    Order,
    #[error("it is damaged: entry {0} holds an illegal move")]
    IllegalMove(u64),
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

/// An opening book in the Polyglot format. It picks among a position's moves by their weights.
///
/// ```no_run
/// use urok_engine::{Book, Engine};
///
/// let mut book = Book::open("openings.bin".as_ref())?;
/// book.set_last_move(12);
/// Engine::new()?.set_book(Some(book));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Book {
    file: File,
    entries: u64,
    last_move: u32,
    seed: u64,
}

impl Book {
    pub(crate) const DEFAULT_LAST_MOVE: u32 = 20;

    /// Opens a book. By default it is used for the first 20 moves of a game, and its seed is random.
    pub fn open(path: &Path) -> Result<Book, BookError> {
        let bytes = path.metadata()?.len();
        if bytes == 0 || !bytes.is_multiple_of(ENTRY_BYTES) {
            return Err(BookError::Size);
        }
        let book = Book {
            file: File::open(path)?,
            entries: bytes / ENTRY_BYTES,
            last_move: Book::DEFAULT_LAST_MOVE,
            seed: fastrand::u64(..),
        };
        let sample = (0..book.entries).step_by(book.entries.div_ceil(SAMPLE) as usize);
        let keys = sample.map(|index| Ok(book.entry(index)?.key)).collect::<io::Result<Vec<_>>>()?;
        if keys.is_sorted() { Ok(book) } else { Err(BookError::Order) }
    }

    /// Sets the last move number at which the book is used.
    pub fn set_last_move(&mut self, number: u32) {
        self.last_move = number;
    }

    /// The same seed picks the same move in a position.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// If the book has a move, limits the search to a short one of that move alone, which gives it a score and a ponder
    /// move.
    pub(crate) fn narrow(&self, game: &Game, limits: &mut Limits) -> Result<(), BookError> {
        if limits.mate.is_none()
            && u32::from(game.position().fullmove_number()) <= self.last_move
            && let Some(mv) = self.choose(game, &limits.search_moves, self.seed)?
        {
            limits.search_moves = vec![mv];
            limits.soft_nodes = Some(GLANCE_NODES);
        }
        Ok(())
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let mut file = &self.file;
        let mut bytes = [0; ENTRY_BYTES as usize];
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }

    /// The moves that have a weight, under the first of the position's keys that has any.
    fn moves(&self, game: &Game) -> Result<Vec<(Move, u16)>, BookError> {
        let mut found = keys_of(game).into_iter().map(|key| self.moves_under(key, game.position()));
        found.find(|moves| !moves.as_ref().is_ok_and(Vec::is_empty)).unwrap_or(Ok(Vec::new()))
    }

    fn moves_under(&self, key: u64, position: &Position) -> Result<Vec<(Move, u16)>, BookError> {
        let mut first = 0;
        let mut end = self.entries;
        while first < end {
            let middle = first.midpoint(end);
            if self.entry(middle)?.key < key {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        let mut moves = Vec::new();
        for index in (first..self.entries).take(MOST_ENTRIES) {
            match self.entry(index)? {
                entry if entry.key != key => break,
                Entry { weight: 0, .. } | Entry { mv: 0, .. } => {}
                Entry { mv, weight, .. } => {
                    moves.push((decode(position, mv).ok_or(BookError::IllegalMove(index + 1))?, weight))
                }
            }
        }
        Ok(moves)
    }

    /// Picks by weight, and among `allowed` unless that is empty.
    fn choose(&self, game: &Game, allowed: &[Move], seed: u64) -> Result<Option<Move>, BookError> {
        let mut moves = self.moves(game)?;
        moves.retain(|(mv, _)| allowed.is_empty() || allowed.contains(mv));
        let total: u64 = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
        let mut ticket = fastrand::Rng::with_seed(seed ^ game.position().key()).u64(..total.max(1)) as i64;
        let is_picked = |&(_, weight): &(Move, u16)| {
            ticket -= i64::from(weight);
            ticket < 0
        };
        Ok(moves.into_iter().find(is_picked).map(|(mv, _)| mv))
    }
}

/// The Polyglot keys that the game's position may have in a book. There are none with Chess960 castling rights, which
/// the format cannot express.
///
/// Polyglot counts an en passant square if a pawn stands ready to capture, even one that is pinned, and a `Position`
/// forgets such a square. Its key comes first. The same moves are legal without it, so that key is tried too.
fn keys_of(game: &Game) -> Vec<u64> {
    let position = game.position();
    if position.variant() != Variant::Standard {
        return Vec::new();
    }
    let fen = position.to_string();
    let with_en_passant = |square: Square| {
        let name = square.to_string();
        Vec::from_iter(fen.split(' ').take(3).chain([name.as_str()]).chain(fen.split(' ').skip(4))).join(" ")
    };
    let changes_no_move = |fen: &String| fen.parse().is_ok_and(|other: Position| other == *position);
    let fens = passed_squares(game).map(with_en_passant).filter(changes_no_move).chain([fen.clone()]);
    fens.filter_map(|fen| polyglot_book_rs::polyglot_hash_from_fen(&fen).ok()).collect()
}

/// The squares that a pawn may just have passed, to land beside one of the side to move.
fn passed_squares(game: &Game) -> impl Iterator<Item = Square> {
    let position = game.position();
    let turn = position.turn();
    position.pieces(!turn, Role::Pawn).into_iter().filter_map(move |pawn| {
        let [from, passed, to] =
            [Rank::Seventh, Rank::Sixth, Rank::Fifth].map(|rank| Square::new(pawn.file(), rank.relative_to(turn)));
        let may_have_come = pawn == to && game.moves().last().is_none_or(|last| [last.from(), last.to()] == [from, to]);
        let has_neighbour = (attacks::pawn(!turn, passed) & position.pieces(turn, Role::Pawn)).any();
        (may_have_come && has_neighbour).then_some(passed)
    })
}

fn decode(position: &Position, bits: u16) -> Option<Move> {
    let bits = usize::from(bits);
    let promotion = if bits >> 12 == 0 { None } else { Some(*Role::ALL.get(bits >> 12)?) };
    position.find_move(Square::from_index(bits >> 6), Square::from_index(bits), promotion).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Game {
        let mut game = Game::default();
        moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        game
    }

    fn entry(game: &Game, text: &str, weight: u16) -> Vec<u8> {
        let square = |at: usize| Square::from_name(&text[at..at + 2]).unwrap().index() as u16;
        [
            &keys_of(game)[0].to_be_bytes()[..],
            &(square(0) << 6 | square(2)).to_be_bytes(),
            &weight.to_be_bytes(),
            &[0; 4],
        ]
        .concat()
    }

    fn book_of(bytes: &[u8]) -> Result<Book, BookError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Book::open(file.path())
    }

    #[test]
    fn keys_are_those_of_the_format() {
        assert_eq!(keys_of(&after(""))[0], 0x463B_9618_1691_FC9C);
        assert_eq!(keys_of(&after("e2e4"))[0], 0x823C_9B50_FD11_4196);
        assert_eq!(keys_of(&after("e2e4 d7d5 e4e5 f7f5"))[0], 0x22A4_8B5A_8E47_FF78);
        assert_eq!(keys_of(&after("e2e4 d7d5 e4e5 f7f5 e1e2"))[0], 0x652A_607C_A3F2_42C1);
    }

    #[test]
    fn an_en_passant_square_counts_even_if_the_pawn_is_pinned() {
        let pinned = after("e2e4 e7e5 d2d4 e5d4 e4e5 d8e7 g1f3 d7d5");
        assert_eq!(keys_of(&pinned)[0], 0xEE1E_6F8E_B6EE_B743);
        let book = book_of(&entry(&pinned, "f1b5", 1)).unwrap();
        for game in [Game::new(pinned.position().clone()), pinned] {
            assert_eq!(book.choose(&game, &[], 0).unwrap().unwrap().to_string(), "f1b5");
        }
        assert!(!keys_of(&after("e2e4 e7e5 d2d4 e5d4 e4e5 d7d5 g1f3 d8e7")).contains(&0xEE1E_6F8E_B6EE_B743));
    }

    #[test]
    fn moves_are_chosen_by_weight_among_those_allowed() {
        let game = after("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5");
        let book =
            book_of(&[("e1h1", 3), ("d2d3", 1), ("a2a3", 0)].map(|(text, weight)| entry(&game, text, weight)).concat())
                .unwrap();
        let choose = |allowed: &[Move], seed| book.choose(&game, allowed, seed).unwrap().map(|mv| mv.to_string());
        let count = |text: &str| (0..1000).filter(|&seed| choose(&[], seed).as_deref() == Some(text)).count();
        assert!((700..800).contains(&count("e1g1")) && count("e1g1") + count("d2d3") == 1000);
        assert_eq!(choose(&[game.position().parse_move("d2d3").unwrap()], 0).as_deref(), Some("d2d3"));
        assert_eq!(choose(&[game.position().parse_move("h2h3").unwrap()], 0), None);
    }

    #[test]
    fn a_mutated_book_gives_an_error_or_a_legal_move() {
        let game = Game::default();
        let mut random = fastrand::Rng::with_seed(1);
        for seed in 0..std::env::var("UROK_FUZZ_FILES").map_or(300, |count| count.parse().unwrap()) {
            let mut bytes = ["e2e4", "d2d4", "g1f3"].map(|text| entry(&game, text, 9)).concat();
            bytes[random.usize(..48)] = random.u8(..);
            bytes.truncate(random.usize(..200));
            if let Ok(Some(mv)) = book_of(&bytes).and_then(|book| book.choose(&game, &[], seed)) {
                assert!(game.position().is_legal(mv));
            }
        }
    }
}
