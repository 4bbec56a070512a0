//! The positions to learn from, each with the expected points that it should be given, and the move played.

use urok_cpu::{Tier, with_cpu};
use urok_eval::FileError;
use urok_eval::internal::{Men, SCORE_UNIT, has_bare_king};
use urok_movegen::internal::Unchecked;
use urok_movegen::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square};

use crate::record::{ScoredGame, Winner, is_quiet};

/// A move that gives away more expected points is a blunder. Lesser slips stay in, since the search meets them too.
const BLUNDER: f32 = 0.25;

/// How a position's target is made of its game's scores and result.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The weight of the game's result in the target. The search scores have the rest.
    pub result_weight: f32,
    /// The λ of TD(λ): a score has this times the weight of one that came a ply earlier. At 0 only the position's own
    /// counts.
    pub td_lambda: f32,
}

impl Default for Targets {
    fn default() -> Targets {
        Targets { result_weight: 0.05, td_lambda: 0.82 }
    }
}

/// A quad-bitboard: four bit planes that hold `Piece::index` plus two for each square, and zero for an empty one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Board([Bitboard; 4]);

impl Board {
    #[inline(always)]
    fn new(position: &Position) -> Board {
        let any_of = |a, b, c| position.by_role(a) | position.by_role(b) | position.by_role(c);
        Board([
            position.by_color(Color::Black),
            any_of(Role::Pawn, Role::Bishop, Role::Queen),
            any_of(Role::Knight, Role::Bishop, Role::King),
            any_of(Role::Rook, Role::Queen, Role::King),
        ])
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.0[1] | self.0[2] | self.0[3]
    }

    /// The `Piece::index` of the man on an occupied square.
    #[inline(always)]
    pub(super) fn piece_on(&self, square: Square) -> usize {
        let bit = |bit: usize| usize::from(self.0[bit].contains(square)) << bit;
        bit(0) + bit(1) + bit(2) + bit(3) - 2
    }

    /// The squares on which the two boards differ.
    #[inline(always)]
    pub(super) fn differences(&self, other: &Board) -> Bitboard {
        let differ = |bit: usize| self.0[bit] ^ other.0[bit];
        differ(0) | differ(1) | differ(2) | differ(3)
    }

    #[inline(always)]
    fn squares(&self) -> [Bitboard; 12] {
        let mut squares = [Bitboard::EMPTY; 12];
        for (piece, squares) in squares.iter_mut().enumerate() {
            let agree = |bit: usize| if (piece + 2) >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
            *squares = agree(0) & agree(1) & agree(2) & agree(3);
        }
        squares
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) board: Board,
    /// The expected points of the side to move.
    pub(super) target: f32,
    /// The move that the search chose.
    pub(super) played: Move,
    /// White's and Black's, a bit for each file.
    castling_rooks: [u8; 2],
    pub(super) turn: Color,
    pub(super) result: Winner,
}

impl Sample {
    #[inline(always)]
    pub(super) fn new(position: &Position, played: Move, target: f32, result: Winner) -> Sample {
        let [white, .., black] = position.castling_rooks().0.to_le_bytes();
        Sample {
            board: Board::new(position),
            target,
            played,
            castling_rooks: [white, black],
            turn: position.turn(),
            result,
        }
    }

    #[inline(always)]
    pub(super) fn men(&self) -> Men {
        let [white, black] = self.castling_rooks.map(u64::from);
        Men { squares: self.board.squares(), castling_rooks: Bitboard(white | black << 56) }
    }

    /// Without an en passant square, which the network does not see.
    pub(super) fn position(&self) -> Option<Position> {
        let mut setup = Setup::default();
        setup.turn = self.turn;
        setup.castling_rooks = self.men().castling_rooks;
        for square in self.board.occupied() {
            setup.board[square.index()] = Some(Piece::ALL[self.board.piece_on(square)]);
        }
        Position::try_from(&setup).ok()
    }
}

/// The expected points of a score in units of `SCORE_UNIT`.
#[inline(always)]
pub(super) fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

/// Adds a game's quiet positions to `samples`.
pub(super) fn add_game(record: &ScoredGame, targets: Targets, samples: &mut Vec<Sample>) -> Result<(), FileError> {
    with_cpu!(Tier::current(), |cpu| replay(record, targets, samples))
}

