//! Exercises asked at a terminal.

use anyhow::Result;
use urok_coach::{Attempt, Exercise};
use urok_engine::{Engine, Limits};
use urok_notation::{Notation, move_number};
use urok_words::Language;
use urok_words::internal::Words;

use crate::terminal::board::Board;
use crate::terminal::console::{ask, has_colour, say};
use crate::terminal::input::{Keyword, read_move};

pub struct Quiz {
    words: Words,
    notation: Notation,
    engine: Engine,
    limits: Limits,
}

enum Finish {
    /// Without a hint or a wrong move.
    SolvedAlone,
    Other,
    Left,
}

impl Quiz {
    pub fn new(language: Language, notation: Notation, limits: Limits) -> Result<Quiz> {
        Ok(Quiz { words: language.words(), notation, engine: Engine::new()?, limits })
    }

    pub fn run(mut self, exercises: &[Exercise]) -> Result<()> {
        say(self.words.quiz_help())?;
        let mut solved = 0;
        let mut finished = 0;
        for exercise in exercises {
            say(format_args!("\n{}", self.words.exercise_number(finished + 1, exercises.len(), exercise.source())))?;
            match self.ask(exercise)? {
                Finish::SolvedAlone => solved += 1,
                Finish::Other => {}
                Finish::Left => break,
            }
            say(exercise.explanation(self.words.language, self.notation).join("\n"))?;
            finished += 1;
        }
        Ok(say(format_args!("\n{}", self.words.solved_alone(solved, finished)))?)
    }

    fn ask(&mut self, exercise: &Exercise) -> Result<Finish> {
        let position = exercise.position();
        let language = self.words.language;
        let mut hints = exercise.hints().into_iter();
        let mut finish = Finish::SolvedAlone;
        self.show(exercise)?;
        while let Some(line) = ask(&self.words.your_move(&move_number(position)))? {
            match Keyword::parse(&line) {
                _ if line.is_empty() => {}
                Some(Keyword::Quit) => break,
                Some(Keyword::Resign) => return Ok(Finish::Other),
                Some(Keyword::Board) => self.show(exercise)?,
                Some(Keyword::Hint) => {
                    let Some(hint) = hints.next() else { return Ok(Finish::Other) };
                    say(hint.to_text(position, language, self.notation))?;
                    finish = Finish::Other;
                }
                Some(_) => say(self.words.quiz_help())?,
                None => match read_move(&line, position, self.notation, self.words) {
                    Err(complaint) => say(complaint)?,
                    Ok(mv) => match exercise.attempt(mv, &mut self.engine, &self.limits) {
                        Some(Attempt::Wrong(judgement)) => {
                            say(self
                                .words
                                .wrong_answer(&judgement.to_text(language, self.notation).unwrap_or_default()))?;
                            finish = Finish::Other;
                        }
                        _ => return Ok(say(self.words.right_answer()).map(|()| finish)?),
                    },
                },
            }
        }
        Ok(Finish::Left)
    }

    fn show(&self, exercise: &Exercise) -> Result<()> {
        let position = exercise.position();
        let board =
            Board { position, last_move: None, viewer: position.turn(), has_colour: has_colour(), words: self.words };
        Ok(say(format_args!("\n{}\n", board.draw(&[self.words.to_move(position.turn()), board.material()])))?)
    }
}
