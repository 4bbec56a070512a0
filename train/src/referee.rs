//! Adjudication: ends a game whose result has been clear for some plies.

use urok_engine::Score;
use urok_movegen::Game;

use crate::record::Winner;
use crate::starts::Start;

const LEVEL_LEAD: i32 = 8;
const PLIES_TO_DRAW: usize = 10;
const PLIES_TO_WIN: usize = 5;

pub(crate) struct Referee {
    winning_lead: i32,
    no_draw_before_ply: usize,
    verdict: Option<Winner>,
    /// The ply from which each search has come to this verdict.
    since_ply: usize,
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
            since_ply: 0,
        }
    }

    pub(crate) fn judge(&mut self, game: &Game, score: Score) -> Option<Winner> {
        let lead = match score {
            Score::Centipawns(lead) => lead,
            Score::Mate(moves) => moves.signum() * self.winning_lead,
        };
        let mover = game.position().turn();
        let ply = game.moves().len();
        let is_late = ply >= self.no_draw_before_ply;
        // The longer nothing happens, the larger a lead that will come to nothing.
        let level_lead = LEVEL_LEAD + i32::from(game.position().halfmove_clock()) / 2;
        let verdict = match lead.abs() {
            size if size >= self.winning_lead => Some(Winner::of(Some(if lead > 0 { mover } else { !mover }))),
            size if size <= level_lead && is_late => Some(Winner::Nobody),
            _ => None,
        };
        if verdict != self.verdict {
            (self.verdict, self.since_ply) = (verdict, ply);
        }
        let plies = ply + 1 - self.since_ply;
        verdict.filter(|&result| plies >= if result == Winner::Nobody { PLIES_TO_DRAW } else { PLIES_TO_WIN })
    }
}

#[cfg(test)]
mod tests {
    use urok_movegen::Color;

    use super::*;

    #[test]
    fn a_lead_must_last_as_many_plies_however_few_of_them_are_searched() {
        let ply_of_verdict = |stride: usize| {
            let mut referee = Referee::new(Start::Opening);
            let mut game = Game::default();
            (0..20).find(|ply| {
                let score = Score::Centipawns(game.position().turn().pick(700, -700));
                let verdict = if ply % stride == 0 { referee.judge(&game, score) } else { None };
                game.play(game.position().legal_moves()[0]).unwrap();
                verdict == Some(Winner::of(Some(Color::White)))
            })
        };
        assert_eq!([1, 3].map(ply_of_verdict), [Some(4), Some(6)]);
    }
}
