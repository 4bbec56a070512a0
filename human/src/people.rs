//! All that is fitted, and its text: `people.txt`, which `urok train levels` writes.

use std::fmt;
use std::sync::LazyLock;

use crate::cue::Cue;
use crate::habits::Habits;
use crate::player::Player;
use crate::temper::{Anchor, Temper, interpolate};
use crate::weights::Weights;

const HEADER: &str = "urok-people 1";

/// How people of each rating play.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct People {
    pub habits: Habits,
    /// In rising order.
    pub anchors: Vec<Anchor>,
}

impl People {
    /// Those that Urok's levels imitate.
    pub fn embedded() -> &'static People {
        static PEOPLE: LazyLock<People> = LazyLock::new(|| People::read(include_str!("../people.txt")));
        &PEOPLE
    }

    /// One of this rating.
    pub fn player(&self, rating: u32) -> Player {
        Player::new(&self.habits, rating, interpolate(&self.anchors, rating))
    }

    /// What the text lacks stays zero, so that a build with new cues can run their fit. A test makes sure that the
    /// embedded text is whole.
    fn read(text: &str) -> People {
        let mut people = People::default();
        for (label, numbers) in text.lines().filter_map(|line| line.split_once(':')) {
            let numbers = Vec::from_iter(numbers.split_whitespace().map(|number| number.parse().unwrap_or(0.0)));
            match (label.split_once(' '), &numbers[..]) {
                (Some(("common", cue)), _) => fill(&mut people.habits.common, cue, &numbers),
                (Some(("trend", cue)), _) => fill(&mut people.habits.trend, cue, &numbers),
                (Some(("temper", rating)), &[slip, composure, absence]) => {
                    let temper = Temper { slip, composure, absence, ..Temper::PLAIN };
                    people.anchors.extend(rating.parse().map(|rating| Anchor { rating, temper }));
                }
                _ => {}
            }
        }
        people
    }
}

fn fill(weights: &mut Weights, name: &str, numbers: &[f32]) {
    if let Some(cue) = Cue::ALL.iter().find(|cue| format!("{cue:?}") == name) {
        weights.0[cue.slots()].iter_mut().zip(numbers).for_each(|(weight, number)| *weight = *number);
    }
}

impl fmt::Display for People {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADER}")?;
        for Anchor { rating, temper } in &self.anchors {
            writeln!(out, "temper {rating}: {:.2} {:.2} {:.2}", temper.slip, temper.composure, temper.absence)?;
        }
        for cue in Cue::ALL {
            for (part, weights) in [("common", &self.habits.common), ("trend", &self.habits.trend)] {
                write!(out, "{part} {cue:?}:")?;
                weights.0[cue.slots()].iter().try_for_each(|weight| write!(out, " {weight:.2}"))?;
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_text_has_every_cue_and_nothing_else() {
        assert!(People::embedded().to_string().lines().eq(include_str!("../people.txt").lines()));
        assert!(People::embedded().anchors.is_sorted_by_key(|anchor| anchor.rating));
    }

    #[test]
    fn any_weights_survive_their_text() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut people = People::default();
        for weight in people.habits.common.0.iter_mut().chain(&mut people.habits.trend.0) {
            *weight = random.i32(-999..999) as f32 / 100.0;
        }
        people.anchors.push(Anchor { rating: 1200, temper: Temper { slip: 2.5, absence: -0.25, ..Temper::PLAIN } });
        assert_eq!(People::read(&people.to_string()), people);
    }
}
