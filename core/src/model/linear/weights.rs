//! Everything that a linear model learns.

use alloc::{vec, vec::Vec};

use bytemuck::Pod;

use super::aligned::AlignedFloats;
use crate::config::Config;
use crate::kernel::{self, HeadWeights, Table, WeightsAndStates};
use crate::model::Bounds;
use crate::util::error::Error;

/// The shape of a weight table, and what it holds before any learning.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    /// The table has `2^bits` slots.
    pub bits: u32,
    /// The number of heads that are interleaved in the table.
    pub heads: u32,
    /// The number of floats of the optimizer's state for each weight.
    pub state_width: usize,
    pub initial_weight: f32,
    /// What the first float of each state starts at. The others start at 0.
    pub initial_state: f32,
}

/// The values that a stored table started from, where they are known. They replace those of the flags.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct InitialValues {
    pub weight: Option<f32>,
    pub state: Option<f32>,
}

impl Layout {
    pub fn new(config: &Config, state_width: usize, stored: InitialValues) -> Self {
        let initial_state = if config.descent_rule().adaptive { config.start_time() } else { 0.0 };
        Self {
            bits: config.bits(),
            heads: config.heads() as u32,
            state_width,
            initial_weight: stored.weight.or(config.initial_weight).unwrap_or(0.0),
            initial_state: stored.state.filter(|_| state_width > 0).unwrap_or(initial_state),
        }
    }
}

/// Running sums whose ratio is the examples' mean squared norm, by which a normalized update scales its steps.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct NormalizerSums {
    /// The sum of each example's squared norm, after its features are scaled, times its importance.
    pub squares: f64,
    /// The sum of the examples' importance.
    pub weight: f64,
}

impl NormalizerSums {
    #[inline]
    pub fn add(&mut self, squared_norm: f32, importance: f32) {
        self.squares += f64::from(importance) * f64::from(squared_norm);
        self.weight += f64::from(importance);
    }
}

/// A table of weights, with the optimizer's state.
///
/// The L1 and L2 penalties are applied lazily, since applying them at each step would touch the whole table. A weight's
/// true value is `soft_threshold(stored, l1_penalty) * l2_scale`.
#[derive(Debug, Clone)]
pub(crate) struct Weights {
    pub layout: Layout,
    /// The stored weights. They lie apart from the optimizer's state, so that scoring touches a third of the memory.
    pub table: AlignedFloats,
    /// The optimizer's state: [`Layout::state_width`] floats for each weight.
    pub state: AlignedFloats,
    /// Each head's sums for the normalized update.
    pub normalizers: Vec<NormalizerSums>,
    /// Predictions are clamped to these, which are the range of the labels seen so far.
    pub bounds: Bounds,
    /// The L1 penalty that is pending for every weight.
    pub l1_penalty: f64,
    /// The factor of the L2 penalty that is pending for every weight.
    pub l2_scale: f64,
    /// `--initial_t` plus the importance weight learned from so far.
    pub time: f64,
    /// What `--decay_learning_rate` has come to in this run.
    pub decay: f32,
}

impl Weights {
    /// The tables start as untouched zero pages, so memory grows with the weights in use.
    pub fn new(layout: Layout) -> Result<Self, Error> {
        let zeros = |width: usize| {
            let len = width.checked_mul(1 << layout.bits);
            len.and_then(AlignedFloats::zeros).ok_or(Error::OutOfMemory { bits: layout.bits })
        };
        let mut table = zeros(1)?;
        let mut state = zeros(layout.state_width)?;
        if layout.initial_weight != 0.0 {
            table.fill(layout.initial_weight);
        }
        if layout.initial_state != 0.0 {
            for state in state.chunks_exact_mut(layout.state_width) {
                state[0] = layout.initial_state;
            }
        }
        Ok(Self {
            layout,
            table,
            state,
            normalizers: vec![NormalizerSums::default(); layout.heads as usize],
            bounds: Bounds::default(),
            l1_penalty: 0.0,
            l2_scale: 1.0,
            time: 0.0,
            decay: 1.0,
        })
    }

    /// One head's weights, under the pending L1 penalty.
    #[inline(always)]
    pub fn of_head(&self, head: u32) -> HeadWeights<'_> {
        HeadWeights { table: Table::new(&self.table), head, l1_penalty: self.l1_penalty as f32 }
    }

    /// Turns a sum over [`Self::of_head`] into a score, under the pending L2 penalty. It is finite, whatever has
    /// overflowed.
    #[inline(always)]
    pub fn score_of_sum(&self, sum: f32) -> f32 {
        const MAX_SCORE: f32 = 1e37;
        let score = sum * self.l2_scale as f32;
        if score.is_nan() { 0.0 } else { score.clamp(-MAX_SCORE, MAX_SCORE) }
    }

    /// The weight in a slot, under the pending penalties.
    #[inline]
    pub fn penalized(&self, slot: usize) -> f32 {
        self.penalize(self.table[slot])
    }

    /// Applies the pending penalties to a stored weight.
    #[inline]
    pub fn penalize(&self, weight: f32) -> f32 {
        kernel::soft_threshold(weight, self.l1_penalty as f32) * self.l2_scale as f32
    }

    /// Applies the pending penalties to the whole table, so that none are left.
    pub fn apply_penalties(&mut self) {
        if self.l1_penalty == 0.0 && self.l2_scale == 1.0 {
            return;
        }
        for slot in 0..self.table.len() {
            if self.table[slot] != 0.0 {
                self.table[slot] = self.penalized(slot);
            }
        }
        self.l1_penalty = 0.0;
        self.l2_scale = 1.0;
    }

    /// The optimizer's state for one slot.
    #[inline]
    pub fn state_of(&self, slot: usize) -> &[f32] {
        &self.state[slot * self.layout.state_width..][..self.layout.state_width]
    }

    /// See [`Self::state_of`].
    pub fn state_of_mut(&mut self, slot: usize) -> &mut [f32] {
        &mut self.state[slot * self.layout.state_width..][..self.layout.state_width]
    }

    /// The weights beside their states. A `State` must be [`Layout::state_width`] floats.
    #[inline(always)]
    pub fn with_states<State: Pod>(&mut self) -> WeightsAndStates<'_, State> {
        let states = &mut bytemuck::cast_slice_mut(&mut self.state)[..self.table.len()];
        WeightsAndStates { weights: &mut self.table, states }
    }

    /// Whether reads of the table mostly miss the nearer caches, so that fetching ahead pays.
    #[inline(always)]
    pub fn is_beyond_cache(&self) -> bool {
        kernel::CAN_PREFETCH && self.layout.bits > 16
    }

    /// Starts loading what the terms with these hashes need.
    #[inline(always)]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u32>, parts: Prefetch) {
        let table = &*self.table;
        let state = &*self.state;
        // A width of 0 asks for the same cache line every time, so the loop needs no branch.
        let width = if parts == Prefetch::WeightsAndStates { self.layout.state_width } else { 0 };
        for slot in hashes.map(|hash| kernel::slot(hash, 0, table.len())) {
            kernel::prefetch(table, slot);
            kernel::prefetch(state, slot * width);
        }
    }

    /// Starts loading only the optimizer's state for the terms with these hashes.
    #[inline(always)]
    pub fn prefetch_states(&self, hashes: &[u32]) {
        let slots = self.table.len();
        let state = &*self.state;
        let width = self.layout.state_width;
        for &hash in hashes {
            kernel::prefetch(state, kernel::slot(hash, 0, slots) * width);
        }
    }
}

/// What [`Weights::prefetch`] loads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prefetch {
    Weights,
    WeightsAndStates,
}
