//! Endgame knowledge that follows from the rules, but lies too deep for the search to find.

pub(crate) mod bare_king;
mod distances;
pub(crate) mod duel;
mod king_and_pawn;
mod no_win;

use urok_movegen::{Bitboard, Color, File, Position, Role};

pub use self::bare_king::has_bare_king;
use self::no_win::{cannot_win, is_outrun_to_the_wrong_corner};

/// The base score of a won KPK ending: well above unclear endings, but below the score after promoting.
const WON_PAWN_ENDING: i32 = 1000;
const PER_RANK_GAINED: i32 = 60;
/// A lead that cannot win is divided by this. It is not zeroed, so that the side ahead does not give material away.
const USELESS_LEAD_DIVISOR: i32 = 32;
const DOUBTFUL_LEAD_DIVISOR: i32 = 3;

/// A quick test that rules out all of this module: there are more than four men, and each side has a rook, a queen, or
/// a pawn on the files c to f.
#[inline(always)]
pub(crate) fn is_too_full_for_rules(position: &Position) -> bool {
    let heavy_pieces = position.by_role(Role::Rook) | position.by_role(Role::Queen);
    let edges = [File::A, File::B, File::G, File::H].map(Bitboard::file);
    let winning_men = heavy_pieces | position.by_role(Role::Pawn) & !(edges[0] | edges[1] | edges[2] | edges[3]);
    let has_one = |side| (winning_men & position.by_color(side)).any();
    has_one(Color::White) & has_one(Color::Black) & (position.occupied().count() > 4)
}

#[inline(always)]
pub(crate) fn is_king_and_pawn(position: &Position) -> bool {
    position.occupied().count() == 3 && position.by_role(Role::Pawn).any()
}

/// The score of a KPK ending for the side to move: zero for a draw, and growing with the pawn's rank for a win.
#[cold]
pub(crate) fn king_and_pawn_score(position: &Position) -> i32 {
    let Some(pawn) = position.by_role(Role::Pawn).first() else { return 0 };
    let is_ours = position.by_color(position.turn()).contains(pawn);
    let strong = if is_ours { position.turn() } else { !position.turn() };
    if !king_and_pawn::is_won(position, strong, pawn) {
        return 0;
    }
    let lead = WON_PAWN_ENDING + PER_RANK_GAINED * pawn.rank().relative_to(strong).index() as i32;
    if is_ours { lead } else { -lead }
}

/// A score for the side to move, shrunk if the side that it favours can hardly win, or not at all.
#[inline(always)]
pub(crate) fn without_useless_lead(position: &Position, score: i32) -> i32 {
    // A rook or a queen can always win.
    let heavy_pieces = position.by_role(Role::Rook) | position.by_role(Role::Queen);
    let leader = std::hint::select_unpredictable(score > 0, position.turn(), !position.turn());
    match () {
        () if (heavy_pieces & position.by_color(leader)).any() => score,
        () if cannot_win(position, leader) => score / USELESS_LEAD_DIVISOR,
        () if is_outrun_to_the_wrong_corner(position, leader) => score / DOUBTFUL_LEAD_DIVISOR,
        () => score,
    }
}
