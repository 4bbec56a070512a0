//! Lasting facts that can be seen on the board, and the first half-move of a line that brings each about.

use urok_eval::material;
use urok_movegen::{Bitboard, Color, File, Position, Rank, Role, Square, attacks};

use crate::board::{Man, gives_check, is_endgame, is_forcing};
use crate::line::Line;

/// A weakness must come about within so many half-moves to be the work of a line's first move.
const SOON: usize = 6;
/// It must still be there after so many.
const LASTING: usize = 8;

/// What a side is left with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weakness {
    /// Fewer pawns stand before its king, and the opponent still has the queen.
    OpenKing,
    /// Its king is driven about by checks.
    ChasedKing,
    /// It can no longer castle.
    NoCastling,
    /// Its king stays in the centre, where castling was the move.
    KingInTheCentre,
    /// The opponent has a new passed pawn on this square.
    PassedPawn(Square),
    /// The opponent's rook reaches this square of the side's second rank.
    RookInside(Square),
    /// Queens are traded while it has less material.
    QueensTradedWhenBehind,
    /// Its pawns are doubled on this file.
    DoubledPawns(File),
    /// Its pawn on this square has no neighbour left.
    IsolatedPawn(Square),
    /// It no longer has both bishops, and the opponent has.
    NoBishopPair,
    /// This piece is attacked by a cheaper man, and must move again.
    LostTime(Man),
    /// These knights and bishops have not moved yet, where bringing one out was the move.
    Undeveloped(Vec<Man>),
    /// The opponent's knight settles on this square, in the side's half of the board.
    KnightInside(Square),
    /// This piece has drawn back to a square from which it reaches far fewer.
    PassivePiece(Man),
    /// A pawn advances to this square, and attacks one of its men.
    PawnThrust(Square),
}

impl Weakness {
    /// What JSON calls it.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Weakness::OpenKing => "opens_king",
            Weakness::ChasedKing => "allows_checks",
            Weakness::NoCastling => "loses_castling",
            Weakness::KingInTheCentre => "delays_castling",
            Weakness::PassedPawn(_) => "allows_passed_pawn",
            Weakness::RookInside(_) => "allows_rook_inside",
            Weakness::QueensTradedWhenBehind => "trades_queens",
            Weakness::DoubledPawns(_) | Weakness::IsolatedPawn(_) => "weakens_pawns",
            Weakness::NoBishopPair => "loses_bishop_pair",
            Weakness::LostTime(_) => "loses_time",
            Weakness::Undeveloped(_) => "delays_development",
            Weakness::KnightInside(_) => "allows_knight_inside",
            Weakness::PassivePiece(_) => "retreats",
            Weakness::PawnThrust(_) => "allows_pawn_thrust",
        }
    }

    /// Whether it can decide a game by itself. The others cost a pawn or two.
    pub(crate) fn is_grave(&self) -> bool {
        use Weakness::*;
        matches!(self, OpenKing | ChasedKing | NoCastling | KingInTheCentre | PassedPawn(_))
    }
}

/// A weakness, and the half-moves of the line that lead to it.
pub(crate) struct Finding {
    pub weakness: Weakness,
    pub plies: usize,
}

/// The weaknesses that `side` gets early in the line, the gravest first.
pub(crate) fn arising_in(line: &Line, side: Color) -> Vec<Finding> {
    let lasting = |test: fn(&Line, usize, Color) -> Option<Weakness>| {
        let weakness_after = |plies: usize| test(line, plies.min(line.moves.len()), side);
        let plies = (1..=SOON.min(line.moves.len()))
            .find(|&plies| (plies..=LASTING).all(|later| weakness_after(later).is_some()))?;
        let is_forced = (1..plies).all(|ply| follows_by_force(line, ply, side));
        is_forced.then_some(Finding { weakness: weakness_after(plies)?, plies })
    };
    let findings = [
        // Later on, the pawns go by the defender's own choice.
        lasting(open_king).filter(|finding| finding.plies <= 3),
        lasting(no_castling),
        chased_king(line, side),
        lasting(passed_pawn),
        lasting(queens_traded),
        rook_inside(line, side),
        knight_inside(line, side),
        lasting(doubled_pawns),
        lasting(isolated_pawn),
        lasting(no_bishop_pair),
    ];
    findings.into_iter().flatten().collect()
}

/// Whether the opponent forces matters at this half-move, or `side` has no real choice. What any other move brings about
/// is the work of that move, and not of the line's first.
fn follows_by_force(line: &Line, ply: usize, side: Color) -> bool {
    let (position, mv) = (&line.positions[ply], line.moves[ply]);
    if position.turn() != side {
        return ply == 1 || is_forcing(position, mv);
    }
    let takes_back = line.victim(ply - 1).is_some() && mv.to() == line.moves[ply - 1].to();
    takes_back || position.legal_moves().iter().all(|other| other.from() == mv.from())
}

fn open_king(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let king = line.after(0).king(side);
    let is_castled = king.rank().relative_to(side).index() <= 1 && ![File::D, File::E].contains(&king.file());
    let ahead = |square: Square| square.offset(0, side.pick(1, -1)).map_or(Bitboard::EMPTY, Bitboard::from);
    let beside = (attacks::king(king) | king) & Bitboard::rank(king.rank());
    let first_row = beside.into_iter().fold(Bitboard::EMPTY, |row, square| row | ahead(square));
    let cover = first_row.into_iter().fold(first_row, |rows, square| rows | ahead(square));
    // Two pawns on one file cover no more than one.
    let covered_files = |position: &Position| {
        File::ALL
            .iter()
            .filter(|&&file| (position.pieces(side, Role::Pawn) & cover & Bitboard::file(file)).any())
            .count()
    };
    let now = line.after(plies);
    let is_in_danger = now.pieces(!side, Role::Queen).any() && (attacks::king(king) | king).contains(now.king(side));
    (is_castled && is_in_danger && covered_files(now) < covered_files(line.after(0))).then_some(Weakness::OpenKing)
}

