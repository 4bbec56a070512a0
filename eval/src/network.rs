//! The quantised NNUE network.

use std::fmt;
use std::sync::{Arc, LazyLock};

use bytemuck::cast;
use urok_cpu::{Block, Cpu, HIDDEN_ONE, LANES, MAX_DOT_BLOCKS, Pages};
use urok_movegen::{Color, Position};

use crate::calibration::Calibration;
use crate::features::{FEATURE_ROWS, Men, for_each_feature};
use crate::policy::{MAX_MOTIVE_WEIGHT, MAX_PLACE_WEIGHT, Policy};
use crate::shape::Shape;
use crate::{FileError, material};

/// The quantised value of 1.0 in the output weights.
pub const OUTPUT_ONE: i16 = 64;
/// The score that an output of 1.0 stands for.
pub const SCORE_UNIT: i32 = 400;
/// The largest hidden weight: the bias plus the rows of 32 men must fit in a 16-bit accumulator.
pub const MAX_HIDDEN_WEIGHT: i16 = i16::MAX / 33;
/// The largest output weight: multiplied by a clipped activation, it must fit in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// Only so much of a score is scaled. Games teach little about larger leads, and there noise would drown the material.
pub const MAX_SCALED_SCORE: i32 = 2 * SCORE_UNIT;
/// The quantised value of 1.0 in an activated dot product.
const DOT_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;

/// A network's numbers.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The sizes of the fields below.
    pub shape: Shape,
    /// A row for each input, then a row of biases.
    pub hidden: Vec<i16>,
    /// The features' weights: for each block of neurons that takes the features, one block for each feature.
    pub features: Vec<i16>,
    /// For each bucket: a row for the side to move, then one for the other side.
    pub output: Vec<i16>,
    /// For each bucket, in units of `HIDDEN_ONE * OUTPUT_ONE`.
    pub output_bias: Vec<i32>,
    /// For each block of neurons that takes the features: its weights in the scale, for the side to move and then for
    /// the other side.
    pub scale: Vec<i16>,
    /// Which quiet moves to try first.
    pub policy: Box<Policy>,
}

