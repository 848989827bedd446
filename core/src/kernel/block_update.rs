//! The default [adaptive](super::adaptive) update for eight heads at once, with the bits of one head at a time.
//!
//! A lane is a head. The heads' weights for a term lie side by side, and so do their histories, so nothing is gathered
//! or scattered, and the table is updated where it is.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{f32x8, f32x16, mask32x8, prelude::*};

use super::adaptive::{default_rate, magnitudes, square_up_to_one};
use super::{BLOCK_BITS, History, LANES, Lanes, PaddedTerms, RateSums, Table, TableMut, WeightsAndStates};

/// The cells of [`BlockBuffers::last_terms`] for each term, so that few terms share one by chance.
const CELLS_PER_TERM: usize = 32;

/// What an example adds to the histories of the heads from `first_head` on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BlockInput<'a> {
    /// At most [`MAX_TERMS_IN_LANES`](super::MAX_TERMS_IN_LANES). Their hashes are multiples of [`LANES`].
    pub terms: PaddedTerms<'a>,
    /// A multiple of [`LANES`].
    pub first_head: u32,
    /// Each head's [`RateInput::squared_derivative`](super::RateInput). A head with 0 stays as it is.
    pub squared_derivatives: Lanes,
}

/// The working memory of one update.
#[derive(Debug, Clone, Default)]
pub(crate) struct BlockBuffers {
    vectors: Vec<TermVector>,
    /// The position of the last term that has each value of a slot's low bits. Any earlier one may share its weights
    /// with a later one, whose rates it must then use.
    last_terms: Vec<u16>,
}

/// What each of a vector of terms has left of its heads' histories.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct TermVector {
    /// The squared gradients, until [`BlockBuffers::compute_rates`] has made rates of them.
    rates: [Lanes; LANES],
    scales: [Lanes; LANES],
}

impl TermVector {
    /// Histories whose rates are finite.
    const PADDING: Self = Self { rates: [[1.0; LANES]; LANES], scales: [[1.0; LANES]; LANES] };
}

impl BlockBuffers {
    /// Adds an example to the histories, and works out its rates. Returns each head's sums.
    #[inline(always)]
    pub fn begin_update<S: Simd>(
        &mut self,
        simd: S,
        table: WeightsAndStates<History>,
        input: &BlockInput,
    ) -> [RateSums; LANES] {
        let terms = input.terms;
        self.prepare(terms, table.weights.len());
        let mut weights: TableMut<Lanes> = TableMut::new(cast_slice_mut(table.weights));
        let mut histories: TableMut<[Lanes; 2]> = TableMut::new(cast_slice_mut(table.states));
        let mut last_terms = TableMut::new(&mut self.last_terms);
        let zero = f32x8::splat(simd, 0.0);
        let squared_derivatives = f32x8::from_slice(simd, &input.squared_derivatives);
        let learns = input.learning_heads(simd);
        let first_block = input.first_head >> BLOCK_BITS;
        let vectors = terms.hashes.iter().zip(terms.values).zip(&mut self.vectors);
        for (vector, ((hashes, values), copies)) in vectors.enumerate() {
            let magnitudes = magnitudes(simd, values).to_array();
            let count = LANES.min(terms.len - vector * LANES);
            if count < LANES {
                *copies = TermVector::PADDING;
            }
            for term in 0..count {
                let block = hashes[term] >> BLOCK_BITS;
                *last_terms.at(block, 0) = (vector * LANES + term) as u16;
                let [low, high] = histories.at(block, first_block);
                let (old_squares, old_scale) =
                    f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
                let magnitude = f32x8::splat(simd, magnitudes[term]);
                let squares =
                    learns.select(old_squares + magnitude * magnitude * squared_derivatives, old_squares);
                let scale = learns.select(old_scale.max(magnitude), old_scale);
                let (new_low, new_high) = squares.interleave(scale);
                new_low.store_slice(low);
                new_high.store_slice(high);
                squares.store_slice(&mut copies.rates[term]);
                scale.store_slice(&mut copies.scales[term]);

                let grown = learns & magnitude.simd_gt(old_scale) & old_scale.simd_gt(zero);
                if grown.any_true() {
                    let weights = weights.at(block, first_block);
                    let old = f32x8::from_slice(simd, weights);
                    grown.select(old * (old_scale / scale), old).store_slice(weights);
                }
            }
        }
        self.compute_rates(simd, terms)
    }

