//! A position from a pupil's own game, with one clear answer.

use urok_engine::{Engine, Limits};
use urok_movegen::{Game, Move, Position};
use urok_notation::{Epd, Notation, Record};
use urok_review::internal::winning_chances;
use urok_review::{Chance, Judgement, Mark, Motif, Turn};
use urok_words::Language;

use crate::Hint;
use crate::deck::Card;

/// The winning chances that every other move must give up against the answer.
const CLEAR_MARGIN: f64 = 0.16;
/// An answer is checked by a search so many times as long as the review's.
const CHECK_FACTOR: u32 = 3;
/// A position whose best move leaves less of the winning chances teaches only how to lose slowly.
const LEAST_CHANCES: f64 = 0.25;
/// An answer that a search of this depth does not find is as hard as any.
const HARDEST_DEPTH: u32 = 10;
/// So much of a long mate is shown.
const MOST_PLIES: usize = 9;

/// The position before a mistake, in which only one move is good.
#[derive(Clone, Debug)]
pub struct Exercise {
    position: Position,
    chance: Chance,
    /// The game that it comes from.
    source: String,
    played: Move,
    difficulty: u32,
}

/// What comes of a move that is offered as the answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Attempt {
    /// It is the answer, or as good.
    Right,
    /// It is worse, for this reason.
    Wrong(Box<Judgement>),
}

impl Exercise {
    /// `None` unless the move is a mistake or a blunder, and one other move is clearly the best. `source` names the game.
    pub fn from_turn(turn: &Turn, source: &str, engine: &mut Engine, limits: &Limits) -> Option<Exercise> {
        turn.judge(engine, limits).mark().filter(|&mark| mark >= Mark::Mistake)?;
        // Whoever gets the position alone knows of no repetitions.
        let game = Game::new(turn.game().position().clone());
        let mut longer = for_checking(limits);
        let mut chance = Chance::find(&game, engine, &longer)?;
        let answer = chance.moves.first().copied().filter(|&answer| answer != turn.played())?;
        longer.search_moves = game.position().legal_moves().iter().copied().filter(|&mv| mv != answer).collect();
        let chances = winning_chances(chance.score);
        if chances < LEAST_CHANCES || chances - winning_chances(engine.search(&game, &longer).score()) < CLEAR_MARGIN {
            return None;
        }
        chance.moves.truncate(MOST_PLIES);
        let difficulty = 2 * depth_that_finds(answer, &game, engine)
            + chance.moves.len() as u32
            + 4 * u32::from(chance.gain.is_none());
        Some(Exercise {
            position: game.position().clone(),
            chance,
            source: source.into(),
            played: turn.played(),
            difficulty,
        })
    }

    /// Finds the solution again, of an exercise that was put away without it. `None` if there is no legal move.
    pub(crate) fn recall(card: &Card, engine: &mut Engine, limits: &Limits) -> Option<Exercise> {
        let position = card.position()?;
        let played = position.parse_move(&card.played).ok()?;
        let mut chance = Chance::find(&Game::new(position.clone()), engine, &for_checking(limits))?;
        chance.moves.truncate(MOST_PLIES);
        Some(Exercise { position, chance, source: card.source.clone(), played, difficulty: card.difficulty })
    }

    /// The move that the pupil played here.
    pub(crate) fn played(&self) -> Move {
        self.played
    }

    /// The patterns by which the solution wins.
    #[doc(hidden)]
    pub fn motifs(&self) -> &[Motif] {
        &self.chance.motifs
    }

    /// The position to solve.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The answer, and the play that shows its point.
    pub fn solution(&self) -> &[Move] {
        &self.chance.moves
    }

    /// The name of the game that it comes from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Greater for a harder one. It grows with the depth of search that finds the answer, and with the solution's length.
    pub fn difficulty(&self) -> u32 {
        self.difficulty
    }

    /// Each gives away more than the one before.
    pub fn hints(&self) -> Vec<Hint> {
        Hint::steps(&self.position, &self.chance)
    }

    /// Judges a move. `None` unless it is legal.
    pub fn attempt(&self, mv: Move, engine: &mut Engine, limits: &Limits) -> Option<Attempt> {
        let turn = Turn::new(&Game::new(self.position.clone()), mv)?;
        if self.solution().first() == Some(&mv) {
            return Some(Attempt::Right);
        }
        let judgement = turn.judge(engine, limits);
        Some(if judgement.better_line().is_some() { Attempt::Wrong(judgement.into()) } else { Attempt::Right })
    }

    /// The solution, a sentence for each motif, and the move that was played in the game.
    pub fn explanation(&self, language: Language, notation: Notation) -> Vec<String> {
        let mut lines = vec![notation.spell_line(&self.position, self.solution())];
        lines.extend(self.chance.motifs.iter().map(|motif| motif.to_text(language, notation) + "."));
        lines.push(language.words().played_in_the_game(&notation.spell_line(&self.position, &[self.played])));
        lines
    }

    /// A game that starts from the position, with the solution as its moves.
    pub fn to_pgn(&self, language: Language) -> String {
        let mut game = Game::new(self.position.clone());
        self.solution().iter().for_each(|&mv| _ = game.play(mv));
        let mut record = Record::default();
        record.set_game(&game);
        record.set_tag("Event", &self.source);
        record.set_tag("Annotator", "Urok");
        if let Some(answer) = record.plies_mut().first_mut() {
            self.explanation(language, Notation::San).iter().skip(1).for_each(|sentence| answer.add_comment(sentence));
        }
        record.to_pgn()
    }

    /// One line, with the answer as `bm` and the move of the game as `am`.
    pub fn to_epd(&self) -> String {
        let mut epd = Epd::default();
        self.solution().first().inspect(|&&answer| epd.set("bm", &Notation::San.spell(&self.position, answer)));
        epd.set("am", &Notation::San.spell(&self.position, self.played));
        // EPD has no way to escape a quote.
        epd.set("id", &format!("\"{}\"", self.source.replace('"', "'")));
        epd.to_line(&self.position) + "\n"
    }
}

fn for_checking(limits: &Limits) -> Limits {
    let mut longer = limits.clone();
    longer.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(CHECK_FACTOR.into()));
    longer.movetime = limits.movetime.map(|time| time.saturating_mul(CHECK_FACTOR));
    longer
}

/// The least depth from which on the search picks `answer`.
fn depth_that_finds(answer: Move, game: &Game, engine: &mut Engine) -> u32 {
    engine.new_game();
    let misses =
        (1..HARDEST_DEPTH).filter(|&depth| engine.search(game, &Limits::depth(depth)).best_move() != Some(answer));
    misses.max().map_or(1, |depth| depth + 1)
}
