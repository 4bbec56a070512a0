//! The terminal's face of a game: typed lines become commands, and events become sentences.

use std::iter;
use std::time::{Duration, Instant};

use anyhow::Result;
use urok_coach::{Command, Event, Sparring};
use urok_movegen::{Color, Move};
use urok_notation::{Notation, move_number};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::files::{Entry, SavedGame, progress};
use crate::jobs::Jobs;
use crate::review::review_all;
use crate::terminal::board::Board;
use crate::terminal::console::{ask, has_colour, say};
use crate::terminal::input::{Keyword, read_move};

const MOVES_PER_ROW: usize = 10;

pub struct Terminal {
    pub sparring: Sparring,
    pub words: Words,
    pub notation: Notation,
    pub save: Option<SavedGame>,
    /// The side at the bottom of the board.
    pub viewer: Color,
}

#[derive(PartialEq)]
enum Next {
    GoOn,
    Leave,
}

impl Terminal {
    pub fn run(mut self) -> Result<()> {
        let terms = self.sparring.terms();
        say(self.words.play_greeting(terms.player, terms.elo))?;
        self.show_if_waiting()?;
        while self.take_turn()? == Next::GoOn {}
        Ok(())
    }

    fn take_turn(&mut self) -> Result<Next> {
        if let Some(ending) = self.sparring.ending() {
            say(self.words.game_over(&ending.in_words(self.words.language), ending.result().token()))?;
            return self.offer_review();
        }
        if self.sparring.is_uroks_turn() {
            let events = self.sparring.answer();
            self.tell(&events)?;
            return Ok(Next::GoOn);
        }
        let asked = Instant::now();
        let Some(line) = ask(&self.words.your_move(&move_number(self.sparring.game().position())))? else {
            return Ok(Next::Leave);
        };
        let flag = self.sparring.spend(asked.elapsed());
        if flag.is_empty() { self.read(&line) } else { self.tell(&flag).map(|()| Next::GoOn) }
    }

    fn read(&mut self, line: &str) -> Result<Next> {
        match Keyword::parse(line) {
            _ if line.is_empty() => {}
            Some(Keyword::Quit) => return Ok(Next::Leave),
            Some(Keyword::Help) => say(self.words.play_help())?,
            Some(Keyword::Board) => self.show()?,
            Some(Keyword::Moves) => self.list_moves()?,
            Some(Keyword::Hint) => self.obey(Command::Hint)?,
            Some(Keyword::Threat) => self.obey(Command::Threat)?,
            Some(Keyword::Flip) => {
                self.viewer = !self.viewer;
                self.show()?;
            }
            Some(Keyword::Undo) => self.obey(Command::TakeBack)?,
            Some(Keyword::Draw) => self.obey(Command::OfferDraw)?,
            Some(Keyword::Resign) => self.obey(Command::Resign)?,
            Some(Keyword::Yes | Keyword::No) | None => {
                match read_move(line, self.sparring.game().position(), self.notation, self.words) {
                    Ok(mv) => return self.play(mv),
                    Err(complaint) => say(complaint)?,
                }
            }
        }
        Ok(Next::GoOn)
    }

    fn play(&mut self, mv: Move) -> Result<Next> {
        let events = self.sparring.obey(Command::Move(mv));
        self.tell(&events)?;
        while events.iter().any(|event| matches!(event, Event::Blunder(_))) {
            let Some(answer) = ask(&self.words.take_back_question())? else { return Ok(Next::Leave) };
            match Keyword::parse(&answer) {
                Some(Keyword::Yes | Keyword::Undo) => return self.obey(Command::TakeBack).map(|()| Next::GoOn),
                Some(Keyword::No) => break,
                Some(Keyword::Quit) => return Ok(Next::Leave),
                _ => {}
            }
        }
        Ok(Next::GoOn)
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let events = self.sparring.obey(command);
        self.tell(&events)
    }

