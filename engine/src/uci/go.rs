//! The arguments of `go`.

use std::time::Duration;

use urok_movegen::{Color, Position};

use super::words::{Words, number};
use crate::{Clock, Limits};

/// The depth for a `go` whose only limit was unreadable, so that it does not run for ever.
const FALLBACK_DEPTH: u32 = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Go {
    pub(super) is_infinite: bool,
    pub(super) is_pondering: bool,
    /// What could not be read.
    pub(super) faults: Vec<String>,
    /// The limits that do not depend on the position.
    limits: Limits,
    /// For White and for Black.
    remaining: [Option<Duration>; 2],
    increment: [Option<Duration>; 2],
    moves_to_go: Option<u32>,
    search_moves: Vec<String>,
}

impl Go {
    pub(super) fn parse(mut words: Words) -> Go {
        let mut go = Go::default();
        while let Some(word) = words.next() {
            let keyword = word.to_ascii_lowercase();
            let mut amount = || {
                let amount = words.next_if(|word| number(word).is_some()).and_then(number);
                go.faults.extend(amount.is_none().then(|| format!("`{keyword}` is not followed by a whole number")));
                amount.map(|amount| amount.max(0) as u64)
            };
            let small = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
            match keyword.as_str() {
                "infinite" => go.is_infinite = true,
                "ponder" => go.is_pondering = true,
                "wtime" => go.remaining[0] = amount().map(Duration::from_millis),
                "btime" => go.remaining[1] = amount().map(Duration::from_millis),
                "winc" => go.increment[0] = amount().map(Duration::from_millis),
                "binc" => go.increment[1] = amount().map(Duration::from_millis),
                "movestogo" => go.moves_to_go = amount().map(small),
                "movetime" => go.limits.movetime = amount().map(Duration::from_millis),
                "depth" => go.limits.depth = amount().map(small),
                "nodes" => go.limits.nodes = amount(),
                "mate" => go.limits.mate = amount().map(small),
                "searchmoves" => {
                    go.search_moves.extend(std::iter::from_fn(|| words.next_if(looks_like_a_move)).map(Into::into))
                }
                _ => {}
            }
        }
        if !go.faults.is_empty() && go.is_endless() {
            go.limits.depth = (!go.is_infinite).then_some(FALLBACK_DEPTH);
        }
        go
    }

    /// Whether nothing but `stop` would end it.
    pub(super) fn is_endless(&self) -> bool {
        self.is_infinite || self.limits == Limits::default() && self.remaining == [None; 2]
    }

    /// The limits for `position`, with the time that the command `waited` in the queue taken off the clock. Illegal
    /// `searchmoves` are added to `faults`.
    pub(super) fn limits(&mut self, position: &Position, waited: Duration) -> Limits {
        let mut limits = self.limits.clone();
        for text in &self.search_moves {
            match position.parse_move(text) {
                Ok(mv) => limits.search_moves.push(mv),
                Err(cause) => self.faults.push(format!("`{text:.20}` in `searchmoves`: {cause}")),
            }
        }
        // If only the opponent's clock is given, it is the best guess at our own.
        let clock_of = |color: Color| {
            let remaining = self.remaining[color.index()]?.saturating_sub(waited);
            Some(Clock {
                remaining,
                increment: self.increment[color.index()].unwrap_or_default(),
                moves_to_go: self.moves_to_go,
            })
        };
        limits.clock = clock_of(position.turn()).or(clock_of(!position.turn()));
        if self.is_infinite {
            limits.clock = None;
            limits.movetime = None;
        }
        limits
    }
}

/// Every keyword is all letters, and no move is.
fn looks_like_a_move(word: &str) -> bool {
    !word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_limits_combine_in_any_order() {
        let mut go = Go::parse(Words(
            "searchmoves e2e4 ponder wtime -5 winc 20 depth 300 movetime 7 movestogo 3 nodes 99999999999999999999",
        ));
        let limits = go.limits(&Position::default(), Duration::ZERO);
        let clock = Clock { remaining: Duration::ZERO, increment: Duration::from_millis(20), moves_to_go: Some(3) };
        assert!(go.is_pondering && go.faults.is_empty() && limits.search_moves.len() == 1);
        assert_eq!((limits.clock, limits.depth, limits.nodes), (Some(clock), Some(300), Some(i64::MAX as u64)));
        assert_eq!(limits.movetime, Some(Duration::from_millis(7)));
    }

    #[test]
    fn an_unreadable_limit_does_not_make_a_search_endless() {
        let go = Go::parse(Words("depth twelve"));
        assert!(!go.is_endless() && go.faults.len() == 1);
    }
}
