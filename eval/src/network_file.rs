//! The file format of networks.

use std::path::Path;

use urok_container::{Fields, Format};
use urok_cpu::LANES;

use crate::calibration::Calibration;
use crate::features::{FEATURE_ROWS, ROWS_OF_VERSION_1, ROWS_OF_VERSION_2, ROWS_OF_VERSION_3};
use crate::network::Weights;
use crate::policy::Policy;
use crate::shape::Shape;
use crate::{FileError, Network};

/// How many feature rows older networks and checkpoints store, used or not.
pub const FEATURE_ROWS_BEFORE_VERSION_3: usize = 2048;

const FORMAT: Format<Network> = Format {
    name: "network",
    magic: *b"UROKNNUE",
    readers: &[|fields| VERSIONS[0].read(fields), |fields| VERSIONS[1].read(fields), |fields| VERSIONS[2].read(fields)],
};

const VERSIONS: [Version; 3] = [
    Version { stored_rows: FEATURE_ROWS_BEFORE_VERSION_3, used_rows: ROWS_OF_VERSION_1, has_scale_and_policy: false },
    Version { stored_rows: FEATURE_ROWS_BEFORE_VERSION_3, used_rows: ROWS_OF_VERSION_2, has_scale_and_policy: false },
    Version { stored_rows: ROWS_OF_VERSION_3, used_rows: ROWS_OF_VERSION_3, has_scale_and_policy: true },
];

/// What a version of the format holds. The weights that it lacks are zero.
struct Version {
    stored_rows: usize,
    used_rows: usize,
    has_scale_and_policy: bool,
}

impl Network {
    /// Reads a network's file.
    pub fn load(path: &Path) -> Result<Network, FileError> {
        FORMAT.load(path)
    }

    /// Reads the content of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, FileError> {
        FORMAT.unseal(bytes)
    }

    /// The content of its file, in the oldest version of the format that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.weights();
        let index = VERSIONS.iter().position(|version| version.holds(&weights)).unwrap_or(VERSIONS.len() - 1);
        FORMAT.seal_as(index as u32 + 1, &VERSIONS[index].body(&weights, self.calibration()))
    }
}

impl Version {
    fn read(&self, fields: &mut Fields) -> Result<Network, FileError> {
        let shape = Shape::read(fields)?;
        let mut number = || fields.next(f32::from_le_bytes);
        let calibration =
            Calibration { pawn: number()?, winning_lead: [number()?, number()?], spread: [number()?, number()?] };
        let hidden = fields.many((shape.inputs() + 1) * shape.width(), i16::from_le_bytes)?;
        let mut features = Vec::new();
        for _ in 0..shape.feature_width() / LANES {
            features.extend(&fields.many(self.stored_rows * LANES, i16::from_le_bytes)?[..self.used_rows * LANES]);
            features.resize(features.len().next_multiple_of(FEATURE_ROWS * LANES), 0);
        }
        let output = fields.many(shape.output_buckets() * 2 * shape.width(), i16::from_le_bytes)?;
        let output_bias = fields.many(shape.output_buckets(), i32::from_le_bytes)?;
        let mut scale = vec![0; 2 * shape.feature_width()];
        let mut policy = Policy::blank();
        if self.has_scale_and_policy {
            for weight in scale.iter_mut().chain(policy.weights_mut()) {
                *weight = fields.next(i16::from_le_bytes)?;
            }
        }
        Network::new(&Weights { shape, hidden, features, output, output_bias, scale, policy }, calibration)
    }

    fn holds(&self, weights: &Weights) -> bool {
        let later_rows = weights.features.chunks(FEATURE_ROWS * LANES).flat_map(|rows| &rows[self.used_rows * LANES..]);
        later_rows.chain(scale_and_policy(weights).filter(|_| !self.has_scale_and_policy)).all(|&weight| weight == 0)
    }

    fn body(&self, weights: &Weights, calibration: Calibration) -> Vec<u8> {
        let mut body = Vec::new();
        weights.shape.write(&mut body);
        body.extend(calibration.numbers().into_iter().flat_map(f32::to_le_bytes));
        let features = weights.features.chunks(FEATURE_ROWS * LANES).flat_map(|rows| &rows[..self.stored_rows * LANES]);
        body.extend(weights.hidden.iter().chain(features).chain(&weights.output).copied().flat_map(i16::to_le_bytes));
        body.extend(weights.output_bias.iter().copied().flat_map(i32::to_le_bytes));
        if self.has_scale_and_policy {
            body.extend(scale_and_policy(weights).copied().flat_map(i16::to_le_bytes));
        }
        body
    }
}

fn scale_and_policy(weights: &Weights) -> impl Iterator<Item = &i16> {
    weights.scale.iter().chain(weights.policy.weights())
}
