//! A learner's weights, to blocks and back.

use fearless_simd::dispatch;

use super::{LinearModel, Norm};
use crate::model::Statistics;
use crate::model::block::{Block, Rule};
use crate::model::linear::Weights;
use crate::model::linear::optimizer::Say;

/// The say in a weight that has a value and no history, as in a model saved for predicting only.
const LEAST_SAY: f32 = 1e-20;
/// A million of these still add up to a finite number. A history can have overflowed.
const LARGEST: f32 = 1e32;

/// Writes out one block of a model whose penalties have been applied.
pub(super) fn pack(model: &LinearModel, number: usize, share: f32, block: &mut Block) {
    let weights = &model.weights;
    let say = model.regressor.optimizer.say();
    dispatch!(model.regressor.level, _simd => match weights.layout.state_width {
        0 => pack_rows::<0, 2>(weights, number, say, share, block),
        2 => pack_rows::<2, 4>(weights, number, say, share, block),
        _ => pack_rows::<5, 7>(weights, number, say, share, block),
    });
}

pub(super) fn unpack(weights: &mut Weights, block: &Block) {
    match weights.layout.state_width {
        0 => unpack_rows::<0, 2>(weights, block),
        2 => unpack_rows::<2, 4>(weights, block),
        _ => unpack_rows::<5, 7>(weights, block),
    }
}

/// A row is the say, the weight, and the `N` floats of its state.
#[inline(always)]
fn pack_rows<const N: usize, const K: usize>(
    weights: &Weights,
    number: usize,
    say: Say,
    share: f32,
    block: &mut Block,
) {
    let (table, states) = (&weights.table[..], &weights.state[..]);
    let row = |weight: f32, state: &[f32], least: f32| {
        let mut row = [weight; K];
        row[2..]
            .iter_mut()
            .zip(state)
            .for_each(|(to, from)| *to = if *from < LARGEST { *from } else { LARGEST });
        let history = match (say, &row[2..]) {
            (Say::FirstFloat, &[history, ..]) | (Say::SecondFloat, &[_, history, ..]) => history,
            _ => share,
        };
        row[0] = if history > least { history } else { least };
        row
    };
    let (usual_weight, layout) = (weights.layout.initial_weight, weights.layout);
    let usual_state: [f32; N] = core::array::from_fn(|at| if at == 0 { layout.initial_state } else { 0.0 });
    let rule = if say == Say::Share && N > 0 { Rule::MeanThenLargest } else { Rule::Mean };
    block.fill(
        (number, rule),
        row(usual_weight, &usual_state, 0.0),
        #[inline(always)]
        |slot| weights.in_use::<N>(slot, usual_weight, usual_state),
        #[inline(always)]
        |slot| row(table[slot], &states[slot * N..][..N], LEAST_SAY * share),
    );
}

fn unpack_rows<const N: usize, const K: usize>(weights: &mut Weights, block: &Block) {
    let (table, states) = (&mut weights.table[..], &mut weights.state[..]);
    block.visit::<K>(
        #[inline(always)]
        |slot, row| {
            if let Some(weight) = table.get_mut(slot) {
                *weight = row[1];
                states[slot * N..][..N].copy_from_slice(&row[2..]);
            }
        },
    );
}

impl Weights {
    /// The means are the time, and then each head's two sums.
    pub(super) fn statistics(&self) -> Statistics {
        let norms = self.norms.iter().flat_map(|norm| [norm.squares, norm.weight]);
        Statistics { bounds: self.bounds, means: core::iter::once(self.time).chain(norms).collect() }
    }

    pub(super) fn set_statistics(&mut self, statistics: &Statistics) {
        let mut means = statistics.means.iter().copied();
        let mut next = || means.next().unwrap_or_default();
        self.time = next();
        self.norms.fill_with(|| Norm { squares: next(), weight: next() });
        self.bounds = statistics.bounds;
    }

    /// A bit for each of the 32 slots from `start` on whose weight, or state of `N` floats, is not the usual one.
    #[inline(always)]
    pub(crate) fn in_use<const N: usize>(&self, start: usize, weight: f32, state: [f32; N]) -> u32 {
        let slots = start.min(self.table.len())..(start + 32).min(self.table.len());
        let (table, states) = (&self.table[slots.clone()], &self.state[slots.start * N..slots.end * N]);
        // With a length that it knows, the compiler uses vectors.
        match table.len() {
            32 => differing(&table[..32], &states[..32 * N], weight, state),
            _ => differing(table, states, weight, state),
        }
    }
}

#[inline(always)]
fn differing<const N: usize>(table: &[f32], states: &[f32], weight: f32, state: [f32; N]) -> u32 {
    let mut mask = 0;
    for (at, own) in table.iter().enumerate() {
        let mut bits = own.to_bits() ^ weight.to_bits();
        for float in 0..N {
            bits |= states[at * N + float].to_bits() ^ state[float].to_bits();
        }
        mask |= u32::from(bits != 0) << at;
    }
    mask
}
