//! The course of one game: whose turn it is, what a typed line does, and how it ends.

use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result};
use urok_engine::{Engine, Level, Limits, Score};
use urok_movegen::{Color, Game, Move, Outcome};
use urok_notation::{GameResult, Notation, Record, move_number};

use super::board::Board;
use super::console::{ask, has_colour, say};
use crate::files::{Entry, progress, write_atomically};
use crate::jobs::Jobs;
use crate::review::review_all;

const HELP: &str = "\
Type a move in any notation, such as e4, Nf3, g1f3, Кf3, Jf3 or O-O, or one of these:
  hint    suggest a move
  undo    take back your last move
  moves   list the legal moves, and those played so far
  board   show the board again
  draw    offer a draw
  resign  give up the game
  help    show this
  quit    leave";

/// The search at full strength behind a hint, or the answer to a draw offer.
const ADVICE_NODES: u64 = 200_000;

/// Urok takes a draw if it is not ahead by more than this, in centipawns. Early in the game it must be a pawn behind.
const DRAW_MARGIN: i32 = 30;
const EARLY_DRAW_MARGIN: i32 = -100;
const EARLY_MOVES: u16 = 20;

const MOVES_PER_ROW: usize = 10;

/// What is settled before the first move.
pub struct Terms {
    pub player: Color,
    pub elo: u32,
    pub seed: u64,
    pub notation: Notation,
    pub save: Option<PathBuf>,
}

pub struct Session {
    terms: Terms,
    engine: Engine,
    game: Game,
    /// The tags and annotations. It is brought up to date with the game after each change.
    record: Record,
    /// A result that the players chose, and not the rules, with its announcement.
    agreed: Option<(GameResult, String)>,
}

#[derive(PartialEq)]
enum Next {
    GoOn,
    Leave,
}

impl Session {
    pub fn new(record: Record, terms: Terms) -> Result<Session> {
        let (game, result) = (record.game(), record.result());
        let was_decided = result != GameResult::Open && game.outcome().is_none();
        let agreed = was_decided.then(|| (result, "the saved game is already decided".into()));
        Ok(Session { terms, engine: Engine::new()?, game, record, agreed })
    }

    pub fn run(mut self) -> Result<()> {
        // A new file shows at once whether it can be written. A resumed one stays as it is until the game changes.
        if !self.terms.save.as_deref().is_some_and(super::has_content) {
            self.save()?;
        }
        say(format_args!(
            "You play {} against Urok at level {}. Type a move, or `help`.",
            self.terms.player, self.terms.elo
        ))?;
        self.show_if_waiting()?;
        while self.take_turn()? == Next::GoOn {}
        Ok(())
    }

