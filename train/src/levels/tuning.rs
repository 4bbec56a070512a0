//! Finding the temper at which a level errs as much as people of its rating.

use urok_engine::Engine;
use urok_human::{Capture, Habits, Player, Temper};
use urok_movegen::Move;

use super::judge::Verdicts;
use super::{Comparison, Turn};

/// In points of winning chances.
const BLUNDER: f32 = 18.0;
const MISSED_GIFT: f32 = 10.0;

/// For the loss times the blunders, as a share of the people's. Each further error costs some likeness of the moves.
const AIM: f32 = 0.9;
const GREATEST_TILT: f32 = 16.0;
const BISECTIONS: usize = 8;

/// How a player does over many positions. All but `loss` are in percent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Errors {
    /// The points of winning chances that a move gives up, on average.
    pub(super) loss: f32,
    pub(super) blunders: f32,
    pub(super) throwaways: f32,
    /// Of the positions that have a gift.
    pub(super) gifts_missed: f32,
    pub(super) same_moves: f32,
}

/// The positions of the people of one rating.
pub(super) struct Band<'a> {
    rating: u32,
    turns: Vec<(&'a Turn, Verdicts<'a>)>,
    /// For each fold, the habits that were fitted without it.
    held_out: &'a [Habits],
    judge: Engine,
}

impl<'a> Band<'a> {
    pub(super) fn new(rating: u32, turns: Vec<&'a Turn>, held_out: &'a [Habits], mut judge: Engine) -> Band<'a> {
        let turns = turns.into_iter().map(|turn| (turn, Verdicts::new(&mut judge, &turn.game))).collect();
        Band { rating, turns, held_out, judge }
    }

    /// Missed gifts are blunders too, so the slip is found once more after the absence.
    pub(super) fn tune(mut self, mut temper: Temper) -> (Temper, Comparison) {
        let people = self.errors(|turn, _| turn.example.played);
        let errs_less = |level: Errors| level.loss * level.blunders < AIM * people.loss * people.blunders;
        temper.slip = bisect(|slip| errs_less(self.level(Temper { slip, ..temper })));
        temper.absence = bisect(|absence| self.level(Temper { absence, ..temper }).gifts_missed < people.gifts_missed);
        temper.slip = bisect(|slip| errs_less(self.level(Temper { slip, ..temper })));
        let level = self.level(temper);
        (temper, Comparison { rating: self.rating, positions: self.turns.len(), people, level })
    }

    fn level(&mut self, temper: Temper) -> Errors {
        let players = Vec::from_iter(self.held_out.iter().map(|habits| Player::new(habits, self.rating, temper)));
        self.errors(|turn, seed| players[turn.fold].choose(&turn.example.choice, seed).unwrap_or(turn.example.played))
    }

    fn errors(&mut self, choose: impl Fn(&Turn, u64) -> Move) -> Errors {
        let position_share = 1.0 / self.turns.len() as f32;
        let gift_share = 1.0 / self.turns.iter().filter(|(_, verdicts)| verdicts.has_gift).count().max(1) as f32;
        let percent = |holds: bool, share: f32| if holds { 100.0 * share } else { 0.0 };
        let mut errors = Errors::default();
        let mut seeds = fastrand::Rng::with_seed(1);
        for (turn, verdicts) in &mut self.turns {
            let mv = choose(turn, seeds.u64(..));
            let loss = verdicts.loss(&mut self.judge, mv);
            let is_throwaway = loss >= BLUNDER && Capture::of(turn.game.position(), mv) == Some(Capture::Throwaway);
            errors.loss += loss * position_share;
            errors.blunders += percent(loss >= BLUNDER, position_share);
            errors.throwaways += percent(is_throwaway, position_share);
            errors.gifts_missed += percent(verdicts.has_gift && loss >= MISSED_GIFT, gift_share);
            errors.same_moves += percent(mv == turn.example.played, position_share);
        }
        errors
    }
}

/// The tilt at which `is_too_small` stops holding.
fn bisect(mut is_too_small: impl FnMut(f32) -> bool) -> f32 {
    let mut range = 0.0..GREATEST_TILT;
    for _ in 0..BISECTIONS {
        let middle = f32::midpoint(range.start, range.end);
        range = if is_too_small(middle) { middle..range.end } else { range.start..middle };
    }
    range.start
}
