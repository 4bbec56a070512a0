//! What a position is worth: `total = material + correction`.
//!
//! Material is exactly 1/3/3/5/9. The correction is a [`Network`] that Urok learned from its own games.
//!
//! ```
//! use urok_eval::Evaluation;
//!
//! let a_rook_up = "r3k3/8/8/8/8/8/8/R3K2R w - -".parse()?;
//! assert_eq!(Evaluation::Material.breakdown(&a_rook_up).total(), 500);
//! assert!(Evaluation::default().breakdown(&a_rook_up).total() > 0);
//! # Ok::<(), urok_movegen::FenError>(())
//! ```

#![forbid(unsafe_code)]

mod accumulator;
mod calibration;
mod endings;
mod evaluation;
mod evaluator;
mod features;
mod material;
mod network;
mod network_file;
mod policy;
mod policy_cache;
mod shape;

pub use calibration::Wdl;
pub use evaluation::{Breakdown, Evaluation};
pub use material::{material, piece_value};
pub use network::Network;
pub use urok_container::FileError;

/// For Urok's own crates only. Not a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::calibration::Calibration;
    pub use crate::endings::has_bare_king;
    pub use crate::evaluator::{Evaluator, MAX_SCORE};
    pub use crate::features::{FEATURE_ROWS, Features, Men, Post, Scene, find_features};
    pub use crate::network::{MAX_HIDDEN_WEIGHT, MAX_OUTPUT_WEIGHT, MAX_SCALED_SCORE, OUTPUT_ONE, SCORE_UNIT, Weights};
    pub use crate::network_file::FEATURE_ROWS_BEFORE_VERSION_3;
    pub use crate::policy::{LOGIT_ONE, MAX_MOTIVE_WEIGHT, MAX_PLACE_WEIGHT, PLACE_ONE, Policy};
    pub use crate::shape::{INPUTS_PER_BUCKET, Shape, ShapeError, View};
}
