//! Fitting the playing levels to people's games.

mod judge;
mod tuning;

use std::fmt;
use std::path::PathBuf;

use rayon::prelude::*;
use urok_engine::Engine;
use urok_engine::internal::{STACK_BYTES, choice_at_depth};
use urok_eval::Evaluation;
use urok_human::{Anchor, Example, Habits, People, Temper};
use urok_movegen::Game;
use urok_notation::{Record, side_tag};

use self::tuning::{Band, Errors};
use crate::error::TrainError;
use crate::storage::{check_writable, write_atomically};

/// Where the tuning of each rating starts. Average errors do not tell how well a player holds on to a win, so the
/// composure is set by matches: without it, 400 points of rating are worth only about 60 in play.
const STARTS: [Anchor; 4] = [start(1000, -0.8), start(1300, -0.1), start(1600, 1.5), start(1900, 2.2)];
/// People this near a rating count as having it.
const BAND: u32 = 150;
/// Fewer positions would not tell how often people blunder, and more would only take longer.
const FEWEST_POSITIONS: usize = 1000;
const MOST_POSITIONS: usize = 5000;
/// The games are split into this many parts. A position is tested with habits that were fitted without its part.
const FOLDS: usize = 5;

const fn start(rating: u32, composure: f32) -> Anchor {
    Anchor { rating, temper: Temper { composure, ..Temper::PLAIN } }
}

/// A fit of the levels.
#[allow(missing_docs)]
pub struct LevelFit {
    /// What the levels play with.
    pub evaluation: Evaluation,
    pub output: PathBuf,
    pub threads: usize,
}

/// A level beside the people of its rating, in the same positions.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    rating: u32,
    positions: usize,
    people: Errors,
    level: Errors,
}

/// A position in which a person had a choice.
struct Turn {
    game: Game,
    example: Example,
    fold: usize,
}

impl LevelFit {
    /// Writes `people.txt`, and returns how each fitted level compares. Players without a rating are left out.
    pub fn run(&self, games: &[Record]) -> Result<Vec<Comparison>, TrainError> {
        check_writable(&self.output)?;
        rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build()?.install(|| {
            let turns: Vec<_> = games.par_iter().enumerate().map(|(n, game)| self.turns(game, n % FOLDS)).collect();
            let turns = Vec::from_iter(turns.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            let bands: Vec<_> = STARTS.iter().map(|start| near(start.rating, &turns)).collect::<Result<_, _>>()?;
            let held_out: Vec<_> = (0..FOLDS).into_par_iter().map(|fold| fit_without(Some(fold), &turns)).collect();
            let tuned = STARTS.into_par_iter().zip(bands).map(|(Anchor { rating, temper }, turns)| {
                let (temper, comparison) = Band::new(rating, turns, &held_out, self.engine()?).tune(temper);
                Ok((Anchor { rating, temper }, comparison))
            });
            let (anchors, comparisons) = tuned.collect::<Result<(Vec<_>, Vec<_>), TrainError>>()?;
            let people = People { habits: fit_without(None, &turns), anchors };
            write_atomically(&self.output, people.to_string().as_bytes())?;
            Ok(comparisons)
        })
    }

    fn engine(&self) -> Result<Engine, TrainError> {
        let mut engine = Engine::new()?;
        engine.set_hash(1)?;
        engine.set_evaluation(self.evaluation.clone());
        Ok(engine)
    }

    fn turns(&self, record: &Record, fold: usize) -> Result<Vec<Turn>, TrainError> {
        let mut engine = self.engine()?;
        let mut game = Game::new(record.start().clone());
        let mut turns = Vec::new();
        for played in record.plies().iter().map_while(|ply| ply.played()) {
            let rating_tag = format!("{}Elo", side_tag(game.position().turn()));
            let rating = record.tag(&rating_tag).and_then(|rating| rating.trim().parse().ok());
            if let Some(rating) = rating.filter(|_| game.position().count_moves() > 1) {
                engine.new_game();
                let choice = choice_at_depth(&mut engine, &game, Temper::PLAIN.depth as u32);
                turns.push(Turn { game: game.clone(), example: Example { choice, played, rating }, fold });
            }
            if game.play(played).is_err() {
                break;
            }
        }
        Ok(turns)
    }
}

/// A sample of the turns of people with about this rating.
fn near(rating: u32, turns: &[Turn]) -> Result<Vec<&Turn>, TrainError> {
    let band = turns.iter().filter(|turn| turn.example.rating.abs_diff(rating) <= BAND);
    let sample = fastrand::Rng::with_seed(1).choose_multiple(band, MOST_POSITIONS);
    if sample.len() < FEWEST_POSITIONS {
        return Err(TrainError::FewPeople { rating, moves: sample.len(), needed: FEWEST_POSITIONS });
    }
    Ok(sample)
}

fn fit_without(fold: Option<usize>, turns: &[Turn]) -> Habits {
    Habits::fit(&Vec::from_iter(turns.iter().filter(|turn| Some(turn.fold) != fold).map(|turn| &turn.example)))
}

impl Comparison {
    /// Whether the level's loss and blunders are within a quarter of the people's.
    pub fn holds(&self) -> bool {
        let is_near = |level: f32, people: f32| (level - people).abs() <= people / 4.0;
        is_near(self.level.loss, self.people.loss) && is_near(self.level.blunders, self.people.blunders)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Comparison { rating, positions, people, level } = self;
        write!(out, "{rating}, {positions} positions, people/level: loss {:.1}/{:.1}", people.loss, level.loss)?;
        write!(out, ", blunders {:.1}/{:.1}%", people.blunders, level.blunders)?;
        write!(out, ", throwaways {:.1}/{:.1}%", people.throwaways, level.throwaways)?;
        write!(out, ", gifts missed {:.0}/{:.0}%", people.gifts_missed, level.gifts_missed)?;
        write!(out, ", the same move {:.1}%", level.same_moves)
    }
}
