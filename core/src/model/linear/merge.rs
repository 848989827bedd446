//! A linear model's weights as [`Block`]s and back, for averaging with other models'.
//!
//! A block's row is a slot's merge weight, its weight, and the `STATE` floats of its state. `ROW` is `STATE + 2`.

use fearless_simd::dispatch;

use super::optimizer::MergeWeight;
use super::{LinearModel, NormalizerSums, Weights};
use crate::model::Statistics;
use crate::model::block::{Block, CombineRule, MASK_SLOTS};

/// The merge weight of a slot that has a value and no history, as in a model saved for predicting only.
const MIN_MERGE_WEIGHT: f32 = 1e-20;
/// A state can have overflowed, and is cut to this. A million of these still add up to a finite number.
const MAX_STATE: f32 = 1e32;

/// Writes out one block of a model whose penalties have been applied. `share` is the model's share in the average.
pub(super) fn pack(model: &LinearModel, number: usize, share: f32, block: &mut Block) {
    let weights = &model.weights;
    let merge_weight = model.regressor.optimizer.merge_weight();
    dispatch!(model.regressor.level, _simd => match weights.layout.state_width {
        0 => pack_rows::<0, 2>(weights, number, merge_weight, share, block),
        2 => pack_rows::<2, 4>(weights, number, merge_weight, share, block),
        _ => pack_rows::<5, 7>(weights, number, merge_weight, share, block),
    });
}

/// Replaces the weights and states of the slots that a combined block lists.
pub(super) fn unpack(weights: &mut Weights, block: &Block) {
    // Averaging goes through the whole table again and again.
    weights.spread();
    match weights.layout.state_width {
        0 => unpack_rows::<0, 2>(weights, block),
        2 => unpack_rows::<2, 4>(weights, block),
        _ => unpack_rows::<5, 7>(weights, block),
    }
}

#[inline(always)]
fn pack_rows<const STATE: usize, const ROW: usize>(
    weights: &Weights,
    number: usize,
    merge_weight: MergeWeight,
    share: f32,
    block: &mut Block,
) {
    let table = &weights.table[..];
    let states = &weights.state[..];
    let row_of = |weight: f32, state: &[f32], min_merge_weight: f32| {
        let mut row = [weight; ROW];
        for (to, &from) in row[2..].iter_mut().zip(state) {
            *to = if from < MAX_STATE { from } else { MAX_STATE };
        }
        let own_merge_weight = match (merge_weight, &row[2..]) {
            (MergeWeight::FirstState, &[sum, ..]) | (MergeWeight::SecondState, &[_, sum, ..]) => sum,
            _ => share,
        };
        row[0] = if own_merge_weight > min_merge_weight { own_merge_weight } else { min_merge_weight };
        row
    };
    let layout = weights.layout;
    let initial_state: [f32; STATE] =
        core::array::from_fn(|at| if at == 0 { layout.initial_state } else { 0.0 });
    // A state with no sum of gradients holds only its feature's scale, of which the largest stays.
    let has_only_scales = merge_weight == MergeWeight::ModelShare && STATE > 0;
    block.write(
        number,
        if has_only_scales { CombineRule::MeanAndMax } else { CombineRule::Mean },
        row_of(layout.initial_weight, &initial_state, 0.0),
        #[inline(always)]
        |slot| weights.changed_mask(slot, layout.initial_weight, initial_state),
        #[inline(always)]
        |slot| {
            let place = weights.place_of(slot);
            row_of(table[place], &states[place * STATE..][..STATE], MIN_MERGE_WEIGHT * share)
        },
    );
}

fn unpack_rows<const STATE: usize, const ROW: usize>(weights: &mut Weights, block: &Block) {
    let table = &mut weights.table[..];
    let states = &mut weights.state[..];
    block.visit::<ROW>(
        #[inline(always)]
        |slot, row| {
            if let Some(weight) = table.get_mut(slot) {
                *weight = row[1];
                states[slot * STATE..][..STATE].copy_from_slice(&row[2..]);
            }
        },
    );
}

impl Weights {
    /// What is averaged besides the table. The means are the time, and then each head's two normalizer sums.
    pub(super) fn statistics(&self) -> Statistics {
        let sums = self.normalizers.iter().flat_map(|sums| [sums.squares, sums.weight]);
        Statistics { bounds: self.bounds, means: core::iter::once(self.time).chain(sums).collect() }
    }

    /// The inverse of [`Self::statistics`].
    pub(super) fn set_statistics(&mut self, statistics: &Statistics) {
        let mut means = statistics.means.iter().copied();
        let mut next = || means.next().unwrap_or_default();
        self.time = next();
        self.normalizers.fill_with(|| NormalizerSums { squares: next(), weight: next() });
        self.bounds = statistics.bounds;
    }

    /// A bit for each of the 32 slots from `start` on, which is set if the slot differs from `weight` or `state`.
    /// An empty `state` compares the weights alone.
    #[inline(always)]
    pub(crate) fn changed_mask<const STATE: usize>(
        &self,
        start: usize,
        weight: f32,
        state: [f32; STATE],
    ) -> u32 {
        let slots = start.min(self.table.len())..(start + MASK_SLOTS).min(self.table.len());
        if self.directory().is_some() {
            return slots.rev().fold(0, |mask, slot| {
                let entry = self.entry(slot);
                mask << 1 | differing_slots(&[entry.weight], entry.state, weight, state)
            });
        }
        let table = &self.table[slots.clone()];
        let states = &self.state[slots.start * STATE..slots.end * STATE];
        if table.len() == MASK_SLOTS {
            // With a length that it knows, the compiler uses vectors.
            differing_slots(&table[..MASK_SLOTS], &states[..MASK_SLOTS * STATE], weight, state)
        } else {
            differing_slots(table, states, weight, state)
        }
    }
}

#[inline(always)]
fn differing_slots<const STATE: usize>(
    table: &[f32],
    states: &[f32],
    weight: f32,
    state: [f32; STATE],
) -> u32 {
    let mut mask = 0;
    for (slot, own) in table.iter().enumerate() {
        let mut differences = own.to_bits() ^ weight.to_bits();
        for float in 0..STATE {
            differences |= states[slot * STATE + float].to_bits() ^ state[float].to_bits();
        }
        mask |= u32::from(differences != 0) << slot;
    }
    mask
}
