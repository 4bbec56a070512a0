//! One small test for each way of winning material. A pattern counts only if the line goes on to take its prize.

use urok_eval::piece_value;
use urok_movegen::{Bitboard, Color, Position, Role, Square, attacks};

use super::Pattern;
use crate::Man;
use crate::board::{attackers_of, attacks_from, man_behind, men_on, won_by_exchange_on};
use crate::line::Line;
use crate::spoils::Spoils;

/// A line that wins material.
pub(super) struct Combination<'a> {
    line: &'a Line,
    spoils: &'a Spoils,
    /// The roles that are won, and not merely traded.
    net_gain: Vec<Role>,
}

impl<'a> Combination<'a> {
    pub fn new(line: &'a Line, spoils: &'a Spoils) -> Combination<'a> {
        Combination { line, spoils, net_gain: spoils.trade().map_or(Vec::new(), |trade| trade.given().to_vec()) }
    }

    /// The patterns that the winner's half-move `ply` makes.
    pub fn patterns_at(&self, ply: usize) -> Vec<Pattern> {
        let takes_prize = self.line.victim(ply).is_some_and(|victim| self.is_prize(victim));
        let patterns = [
            double_check(self.line, ply).filter(|_| takes_prize || self.next_takes_prize(ply)),
            self.discovery(ply, takes_prize),
            self.fork(ply),
            self.skewer(ply),
            self.pinned_prey(ply),
            pinned_defender(self.line, ply),
            hanging(self.line, ply).filter(|_| self.line.victim(ply).is_some_and(|victim| self.is_net_gain(victim))),
            self.trapped(ply),
            self.removed_defender(ply),
        ];
        patterns.into_iter().flatten().collect()
    }

    /// Where a piece is won, a pawn is only picked up on the way. Where just pawns are won, a piece is only traded.
    fn is_prize(&self, victim: Man) -> bool {
        let is_the_point =
            if victim.role == Role::Pawn { self.net_gain == [Role::Pawn] } else { self.spoils.wins_a_piece() };
        self.spoils.taken.contains(&victim) && is_the_point
    }

    /// A bishop may stand for the knight that it was traded against.
    fn is_net_gain(&self, man: Man) -> bool {
        self.net_gain.iter().any(|&role| piece_value(role) == man.worth())
    }

    fn next_takes_prize(&self, ply: usize) -> bool {
        self.line.victim(ply + 2).is_some_and(|victim| self.is_prize(victim))
    }

    fn next_promotes(&self, ply: usize) -> bool {
        self.spoils.promotion.is_some() && self.line.moves.get(ply + 2).is_some_and(|mv| mv.promotion().is_some())
    }

    /// The half-move, among the winner's next two, that takes as a prize the man on `square` after half-move `ply`.
    /// Answers to checks do not count among the two: checks only put the loss off.
    fn capture_of(&self, ply: usize, square: Square) -> Option<usize> {
        let mut free_moves = 0;
        let is_in_time = |&later: &usize| {
            free_moves += usize::from(!self.line.after(later).in_check());
            free_moves <= 2
        };
        (ply + 2..self.spoils.plies).step_by(2).take_while(is_in_time).find(|&later| {
            self.line.captures_at(later, ply + 1, square)
                && self.line.victim(later).is_some_and(|man| self.is_prize(man))
        })
    }

    fn loser(&self) -> Color {
        !self.spoils.winner
    }

    fn enemies_attacked_from(&self, position: &Position, square: Square) -> Vec<Man> {
        men_on(position, attacks_from(position, square) & position.by_color(self.loser())).collect()
    }

    fn fork(&self, ply: usize) -> Option<Pattern> {
        let after = self.line.after(ply + 1);
        let forker = Man::on(after, self.line.moves[ply].to())?;
        let is_loose = |man: &Man| attackers_of(after, man.square, self.loser()).is_empty();
        let falls = |man: &Man| self.capture_of(ply, man.square).is_some();
        let is_taken_by_forker = |man: &Man| {
            self.capture_of(ply, man.square).is_some_and(|later| self.line.actor(later) == self.line.actor(ply))
        };
        let is_threatened = |man: &Man| man.worth() > forker.worth() || man.role != Role::Pawn && is_loose(man);
        let mut targets = self.enemies_attacked_from(after, forker.square);
        targets.retain(|man| is_threatened(man) || is_taken_by_forker(man));
        targets.sort_by_key(|man| -man.worth());
        // The only way out may be to take the forker, and to lose more for it.
        let reply = self.line.moves.get(ply + 1)?;
        let is_paid_off = reply.to() == forker.square
            && Man::on(after, reply.from()).is_some_and(|man| man.worth() > forker.worth() && falls(&man));
        let prize = targets.iter().copied().find(is_taken_by_forker);
        let works = prize.is_some() || is_paid_off;
        let prize = prize.filter(|man| self.net_gain.contains(&man.role));
        (targets.len() >= 2 && works).then_some(Pattern::Fork { targets, prize })
    }

    fn skewer(&self, ply: usize) -> Option<Pattern> {
        let after = self.line.after(ply + 1);
        let slider = self.line.moves[ply].to();
        self.enemies_attacked_from(after, slider).into_iter().find_map(|front| {
            let behind = man_behind(after, slider, front.square).filter(|behind| front.worth() >= behind.worth())?;
            let steps_aside = self.line.moves.get(ply + 1)?.from() == front.square;
            // The winner may first put in other threats, while the slider waits.
            let next = self
                .line
                .plies_of(self.spoils.winner, self.spoils.plies)
                .find(|&later| later > ply && self.line.moves[later].from() == slider)?;
            let is_taken = self.line.captures_at(next, ply + 1, behind.square)
                && self.line.victim(next).is_some_and(|man| self.is_prize(man));
            let is_won = self.is_net_gain(behind) || self.spoils.promotion.is_some();
            (front.role != Role::Pawn && steps_aside && is_taken && is_won).then_some(Pattern::Skewer { front, behind })
        })
    }

    /// The move pins a man, or attacks one that is pinned, and that man falls.
    fn pinned_prey(&self, ply: usize) -> Option<Pattern> {
        let after = self.line.after(ply + 1);
        let attacker = self.line.moves[ply].to();
        pins(after, self.loser()).find_map(|Pin { pinner, pinned, behind }| {
            let is_attacked = attacks_from(after, attacker).contains(pinned.square);
            let is_won = self.capture_of(ply, pinned.square).is_some() && self.is_net_gain(pinned);
            // After a check or a trade, the man stays because there is no time to move it, and not for the pin.
            let reply = self.line.moves.get(ply + 1)?;
            let is_busy = after.in_check() || reply.to() == attacker && reply.from() != pinned.square;
            (is_attacked && is_won && !is_busy).then_some(Pattern::PinnedPrey { pinner, pinned, behind })
        })
    }

    fn discovery(&self, ply: usize, takes_prize: bool) -> Option<Pattern> {
        discoveries(self.line, ply).find_map(|(slider, target)| {
            let is_taken_by = |later, square| self.line.actor(later) == Some(self.line.origin(ply + 1, square));
            let mover_takes_next = self.next_takes_prize(ply) && is_taken_by(ply + 2, self.line.moves[ply].to());
            let wins = match target.role {
                Role::King => takes_prize || self.next_takes_prize(ply) || self.next_promotes(ply),
                Role::Queen if takes_prize || mover_takes_next => slider.role != Role::Queen,
                _ => self.capture_of(ply, target.square).is_some_and(|later| is_taken_by(later, slider.square)),
            };
            wins.then_some(Pattern::Discovery { slider, target })
        })
    }

    /// An attacked piece that is lost wherever it goes.
    fn trapped(&self, ply: usize) -> Option<Pattern> {
        let after = self.line.after(ply + 1);
        let passed = after.pass()?;
        let moves = after.legal_moves();
        let pieces = after.by_color(self.loser()) & !after.by_role(Role::Pawn) & !after.by_role(Role::King);
        let is_trapped = |man: &Man| {
            let is_lost_after = |&mv| {
                let taken = after.captured(mv).map_or(0, piece_value);
                after.play(mv).is_ok_and(|next| won_by_exchange_on(&next, mv.to()) > taken)
            };
            pins(after, self.loser()).all(|pin| pin.pinned != *man)
                && self.capture_of(ply, man.square).is_some()
                && won_by_exchange_on(&passed, man.square) > 0
                && moves.iter().filter(|mv| mv.from() == man.square).all(is_lost_after)
        };
        men_on(after, pieces).find(is_trapped).map(|victim| Pattern::Trapped { victim })
    }

    /// The winner's next move takes a man that this one has robbed of the defender which it needed.
    fn removed_defender(&self, ply: usize) -> Option<Pattern> {
        let before = &self.line.positions[ply];
        let square = self.line.moves.get(ply + 2)?.to();
        let target = Man::on(before, square).filter(|_| self.line.captures_at(ply + 2, ply, square))?;
        let was_safe = won_by_exchange_on(before, square) == 0;
        let is_free_now = won_by_exchange_on(self.line.after(ply + 2), square) > 0;
        if !(was_safe && is_free_now && self.next_takes_prize(ply)) || square == self.line.moves[ply].to() {
            return None;
        }
        let defenders = attackers_of(before, square, self.loser());
        let remaining = attackers_of(self.line.after(ply + 2), square, self.loser());
        let reply = self.line.moves[ply + 1];
        if defenders.contains(self.line.moves[ply].to()) {
            return Man::on(before, self.line.moves[ply].to())
                .map(|defender| Pattern::CapturedDefender { defender, target });
        }
        let is_drawn_away = defenders.contains(reply.from()) && !remaining.contains(reply.to());
        let is_forced = reply.to() == self.line.moves[ply].to() || self.line.after(ply + 1).in_check();
        Man::on(before, reply.from())
            .filter(|_| is_drawn_away && is_forced)
            .map(|defender| Pattern::DeflectedDefender { defender, target })
    }
}