    /// Replaces the terms' squared gradients with their rates, two terms at a time. Returns each head's sums.
    #[inline(always)]
    fn compute_rates<S: Simd>(&mut self, simd: S, terms: PaddedTerms) -> [RateSums; LANES] {
        // One head's update sums each eighth term apart.
        let mut squared_norms = [f32x16::splat(simd, 0.0); LANES / 2];
        let mut predictions_per_step = squared_norms;
        for (values, TermVector { rates, scales }) in terms.values.iter().zip(&mut self.vectors) {
            let magnitudes = magnitudes(simd, values).to_array();
            for pair in 0..LANES / 2 {
                let rates = rates[2 * pair..][..2].as_flattened_mut();
                let scale = f32x16::from_slice(simd, scales[2 * pair..][..2].as_flattened());
                let magnitude = f32x8::splat(simd, magnitudes[2 * pair])
                    .combine(f32x8::splat(simd, magnitudes[2 * pair + 1]));
                let (rate, inverse_scale) = default_rate(f32x16::from_slice(simd, rates), scale);
                rate.store_slice(rates);
                squared_norms[pair] += square_up_to_one(magnitude * inverse_scale);
                predictions_per_step[pair] += magnitude * magnitude * rate;
            }
        }
        let squared_norm = sum_pairs(squared_norms);
        let prediction_per_step = sum_pairs(predictions_per_step);
        core::array::from_fn(|head| RateSums {
            squared_norm: squared_norm[head],
            prediction_per_step: prediction_per_step[head],
        })
    }

    /// Moves each weight by its head's step times its value and its latest rate.
    #[inline(always)]
    pub fn finish_update<S: Simd>(
        &self,
        simd: S,
        table: WeightsAndStates<History>,
        input: &BlockInput,
        steps: Lanes,
    ) {
        let mut weights: TableMut<Lanes> = TableMut::new(cast_slice_mut(table.weights));
        let histories: Table<[Lanes; 2]> = Table::new(cast_slice(table.states));
        let last_terms = Table::new(&self.last_terms);
        let learns = input.learning_heads(simd);
        let first_block = input.first_head >> BLOCK_BITS;
        let steps = f32x8::load_array(simd, steps);
        let terms = input.terms;
        let vectors = terms.hashes.iter().zip(terms.values).zip(&self.vectors);
        for (vector, ((hashes, values), TermVector { rates, .. })) in vectors.enumerate() {
            for term in 0..LANES.min(terms.len - vector * LANES) {
                let block = hashes[term] >> BLOCK_BITS;
                let mut rate = f32x8::from_slice(simd, &rates[term]);
                if last_terms.get(block, 0) != (vector * LANES + term) as u16 {
                    let [low, high] = histories.at(block, first_block);
                    let (squares, scale) =
                        f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
                    (rate, _) = default_rate(squares, scale);
                }
                let change = rate * values[term] * steps;
                let change = change.is_finite().select(change, f32x8::splat(simd, 0.0));
                let weights = weights.at(block, first_block);
                let old = f32x8::from_slice(simd, weights);
                learns.select(old + change, old).store_slice(weights);
            }
        }
    }

    #[inline(always)]
    fn prepare(&mut self, terms: PaddedTerms, slots: usize) {
        if self.vectors.len() < terms.values.len() {
            self.vectors.resize(terms.values.len(), TermVector::PADDING);
        }
        // Hashes that the table takes for one must have one cell.
        let cells = (CELLS_PER_TERM * LANES * self.vectors.len()).next_power_of_two().min(slots / LANES);
        self.last_terms.resize(cells, 0);
    }
}

impl BlockInput<'_> {
    #[inline(always)]
    fn learning_heads<S: Simd>(&self, simd: S) -> mask32x8<S> {
        !f32x8::from_slice(simd, &self.squared_derivatives).simd_eq(0.0)
    }
}

/// [`sum_lanes`](super::sum_lanes) for each head, over eight sums that come in pairs.
#[inline(always)]
fn sum_pairs<S: Simd>([ab, cd, ef, gh]: [f32x16<S>; LANES / 2]) -> Lanes {
    let (even, odd) = ((ab + ef) + (cd + gh)).split();
    (even + odd).to_array()
}
