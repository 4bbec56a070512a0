//! Clocks as PGN has them.

use std::time::Duration;

use urok_notation::{Ply, Record};

/// A clock for a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// What each side starts with.
    pub base: Duration,
    /// What each move adds.
    pub increment: Duration,
}

impl TimeControl {
    /// From the time at the start, and what each move adds.
    pub fn new(base: Duration, increment: Duration) -> TimeControl {
        TimeControl { base, increment }
    }

    /// From the tag `TimeControl`, if that is of the form `600` or `600+5`.
    pub fn of(record: &Record) -> Option<TimeControl> {
        let tag = record.tag("TimeControl")?;
        let (base, increment) = tag.split_once('+').unwrap_or((tag, "0"));
        Some(TimeControl { base: seconds(base)?, increment: seconds(increment)? })
    }

    /// As the tag `TimeControl` has it.
    pub fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// No clock shows more, and sums of such times do not overflow.
const MOST_SECONDS: f64 = 1e9;

fn seconds(text: &str) -> Option<Duration> {
    text.trim().parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds)).map(Duration::from_secs_f64)
}

/// The time that a side had left after its move, from a comment such as `[%clk 0:04:51]`.
pub fn time_left(ply: &Ply) -> Option<Duration> {
    let (_, rest) = ply.comments().iter().find_map(|comment| comment.split_once("[%clk "))?;
    let (reading, _) = rest.split_once(']')?;
    let parts = Vec::from_iter(reading.split(':'));
    (parts.len() <= 3).then_some(())?;
    parts.into_iter().try_fold(Duration::ZERO, |sum, part| Some(sum * 60 + seconds(part)?))
}

/// The comment that [`time_left`] reads.
pub fn clock_comment(left: Duration) -> String {
    let whole = left.as_secs();
    format!("[%clk {}:{:02}:{:02}.{}]", whole / 3600, whole / 60 % 60, whole % 60, left.subsec_millis() / 100)
}

#[cfg(test)]
mod tests {
    use urok_notation::{ReadOptions, Reader};

    use super::*;

    fn read(comment: &str) -> Option<Duration> {
        let game = format!("[Event \"?\"]\n1. e4 {{{comment}}} *");
        time_left(&Reader::new(game.as_bytes(), ReadOptions::default()).next()?.ok()?.plies()[0])
    }

    #[test]
    fn a_reading_survives_a_round_trip_and_a_mangled_one_cannot_panic() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let left = Duration::from_millis(100 * random.u64(..1_000_000));
            let mut comment = clock_comment(left);
            assert!(read(&comment).unwrap().abs_diff(left) < Duration::from_millis(1));
            comment
                .insert_str(random.usize(6..comment.len()), ["e99", ":", "-", "9999999999", "inf"][random.usize(..5)]);
            assert!(read(&comment).is_none_or(|time| time.as_secs_f64() < 4000.0 * MOST_SECONDS));
        }
    }
}
