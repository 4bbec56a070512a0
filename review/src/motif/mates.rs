//! The patterns of a mating line.

use urok_movegen::{Bitboard, Position, Rank, Role, attacks};

use super::Pattern;
use super::tactics::{discoveries, double_check, hanging, pinned_blocker, pinned_defender};
use crate::Man;
use crate::line::Line;

/// The name of the mate on the board, if it has one.
pub(super) fn picture(mated: &Position) -> Option<Pattern> {
    let loser = mated.turn();
    let king = Man::on(mated, mated.king(loser))?;
    let free = attacks::king(king.square) & !mated.by_color(loser);
    let back_rank = Bitboard::rank(Rank::First.relative_to(loser));
    if free.is_empty() && (mated.checkers() & mated.by_role(Role::Knight)).any() {
        return Some(Pattern::SmotheredMate { king });
    }
    let is_shut_in = back_rank.contains(king.square) && (free & !back_rank).is_empty();
    // A queen beside the king takes its squares away herself.
    let checkers = mated.checkers() & !(attacks::king(king.square) & mated.by_role(Role::Queen));
    (is_shut_in && (checkers & back_rank).any()).then_some(Pattern::BackRankMate { king })
}

/// The patterns that the winner's half-move `ply` makes on the way to mate.
pub(super) fn patterns_at(line: &Line, ply: usize) -> Vec<Pattern> {
    let discovered_check = discoveries(line, ply).find(|(_, target)| target.role == Role::King);
    let check =
        double_check(line, ply).or(discovered_check.map(|(slider, target)| Pattern::Discovery { slider, target }));
    let pin = pinned_defender(line, ply)
        .filter(|pin| matches!(pin, Pattern::PinnedDefender { behind, .. } if behind.role == Role::King))
        .or_else(|| pinned_blocker(line, ply));
    [check, pin, hanging(line, ply)].into_iter().flatten().collect()
}