    fn take_turn(&mut self) -> Result<Next> {
        if let Some((result, announcement)) = self.ending() {
            say(format_args!("Game over: {announcement}. {result}"))?;
            return self.offer_review();
        }
        if self.game.position().turn() != self.terms.player {
            // A level brings its own limits.
            let (mv, _) = self.search(Some(Level::new(self.terms.elo, self.terms.seed)), &Limits::default())?;
            say(format_args!("Urok plays {}", self.spell(mv)))?;
            self.play(mv)?;
            return Ok(Next::GoOn);
        }
        match ask(&format!("Your move: {}", move_number(self.game.position())))? {
            Some(line) => self.obey(&line),
            None => Ok(Next::Leave),
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next> {
        let player = self.terms.player;
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(Next::Leave),
            "help" | "?" => say(HELP)?,
            "board" => self.show()?,
            "moves" => self.list_moves()?,
            "hint" => {
                let (mv, _) = self.advise()?;
                say(format_args!("Try {}", self.spell(mv)))?;
            }
            "undo" => self.undo()?,
            "draw" => self.answer_draw_offer()?,
            "resign" => self.agree(GameResult::Won(!player), format!("{player} resigns"))?,
            _ => match self.terms.notation.read_move(self.game.position(), &bare_move(line)) {
                Ok(mv) => self.play(mv)?,
                Err(error) if error.is_unreadable() => {
                    say(format_args!("`{line:.40}` is no move or command; try `help`."))?
                }
                Err(error) => say(format_args!("{line}: {error}."))?,
            },
        }
        Ok(Next::GoOn)
    }

    fn search(&mut self, level: Option<Level>, limits: &Limits) -> Result<(Move, Score)> {
        self.engine.set_level(level);
        // What a hint has found must not make a weak level stronger, nor change a seeded game.
        self.engine.new_game();
        let report = self.engine.search(&self.game, limits);
        Ok((report.best_move().context("there is no legal move")?, report.score()))
    }

    fn advise(&mut self) -> Result<(Move, Score)> {
        self.search(None, &Limits::nodes(ADVICE_NODES))
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.game.play(mv)?;
        self.note_change()?;
        self.show_if_waiting()
    }

    /// Goes back to before the player's last move, or before the resignation or the draw.
    fn undo(&mut self) -> Result<()> {
        if self.agreed.take().is_none() {
            let plies = if self.game.position().turn() == self.terms.player { 2 } else { 1 };
            if self.game.moves().len() < plies {
                return Ok(say("There is no move of yours to take back.")?);
            }
            (0..plies).for_each(|_| _ = self.game.undo());
        }
        self.note_change()?;
        self.show_if_waiting()
    }

    fn answer_draw_offer(&mut self) -> Result<()> {
        let margin = if self.game.position().fullmove_number() < EARLY_MOVES { EARLY_DRAW_MARGIN } else { DRAW_MARGIN };
        let accepts = match self.advise()?.1 {
            Score::Centipawns(players_lead) => -players_lead <= margin,
            Score::Mate(moves) => moves > 0,
        };
        if accepts {
            self.agree(GameResult::Drawn, "draw by agreement".into())
        } else {
            Ok(say("Urok declines, and plays on.")?)
        }
    }

    fn agree(&mut self, result: GameResult, announcement: String) -> Result<()> {
        self.agreed = Some((result, announcement));
        self.note_change()
    }

    fn ending(&self) -> Option<(GameResult, String)> {
        let by_rule =
            |outcome: Outcome| (outcome.winner().map_or(GameResult::Drawn, GameResult::Won), outcome.to_string());
        self.game.outcome().map(by_rule).or_else(|| self.agreed.clone())
    }

    fn offer_review(&mut self) -> Result<Next> {
        while !self.game.moves().is_empty()
            && let Some(answer) = ask("Review the game? (yes, no or undo)")?
        {
            match answer.to_lowercase().as_str() {
                "y" | "yes" | "review" | "" => return self.review().map(|()| Next::Leave),
                "n" | "no" | "quit" | "exit" => break,
                "undo" => return self.undo().map(|()| Next::GoOn),
                _ => say("The game is over. Type yes, no or undo.")?,
            }
        }
        Ok(Next::Leave)
    }

    fn review(&self) -> Result<()> {
        let (entry, progress) = (Entry { record: Some(self.record.clone()), fault: None }, progress("moves")?);
        review_all(iter::once(entry), &Jobs::default(), &progress, |review| {
            progress.finish_and_clear();
            Ok(say(format_args!("\n{}", review?.to_text(self.terms.notation).trim_end()))?)
        })
    }

    /// A full disk is no reason to lose the game that is still on the board.
    fn note_change(&mut self) -> Result<()> {
        Ok(self.save().or_else(|error| say(format_args!("The game is not saved: {error:#}")))?)
    }

    fn save(&mut self) -> Result<()> {
        self.record.set_game(&self.game);
        self.record.set_result(self.ending().map_or(GameResult::Open, |(result, _)| result));
        let Some(path) = &self.terms.save else { return Ok(()) };
        write_atomically(path, self.record.to_pgn().as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn spell(&self, mv: Move) -> String {
        self.terms.notation.spell_line(self.game.position(), &[mv])
    }

    fn list_moves(&self) -> Result<()> {
        let (position, notation) = (self.game.position(), self.terms.notation);
        if !self.game.moves().is_empty() {
            say(format_args!("Played: {}", notation.spell_line(self.game.start(), self.game.moves())))?;
        }
        let mut legal = Vec::from_iter(position.legal_moves().iter().map(|&mv| notation.spell(position, mv)));
        legal.sort();
        let rows = Vec::from_iter(legal.chunks(MOVES_PER_ROW).map(|row| row.join(" ")));
        Ok(say(format_args!("Legal: {}", rows.join("\n       ")))?)
    }

    /// Urok answers at once, so the board before its move would only scroll by.
    fn show_if_waiting(&self) -> Result<()> {
        if self.game.position().turn() == self.terms.player || self.ending().is_some() { self.show() } else { Ok(()) }
    }

    fn show(&self) -> Result<()> {
        let (position, mut earlier) = (self.game.position(), self.game.clone());
        let board = Board { position, last_move: earlier.undo(), viewer: self.terms.player, has_colour: has_colour() };
        let last_move = board
            .last_move
            .map(|mv| format!("Last move: {}", self.terms.notation.spell_line(earlier.position(), &[mv])));
        let check =
            (position.in_check() && self.ending().is_none()).then(|| format!("{} is in check.", position.turn()));
        let notes = Vec::from_iter([last_move, Some(board.material()), check].into_iter().flatten());
        Ok(say(format_args!("\n{}\n", board.draw(&notes)))?)
    }
}

/// Without the number and the spaces of `1. e4` or `e2 e4`.
fn bare_move(line: &str) -> String {
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let text =
        if after_digits.starts_with(['.', '…']) { after_digits.trim_start_matches(['.', '…']) } else { line };
    text.split_whitespace().collect()
}
