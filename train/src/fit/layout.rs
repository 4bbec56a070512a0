//! The memory layout of a model's weights, which its gradient shares. All indices count `Lanes`, not single floats.

use std::ops::Range;

use urok_cpu::LANES;
use urok_eval::internal::{FEATURE_ROWS, Shape};

/// The weights are stored in columns, each one `Lanes` wide, because one column fits in a fast cache and the whole
/// matrix does not. A column holds a row for each input, the hidden biases, two rows for each output bucket, the output
/// biases (used in the first column only) and a blank row. The features' columns follow, and then two
/// rows of the scale for each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) columns: usize,
    /// How many columns, counted from the first, also take the features as inputs.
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

    /// The row of a bucket's output weights for the side to move. The other side's row is the next.
    #[inline(always)]
    pub(super) fn output_row(&self, bucket: usize) -> usize {
        self.hidden_bias_row() + 1 + 2 * bucket
    }

    #[inline(always)]
    pub(super) fn output_bias_row(&self) -> usize {
        self.output_row(self.output_buckets)
    }

    /// A row that stays zero. Swapping a man's row for it removes the man, as in a capture.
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

    /// The indices of the features' weights, in the same order as `Weights::features`.
    #[inline(always)]
    pub(super) fn features(&self) -> Range<usize> {
        let start = self.columns * self.rows();
        start..start + self.feature_columns * FEATURE_ROWS
    }

    /// The index of a column's weights in the scale, for the side to move. The other side's are the next.
    #[inline(always)]
    pub(super) fn scale_of(&self, column: usize) -> usize {
        self.features().end + 2 * column
    }

    /// The indices of the scale's weights, in the same order as `Weights::scale`.
    pub(super) fn scale(&self) -> Range<usize> {
        self.scale_of(0)..self.len()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.scale_of(self.feature_columns)
    }

    /// The indices of these rows in all columns, one row after the other.
    pub(super) fn places(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        rows.flat_map(move |row| (0..self.columns).map(move |column| self.column(column).start + row))
    }
}