/// The winner's first move takes a piece that nothing can take back for, and that is no mere recapture.
pub(super) fn hanging(line: &Line, ply: usize) -> Option<Pattern> {
    let mv = line.moves[ply];
    let victim = Man::on(&line.positions[ply], mv.to()).filter(|_| ply <= 1 && line.victim(ply).is_some())?;
    let was_trade =
        ply == 1 && line.moves[0].to() == mv.to() && line.victim(0).is_some_and(|man| man.worth() >= victim.worth());
    let after = line.after(ply + 1);
    let is_undefended = attackers_of(after, mv.to(), after.turn()).is_empty();
    (victim.role != Role::Pawn && is_undefended && !was_trade).then_some(Pattern::Hanging { victim })
}

pub(super) fn double_check(line: &Line, ply: usize) -> Option<Pattern> {
    let after = line.after(ply + 1);
    let (slider, king) = discoveries(line, ply).find(|(_, target)| target.role == Role::King)?;
    after.checkers().has_several().then_some(Pattern::DoubleCheck { slider, king })
}

/// Each slider that half-move `ply` unmasks, with the enemy that it now attacks.
pub(super) fn discoveries(line: &Line, ply: usize) -> impl Iterator<Item = (Man, Man)> {
    let mv = line.moves[ply];
    let before = &line.positions[ply];
    let after = line.after(ply + 1);
    let sliders = attackers_of(before, mv.from(), before.turn());
    men_on(before, sliders).filter_map(move |slider| {
        let target = man_behind(before, slider.square, mv.from())?;
        let is_attacked = (attacks_from(after, slider.square) & after.by_color(after.turn())).contains(target.square);
        (is_attacked && mv.castling_side().is_none()).then_some((slider, target))
    })
}

