//! Where each weight lies in a model, and so in its gradient. All places are counted in groups of lanes.

use std::ops::Range;

use urok_eval::internal::{LANES, Shape, TRAIT_ROWS};

/// The weights lie in columns, each one group of lanes wide, because a column fits a fast cache where all rows would
/// not. A column has a row for each feature, the hidden biases, two rows for each output bucket, one whose lanes are
/// the output biases in the first column, and a blank one. The traits' columns follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) columns: usize,
    /// So many of the first columns also see the traits.
    pub(super) trait_columns: usize,
    pub(super) features: usize,
    output_buckets: usize,
}

impl Layout {
    pub(super) fn of(shape: &Shape) -> Layout {
        Layout {
            columns: shape.width() / LANES,
            trait_columns: shape.trait_width() / LANES,
            features: shape.features(),
            output_buckets: shape.output_buckets(),
        }
    }

    #[inline(always)]
    pub(super) fn hidden_bias_row(&self) -> usize {
        self.features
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
    pub(super) fn trait_column(&self, number: usize) -> Range<usize> {
        let start = self.traits().start + number * TRAIT_ROWS;
        start..start + TRAIT_ROWS
    }

    /// They lie as in `Weights::traits`.
    #[inline(always)]
    pub(super) fn traits(&self) -> Range<usize> {
        self.columns * self.rows()..self.len()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.columns * self.rows() + self.trait_columns * TRAIT_ROWS
    }

    /// The places of these rows, one row after the other.
    pub(super) fn places(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        rows.flat_map(move |row| (0..self.columns).map(move |column| self.column(column).start + row))
    }
}
