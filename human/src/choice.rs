//! The moves that a player chooses among.

use std::cmp::Reverse;

use urok_movegen::{Game, Move, Position};

use crate::cue::{Cue, Cues};
use crate::odds::sigmoid;
use crate::scene::{Scene, Step};

/// Beyond a lead of about this many centipawns, each further pawn matters less to a player.
const FELT_LEAD: f32 = 200.0;
/// A lead of this many centipawns multiplies the odds of winning by e.
const LEAD_PER_LOG_ODDS: f32 = 247.0;

/// The slope of the winning chances against the felt score, in a level position.
const CHANCES_PER_FELT_UNIT: f32 = 20.0;
/// No player cares for a greater lead than this.
const WON: i32 = 2000;

/// What an engine knows of a move. Scores are in centipawns, for the mover.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Prospect {
    pub mv: Move,
    /// The score of the position as it stands after the move, and after the exchange that a capture starts.
    pub glance: i32,
    /// The score by a shallow search.
    pub calculated: i32,
    /// The best reply that the search found.
    pub reply: Option<Move>,
    /// For a quiet move, the log-odds that a policy gives it before any search, against the likeliest such move.
    pub instinct: Option<f32>,
}

/// The two kinds of capture in which people differ most from a weakened engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// It takes an unguarded piece.
    Gift,
    /// It takes a guarded man that is worth at least two pawns less than the mover.
    Throwaway,
}

impl Capture {
    /// `None` for any other move.
    pub fn of(position: &Position, mv: Move) -> Option<Capture> {
        Step::new(position, mv)?.capture()
    }
}

/// A move as a player sees it.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) mv: Move,
    pub(crate) capture: Option<Capture>,
    pub(crate) cues: Cues,
    /// What makes the move's point easy to overlook: the reply that refutes it, or why it is better than it looks.
    pub(crate) blind_spots: Cues,
    /// The prospect's scores, as they are felt.
    pub(crate) glance: f32,
    pub(crate) calculated: f32,
    /// How much worse than the best move it is calculated to be, in points of winning chances.
    pub(crate) loss: f32,
}

/// The moves of one position.
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) candidates: Vec<Candidate>,
    /// From 0 where the best move promises no more than a draw, to 1 where it wins for sure.
    pub(crate) advantage: f32,
    /// The half-moves before it, if the game is still in its opening.
    pub(crate) opening_ply: Option<usize>,
}

impl Choice {
    /// Illegal moves are left out.
    pub fn new(game: &Game, prospects: &[Prospect]) -> Choice {
        let scene = Scene::new(game);
        let best = prospects.iter().map(|prospect| prospect.calculated).max().unwrap_or(0);
        let mut prospects = prospects.to_vec();
        prospects.sort_by_key(|prospect| Reverse(prospect.glance));
        let candidates = prospects.iter().zip(1..).filter_map(|(prospect, at_a_glance)| {
            let calculated = 1 + prospects.iter().filter(|other| other.calculated > prospect.calculated).count();
            scene.candidate(prospect, Ranks { at_a_glance, calculated }, best)
        });
        let advantage = (winning_chances(best) / 50.0 - 1.0).max(0.0);
        Choice { candidates: candidates.collect(), advantage, opening_ply: scene.opening_ply() }
    }
}

/// A move's places among all moves, from 1 for the best.
struct Ranks {
    at_a_glance: usize,
    calculated: usize,
}

impl Scene<'_> {
    fn candidate(&self, prospect: &Prospect, ranks: Ranks, best: i32) -> Option<Candidate> {
        let step = Step::new(self.position, prospect.mv)?;
        let mut cues = self.cues(&step);
        let widening_steps = |rank: usize| rank.pow(2).ilog2() as usize;
        cues.add(Cue::LooksGood.by(widening_steps(ranks.at_a_glance)));
        cues.add(Cue::ProvesGood.by(widening_steps(ranks.calculated)));
        if let Some(instinct) = prospect.instinct {
            cues.add(Cue::FeelsNatural.at(self.phase as usize, (-instinct).ceil() as usize));
        }
        let refutation = prospect.reply.filter(|_| prospect.calculated < prospect.glance);
        let blind_spots = match refutation.and_then(|reply| Step::new(&step.after, reply)) {
            Some(reply) => self.reply_cues(&step, &reply),
            None => self.merit_cues(&step),
        };
        Some(Candidate {
            mv: step.mv,
            capture: step.capture(),
            cues,
            blind_spots,
            glance: felt(prospect.glance),
            calculated: felt(prospect.calculated),
            loss: loss(best, prospect.calculated),
        })
    }
}

/// A piece thrown away from a won position costs hardly any winning chances, but it is still a mistake.
fn loss(best: i32, calculated: i32) -> f32 {
    let of_the_lead = felt(best.clamp(0, WON)) - felt(calculated.clamp(0, WON));
    (winning_chances(best) - winning_chances(calculated)).max(CHANCES_PER_FELT_UNIT * of_the_lead)
}

fn felt(centipawns: i32) -> f32 {
    (centipawns as f32 / FELT_LEAD).asinh()
}

/// In percent, in a game between people.
pub fn winning_chances(centipawns: i32) -> f32 {
    100.0 * sigmoid(centipawns as f32 / LEAD_PER_LOG_ODDS)
}