fn no_castling(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let may_castle = |position: &Position| (position.castling_rooks() & position.by_color(side)).any();
    let has_castled = line.plies_of(side, plies).any(|ply| line.moves[ply].castling_side().is_some());
    let is_lost = may_castle(line.after(0)) && !may_castle(line.after(plies)) && !has_castled;
    (is_lost && !is_endgame(line.after(plies))).then_some(Weakness::NoCastling)
}

/// Two checks or more that each make the king flee.
fn chased_king(line: &Line, side: Color) -> Option<Finding> {
    let drives_the_king = |&ply: &usize| {
        let reply = line.moves.get(ply + 1).map(|mv| mv.from());
        gives_check(&line.positions[ply], line.moves[ply])
            && reply == Some(line.positions[ply].king(side))
            && line.victim(ply + 1).is_none()
    };
    let second = line.plies_of(!side, SOON).filter(drives_the_king).nth(1)?;
    let is_attack = line.after(second).pieces(!side, Role::Queen).any() && !is_endgame(line.after(0));
    is_attack.then_some(Finding { weakness: Weakness::ChasedKing, plies: second + 2 })
}

fn passed_pawns(position: &Position, side: Color) -> impl Iterator<Item = Square> {
    let is_stopped_by = move |pawn: Square, other: Square| {
        other.file().index().abs_diff(pawn.file().index()) <= 1
            && other.rank().relative_to(side).index() > pawn.rank().relative_to(side).index()
    };
    let others = position.pieces(!side, Role::Pawn);
    position
        .pieces(side, Role::Pawn)
        .into_iter()
        .filter(move |&pawn| !others.into_iter().any(|other| is_stopped_by(pawn, other)))
}

fn passed_pawn(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let old = Vec::from_iter(passed_pawns(line.after(0), !side));
    // One that is still at home is no danger yet.
    let is_new =
        |&pawn: &Square| !old.contains(&line.origin(plies, pawn)) && pawn.rank().relative_to(!side) > Rank::Third;
    // Far from its goal, a passed pawn matters only once the board has emptied.
    let matters = |&pawn: &Square| pawn.rank().relative_to(!side).index() >= 4 || is_endgame(line.after(plies));
    passed_pawns(line.after(plies), !side).filter(is_new).find(matters).map(Weakness::PassedPawn)
}

fn queens_traded(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let is_behind = |position: &Position| material(position, side) < material(position, !side);
    let had_queens = Color::ALL.iter().all(|&color| line.after(0).pieces(color, Role::Queen).any());
    let is_traded = had_queens && line.after(plies).by_role(Role::Queen).is_empty();
    (is_traded && is_behind(line.after(0)) && is_behind(line.after(plies))).then_some(Weakness::QueensTradedWhenBehind)
}

fn rook_inside(line: &Line, side: Color) -> Option<Finding> {
    let rooks_inside =
        |plies| line.after(plies).pieces(!side, Role::Rook) & Bitboard::rank(Rank::Second.relative_to(side));
    let plies = (1..=4).find(|&plies| (plies..=plies + 2).all(|later| rooks_inside(later).any()))?;
    let square = rooks_inside(plies).first().filter(|_| rooks_inside(0).is_empty())?;
    Some(Finding { weakness: Weakness::RookInside(square), plies })
}

/// By its next move, the opponent plants a knight in `side`'s half of the board, and it stays there or moves on there.
fn knight_inside(line: &Line, side: Color) -> Option<Finding> {
    let is_inside = |square: Square| square.rank().relative_to(side).index() < 4;
    let ply = line.plies_of(!side, 2).next().filter(|&ply| line.victim(ply).is_none())?;
    let (mv, knight) = (line.moves[ply], line.actor(ply)?);
    let is_still_inside = |later: usize| {
        let knights = line.after(later).pieces(!side, Role::Knight);
        knights
            .into_iter()
            .any(|square| is_inside(square) && line.origin(later.min(line.moves.len()), square) == knight)
    };
    let stays = !is_inside(mv.from()) && (ply + 1..=ply + 4).all(is_still_inside);
    stays.then_some(Finding { weakness: Weakness::KnightInside(mv.to()), plies: ply + 1 })
}

fn doubled_pawns(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let is_doubled = |plies, file| (line.after(plies).pieces(side, Role::Pawn) & Bitboard::file(file)).has_several();
    File::ALL.into_iter().find(|&file| is_doubled(plies, file) && !is_doubled(0, file)).map(Weakness::DoubledPawns)
}

fn isolated_pawn(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let is_isolated = |plies, pawn: Square| {
        let mut pawns = line.after(plies).pieces(side, Role::Pawn).into_iter();
        !pawns.any(|other| other.file().index().abs_diff(pawn.file().index()) == 1)
    };
    // A lone pawn on the edge is seldom what is wrong.
    line.after(plies)
        .pieces(side, Role::Pawn)
        .into_iter()
        .filter(|pawn| ![File::A, File::H].contains(&pawn.file()) && !is_endgame(line.after(0)))
        .find(|&pawn| is_isolated(plies, pawn) && !is_isolated(0, line.origin(plies, pawn)))
        .map(Weakness::IsolatedPawn)
}

fn no_bishop_pair(line: &Line, plies: usize, side: Color) -> Option<Weakness> {
    let has_pair = |plies, color| line.after(plies).pieces(color, Role::Bishop).has_several();
    (has_pair(0, side) && !has_pair(plies, side) && has_pair(plies, !side)).then_some(Weakness::NoBishopPair)
}