#[inline(always)]
fn replay(record: &ScoredGame, targets: Targets, samples: &mut Vec<Sample>) -> Result<(), FileError> {
    let mut position = record.start.clone();
    for (ply, (&(mv, score), outlook)) in record.moves.iter().zip(outlooks(record, targets.td_lambda)).enumerate() {
        if !position.is_legal(mv) {
            return Err(ScoredGame::ILLEGAL_MOVE);
        }
        if score.is_some()
            && is_quiet(&position, mv)
            && !has_bare_king(&position)
            && !follows_unsearched_blunder(record, ply)
        {
            let points = record.result.points_of(position.turn());
            samples.push(Sample::new(
                &position,
                mv,
                outlook + targets.result_weight * (points - outlook),
                record.result,
            ));
        }
        position.play_unchecked(mv);
    }
    Ok(())
}

/// Whether the last move had no search of its own, and the mover now stands far better than the last search foresaw.
/// Such scores come of tactics, which would teach the network that every threat is real.
fn follows_unsearched_blunder(record: &ScoredGame, ply: usize) -> bool {
    let points_at = |ply: usize| record.moves[ply].1.map(expected_points);
    let last_search = (0..ply).rev().find_map(|earlier| Some((ply - earlier, points_at(earlier)?)));
    let (Some((plies_ago @ 2.., points)), Some(now)) = (last_search, points_at(ply)) else { return false };
    let foreseen = if plies_ago.is_multiple_of(2) { points } else { 1.0 - points };
    now - foreseen > BLUNDER
}

fn expected_points(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_UNIT as f32)
}

/// The TD(λ) return for each move: the mover's expected points, from the scores of this and all later moves. Later
/// scores see what a shallow search could not, yet are far less noisy than the result.
fn outlooks(record: &ScoredGame, td_lambda: f32) -> Vec<f32> {
    let start = record.start.turn();
    let mut later = record.result.points_of(if record.moves.len().is_multiple_of(2) { start } else { !start });
    let mut outlooks = vec![0.0; record.moves.len()];
    let mut plies_to_later = 1;
    for (outlook, &(_, score)) in outlooks.iter_mut().zip(&record.moves).rev() {
        let own = score.map_or(1.0 - later, expected_points);
        later = own + td_lambda.powi(plies_to_later) * (1.0 - later - own);
        plies_to_later = if score.is_some() { 1 } else { plies_to_later + 1 };
        *outlook = later;
    }
    outlooks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_score_fades_with_each_ply_whether_or_not_that_has_a_score() {
        let start = Position::default();
        let mv = start.legal_moves()[0];
        let first_outlook = |between| {
            let moves = vec![(mv, Some(0)), (mv, between), (mv, between), (mv, Some(-32_000))];
            outlooks(&ScoredGame { start: start.clone(), moves, result: Winner::White }, 0.5)[0]
        };
        assert_eq!(first_outlook(None), 0.5 + 0.5 / 8.0);
        assert_eq!(first_outlook(Some(0)), first_outlook(None));
    }

    #[test]
    fn a_position_is_left_out_only_where_an_unsearched_move_has_handed_the_mover_much() {
        let is_last_kept = |scores: &[Option<i16>]| {
            let mut position = Position::default();
            let mut moves = Vec::new();
            for (text, &score) in ["e2e4", "e7e5", "g1f3", "b8c6"].into_iter().zip(scores) {
                let mv = position.parse_move(text).unwrap();
                position = position.play(mv).unwrap();
                moves.push((mv, score));
            }
            let record = ScoredGame { start: Position::default(), moves, result: Winner::Nobody };
            let mut samples = Vec::new();
            add_game(&record, Targets::default(), &mut samples).unwrap();
            samples.last().unwrap().played == record.moves.last().unwrap().0
        };
        assert!(!is_last_kept(&[Some(0), None, None, Some(600)]));
        assert!(!is_last_kept(&[Some(-600), None, Some(0)]));
        assert!(is_last_kept(&[Some(-600), None, None, Some(600)]), "it was foreseen");
        assert!(is_last_kept(&[Some(0), None, None, Some(200)]), "a small slip");
        assert!(is_last_kept(&[Some(0), None, None, Some(-600)]), "a gain for the opponent");
        assert!(is_last_kept(&[Some(0), Some(600)]), "the last move was searched");
    }
}