/// The man that has just moved could be captured with profit, but for a pin.
pub(super) fn pinned_defender(line: &Line, ply: usize) -> Option<Pattern> {
    let after = line.after(ply + 1);
    let loser = after.turn();
    let mover = Man::on(after, line.moves[ply].to())?;
    let is_taken = line.moves.get(ply + 1).is_some_and(|reply| reply.to() == mover.square);
    let is_guarded = attackers_of(after, mover.square, !loser).any();
    pins(after, loser).find_map(|Pin { pinner, pinned, behind }| {
        let could_capture = attacks_from(after, pinned.square).contains(mover.square) && pinner != mover;
        let stays_on_line = attacks::between(pinner.square, behind.square).contains(mover.square);
        let would_pay = !is_guarded || pinned.worth() < mover.worth() || after.is_checkmate();
        (could_capture && !stays_on_line && would_pay && !is_taken).then_some(Pattern::PinnedDefender {
            pinner,
            pinned,
            behind,
        })
    })
}

/// A piece could block the mate that has just been given, but for a pin to the king.
pub(super) fn pinned_blocker(line: &Line, ply: usize) -> Option<Pattern> {
    let after = line.after(ply + 1);
    let king = after.king(after.turn());
    let gap = attacks::between(after.checkers().first()?, king);
    let would_block = |pin: &Pin| {
        pin.behind.square == king
            && pin.pinned.role != Role::Pawn
            && (attacks_from(after, pin.pinned.square) & gap).any()
    };
    let Pin { pinner, pinned, behind } = pins(after, after.turn()).find(would_block)?;
    (after.is_checkmate() && !after.checkers().has_several()).then_some(Pattern::PinnedDefender {
        pinner,
        pinned,
        behind,
    })
}

struct Pin {
    pinner: Man,
    pinned: Man,
    behind: Man,
}

/// The men of `side` that shield the king, or a piece that is worth more than they and than the pinner.
fn pins(position: &Position, side: Color) -> impl Iterator<Item = Pin> {
    let sliders = position.by_role(Role::Bishop) | position.by_role(Role::Rook) | position.by_role(Role::Queen);
    men_on(position, sliders & position.by_color(!side)).flat_map(move |pinner| {
        let shields: Bitboard = attacks_from(position, pinner.square) & position.by_color(side);
        men_on(position, shields).filter_map(move |pinned| {
            let behind = man_behind(position, pinner.square, pinned.square)?;
            let is_loose =
                attackers_of(position, behind.square, side) & !Bitboard::from(pinned.square) == Bitboard::EMPTY;
            let is_at_stake = behind.worth() > pinned.worth() && (behind.worth() > pinner.worth() || is_loose);
            (position.by_color(side).contains(behind.square) && is_at_stake).then_some(Pin { pinner, pinned, behind })
        })
    })
}
