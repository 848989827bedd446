//! Fetching the weights of the examples that are about to come.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{LinearModel, Weights};
use crate::data::Row;
use crate::features::Crosses;
use crate::kernel::{self, CROSS_PRIME, LANES};

/// An example with many terms overlaps its own loads, so only this many crosses, and features of each side, are
/// worth fetching ahead.
const FEW: usize = 4;

/// What is fetched for an example, which depends on whether it will be learned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefetch {
    Weights,
    WeightsAndStates,
}

/// The example that was last fetched ahead.
#[derive(Debug, Clone, Default)]
pub(super) struct Lookahead {
    /// The hashes of its features and its first crosses, padded to whole vectors.
    hashes: Vec<u32>,
}

impl Lookahead {
    /// Starts loading what `row` needs. A compact table takes two steps: this call fetches the row's buckets of the
    /// directory, and the next the weights that those lead to.
    #[inline]
    pub fn prefetch(&mut self, model: &LinearModel, row: &Row, crosses: &Crosses) {
        let weights = &model.weights;
        let shift = model.regressor.features.shift;
        let fetch = weights.fetcher(model.prefetch);
        let Some(places) = weights.places() else {
            row.indices.iter().for_each(|index| fetch(index << shift));
            return for_each_early_cross(row, crosses, |hash| fetch(hash << shift));
        };
        dispatch!(model.regressor.level, simd => for hashes in self.hashes.as_chunks().0 {
            places.find_lanes(simd, hashes).into_iter().for_each(&fetch);
        });
        self.hashes.clear();
        self.hashes.extend(row.indices.iter().map(|index| index << shift));
        for_each_early_cross(row, crosses, |hash| self.hashes.push(hash << shift));
        self.hashes.iter().for_each(|hash| places.prefetch(*hash));
        self.hashes.resize(self.hashes.len().next_multiple_of(LANES), 0);
    }
}

impl Weights {
    /// A function that starts loading the `parts` of a place.
    #[inline(always)]
    fn fetcher(&self, parts: Prefetch) -> impl Fn(u32) {
        let table = &*self.table;
        let state = &*self.state;
        // A width of 0 asks for the same cache line every time, so no branch is needed.
        let width = if parts == Prefetch::WeightsAndStates { self.layout.state_width } else { 0 };
        move |place| {
            let place = kernel::slot(place, 0, table.len());
            kernel::prefetch(table, place);
            kernel::prefetch(state, place * width);
        }
    }
}

/// Visits the hashes of a row's first few crosses.
#[inline(always)]
fn for_each_early_cross(row: &Row, crosses: &Crosses, mut visit: impl FnMut(u32)) {
    for &[left, right] in crosses.pairs().iter().take(FEW) {
        let seconds = &row.indices[row.find(right)];
        for first in row.indices[row.find(left)].iter().take(FEW) {
            for second in seconds.iter().take(FEW) {
                visit(first.wrapping_mul(CROSS_PRIME) ^ second);
            }
        }
    }
}
