//! Where each weight lies in a model, and so in its gradient. All places are counted in groups of lanes.

use std::ops::Range;

use urok_cpu::LANES;
use urok_eval::internal::{FEATURE_ROWS, Shape};

/// The weights lie in columns, each one group of lanes wide, because a column fits a fast cache where all rows would
/// not. A column has a row for each input, the hidden biases, two rows for each output bucket, one whose lanes are
/// the output biases in the first column, and a blank one. The features' columns follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) columns: usize,
    /// So many of the first columns also see the features.
    pub(super) feature_columns: usize,
    pub(super) inputs: usize,
    output_buckets: usize,
}

impl Layout {
    pub(super) fn of(shape: &Shape) -> Layout {
        Layout {
            columns: shape.width() / LANES,
            feature_columns: shape.feature_width() / LANES,
            inputs: shape.inputs(),
            output_buckets: shape.output_buckets(),
        }
    }

    #[inline(always)]
    pub(super) fn hidden_bias_row(&self) -> usize {
        self.inputs
    }

    /// For the side to move. The other side's is the next.
    #[inline(always)]
    pub(super) fn output_row(&self, bucket: usize) -> usize {
        self.hidden_bias_row() + 1 + 2 * bucket
    }

    #[inline(always)]
    pub(super) fn output_bias_row(&self) -> usize {
        self.output_row(self.output_buckets)
    }

    /// It stays zero, and is what a captured man is swapped for.
    #[inline(always)]
    pub(super) fn blank_row(&self) -> usize {
        self.output_bias_row() + 1
    }

    /// The length of a column.
    #[inline(always)]
    pub(super) fn rows(&self) -> usize {
        self.blank_row() + 1
    }

    #[inline(always)]
    pub(super) fn column(&self, number: usize) -> Range<usize> {
        number * self.rows()..(number + 1) * self.rows()
    }

    #[inline(always)]
    pub(super) fn feature_column(&self, number: usize) -> Range<usize> {
        let start = self.features().start + number * FEATURE_ROWS;
        start..start + FEATURE_ROWS
    }

    /// They lie as in `Weights::features`.
    #[inline(always)]
    pub(super) fn features(&self) -> Range<usize> {
        self.columns * self.rows()..self.len()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.columns * self.rows() + self.feature_columns * FEATURE_ROWS
    }

    /// The places of these rows, one row after the other.
    pub(super) fn places(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        rows.flat_map(move |row| (0..self.columns).map(move |column| self.column(column).start + row))
    }
}
