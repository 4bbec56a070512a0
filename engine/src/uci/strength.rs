//! The options that say how well, and how boldly, Urok plays a game.

use crate::Level;

pub(super) const DEFAULT_ELO: u32 = 1500;
/// The `Skill Level` that is full strength. Those below are levels, a step apart.
pub(super) const FULL_SKILL: u32 = 20;
const ELO_PER_SKILL: u32 = 120;

/// Against an opponent rated below this, contempt grows by a centipawn for each step.
const EQUAL_OPPONENT: u32 = 3000;
const ELO_PER_CONTEMPT: u32 = 50;

pub(super) struct Strength {
    pub(super) is_limited: bool,
    pub(super) elo: u32,
    pub(super) skill: u32,
    pub(super) is_paced: bool,
    pub(super) contempt: i32,
    pub(super) opponents_elo: Option<u32>,
}

impl Default for Strength {
    fn default() -> Strength {
        Strength {
            is_limited: false,
            elo: DEFAULT_ELO,
            skill: FULL_SKILL,
            is_paced: false,
            contempt: 0,
            opponents_elo: None,
        }
    }
}

impl Strength {
    /// `None` is full strength. `UCI_LimitStrength` prevails over `Skill Level`.
    fn rating(&self) -> Option<u32> {
        let by_skill = (self.skill < FULL_SKILL).then(|| Level::ELO.start() + ELO_PER_SKILL * self.skill);
        self.is_limited.then_some(self.elo).or(by_skill)
    }

    pub(super) fn level(&self, seed: u64) -> Option<Level> {
        self.rating().map(|elo| Level::new(elo, seed).with_human_pace(self.is_paced))
    }

    pub(super) fn whole_contempt(&self) -> i32 {
        let opponent = self.opponents_elo.filter(|_| self.rating().is_none()).unwrap_or(EQUAL_OPPONENT);
        self.contempt + (EQUAL_OPPONENT.saturating_sub(opponent) / ELO_PER_CONTEMPT) as i32
    }

    /// `UCI_Opponent` is a title, a rating, `computer` or `human`, and a name. What is unknown is `none`.
    pub(super) fn meet(&mut self, opponent: Option<&str>) {
        let rating = opponent.and_then(|text| text.split_whitespace().nth(1)?.parse().ok());
        self.opponents_elo = rating.filter(|&rating| rating > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skill_maps_onto_the_levels_unless_a_rating_is_set() {
        let rating = |skill, is_limited| Strength { skill, is_limited, ..Strength::default() }.rating();
        assert_eq!([rating(0, false), rating(10, false), rating(20, false)], [Some(400), Some(1600), None]);
        assert_eq!(rating(0, true), Some(DEFAULT_ELO));
    }

    #[test]
    fn only_a_weaker_rated_opponent_adds_contempt_and_only_at_full_strength() {
        let contempt = |opponent, is_limited| {
            let mut strength = Strength { contempt: 5, is_limited, ..Strength::default() };
            strength.meet(Some(opponent));
            strength.whole_contempt()
        };
        assert_eq!(contempt("FM 2000 human Some Name", false), 25);
        assert_eq!(contempt("FM 2000 human Some Name", true), 5);
        for opponent in ["none none computer Other 17", "none 3500 computer Other", "none 0 human", "GM"] {
            assert_eq!(contempt(opponent, false), 5);
        }
    }
}
