//! The network's one architecture, and which weights a position selects.
//!
//! Each side sees the board from its own end, mirrored so that its king is on files a to d. Each (piece, square) is an
//! input, which adds a row of weights to that side's accumulator. The king's square selects the input bucket, and the
//! number of men the output bucket. The first neurons also get a row for each of the position's features.

use urok_container::Fields;
use urok_cpu::LANES;
use urok_movegen::{Color, Piece, Square};

use crate::FileError;

/// Twelve pieces on 64 squares.
pub const INPUTS_PER_BUCKET: usize = 12 * 64;

/// The sizes of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: u16,
    /// How many neurons, counted from the first, also take the features as inputs.
    feature_width: u16,
    output_buckets: u8,
    /// The input bucket for each square of the side's own king on files a to d, rank by rank.
    king_bucket: [u8; 32],
}

/// Why there is no such shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ShapeError {
    #[error("the width must be a multiple of 32, from 32 to 2048")]
    Width,
    #[error("the number of king buckets must be 1, 2, 4 or 8")]
    KingBuckets,
    #[error("the number of output buckets must be from 1 to 8")]
    OutputBuckets,
    #[error("the feature width must be a multiple of 32, from 0 to the width")]
    FeatureWidth,
}

impl Shape {
    /// A shape with a feature width of zero. Each layout of king buckets subdivides the next smaller one, so that a
    /// network can be warm-started from one with fewer buckets.
    pub fn new(width: usize, king_buckets: usize, output_buckets: usize) -> Result<Shape, ShapeError> {
        if !(LANES..=2048).contains(&width) || !width.is_multiple_of(LANES) {
            return Err(ShapeError::Width);
        }
        if !(1..=8).contains(&output_buckets) {
            return Err(ShapeError::OutputBuckets);
        }
        let layout: fn(usize, usize) -> usize = match king_buckets {
            1 => |_, _| 0,
            2 => |_, rank| usize::from(rank > 1),
            4 => |file, rank| if rank == 0 { file / 2 } else { rank.min(2) + 1 },
            8 => |file, rank| [file, 4 + file / 2, 6, 6, 7][rank.min(4)],
            _ => return Err(ShapeError::KingBuckets),
        };
        let king_bucket = std::array::from_fn(|index| layout(index % 4, index / 4) as u8);
        Ok(Shape { width: width as u16, feature_width: 0, output_buckets: output_buckets as u8, king_bucket })
    }

    /// The same shape, with this many neurons also taking the features as inputs.
    pub fn with_feature_width(self, neurons: usize) -> Result<Shape, ShapeError> {
        let fits = neurons <= self.width() && neurons.is_multiple_of(LANES);
        fits.then_some(Shape { feature_width: neurons as u16, ..self }).ok_or(ShapeError::FeatureWidth)
    }

    /// How many of each side's neurons also see the features.
    #[inline(always)]
    pub fn feature_width(&self) -> usize {
        self.feature_width.into()
    }

    /// The neurons in each side's hidden layer.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// How many sets of input rows there are.
    pub fn king_buckets(&self) -> usize {
        self.king_bucket.iter().max().map_or(1, |&last| usize::from(last) + 1)
    }

    /// How many input rows there are.
    pub fn inputs(&self) -> usize {
        self.king_buckets() * INPUTS_PER_BUCKET
    }

    /// How many sets of output weights there are.
    pub fn output_buckets(&self) -> usize {
        self.output_buckets.into()
    }

    /// The set of output weights for a board of 2 to 32 men.
    #[inline(always)]
    pub fn output_bucket(&self, men: u32) -> usize {
        (men as usize - 1) * usize::from(self.output_buckets) / 32
    }

    /// How `color` sees the board while its king stands on `king`.
    #[inline(always)]
    pub fn view(&self, color: Color, king: Square) -> View {
        let flip = color.pick(0, 56) | if king.index() % 8 > 3 { 7 } else { 0 };
        let seen = king.index() ^ flip;
        View { bucket: self.king_bucket[seen / 8 * 4 + seen % 4].into(), flip: color.index() << 6 | flip }
    }

    /// Appends the shape to `bytes`, in the form that files store.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.width.to_le_bytes());
        bytes.extend(self.feature_width.to_le_bytes());
        bytes.push(self.output_buckets);
        bytes.extend(self.king_bucket);
    }

    /// Undoes [`Shape::write`].
    pub fn read(fields: &mut Fields) -> Result<Shape, FileError> {
        let width = fields.next(u16::from_le_bytes)?;
        let feature_width = fields.next(u16::from_le_bytes)?;
        let output_buckets = fields.next(u8::from_le_bytes)?;
        let king_bucket: [u8; 32] = fields.next(|bytes| bytes)?;
        match Shape::new(width.into(), 1, output_buckets.into())
            .and_then(|shape| shape.with_feature_width(feature_width.into()))
        {
            Ok(shape) if king_bucket.iter().all(|&bucket| bucket < 32) => Ok(Shape { king_bucket, ..shape }),
            _ => Err(FileError::Damaged("no network has this shape")),
        }
    }
}

/// One side's perspective: its king bucket and its flips of the board, which map each man to an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    bucket: usize,
    /// The bits to flip in `piece * 64 + square`: the colour and the rank for Black, the file when mirrored.
    flip: usize,
}

impl View {
    /// The row of a man on a square.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        self.input_of_code(piece.index() * 64 + square.index())
    }

    /// The same, given `piece.index() * 64 + square.index()`.
    #[inline(always)]
    pub fn input_of_code(self, code: usize) -> usize {
        self.bucket * INPUTS_PER_BUCKET + (code ^ self.flip)
    }

    /// The set of input rows that it uses.
    pub fn king_bucket(self) -> usize {
        self.bucket
    }

    /// A distinct index for each view of a shape: four for each king bucket (two colours, mirrored or not).
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.bucket * 4 + (self.flip >> 6) * 2 + self.flip % 2
    }
}
