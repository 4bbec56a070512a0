//! Playing levels: a shallow search of every move, and then a person's choice among them.

mod pace;
mod survey;

use std::ops::RangeInclusive;
use std::time::Instant;

use urok_eval::internal::has_bare_king;
use urok_human::People;
use urok_movegen::Game;

pub use self::survey::{centipawns, choice_at_depth};
use crate::{Control, Engine, Limits, Report, Score};

/// From this level on, a bare king is mated without fail.
const FINISHING_ELO: u32 = 1200;
const FINISHING_NODES: u64 = 20_000;

/// A strength to play at. From 1000 to 1900, a level errs as much as people of that rating do on lichess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    elo: u32,
    seed: u64,
    is_paced: bool,
}

impl Level {
    /// The ratings on offer.
    pub const ELO: RangeInclusive<u32> = 400..=2800;

    /// A rating outside [`Level::ELO`] counts as the nearest inside. The same seed repeats a game.
    pub fn new(elo: u32, seed: u64) -> Level {
        Level { elo: elo.clamp(*Level::ELO.start(), *Level::ELO.end()), seed, is_paced: false }
    }

    /// Whether it takes its time as a person does, or answers at once. The moves are the same.
    pub fn with_human_pace(self, is_paced: bool) -> Level {
        Level { is_paced, ..self }
    }

    /// The report has one line, that of the move to play.
    pub(crate) fn play(self, engine: &mut Engine, game: &Game, limits: &Limits, control: &Control) -> Report {
        let start = Instant::now();
        let (mut report, hesitation) = if has_bare_king(game.position()) {
            (self.finish(engine, game, limits, control), pace::ROUTINE)
        } else {
            self.choose(engine, game, limits, control)
        };
        if self.is_paced {
            let thought = pace::thought(hesitation, limits, engine.move_overhead);
            control.wait_until_stopped(thought.saturating_sub(start.elapsed()));
        }
        report.time = start.elapsed();
        report
    }

    /// Returns the report, and how long the choice would take a person, in usual thoughts.
    fn choose(self, engine: &mut Engine, game: &Game, limits: &Limits, control: &Control) -> (Report, f32) {
        let player = People::embedded().player(self.elo);
        let mut report = survey::search_every_move(engine, game, player.depth(), limits, control);
        if report.score() == Score::Mate(1) {
            report.lines.retain(|line| line.score == Score::Mate(1));
        }
        let choice = survey::choice(engine.evaluation(), game, &report);
        let seed = self.seed ^ game.position().key() ^ game.moves().len() as u64;
        let chosen = player.choose(&choice, seed);
        report.lines.retain(|line| line.moves.first().copied() == chosen);
        (report, player.hesitation(&choice, !seed))
    }

    /// Mating a bare king is a technique, so it is left to the search.
    fn finish(self, engine: &mut Engine, game: &Game, limits: &Limits, control: &Control) -> Report {
        let needed = if self.elo >= FINISHING_ELO { FINISHING_NODES } else { self.elo.into() };
        let soft_nodes = Some(limits.soft_nodes.map_or(needed, |asked| asked.min(needed)));
        engine.run(game, &Limits { soft_nodes, ..limits.clone() }, 1, control, &mut |_| {})
    }
}