/// The learned correction to the piece values, with a learned guess at the best moves.
#[derive(Clone, PartialEq)]
pub struct Network {
    shape: Shape,
    calibration: Calibration,
    hidden: Pages<[Block]>,
    features: Pages<[Block]>,
    output: Vec<Block>,
    output_bias: Vec<i32>,
    scale: Vec<Block>,
    policy: Box<Policy>,
}

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!(env!("UROK_EMBEDDED_NETWORK"));
            Arc::new(Network::from_bytes(bytes).expect("the program was built with a sound network"))
        });
        EMBEDDED.clone()
    }

    /// Fails for weights that could overflow the integer arithmetic, or a calibration that is out of range.
    #[doc(hidden)]
    pub fn new(weights: &Weights, calibration: Calibration) -> Result<Network, FileError> {
        let within = |limit: i16, values: &[i16]| values.iter().all(|value| (-limit..=limit).contains(value));
        if !within(MAX_HIDDEN_WEIGHT, &weights.hidden)
            || !within(MAX_OUTPUT_WEIGHT, &weights.output)
            || !within(MAX_OUTPUT_WEIGHT, &weights.scale)
            || !within(MAX_HIDDEN_WEIGHT, bytemuck::cast_slice(&weights.policy.inputs))
            || !within(MAX_PLACE_WEIGHT, bytemuck::cast_slice(&weights.policy.places))
            || !within(MAX_MOTIVE_WEIGHT, &weights.policy.motives)
        {
            return Err(FileError::Damaged("a weight is out of range"));
        }
        if !calibration.numbers().iter().all(|number| Calibration::RANGE.contains(number)) {
            return Err(FileError::Damaged("its scale is out of range"));
        }
        let blocks = |values: &[i16]| Vec::from_iter(values.as_chunks().0.iter().copied().map(Block));
        let pages = |values: &[i16]| {
            let mut pages = Pages::<[Block]>::zeroed_slice(values.len() / LANES);
            bytemuck::cast_slice_mut(&mut pages).copy_from_slice(values);
            pages
        };
        Ok(Network {
            shape: weights.shape,
            calibration,
            hidden: pages(&weights.hidden),
            features: pages(&weights.features),
            output: blocks(&weights.output),
            output_bias: weights.output_bias.clone(),
            scale: blocks(&weights.scale),
            policy: weights.policy.clone(),
        })
    }

    #[doc(hidden)]
    pub fn weights(&self) -> Weights {
        Weights {
            shape: self.shape,
            hidden: bytemuck::cast_slice(&self.hidden).to_vec(),
            features: bytemuck::cast_slice(&self.features).to_vec(),
            output: bytemuck::cast_slice(&self.output).to_vec(),
            output_bias: self.output_bias.clone(),
            scale: bytemuck::cast_slice(&self.scale).to_vec(),
            policy: self.policy.clone(),
        }
    }

    #[doc(hidden)]
    pub fn calibration(&self) -> Calibration {
        self.calibration
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// How many blocks a row of weights has.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.shape.width() / LANES
    }

    #[inline(always)]
    pub(crate) fn row(&self, input: usize) -> &[Block] {
        &self.hidden[input * self.blocks()..][..self.blocks()]
    }

    pub(crate) fn hidden_bias(&self) -> &[Block] {
        self.row(self.shape.inputs())
    }

    /// Material plus correction, computed from the accumulators of the side to move and of the other side.
    #[inline(always)]
    pub(crate) fn score<C: Cpu>(&self, cpu: C, hidden: [&[Block]; 2], position: &Position) -> i32 {
        let bucket = self.shape.output_bucket(position.occupied().count());
        let blocks = self.blocks();
        let (own, other) = self.output[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        let plain = self.shape.feature_width() / LANES;
        let mut output = i64::from(self.output_bias[bucket]) * i64::from(HIDDEN_ONE)
            + dot(cpu, &hidden[0][plain..], &own[plain..])
            + dot(cpu, &hidden[1][plain..], &other[plain..]);
        let mut scale = 0;
        for (block, (rows, weights)) in
            self.features.as_chunks().0.iter().zip(self.scale.as_chunks::<2>().0).enumerate()
        {
            let sums = with_features(cpu, rows, position, [hidden[0][block], hidden[1][block]]);
            output += i64::from(cpu.activated_dot(&sums, &[own[block], other[block]]));
            scale += i64::from(cpu.activated_dot(&sums, weights));
        }
        scaled(material::balance(position) + (output * i64::from(SCORE_UNIT) / DOT_ONE) as i32, scale)
    }
}

/// A lead counts for less in a drawish or a wild position, and for more in a simple one. A sum of neurons could learn
/// this product only case by case.
#[inline(always)]
fn scaled(score: i32, scale: i64) -> i32 {
    let lead = i64::from(score.clamp(-MAX_SCALED_SCORE, MAX_SCALED_SCORE));
    score + (lead * scale.clamp(-DOT_ONE, DOT_ONE) / DOT_ONE) as i32
}

/// Adds the rows of the position's features to the sums of the side to move and of the other side. Any move may change
/// many features, so this is not done incrementally. Each row is added as soon as it is found, so that the wait for it
/// overlaps with finding the next.
#[inline(always)]
fn with_features<C: Cpu>(cpu: C, rows: &[Block; FEATURE_ROWS], position: &Position, sums: [Block; 2]) -> [Block; 2] {
    cpu.enter(
        #[inline(always)]
        move || {
            let turn = position.turn();
            let mut white: C::Vectors = cast(sums[turn.index()]);
            let mut black: C::Vectors = cast(sums[(!turn).index()]);
            for_each_feature(
                cpu,
                &Men::of(position),
                #[inline(always)]
                |feature| {
                    white = cpu.saturating_add(white, &rows[feature.row(Color::White)]);
                    black = cpu.saturating_add(black, &rows[feature.row(Color::Black)]);
                },
            );
            let by_color: [Block; 2] = [cast(white), cast(black)];
            [by_color[turn.index()], by_color[(!turn).index()]]
        },
    )
}

/// The activated dot product, summed in chunks small enough not to overflow 32 bits.
#[inline(always)]
fn dot<C: Cpu>(cpu: C, values: &[Block], weights: &[Block]) -> i64 {
    let mut sum = 0;
    let mut start = 0;
    while start < values.len() {
        let end = values.len().min(start + MAX_DOT_BLOCKS);
        sum += i64::from(cpu.activated_dot(&values[start..end], &weights[start..end]));
        start = end;
    }
    sum
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
