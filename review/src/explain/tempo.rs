//! Reasons that are about time and activity: what a move wastes, or leaves undone.

use urok_movegen::{Bitboard, Color, File, Rank, Role};

use crate::Weakness;
use crate::board::{Man, attacks_from, is_endgame, men_on, won_by_exchange_on};
use crate::line::Line;
use crate::weakness::Finding;

/// Half-move `ply` of `line` attacks a piece with a cheaper man, and that piece must move away. In `other` no piece does.
pub(super) fn lost_time(line: &Line, other: &Line, ply: usize) -> Option<Finding> {
    let piece = chased_piece(line, ply).filter(|_| chased_piece(other, ply).is_none())?;
    Some(Finding { weakness: Weakness::LostTime(piece), plies: ply + 2 })
}

fn chased_piece(line: &Line, ply: usize) -> Option<Man> {
    let &[attack, escape] = line.moves.get(ply..)?.first_chunk()?;
    let position = line.after(ply + 1);
    let piece = Man::on(position, escape.from()).filter(|piece| piece.role != Role::King)?;
    let is_cheaper = Man::on(position, attack.to())?.worth() < piece.worth();
    let is_quiet = (0..ply + 2).all(|ply| line.victim(ply).is_none());
    (is_cheaper && is_quiet && attacks_from(position, attack.to()).contains(piece.square)).then_some(piece)
}

/// The better move castles or brings out a piece, and the move that was played does neither.
pub(super) fn neglect(played: &Line, best: &Line) -> Option<Finding> {
    let start = played.after(0);
    let side = start.turn();
    let back_rank = Bitboard::rank(Rank::First.relative_to(side));
    let home_files = |files: [File; 2]| (Bitboard::file(files[0]) | Bitboard::file(files[1])) & back_rank;
    let at_home = start.pieces(side, Role::Knight) & home_files([File::B, File::G])
        | start.pieces(side, Role::Bishop) & home_files([File::C, File::F]);
    let mv = played.moves.first()?;
    let better = best.moves.first()?;
    let weakness = match better.castling_side() {
        _ if mv.castling_side().is_some() || is_endgame(start) => return None,
        Some(_) if played.plies_of(side, 4).all(|ply| played.moves[ply].castling_side().is_none()) => {
            Weakness::KingInTheCentre
        }
        None if at_home.has_several()
            && at_home.contains(better.from())
            && !at_home.contains(mv.from())
            && best.victim(0).is_none() =>
        {
            Weakness::Undeveloped(men_on(start, at_home).collect())
        }
        _ => return None,
    };
    Some(Finding { weakness, plies: 1 })
}

/// Of its own free will, a piece goes back to where it has at most two thirds of its moves, and the better move is by
/// another man or goes forward.
pub(super) fn retreat(played: &Line, best: &Line) -> Option<Finding> {
    let (start, end) = (played.after(0), played.after(1));
    let side = start.turn();
    let goes_back = |line: &Line| {
        let mv = line.moves.first()?;
        Some(*mv).filter(|mv| mv.to().rank().relative_to(side) < mv.from().rank().relative_to(side))
    };
    let mv = goes_back(played).filter(|_| goes_back(best).is_none() && played.victim(0).is_none())?;
    let piece = Man::on(end, mv.to()).filter(|man| man.role != Role::King)?;
    let is_forced = start.pass().is_none_or(|passed| won_by_exchange_on(&passed, mv.from()) > 0);
    let before = (attacks_from(start, mv.from()) & !start.by_color(side)).count();
    let after = (attacks_from(end, mv.to()) & !end.by_color(side)).count();
    (!is_forced && 3 * after <= 2 * before).then_some(Finding { weakness: Weakness::PassivePiece(piece), plies: 1 })
}

/// With its first move in `line`, `side` pushes a pawn of the files b to g against an enemy man, and in `other` that pawn
/// does not get there.
pub(super) fn pawn_thrust(line: &Line, other: &Line, side: Color) -> Option<Finding> {
    let ply = line.plies_of(side, 2).next().filter(|&ply| line.victim(ply).is_none())?;
    let (square, after) = (line.moves[ply].to(), line.after(ply + 1));
    let is_advanced = (File::B..=File::G).contains(&square.file()) && square.rank().relative_to(side) >= Rank::Fourth;
    let strikes =
        after.by_role(Role::Pawn).contains(square) && (attacks_from(after, square) & after.by_color(!side)).any();
    let comes_anyway = other.plies_of(side, 5).any(|later| other.moves[later] == line.moves[ply]);
    (is_advanced && strikes && !comes_anyway)
        .then_some(Finding { weakness: Weakness::PawnThrust(square), plies: ply + 1 })
}
