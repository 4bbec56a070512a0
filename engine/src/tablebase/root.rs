//! The moves at the root, ranked by their distance to the next capture or pawn move.

use std::collections::HashMap;

use urok_movegen::{Game, Move, Outcome};

use super::{Distance, LAST_PLY, Tablebases};
use crate::search::RootMove;

/// DTZ values may be a ply or two too low. So once a win would take the fifty-move counter past this, the shortest one
/// is played.
const SAFE_PLIES: i32 = 90;
/// A rounded distance that ends at the fifty-move limit is settled by a search, of at most so many plies and positions.
const PLIES_TO_SETTLE: i32 = 10;
const POSITIONS_TO_SETTLE: usize = 200;

impl Tablebases {
    /// Gives each root move its rank and verdict, if the tables cover all of them. Returns whether DTZ was available,
    /// in which case the ranks alone guarantee progress.
    pub(crate) fn rank(&self, game: &Game, moves: &mut [RootMove]) -> bool {
        let root = game.position();
        if root.occupied().count() > self.most_men() {
            return false;
        }
        let all = |uses_dtz| {
            let mut ranker = Ranker { tables: self, uses_dtz, settled: HashMap::new() };
            moves.iter().map(|choice| ranker.plies_after(game, choice.mv)).collect::<Option<Vec<_>>>()
        };
        let Some((distances, uses_dtz)) = [true, false].into_iter().find_map(|dtz| Some((all(dtz)?, dtz))) else {
            return false;
        };
        let mut keys = [game.repeatable_keys(), &[root.key()]].concat();
        keys.sort_unstable();
        let has_repeated = keys.windows(2).any(|pair| pair[0] == pair[1]);
        for (choice, plies) in moves.iter_mut().zip(distances) {
            // The search chooses among moves of equal rank, which gives more natural play than the lowest DTZ does.
            choice.rank = match plies {
                1.. if has_repeated || plies > SAFE_PLIES => 100_000 - plies,
                1.. => 100_000,
                0 => 0,
                _ => -100_000 + (-plies).max(SAFE_PLIES),
            };
            choice.verdict = Some(self.value_of(plies, 0));
        }
        uses_dtz
    }
}

struct Ranker<'a> {
    tables: &'a Tablebases,
    uses_dtz: bool,
    /// By the key of a position, whether it is decided in time.
    settled: HashMap<u64, bool>,
}

impl Ranker<'_> {
    /// The DTZ after `mv` plus the fifty-move counter: positive if the mover wins, negative if it loses. Only the WDL
    /// class without DTZ, or if the move resets the counter.
    fn plies_after(&mut self, game: &Game, mv: Move) -> Option<i32> {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let next = game.position();
        match game.outcome() {
            Some(Outcome::FiftyMoves) if !self.tables.honours_fifty_moves => {}
            Some(outcome) => return Some(outcome.winner().is_some().into()),
            None => {}
        }
        if next.halfmove_clock() == 0 || !self.uses_dtz {
            return Some(-self.tables.ask(next, |source| source.class(next))?);
        }
        let Distance { plies, is_rounded } = self.tables.ask(next, |source| source.distance(next))?;
        let counter = plies.abs() + i32::from(next.halfmove_clock());
        let is_in_doubt = is_rounded && counter == LAST_PLY && self.tables.honours_fifty_moves;
        let is_a_ply_late = is_in_doubt && !self.is_decided_in_time(&game, plies)?;
        Some(-plies.signum() * (counter + i32::from(is_a_ply_late)))
    }

    /// Whether a rounded distance of `plies`, which ends just at the fifty-move limit, is the true one.
    fn is_decided_in_time(&mut self, game: &Game, plies: i32) -> Option<bool> {
        let key = game.position().key();
        let is_winning = plies > 0;
        if let Some(&is_in_time) = self.settled.get(&key) {
            return Some(is_in_time);
        }
        if plies.abs() > PLIES_TO_SETTLE || self.settled.len() >= POSITIONS_TO_SETTLE {
            // Nearly always it is the winner who resets the counter or mates, and so has the last ply.
            return Some(is_winning == (plies % 2 != 0));
        }
        // The winner needs one move that wins in time, and the loser one that does not lose in time.
        let is_good =
            |after: i32| if is_winning { (1..=LAST_PLY).contains(&after) } else { !(-LAST_PLY..0).contains(&after) };
        let moves = game.position().legal_moves();
        let has_good_move =
            moves.iter().try_fold(false, |found, &mv| Some(found || is_good(self.plies_after(game, mv)?)))?;
        let is_in_time = has_good_move == is_winning;
        self.settled.insert(key, is_in_time);
        Some(is_in_time)
    }
}
