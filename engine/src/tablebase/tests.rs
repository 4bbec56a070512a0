//! When the search probes, shown by tables that call everything a draw.

use std::sync::Arc;

use urok_movegen::Game;

use super::*;
use crate::{Control, Engine, Limits};

/// Five men, and captures that leave four.
const FEN: &str = "8/8/3r4/3pk3/8/8/8/K2Q4 w";

struct Drawn {
    men: u32,
    /// Stopped by the first probe, as if that had used up the time.
    control: Arc<Control>,
}

impl Source for Drawn {
    fn most_men(&self) -> u32 {
        self.men
    }

    fn class(&self, _: &Position) -> Result<i32, String> {
        self.control.stop();
        Ok(0)
    }

    fn distance(&self, _: &Position) -> Result<Distance, String> {
        Ok(Distance { plies: 0, is_rounded: false })
    }
}

fn engine_with(tables: Drawn) -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.tablebases.source = Some(Box::new(tables));
    engine
}

#[test]
fn the_limits_are_checked_right_after_a_probe() {
    let control = Arc::new(Control::default());
    let mut engine = engine_with(Drawn { men: 4, control: control.clone() });
    // No capture is possible at once, so the first probe comes after the first iteration's grace.
    let game = Game::new("3r4/8/8/3pk3/8/8/8/K1Q5 b".parse().unwrap());
    assert_eq!(engine.search_with(&game, &Limits::depth(20), &control, |_| {}).tablebase_hits, 1);
}

#[test]
fn the_probe_depth_spares_only_the_largest_tables() {
    let mut engine = engine_with(Drawn { men: 4, control: Arc::default() });
    let game = Game::new(FEN.parse().unwrap());
    let mut hits = |probe_depth| {
        engine.new_game();
        engine.tablebases.probe_depth = probe_depth;
        engine.search(&game, &Limits::depth(2)).tablebase_hits
    };
    assert!(hits(1) > 0 && hits(100) == 0);
    assert!(engine.tablebases.is_worth_probing(&"8/8/8/4k3/8/8/8/K2Q4 w".parse().unwrap(), 1));
}
