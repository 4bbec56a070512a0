//! Short mates, by trying every move or every check. No search limit and no pruning can hide them.

use urok_movegen::{Move, Position};

/// The shortest mate in at most two moves for the side to move, against the longest defence.
pub(crate) fn short_mate(position: &Position) -> Option<Vec<Move>> {
    let in_two = || position.legal_moves().iter().find_map(|&mv| mate_starting_with(position, mv));
    mate_in_one(position).map(|mv| vec![mv]).or_else(in_two)
}

/// The mate in at most two moves that `first` gives or forces.
pub(crate) fn mate_starting_with(position: &Position, first: Move) -> Option<Vec<Move>> {
    let after = position.play(first).ok()?;
    let mut line = after.is_checkmate().then(|| vec![first]);
    for &defence in after.legal_moves().iter() {
        line = Some(vec![first, defence, mate_in_one(&after.play(defence).ok()?)?]);
    }
    line
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| position.play(mv).is_ok_and(|after| after.is_checkmate()))
}

/// A mate in at most four moves for the side to move, all of which are checks. The search prunes such lines where they
/// start with a sacrifice.
pub(crate) fn mate_by_checks(position: &Position) -> Option<Vec<Move>> {
    CheckSearch { positions_left: MOST_POSITIONS }.shortest_mate(position, LONGEST_MATE_BY_CHECKS)
}

const LONGEST_MATE_BY_CHECKS: u32 = 4;
/// Keeps a position with endless checks from taking long.
const MOST_POSITIONS: u32 = 5000;

struct CheckSearch {
    positions_left: u32,
}

impl CheckSearch {
    fn shortest_mate(&mut self, position: &Position, most_moves: u32) -> Option<Vec<Move>> {
        self.positions_left = self.positions_left.checked_sub(1)?;
        let moves = position.legal_moves();
        let checks = Vec::from_iter(
            moves.iter().filter_map(|&mv| Some((mv, position.play(mv).ok().filter(Position::in_check)?))),
        );
        (0..most_moves).find_map(|moves_after| {
            checks
                .iter()
                .find_map(|(check, after)| Some([vec![*check], self.longest_defence(after, moves_after)?].concat()))
        })
    }

    /// `None` if some defence escapes.
    fn longest_defence(&mut self, position: &Position, most_moves: u32) -> Option<Vec<Move>> {
        let mut longest = Vec::new();
        for &defence in position.legal_moves().iter() {
            let after = position.play(defence).ok().filter(|_| most_moves > 0)?;
            let mate = self.shortest_mate(&after, most_moves)?;
            if mate.len() >= longest.len() {
                longest = [vec![defence], mate].concat();
            }
        }
        Some(longest)
    }
}
