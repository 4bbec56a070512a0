//! A match of a new network against the one in use. Its games go into files, so it resumes as self-play does.

use std::path::Path;

use urok_eval::Evaluation;
use urok_movegen::Color;

use crate::error::TrainError;
use crate::players::{Player, Scorebook, on_threads, play_game};
use crate::progress::{Listener, MatchScore};
use crate::record::Winner;
use crate::record_file::{RecordReader, RecordWriter};
use crate::referee::Referee;
use crate::starts::Start;

/// A network that is twice as wide searches about this share of the nodes in the same time.
const SPEED_AT_TWICE_THE_WIDTH: f64 = 0.85;

pub(crate) struct Challenge<'a> {
    pub(crate) champion: &'a Evaluation,
    pub(crate) challenger: &'a Evaluation,
    /// The champion's soft node limit for each move.
    pub(crate) nodes: u64,
    /// Each is played with both colours.
    pub(crate) openings: u64,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

impl Challenge<'_> {
    /// `files` get the challenger's games as White and as Black. The score is the challenger's.
    pub(crate) fn run(&self, files: [&Path; 2], listener: Listener) -> Result<MatchScore, TrainError> {
        let mut score = MatchScore::default();
        for (color, path) in Color::ALL.into_iter().zip(files) {
            let writer = RecordWriter::open(path, listener)?;
            let first_seed = self.seed.wrapping_add(writer.census().games);
            let scorebook = Scorebook::new(writer, first_seed);
            on_threads(self.threads, || self.play_into(&scorebook, color))?;
            let mut reader = RecordReader::open(path, listener)?;
            while let Some((record, _)) = reader.next_game()? {
                match record.result {
                    Winner::Nobody => score.draws += 1,
                    result if result == Winner::of(Some(color)) => score.wins += 1,
                    _ => score.losses += 1,
                }
            }
        }
        Ok(score)
    }

    fn play_into(&self, scorebook: &Scorebook, challenger: Color) -> Result<(), TrainError> {
        let mut players = [Player::new(self.champion, self.nodes)?, Player::new(self.challenger, self.fair_nodes())?];
        players.swap(1, challenger.index());
        while scorebook.census().games < self.openings {
            players.iter_mut().for_each(|player| player.engine.new_game());
            // The champion always vets the opening, so that the challenger gets the same openings with both colours.
            let start = Start::Opening.position(&mut players[(!challenger).index()].engine, &mut scorebook.next_dice());
            scorebook.append(&play_game(&mut players, start, Some(Referee::new(Start::Opening))))?;
        }
        Ok(())
    }

    /// The challenger's node limit, scaled by its estimated speed so that both sides get about the same time.
    fn fair_nodes(&self) -> u64 {
        let (Evaluation::Learned(old), Evaluation::Learned(new)) = (self.champion, self.challenger) else {
            return self.nodes;
        };
        let doublings = (new.shape().width() as f64 / old.shape().width() as f64).log2();
        (self.nodes as f64 * SPEED_AT_TWICE_THE_WIDTH.powf(doublings)) as u64
    }
}
