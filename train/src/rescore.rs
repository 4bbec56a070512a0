//! Bringing the scores of old games up to a newer network, without searching again.
//!
//! A shallow search's score is mostly the evaluation at the end of its line, errors and all, and a fit would learn those
//! errors back. The game went down about that line, so the score is moved by what the newer network thinks otherwise of
//! the positions there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use urok_eval::internal::{Evaluator, SCORE_UNIT};
use urok_eval::{Evaluation, FileError};
use urok_movegen::Position;
use urok_movegen::internal::Unchecked;

use crate::error::{TrainError, about};
use crate::progress::Listener;
use crate::record::{ScoredGame, is_quiet};
use crate::record_file::{Census, RecordReader, RecordWriter};

/// The plies after a search, among which its line is taken to end.
const LINE_END: std::ops::Range<usize> = 3..10;
/// Two positions, so that the worth of having the move mostly cancels.
const COMPARED_POSITIONS: usize = 2;
/// Above this a game is decided, and the score may be of a mate or of a known ending.
const LARGEST_LEARNED_SCORE: i32 = 6 * SCORE_UNIT;
const LARGEST_CHANGE: i32 = SCORE_UNIT;
/// About 20,000 games.
const BYTES_AT_ONCE: u64 = 8 << 20;

/// A rescoring of games.
#[derive(Clone, Debug)]
pub struct Rescore {
    /// The evaluation whose scores the games hold.
    pub from: Evaluation,
    /// The evaluation whose scores they get.
    pub to: Evaluation,
    /// How many games are rescored at once.
    pub threads: usize,
}

/// What a rescoring has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rescored {
    /// The games that were appended.
    pub added: Census,
    /// How many games were left out, as the file had them already.
    pub repeated: u64,
}

impl Rescore {
    /// Appends the games of `paths` to `output`, each only once, so that a killed run can go on.
    pub fn run(&self, paths: &[PathBuf], output: &Path, listener: Listener) -> Result<Rescored, TrainError> {
        let readers: Vec<_> = paths.iter().map(|path| RecordReader::open(path, listener)).collect::<Result<_, _>>()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        let mut known = HashSet::new();
        let mut writer = RecordWriter::open_with(output, listener, |record| {
            known.insert(record.fingerprint());
        })?;
        let mut rescored = Rescored::default();
        for (path, mut reader) in paths.iter().zip(readers) {
            while let (_, mut games) = reader.next_stretch(BYTES_AT_ONCE)?
                && !games.is_empty()
            {
                let read = games.len();
                games.retain(|(record, _)| known.insert(record.fingerprint()));
                rescored.repeated += (read - games.len()) as u64;
                let rescore = |judges: &mut Judges, (record, _): &mut (ScoredGame, u32)| judges.rescore(record);
                pool.install(|| games.par_iter_mut().try_for_each_init(|| self.judges(), rescore))
                    .map_err(about(path))?;
                for (record, _) in &games {
                    writer.append(record)?;
                    rescored.added.count(record);
                }
            }
        }
        Ok(rescored)
    }

    fn judges(&self) -> Judges {
        Judges { old: Evaluator::new(&self.from), new: Evaluator::new(&self.to) }
    }
}

struct Judges {
    old: Evaluator,
    new: Evaluator,
}

impl Judges {
    fn rescore(&mut self, record: &mut ScoredGame) -> Result<(), FileError> {
        let quiet_positions = quiet_positions(record)?;
        let last_pair = quiet_positions.len().saturating_sub(COMPARED_POSITIONS);
        for (ply, (_, score)) in record.moves.iter_mut().enumerate() {
            let Some(score) = score.as_mut().filter(|score| is_learned(**score)) else { continue };
            let line_end = (ply + LINE_END.start).min(last_pair).max(ply)..ply + LINE_END.end;
            let changes = line_end.filter_map(|later| {
                let change = self.change_of_mind(quiet_positions.get(later)?.as_ref()?);
                Some(if (later - ply).is_multiple_of(2) { change } else { -change })
            });
            *score += mean(changes.take(COMPARED_POSITIONS)) as i16;
        }
        Ok(())
    }

    /// For the side to move.
    fn change_of_mind(&mut self, position: &Position) -> i32 {
        (self.new.evaluate_alone(position) - self.old.evaluate_alone(position)).clamp(-LARGEST_CHANGE, LARGEST_CHANGE)
    }
}

/// Whether a score comes of the network. Zero is nearly always a draw by the rules.
fn is_learned(score: i16) -> bool {
    (1..=LARGEST_LEARNED_SCORE).contains(&i32::from(score).abs())
}

/// The position before each move, where that is quiet.
fn quiet_positions(record: &ScoredGame) -> Result<Vec<Option<Position>>, FileError> {
    let mut position = record.start.clone();
    let mut positions = Vec::with_capacity(record.moves.len());
    for &(mv, _) in &record.moves {
        if !position.is_legal(mv) {
            return Err(ScoredGame::ILLEGAL_MOVE);
        }
        positions.push(is_quiet(&position, mv).then(|| position.clone()));
        position.play_unchecked(mv);
    }
    Ok(positions)
}

/// Zero for no values.
fn mean(values: impl Iterator<Item = i32>) -> i32 {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Winner;

    /// The game's new scores, if each was `score`; and how the network differs from bare material before each move.
    fn rescored(moves: &str, score: Option<i16>) -> (Vec<Option<i16>>, Vec<i32>) {
        let mut judges = Rescore { from: Evaluation::Material, to: Evaluation::default(), threads: 1 }.judges();
        let mut position = Position::default();
        let mut record = ScoredGame { start: position.clone(), moves: Vec::new(), result: Winner::Nobody };
        let mut changes = Vec::new();
        for text in moves.split(' ') {
            let mv = position.parse_move(text).unwrap();
            changes.push(judges.new.evaluate_alone(&position) - judges.old.evaluate_alone(&position));
            record.moves.push((mv, score));
            position = position.play(mv).unwrap();
        }
        judges.rescore(&mut record).unwrap();
        (record.moves.iter().map(|&(_, score)| score).collect(), changes)
    }

    #[test]
    fn a_score_moves_by_the_change_of_mind_about_the_quiet_positions_that_follow() {
        let (scores, changes) = rescored("g2g4 d7d5 f2f3 c8g4 f3g4 e7e5 a2a3 b8c6", Some(50));
        let after_the_captures = ((changes[6] - changes[5]) / 2) as i16;
        assert_ne!(after_the_captures, 0);
        assert_eq!(scores[..2], [Some(50 + after_the_captures), Some(50 - after_the_captures)]);
        assert_eq!(scores[7], Some(50 + changes[7] as i16), "the last has only its own position");
    }

    #[test]
    fn draws_mates_and_unsearched_moves_stay_as_they_are() {
        for score in [None, Some(0), Some(32_000), Some(-32_000)] {
            assert_eq!(rescored("g2g4 d7d5 f2f3 e7e5 a2a3", score).0, [score; 5]);
        }
    }
}
