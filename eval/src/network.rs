//! The quantised NNUE network, and its file format.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bytemuck::cast;
use urok_container::{Fields, Format};
use urok_cpu::{Block, Cpu, HIDDEN_ONE, LANES, MAX_DOT_BLOCKS};
use urok_movegen::{Color, Position};

use crate::FileError;
use crate::calibration::Calibration;
use crate::features::{FEATURE_ROWS, Men, ROWS_OF_VERSION_1, for_each_feature};
use crate::shape::Shape;

/// The quantised value of 1.0 in the output weights.
pub const OUTPUT_ONE: i16 = 64;
/// The score that an output of 1.0 stands for.
pub const SCORE_UNIT: i32 = 400;
/// The largest hidden weight: the bias plus the rows of 32 men must fit in a 16-bit accumulator.
pub const MAX_HIDDEN_WEIGHT: i16 = i16::MAX / 33;
/// The largest output weight: multiplied by a clipped activation, it must fit in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;

const FORMAT: Format<Network> =
    Format { name: "network", magic: *b"UROKNNUE", readers: &[Network::read_version_1, Network::read_version_2] };

/// A network's numbers, in the order of its file.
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
}

/// The learned correction to the piece values.
#[derive(Clone, PartialEq)]
pub struct Network {
    shape: Shape,
    calibration: Calibration,
    hidden: Vec<Block>,
    features: Vec<Block>,
    output: Vec<Block>,
    output_bias: Vec<i32>,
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

    /// Reads a network's file.
    pub fn load(path: &Path) -> Result<Network, FileError> {
        FORMAT.load(path)
    }

    /// Reads the content of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, FileError> {
        FORMAT.unseal(bytes)
    }

    /// Version 1 has the same layout, but knows fewer features.
    fn read_version_1(fields: &mut Fields) -> Result<Network, FileError> {
        let mut network = Network::read_version_2(fields)?;
        network.features.chunks_mut(FEATURE_ROWS).for_each(|rows| rows[ROWS_OF_VERSION_1..].fill(Block::ZERO));
        Ok(network)
    }

    fn read_version_2(fields: &mut Fields) -> Result<Network, FileError> {
        let shape = Shape::read(fields)?;
        let mut number = || fields.next(f32::from_le_bytes);
        let calibration =
            Calibration { pawn: number()?, winning_lead: [number()?, number()?], spread: [number()?, number()?] };
        let weights = Weights {
            shape,
            hidden: fields.many((shape.inputs() + 1) * shape.width(), i16::from_le_bytes)?,
            features: fields.many(FEATURE_ROWS * shape.feature_width(), i16::from_le_bytes)?,
            output: fields.many(shape.output_buckets() * 2 * shape.width(), i16::from_le_bytes)?,
            output_bias: fields.many(shape.output_buckets(), i32::from_le_bytes)?,
        };
        Network::new(&weights, calibration)
    }

    /// The content of its file, in the oldest version of the format that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.shape.write(&mut body);
        body.extend(numbers_of(&self.calibration).iter().flat_map(|number| number.to_le_bytes()));
        let blocks = self.hidden.iter().chain(&self.features).chain(&self.output);
        body.extend(blocks.flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        body.extend(self.output_bias.iter().flat_map(|bias| bias.to_le_bytes()));
        let mut later_rows = self.features.chunks(FEATURE_ROWS).flat_map(|rows| &rows[ROWS_OF_VERSION_1..]);
        FORMAT.seal_as(if later_rows.all(|&row| row == Block::ZERO) { 1 } else { 2 }, &body)
    }

    /// Fails for weights that could overflow the integer arithmetic, or a calibration that is out of range.
    #[doc(hidden)]
    pub fn new(weights: &Weights, calibration: Calibration) -> Result<Network, FileError> {
        let within = |limit: i16, values: &[i16]| values.iter().all(|value| (-limit..=limit).contains(value));
        if !within(MAX_HIDDEN_WEIGHT, &weights.hidden) || !within(MAX_OUTPUT_WEIGHT, &weights.output) {
            return Err(FileError::Damaged("a weight is out of range"));
        }
        if !numbers_of(&calibration).iter().all(|number| Calibration::RANGE.contains(number)) {
            return Err(FileError::Damaged("its scale is out of range"));
        }
        let blocks = |values: &[i16]| values.as_chunks().0.iter().copied().map(Block).collect();
        Ok(Network {
            shape: weights.shape,
            calibration,
            hidden: blocks(&weights.hidden),
            features: blocks(&weights.features),
            output: blocks(&weights.output),
            output_bias: weights.output_bias.clone(),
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

    /// The network's correction, computed from the accumulators of the side to move and of the other side.
    #[inline(always)]
    pub(crate) fn output<C: Cpu>(&self, cpu: C, hidden: [&[Block]; 2], position: &Position) -> i32 {
        let bucket = self.shape.output_bucket(position.occupied().count());
        let blocks = self.blocks();
        let (own, other) = self.output[bucket * 2 * blocks..][..2 * blocks].split_at(blocks);
        let plain = self.shape.feature_width() / LANES;
        let sum = i64::from(self.output_bias[bucket]) * i64::from(HIDDEN_ONE)
            + self.dot_with_features(cpu, hidden, [own, other], position)
            + dot(cpu, &hidden[0][plain..], &own[plain..])
            + dot(cpu, &hidden[1][plain..], &other[plain..]);
        (sum * i64::from(SCORE_UNIT) / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE))) as i32
    }

    /// The part of the output that comes from the neurons that take the features. Any move may change many features, so
    /// their rows are added at each evaluation and not updated incrementally.
    #[inline(always)]
    fn dot_with_features<C: Cpu>(
        &self,
        cpu: C,
        hidden: [&[Block]; 2],
        weights: [&[Block]; 2],
        position: &Position,
    ) -> i64 {
        let turn = position.turn();
        let mut sum = 0;
        for (block, rows) in self.features.as_chunks().0.iter().enumerate() {
            let of_color = |layers: [&[Block]; 2]| [layers[turn.index()][block], layers[(!turn).index()][block]];
            let mut sums = of_color(hidden);
            add_features(cpu, rows, position, &mut sums);
            sum += i64::from(cpu.activated_dot(&sums, &of_color(weights)));
        }
        sum
    }
}

/// Adds the rows of the position's features to White's and Black's sums. Each is added as soon as it is found, so that
/// the wait for its row overlaps with finding the next.
#[inline(always)]
fn add_features<C: Cpu>(cpu: C, rows: &[Block; FEATURE_ROWS], position: &Position, sums: &mut [Block; 2]) {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut white: C::Vectors = cast(sums[0]);
            let mut black: C::Vectors = cast(sums[1]);
            for_each_feature(
                &Men::of(position),
                #[inline(always)]
                |feature| {
                    white = cpu.saturating_add(white, &rows[feature.row(Color::White)]);
                    black = cpu.saturating_add(black, &rows[feature.row(Color::Black)]);
                },
            );
            *sums = [cast(white), cast(black)];
        },
    );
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

fn numbers_of(calibration: &Calibration) -> [f32; 5] {
    let Calibration { pawn, winning_lead, spread } = *calibration;
    [pawn, winning_lead[0], winning_lead[1], spread[0], spread[1]]
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}
