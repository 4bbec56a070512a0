//! The state of a fit, from which a killed run resumes.

use std::path::{Path, PathBuf};

use urok_container::{Fields, Format};
use urok_cpu::LANES;
use urok_eval::FileError;
use urok_eval::internal::{FEATURE_ROWS_BEFORE_VERSION_3, Shape};

use super::lanes::Lanes;
use super::layout::Layout;
use super::model::Model;
use super::optimiser::State;
use crate::error::{TrainError, about};
use crate::storage::write_atomically;

const FORMAT: Format<Saved> =
    Format { name: "checkpoint", magic: *b"UROKCKPT", readers: &[read_version_1, read_version_2, read_version_3] };

pub(crate) fn checkpoint_path(network: &Path) -> PathBuf {
    network.with_added_extension("checkpoint")
}

/// The epoch and the window that a fit does next. Both count from 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) epoch: u32,
    pub(super) window: u32,
}

struct Saved {
    fingerprint: u32,
    place: Place,
    state: State,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    fingerprint: u32,
}

impl Checkpoint {
    pub(super) fn new(path: &Path, fingerprint: u32) -> Checkpoint {
        Checkpoint { path: path.into(), fingerprint }
    }

    pub(super) fn save(&self, place: Place, state: &State) -> Result<(), TrainError> {
        let counts = [self.fingerprint, place.epoch, place.window, state.steps];
        let mut body = Vec::from_iter(counts.into_iter().flat_map(u32::to_le_bytes));
        state.model.shape.write(&mut body);
        let moments = state.moments.iter().chain(&state.family_moments).flatten();
        for lanes in state.model.weights.iter().chain(moments) {
            body.extend_from_slice(lanes.0.map(f32::to_le_bytes).as_flattened());
        }
        write_atomically(&self.path, &FORMAT.seal(&body))
    }

    /// `None` unless the run has begun before.
    pub(super) fn load(&self) -> Result<Option<(Place, State)>, TrainError> {
        if !self.path.exists() {
            return Ok(None);
        }
        let saved = FORMAT.load(&self.path).map_err(about(&self.path))?;
        if saved.fingerprint != self.fingerprint {
            return Err(TrainError::OtherRun(self.path.clone()));
        }
        Ok(Some((saved.place, saved.state)))
    }

    /// Errors are ignored: a leftover checkpoint of a finished run does no harm.
    pub(super) fn remove(self) {
        std::fs::remove_file(self.path).ok();
    }
}

fn read_version_3(fields: &mut Fields) -> Result<Saved, FileError> {
    read_in_order(fields, |layout| Vec::from_iter(0..layout.len()))
}

/// Version 2 had fewer features, and no scale.
fn read_version_2(fields: &mut Fields) -> Result<Saved, FileError> {
    read_in_order(fields, |layout| {
        let features = (0..layout.feature_columns).flat_map(|column| older_features(layout, column));
        (0..layout.features().start).chain(features).collect()
    })
}

/// `places` gives the current index of each row that the file holds.
fn read_in_order(fields: &mut Fields, places: fn(Layout) -> Vec<usize>) -> Result<Saved, FileError> {
    let fingerprint = fields.next(u32::from_le_bytes)?;
    let place = Place { epoch: fields.next(u32::from_le_bytes)?, window: fields.next(u32::from_le_bytes)? };
    let mut state = read_blank_state(fields)?;
    let places = places(state.model.layout);
    for &place in &places {
        state.model.weights[place] = read_lanes(fields)?;
    }
    for &place in &places {
        state.moments[place] = [read_lanes(fields)?, read_lanes(fields)?];
    }
    for lanes in state.family_moments.as_flattened_mut() {
        *lanes = read_lanes(fields)?;
    }
    Ok(Saved { fingerprint, place, state })
}

/// Version 1 was saved only between epochs, and stored the features' rows and the families' moments inside each column.
fn read_version_1(fields: &mut Fields) -> Result<Saved, FileError> {
    let fingerprint = fields.next(u32::from_le_bytes)?;
    let place = Place { epoch: fields.next(u32::from_le_bytes)?, window: 0 };
    let mut state = read_blank_state(fields)?;
    let layout = state.model.layout;
    for place in (0..layout.columns).flat_map(|column| column_of_version_1(layout, column)) {
        let weights = read_lanes(fields)?;
        place.inspect(|&place| state.model.weights[place] = weights);
    }
    let families = state.family_moments.len() / layout.columns;
    for (column, family_moments) in state.family_moments.chunks_mut(families).enumerate() {
        for place in column_of_version_1(layout, column) {
            let moments = [read_lanes(fields)?, read_lanes(fields)?];
            place.inspect(|&place| state.moments[place] = moments);
        }
        for lanes in family_moments.as_flattened_mut() {
            *lanes = read_lanes(fields)?;
        }
    }
    Ok(Saved { fingerprint, place, state })
}

/// The current index of each row of a version 1 column. `None` for the unused feature rows of a column without
/// features.
fn column_of_version_1(layout: Layout, column: usize) -> impl Iterator<Item = Option<usize>> {
    let features = older_features(layout, column).filter(move |_| layout.feature_columns > 0);
    layout
        .column(column)
        .take(layout.blank_row())
        .map(Some)
        .chain(features.map(move |place| (column < layout.feature_columns).then_some(place)))
}

fn older_features(layout: Layout, column: usize) -> impl Iterator<Item = usize> {
    layout.feature_column(column).take(FEATURE_ROWS_BEFORE_VERSION_3)
}

/// Reads the number of steps and the shape.
fn read_blank_state(fields: &mut Fields) -> Result<State, FileError> {
    let steps = fields.next(u32::from_le_bytes)?;
    let shape = Shape::read(fields)?;
    // Check the file's length before allocating, since a damaged shape could ask for a huge amount of memory.
    Fields(fields.0).bytes(shape.inputs() * shape.width() * 3 * size_of::<f32>())?;
    Ok(State { steps, ..State::new(Model::zeroed(shape)) })
}

fn read_lanes(fields: &mut Fields) -> Result<Lanes, FileError> {
    fields.next(|bytes: [u8; 4 * LANES]| Lanes(bytemuck::cast::<_, [[u8; 4]; LANES]>(bytes).map(f32::from_le_bytes)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_features_of_version_2_keep_their_rows_and_moments() {
        let shape = Shape::new(64, 1, 1).unwrap().with_feature_width(64).unwrap();
        let blank = State::new(Model::zeroed(shape));
        let layout = blank.model.layout;
        let rows = layout.features().start + 2 * FEATURE_ROWS_BEFORE_VERSION_3;
        let mut body = vec![0; 16];
        shape.write(&mut body);
        let all_rows = 3 * rows + 2 * blank.family_moments.len();
        body.extend((0..all_rows).flat_map(|row| [(row as f32).to_le_bytes(); LANES]).flatten());

        let state = FORMAT.unseal(&FORMAT.seal_as(2, &body)).unwrap().state;
        let numbered = |row: usize| Lanes([row as f32; LANES]);
        let last = layout.feature_column(1).start + FEATURE_ROWS_BEFORE_VERSION_3 - 1;
        assert_eq!(state.model.weights[last], numbered(rows - 1));
        assert_eq!(state.moments[last], [numbered(3 * rows - 2), numbered(3 * rows - 1)]);
        assert!(state.model.weights[last + 1..].iter().all(|&lanes| lanes == Lanes::ZERO));
    }
}
