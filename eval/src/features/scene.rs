//! What the policy sees of a position: where the men stand, and what a man would do on a square. Network files depend
//! on these indices, so they may not change.

use urok_cpu::Cpu;
use urok_movegen::{Bitboard, Move, Piece, Position, Square, attacks};

use super::side::{Men, Side};
use super::squares::{and_below, files_of, step_down};

/// One for each of the twelve pieces on each square.
pub const POLICY_INPUTS: usize = 12 * 64;
/// One for each role that leaves a square, and for each that reaches one.
pub const POLICY_PLACES: usize = 2 * 6 * 64;
/// For each role that leaves or reaches a square: its footing there, and its aims from there in each of four dangers.
pub const POLICY_MOTIVES: usize = 2 * 6 * MOTIVES_OF_ROLE;
const MOTIVES_OF_ROLE: usize = (1 + 4) * 256;

/// A man on the square that it leaves or reaches, as indices of the policy's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    /// Its role and square.
    pub place: usize,
    /// Who attacks and defends it there, and what it attacks and defends from there.
    pub motives: [usize; 2],
}

#[derive(Clone, Copy)]
enum End {
    Departure,
    Arrival,
}

/// A position from the side of the mover, mirrored so that its king is on the queen's wing.
pub struct Scene<'a> {
    position: &'a Position,
    flip: usize,
    /// For each role: eight sets of squares on which it may stand.
    footings: [[u64; 8]; 6],
    /// For each role: eight sets of squares that it may attack.
    aims: [[u64; 8]; 6],
}

impl<'a> Scene<'a> {
    /// Finds the attacks of both sides.
    #[inline(always)]
    pub fn of(position: &'a Position) -> Scene<'a> {
        let men = Men::of(position);
        let mut us = Side::new(&men, position.turn());
        let mut them = Side::new(&men, !position.turn());
        us.add_attacks(&them);
        them.add_attacks(&us);
        let flip = us.color.pick(0, 56) | if us.king.file().index() > 3 { 7 } else { 0 };
        Scene { position, flip, footings: footings(&us, &them), aims: aims(&us, &them) }
    }

    /// Calls `visit` with the input of each man.
    #[inline(always)]
    pub fn for_each_input(&self, mut visit: impl FnMut(usize)) {
        let colour_flip = self.position.turn().index();
        for square in self.position.occupied() {
            let piece = self.piece_on(square).index() ^ colour_flip;
            visit(piece * 64 + (square.index() ^ self.flip));
        }
    }

    /// Calls `visit` for each move with the post that the mover leaves, and the one that it reaches. All other men, and
    /// their attacks, are taken as they were.
    #[inline(always)]
    pub fn for_each_pair_of_posts(&self, cpu: impl Cpu, moves: &[Move], mut visit: impl FnMut([Post; 2])) {
        for of_one_man in moves.chunk_by(|a, b| a.from() == b.from()) {
            let from = of_one_man[0].from();
            let piece = self.piece_on(from);
            let departure = self.post(cpu, End::Departure, piece, from);
            for mv in of_one_man {
                visit([departure, self.post(cpu, End::Arrival, piece, mv.to())]);
            }
        }
    }

    #[inline(always)]
    fn piece_on(&self, square: Square) -> Piece {
        self.position.piece_at(square).unwrap_or(Piece::WhitePawn)
    }

    #[inline(always)]
    fn post(&self, cpu: impl Cpu, end: End, piece: Piece, square: Square) -> Post {
        let role = piece.role().index();
        let reach = attacks::of(piece, square, self.position.occupied());
        let footing = usize::from(cpu.bits_at(self.footings[role], square.index()));
        let aims = usize::from(cpu.words_that_meet(self.aims[role], reach.0));
        let danger = footing % 4;
        let actor = end as usize * 6 + role;
        let first = actor * MOTIVES_OF_ROLE;
        Post {
            place: actor * 64 + (square.index() ^ self.flip),
            motives: [first + footing, first + (1 + danger) * 256 + aims],
        }
    }
}

/// The first two sets are the danger: attacked by a cheaper man or by more men than we have there, and attacked at all.
/// The last is what matters most to the role.
#[inline(always)]
fn footings(us: &Side, them: &Side) -> [[u64; 8]; 6] {
    let ours = &us.attacks;
    let theirs = &them.attacks;
    let passing = !us.relative(and_below(us.relative(them.pawns | theirs.by_pawns)));
    let of = |by_cheaper: Bitboard, special: Bitboard| {
        [
            by_cheaper | theirs.twice & !ours.twice,
            theirs.any,
            ours.any,
            ours.twice,
            ours.by_pawns,
            theirs.twice,
            passing,
            special,
        ]
        .map(|squares| squares.0)
    };
    let opposed = us.relative(and_below(step_down(us.relative(them.pawns))));
    let own_files = files_of(us.pawns);
    let minor = of(theirs.by_pawns, them.king_zone());
    [
        of(theirs.by_pawns, opposed),
        minor,
        minor,
        of(theirs.by_light_men(), own_files),
        of(theirs.by_light_men() | theirs.by_rooks, them.king_zone()),
        of(Bitboard::EMPTY, own_files),
    ]
}

/// What is worth attacking, and what needs defending.
#[inline(always)]
fn aims(us: &Side, them: &Side) -> [[u64; 8]; 6] {
    let ours = &us.attacks;
    let theirs = &them.attacks;
    let thinly_guarded = !theirs.any | ours.any & !theirs.twice & !theirs.by_pawns;
    let attacked = (us.pawns | us.pieces) & theirs.any;
    let endangered = attacked & (!ours.any | theirs.twice & !ours.twice & !ours.by_pawns);
    let of = |dearer: Bitboard| {
        let king = Bitboard::from(them.king);
        [
            king,
            dearer,
            them.pieces & thinly_guarded,
            them.pawns & thinly_guarded,
            endangered,
            attacked & !ours.twice,
            theirs.by_king,
            them.pawns | them.pieces,
        ]
        .map(|squares| squares.0)
    };
    let minor = of(them.rooks | them.queens);
    [of(them.pieces), minor, minor, of(them.queens), of(them.queens), of(Bitboard::EMPTY)]
}

#[cfg(test)]
mod tests {
    use urok_cpu::{Tier, with_cpu};

    use super::*;

    /// The flags of the footing and of the aims, for the departure and for the arrival.
    fn flags(fen: &str, mv: &str) -> [[usize; 2]; 2] {
        let position: Position = fen.parse().unwrap();
        let moves = [position.parse_move(mv).unwrap()];
        let mut flags = Vec::new();
        let note = |posts: [Post; 2]| flags.push(posts.map(|post| post.motives.map(|motive| motive % 256)));
        with_cpu!(Tier::current(), |cpu| Scene::of(&position).for_each_pair_of_posts(cpu, &moves, note));
        flags[0]
    }

    #[test]
    fn a_knight_flees_from_a_pawn_and_forks_the_king_and_a_loose_rook() {
        let [[footing, aims], [new_footing, new_aims]] = flags("r3k3/8/4p3/3N4/8/8/8/4K3 w", "d5c7");
        assert_eq!((footing % 4, new_footing % 4), (0b11, 0));
        assert_eq!((aims % 16, new_aims % 16), (0, 0b1111));
    }

    #[test]
    fn a_rook_comes_to_the_help_of_a_hanging_pawn() {
        let [[_, aims], [_, new_aims]] = flags("2r1k3/8/8/8/8/2P5/8/R3K3 w", "a1c1");
        assert_eq!((aims >> 4 & 1, new_aims >> 4 & 1), (0, 1));
    }
}
