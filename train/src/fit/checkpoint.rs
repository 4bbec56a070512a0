//! The optimiser's state after an epoch, from which a killed run resumes.

use std::path::{Path, PathBuf};

use urok_eval::FileError;
use urok_eval::internal::{Format, Shape};

use super::model::Model;
use super::optimiser::Optimiser;
use crate::error::{TrainError, about};
use crate::storage::write_atomically;

const FORMAT: Format = Format { name: "checkpoint", magic: *b"UROKCKPT", version: 1 };

pub(crate) fn checkpoint_path(network: &Path) -> PathBuf {
    network.with_added_extension("checkpoint")
}

pub(super) struct Checkpoint {
    path: PathBuf,
    fingerprint: u32,
}

impl Checkpoint {
    pub(super) fn new(output: &Path, fingerprint: u32) -> Checkpoint {
        Checkpoint { path: checkpoint_path(output), fingerprint }
    }

    pub(super) fn save(&self, epochs_done: u32, optimiser: &Optimiser) -> Result<(), TrainError> {
        let mut body =
            Vec::from_iter([self.fingerprint, epochs_done, optimiser.steps].into_iter().flat_map(u32::to_le_bytes));
        optimiser.model.shape.write(&mut body);
        let groups = optimiser.model.weights.iter().chain(optimiser.moments.as_flattened());
        body.extend(groups.flat_map(|lanes| lanes.0).flat_map(f32::to_le_bytes));
        write_atomically(&self.path, &FORMAT.seal(&body))
    }

    /// The epochs done and the state after them, if the run has begun before.
    pub(super) fn load(&self, threads: usize) -> Result<Option<(u32, Optimiser)>, TrainError> {
        if !self.path.exists() {
            return Ok(None);
        }
        match FORMAT.read(&self.path).and_then(|bytes| decode(&bytes, threads)).map_err(about(&self.path))? {
            (fingerprint, done, optimiser) if fingerprint == self.fingerprint => Ok(Some((done, optimiser))),
            _ => Err(TrainError::OtherRun(self.path.clone())),
        }
    }

    /// One that stays behind is of a finished run, and does no harm.
    pub(super) fn remove(self) {
        std::fs::remove_file(self.path).ok();
    }
}

fn decode(bytes: &[u8], threads: usize) -> Result<(u32, u32, Optimiser), FileError> {
    let mut fields = FORMAT.unseal(bytes)?;
    let mut number = || fields.next(u32::from_le_bytes);
    let (fingerprint, epochs_done, steps) = (number()?, number()?, number()?);
    let mut optimiser = Optimiser::new(Model::zeroed(Shape::read(&mut fields)?), threads);
    optimiser.steps = steps;
    for lanes in optimiser.model.weights.iter_mut().chain(optimiser.moments.as_flattened_mut()) {
        for value in &mut lanes.0 {
            *value = fields.next(f32::from_le_bytes)?;
        }
    }
    fields.finish()?;
    Ok((fingerprint, epochs_done, optimiser))
}
