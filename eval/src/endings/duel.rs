//! Two endings of one man against one, which are drawn if the defender's king stays beside its man. The network would
//! give all of them one middling score. Here the score is small where the defence stands, and the search finds out
//! whether it can be reached and kept.

use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, Color, File, Position, Rank, Role, Square, attacks};

use super::distances::{closeness, from_centre};

const PER_STEP_FROM_CENTRE: i32 = 14;
const PER_STEP_FROM_KNIGHT: i32 = 90;
const PER_STEP_CLOSER: i32 = 6;
const SLOW_WIN_BONUS: i32 = 500;
const STALEMATE_FILES: [File; 4] = [File::A, File::C, File::F, File::H];

/// The score for the side to move, if this is such an ending.
#[inline(always)]
pub(crate) fn score(position: &Position) -> Option<i32> {
    if position.occupied().count() == 4 { score_of_four_men(position) } else { None }
}

#[cold]
fn score_of_four_men(position: &Position) -> Option<i32> {
    let lead_of = |strong| rook_against_knight(position, strong).or_else(|| queen_against_pawn(position, strong));
    lead_of(position.turn()).or_else(|| lead_of(!position.turn()).map(|lead| -lead))
}

/// The rook wins where the knight is parted from its king, or the king is driven to the edge.
fn rook_against_knight(position: &Position, strong: Color) -> Option<i32> {
    let knight = opponent_of(position, strong, Role::Rook, Role::Knight)?;
    let king = position.king(!strong);
    let steps_apart = distance(king, knight) as i32 - 1;
    let exposure = PER_STEP_FROM_CENTRE * from_centre(king) + PER_STEP_FROM_KNIGHT * steps_apart;
    Some(exposure + PER_STEP_CLOSER * closeness(position.king(strong), king))
}

/// A rook's or bishop's pawn on its seventh rank, with its king beside it, holds by stalemate. The queen wins only if
/// she gets in front of it, or her king is near.
fn queen_against_pawn(position: &Position, strong: Color) -> Option<i32> {
    let pawn = opponent_of(position, strong, Role::Queen, Role::Pawn)?;
    let goal = Square::new(pawn.file(), Rank::First.relative_to(strong));
    let holds = STALEMATE_FILES.contains(&pawn.file())
        && pawn.rank() == Rank::Second.relative_to(strong)
        && attacks::king(pawn).contains(position.king(!strong))
        && (position.by_color(strong) & Bitboard::from(goal)).is_empty();
    holds.then(|| PER_STEP_CLOSER * closeness(position.king(strong), pawn))
}

/// What to add to the network's score for the side to move. A queen beats a knight's or centre pawn, but by more checks
/// than self-play can see, so the network learns the way and underrates the win.
#[inline(always)]
pub(crate) fn slow_win_bonus(position: &Position) -> i32 {
    let wins = |strong| {
        position.occupied().count() == 4
            && opponent_of(position, strong, Role::Queen, Role::Pawn)
                .is_some_and(|pawn| !STALEMATE_FILES.contains(&pawn.file()))
    };
    SLOW_WIN_BONUS * (i32::from(wins(position.turn())) - i32::from(wins(!position.turn())))
}

/// The square of the weaker side's man, if the two sides have these.
fn opponent_of(position: &Position, strong: Color, own: Role, other: Role) -> Option<Square> {
    position.pieces(strong, own).first().and(position.pieces(!strong, other).first())
}
