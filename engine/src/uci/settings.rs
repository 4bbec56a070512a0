//! All that the options can change.

use std::sync::Arc;

use urok_eval::{Evaluation, Network};

use super::node_clock::NodeClock;
use super::output::Output;
use super::own_book::OwnBook;
use super::strength::Strength;
use super::wire::Style;
use crate::{Engine, ResourceError};

pub(super) struct Settings {
    pub(super) engine: Engine,
    pub(super) output: Output,
    pub(super) style: Style,
    pub(super) book: OwnBook,
    /// Kept even while `is_material_only` is set, so that switching back restores it.
    pub(super) network: Arc<Network>,
    pub(super) is_material_only: bool,
    pub(super) strength: Strength,
    pub(super) node_clock: NodeClock,
    pub(super) is_analysing: bool,
    pub(super) seed: Option<u64>,
}

impl Settings {
    pub(super) fn new(output: Output) -> Result<Settings, ResourceError> {
        Ok(Settings {
            engine: Engine::new()?,
            output,
            style: Style::default(),
            book: OwnBook::new(),
            network: Network::embedded(),
            is_material_only: false,
            strength: Strength::default(),
            node_clock: NodeClock::default(),
            is_analysing: false,
            seed: None,
        })
    }

    pub(super) fn apply_evaluation(&mut self) {
        let learned = Evaluation::Learned(self.network.clone());
        self.engine.set_evaluation(if self.is_material_only { Evaluation::Material } else { learned });
    }
}
