//! Why a move is bad.

use urok_movegen::{Outcome, Role};

use crate::{Trade, Weakness};

/// What is wrong with a move. It displays as the words that follow the move: "allows mate in 2".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The opponent now mates in this many moves.
    AllowsMate(u32),
    /// Another move mates in this many.
    MissesMate(u32),
    /// The opponent is left without a move.
    Stalemates,
    /// The opponent draws by checking for ever.
    AllowsPerpetualCheck,
    /// The game is now drawn by this rule.
    AllowsDraw(Outcome),
    /// The mover comes out of this trade worse.
    Loses(Trade),
    /// Another move forces this trade on the opponent.
    MissesWin(Trade),
    /// One of the opponent's pawns becomes this.
    AllowsPromotion(Role),
    /// After another move, a pawn becomes this.
    MissesPromotion(Role),
    /// The move wins something, but the opponent then wins this, which the better move would not allow.
    GivesBack(Trade),
    /// The opponent now mates, in more moves than a beginner can follow.
    AllowsAttack,
    /// Another move mates, in more moves than a beginner can follow.
    MissesAttack,
    /// A won ending is now drawn.
    LetsTheWinGo,
    /// A drawn ending is now lost.
    LetsTheDrawGo,
    /// The mover is left with this weakness.
    Concedes(Weakness),
    /// Another move leaves the opponent with this weakness.
    MissesWeakness(Weakness),
    /// A game that could be held is now a lost ending.
    LosesTheEnding,
    /// The opponent mates in this many moves, and would have mated after any other move. So this move has no mark.
    FacesMate(u32),
}

impl Reason {
    /// Whether the better line proves it, and not the line that was played.
    pub(crate) fn is_missed_chance(&self) -> bool {
        use Reason::*;
        matches!(self, MissesMate(_) | MissesWin(_) | MissesPromotion(_) | MissesAttack | MissesWeakness(_))
    }

    /// What JSON calls it.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Reason::AllowsMate(_) => "allows_mate",
            Reason::MissesMate(_) => "misses_mate",
            Reason::Stalemates => "stalemates",
            Reason::AllowsPerpetualCheck => "allows_perpetual_check",
            Reason::AllowsDraw(_) | Reason::LetsTheWinGo => "allows_draw",
            Reason::Loses(_) => "loses_material",
            Reason::MissesWin(_) => "misses_material",
            Reason::AllowsPromotion(_) => "allows_promotion",
            Reason::MissesPromotion(_) => "misses_promotion",
            Reason::GivesBack(_) => "gives_back_material",
            Reason::AllowsAttack => "allows_attack",
            Reason::MissesAttack => "misses_attack",
            Reason::LetsTheDrawGo => "misses_draw",
            Reason::LosesTheEnding => "loses_ending",
            Reason::FacesMate(_) => "faces_mate",
            Reason::Concedes(weakness) => weakness.key(),
            Reason::MissesWeakness(_) => "misses_weakness",
        }
    }
}
