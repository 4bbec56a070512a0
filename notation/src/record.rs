//! A game with all that was written about it.

use urok_movegen::{Color, Game, Move, Position, Variant};

use crate::{Epd, GameResult, Nag};

/// The name of the PGN tag that holds a side's player. Other tags of that side start with it, as `WhiteElo` does.
pub fn side_tag(side: Color) -> &'static str {
    side.pick("White", "Black")
}

/// A game with its tags, comments and variations. A position is a game without moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    /// The lines of plain text above the moves.
    pub(crate) title: Vec<String>,
    pub(crate) start: Position,
    pub(crate) variant: Variant,
    pub(crate) epd: Epd,
    pub(crate) main_line: Variation,
    pub(crate) result: Option<GameResult>,
}

/// A line of play: a game's main line, or moves to play instead of one of its own.
///
/// ```
/// use urok_notation::{ReadOptions, Reader};
///
/// let record = Reader::new(&b"1. e4 ({Quieter is} 1. d4 d5) e5"[..], ReadOptions::default()).next().unwrap()?;
/// let variation = &record.plies()[0].variations()[0];
/// assert_eq!(variation.comments(), ["Quieter is"]);
/// assert_eq!(variation.plies()[1].played().unwrap().to_string(), "d7d5");
/// # Ok::<(), urok_notation::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    pub(crate) comments: Vec<String>,
    pub(crate) plies: Vec<Ply>,
}

impl Variation {
    /// The comments before its first move.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Its moves, each of which may have variations of its own.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }
}

/// One side's move, with its marks, its comments and the variations that replace it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    pub(crate) mv: Option<Move>,
    pub(crate) nags: Vec<Nag>,
    pub(crate) comments: Vec<String>,
    pub(crate) variations: Vec<Variation>,
}

impl Record {
    /// The names and values of its tags, as they were written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, unless it is missing or says only that nothing is known.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(other, _)| other == name)?;
        value.contains(|sign| !matches!(sign, '?' | '.' | ' ')).then_some(value)
    }

    /// Adds a tag, or gives it another value. PGN takes `Result`, `SetUp` and `FEN` from the game itself.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// What people would call it: its players, or else its title, event or EPD `id`.
    pub fn name(&self) -> Option<String> {
        match (self.tag("White"), self.tag("Black")) {
            (None, None) if self.title.is_empty() => self.tag("Event").or(self.epd.id()).map(String::from),
            (None, None) => Some(self.title.join(", ")),
            (white, black) => Some(format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?"))),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Standard chess or Chess960.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// What its line of EPD said about the start position.
    pub fn epd(&self) -> &Epd {
        &self.epd
    }

    /// Its EPD operations, to change.
    pub fn epd_mut(&mut self) -> &mut Epd {
        &mut self.epd
    }

    /// The main line, with the comments before its first move.
    pub fn main_line(&self) -> &Variation {
        &self.main_line
    }

    /// The moves of the main line.
    pub fn plies(&self) -> &[Ply] {
        &self.main_line.plies
    }

    /// The main line, to annotate.
    pub fn plies_mut(&mut self) -> &mut [Ply] {
        &mut self.main_line.plies
    }

    /// The position before each move of the main line, and the one after the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut plies = self.plies().iter();
        std::iter::successors(Some(self.start.clone()), move |position| plies.next()?.played_in(position))
    }

    /// The main line as a game. A `Game` cannot hold null moves, so it starts after the last one.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for (ply, after) in self.plies().iter().zip(self.positions().skip(1)) {
            if ply.mv.is_none_or(|mv| game.play(mv).is_err()) {
                game = Game::new(after);
            }
        }
        game
    }

    /// Replaces the moves by those of `game`. The annotations are kept up to the first move that differs.
    pub fn set_game(&mut self, game: &Game) {
        if self.start != *game.start() {
            self.start = game.start().clone();
            self.variant = game.start().variant();
            self.epd = Epd::default();
            self.main_line = Variation::default();
        }
        let plies = &mut self.main_line.plies;
        plies.truncate(plies.iter().zip(game.moves()).take_while(|&(ply, &mv)| ply.mv == Some(mv)).count());
        plies.extend(game.moves()[plies.len()..].iter().map(|&mv| Ply::new(Some(mv))));
    }

    /// The result that was written down, or else the one that a mate or a stalemate shows.
    pub fn result(&self) -> GameResult {
        self.result.unwrap_or_else(|| match self.positions().last() {
            Some(last) if last.is_checkmate() => GameResult::Won(!last.turn()),
            Some(last) if last.count_moves() == 0 => GameResult::Drawn,
            _ => GameResult::Open,
        })
    }

    /// Writes down the result.
    pub fn set_result(&mut self, result: GameResult) {
        self.result = Some(result);
    }
}

impl Ply {
    pub(crate) fn new(mv: Option<Move>) -> Ply {
        Ply { mv, nags: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }

    pub(crate) fn played_in(&self, position: &Position) -> Option<Position> {
        self.mv.map_or_else(|| position.pass(), |mv| position.play(mv).ok())
    }

    /// `None` for a null move.
    pub fn played(&self) -> Option<Move> {
        self.mv
    }

    /// Its marks.
    pub fn nags(&self) -> &[Nag] {
        &self.nags
    }

    /// The comments that follow it.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The lines to play instead of it.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// Adds a mark, unless it is there already.
    pub fn add_nag(&mut self, nag: Nag) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }

    /// Adds a comment, unless it is there already.
    pub fn add_comment(&mut self, comment: &str) {
        if !self.comments.iter().any(|known| known == comment) {
            self.comments.push(comment.into());
        }
    }

    /// Adds moves to play instead of this one, unless a variation has them already. They are written as far as they
    /// are legal.
    pub fn add_variation(&mut self, moves: &[Move]) {
        let plies: Vec<Ply> = moves.iter().map(|&mv| Ply::new(Some(mv))).collect();
        if !plies.is_empty() && !self.variations.iter().any(|known| known.plies.starts_with(&plies)) {
            self.variations.push(Variation { comments: Vec::new(), plies });
        }
    }
}
