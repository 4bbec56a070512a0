//! Mates in one or two, by trying every move. No search limit can hide them.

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

/// `mv`, and then the short mate that it allows.
pub(crate) fn mate_allowed_by(position: &Position, mv: Move) -> Option<Vec<Move>> {
    short_mate(&position.play(mv).ok()?).map(|mate| [vec![mv], mate].concat())
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| position.play(mv).is_ok_and(|after| after.is_checkmate()))
}
