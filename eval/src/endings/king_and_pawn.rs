//! The KPK bitbase, built by retrograde analysis from the promotion. That takes less than a millisecond, because each
//! step handles all squares of the defending king at once.

use std::sync::LazyLock;

use urok_movegen::{Bitboard, Color, File, Position, Rank, Square, attacks};

/// For each square of White's king, the squares on which Black's king loses.
type Losses = [Bitboard; 64];

/// The won positions for one square of White's pawn.
#[derive(Clone, PartialEq)]
struct Solution {
    white_to_move: Losses,
    black_to_move: Losses,
}

const UNSOLVED: Solution = Solution { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] };

/// By the pawn's square.
static SOLUTIONS: LazyLock<Vec<Solution>> = LazyLock::new(|| {
    let mut solutions = vec![UNSOLVED; 64];
    for index in (8..56).rev() {
        solutions[index] = solve(Square::from_index(index), &solutions);
    }
    solutions
});

/// Whether `strong`, whose only man beside the king is `pawn`, wins against the best defence.
pub(super) fn is_won(position: &Position, strong: Color, pawn: Square) -> bool {
    let solution = &SOLUTIONS[pawn.relative_to(strong).index()];
    let losses = if position.turn() == strong { &solution.white_to_move } else { &solution.black_to_move };
    losses[position.king(strong).relative_to(strong).index()].contains(position.king(!strong).relative_to(strong))
}

/// Solves the positions with the pawn on this square. `solved` must already hold the squares ahead of it.
fn solve(pawn: Square, solved: &[Solution]) -> Solution {
    let mut solution = UNSOLVED;
    loop {
        let before = solution.clone();
        for king in !Bitboard::from(pawn) {
            let open = !(attacks::king(king) | king | pawn);
            let unattacked = !(attacks::king(king) | king | attacks::pawn(Color::White, pawn));

            let mut wins = wins_by_pushing(pawn, king, solved);
            for step in attacks::king(king) {
                wins |= solution.black_to_move[step.index()];
            }
            solution.white_to_move[king.index()] = wins & open & unattacked;

            // Black loses if it has a move (no stalemate) and no move escapes. Capturing the pawn is an escape.
            let escapes = unattacked & !solution.white_to_move[king.index()];
            solution.black_to_move[king.index()] = open & neighbours(unattacked) & !neighbours(escapes);
        }
        if solution == before {
            return solution;
        }
    }
}

fn wins_by_pushing(pawn: Square, king: Square, solved: &[Solution]) -> Bitboard {
    let ahead = |ranks: usize| Square::from_index(pawn.index() + 8 * ranks);
    if king == ahead(1) {
        return Bitboard::EMPTY;
    }
    let after_push = |ranks: usize| solved[ahead(ranks).index()].black_to_move[king.index()];
    let wins = match pawn.rank() {
        // Promotion wins unless the new piece can be captured. Where a queen would stalemate, a rook or a waiting move
        // wins.
        Rank::Seventh if attacks::king(king).contains(ahead(1)) => Bitboard::FULL,
        Rank::Seventh => !attacks::king(ahead(1)),
        Rank::Second => after_push(1) | after_push(2),
        _ => after_push(1),
    };
    wins & !Bitboard::from(ahead(1))
}

/// The squares from which a king can step onto one of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside = (squares.0 & !Bitboard::file(File::H).0) << 1 | (squares.0 & !Bitboard::file(File::A).0) >> 1;
    let row = beside | squares.0;
    Bitboard(beside | row << 8 | row >> 8)
}
