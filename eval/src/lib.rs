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

mod accumulator;
mod calibration;
mod container;
mod cpu;
mod endings;
mod evaluation;
mod evaluator;
mod material;
mod network;
mod shape;
mod traits;

pub use calibration::Wdl;
pub use container::FileError;
pub use evaluation::{Breakdown, Evaluation};
pub use material::{material, piece_value};
pub use network::Network;

/// For Urok's own crates. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::calibration::Calibration;
    pub use crate::container::{BodyReader, Fields, Format, HEADER_BYTES};
    pub use crate::cpu::{Block, Cpu, LANES, Tier, TierError};
    pub use crate::endings::has_bare_king;
    pub use crate::evaluator::{Evaluator, MAX_SCORE, WHOLE_CORRECTION};
    pub use crate::network::{HIDDEN_ONE, MAX_HIDDEN_WEIGHT, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, SCORE_UNIT, Weights};
    pub use crate::shape::{FEATURES_PER_BUCKET, Shape, ShapeError, View};
    pub use crate::traits::{MAX_TRAITS, Men, TRAIT_ROWS, Traits, find_traits};
    pub use crate::with_cpu;
}
