//! Adjudication: ends a game whose result has been clear for some plies.

use urok_engine::Score;
use urok_movegen::Game;

use crate::record::Winner;
use crate::starts::Start;

const LEVEL_LEAD: i32 = 8;
const PLIES_TO_DRAW: u32 = 10;
const PLIES_TO_WIN: u32 = 5;

pub(crate) struct Referee {
    winning_lead: i32,
    no_draw_before_ply: usize,
    verdict: Option<Winner>,
    plies: u32,
}

impl Referee {
    /// An ending needs twice the lead to be adjudicated a win. Otherwise its result would only repeat the network's own
    /// opinion.
    pub(crate) fn new(start: Start) -> Referee {
        let is_ending = start == Start::Ending;
        Referee {
            winning_lead: if is_ending { 1200 } else { 600 },
            no_draw_before_ply: if is_ending { 0 } else { 60 },
            verdict: None,
            plies: 0,
        }
    }

    pub(crate) fn judge(&mut self, game: &Game, score: Score) -> Option<Winner> {
        let lead = match score {
            Score::Centipawns(lead) => lead,
            Score::Mate(moves) => moves.signum() * self.winning_lead,
        };
        let mover = game.position().turn();
        let is_late = game.moves().len() >= self.no_draw_before_ply;
        // The longer nothing happens, the larger a lead that will come to nothing.
        let level_lead = LEVEL_LEAD + i32::from(game.position().halfmove_clock()) / 2;
        let verdict = match lead.abs() {
            size if size >= self.winning_lead => Some(Winner::of(Some(if lead > 0 { mover } else { !mover }))),
            size if size <= level_lead && is_late => Some(Winner::Nobody),
            _ => None,
        };
        self.plies = if verdict == self.verdict { self.plies + 1 } else { 1 };
        self.verdict = verdict;
        verdict.filter(|&result| self.plies >= if result == Winner::Nobody { PLIES_TO_DRAW } else { PLIES_TO_WIN })
    }
}
