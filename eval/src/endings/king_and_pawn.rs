//! King and pawn against king, solved backwards from the promotion. That takes less than a millisecond, because each
//! step handles all squares of the defending king at once.

use std::sync::LazyLock;

use urok_movegen::{Bitboard, Color, File, Position, Rank, Square, attacks};

/// For each square of White's king, the squares on which Black's king loses.
type Losses = [Bitboard; 64];

/// With a white pawn on one square.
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

/// `solved` has the squares ahead of the pawn.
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

            // Taking the pawn is among the escapes, and a king without any move is stalemated.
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
        // A new piece that cannot be taken wins. If it would stalemate, a rook or a waiting move does.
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