    fn tell(&mut self, events: &[Event]) -> Result<()> {
        let position = self.sparring.game().position();
        let language = self.words.language;
        for event in events {
            match event {
                Event::UrokMoved { before, mv } => {
                    say(self.words.urok_plays(&self.notation.spell_line(before, &[*mv])))?
                }
                Event::Hint(hint) => say(hint.to_text(position, language, self.notation))?,
                Event::Threat(threat) => say(threat.to_text(language, self.notation))?,
                Event::Blunder(judgement) => {
                    say(self.words.warning(&judgement.to_text(language, self.notation).unwrap_or_default()))?
                }
                Event::NothingToTakeBack => say(self.words.nothing_to_take_back())?,
                Event::DrawDeclined => say(self.words.draw_declined())?,
                _ => {}
            }
        }
        if events.iter().any(Event::changes_the_record) {
            self.save()?;
        }
        let moves_men = |event: &Event| event.changes_the_record() && !matches!(event, Event::Ended(_));
        if events.iter().any(moves_men) { self.show_if_waiting() } else { Ok(()) }
    }

    fn offer_review(&mut self) -> Result<Next> {
        while !self.sparring.game().moves().is_empty()
            && let Some(answer) = ask(&self.words.review_question())?
        {
            match if answer.is_empty() { Some(Keyword::Yes) } else { Keyword::parse(&answer) } {
                Some(Keyword::Yes) => return self.review().map(|()| Next::Leave),
                Some(Keyword::No | Keyword::Quit) => break,
                Some(Keyword::Undo) => return self.obey(Command::TakeBack).map(|()| Next::GoOn),
                _ => say(self.words.review_question_again())?,
            }
        }
        Ok(Next::Leave)
    }

    fn review(&self) -> Result<()> {
        let language = self.words.language;
        let entry = Entry::Whole(self.sparring.record_in(language));
        let progress = progress(self.words, Words::progress_in_moves)?;
        review_all(iter::once(entry), &Jobs::default(), language, &progress, |review| {
            progress.finish_and_clear();
            Ok(say(format_args!("\n{}", review?.to_text(self.notation).trim_end()))?)
        })
    }

    /// A full disk is no reason to lose the game that is still on the board.
    fn save(&mut self) -> Result<()> {
        if let Some(file) = &mut self.save
            && let Err(error) = file.write(&self.sparring.record().to_pgn())
        {
            say(self.words.not_saved(&error.to_string()))?;
        }
        Ok(())
    }

    fn list_moves(&self) -> Result<()> {
        let game = self.sparring.game();
        if !game.moves().is_empty() {
            say(self.words.moves_played(&self.notation.spell_line(game.start(), game.moves())))?;
        }
        let position = game.position();
        let mut legal = Vec::from_iter(position.legal_moves().iter().map(|&mv| self.notation.spell(position, mv)));
        legal.sort();
        let rows = Vec::from_iter(legal.chunks(MOVES_PER_ROW).map(|row| row.join(" ")));
        let indent = " ".repeat(self.words.moves_legal("").chars().count());
        Ok(say(self.words.moves_legal(&rows.join(&format!("\n{indent}"))))?)
    }

    /// Urok answers at once, so the board before its move would only scroll by.
    fn show_if_waiting(&self) -> Result<()> {
        if self.sparring.is_uroks_turn() { Ok(()) } else { self.show() }
    }

    fn show(&self) -> Result<()> {
        let position = self.sparring.game().position();
        let mut earlier = self.sparring.game().clone();
        let last_move = earlier.undo();
        let board = Board { position, last_move, viewer: self.viewer, has_colour: has_colour(), words: self.words };
        let is_check = position.in_check() && self.sparring.ending().is_none();
        let notes = [
            last_move.map(|mv| self.words.last_move(&self.notation.spell_line(earlier.position(), &[mv]))),
            Some(board.material()),
            self.clocks(),
            is_check.then(|| self.words.in_check(position.turn())),
        ];
        Ok(say(format_args!("\n{}\n", board.draw(&Vec::from_iter(notes.into_iter().flatten()))))?)
    }

    fn clocks(&self) -> Option<String> {
        let face = |time: Duration| format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
        let [white, black] = Color::ALL.map(|side| self.sparring.time_left(side).map(face));
        Some(self.words.clocks(&white?, &black?))
    }
}
