//! Everything that a linear model learns.

use alloc::{vec, vec::Vec};

use bytemuck::Pod;

use super::aligned::AlignedFloats;
use super::directory::Directory;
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
    /// The stored weights, by place. They lie apart from the optimizer's state, so that scoring touches a third of the
    /// memory.
    pub(super) table: AlignedFloats,
    /// The optimizer's state: [`Layout::state_width`] floats for each weight.
    pub(super) state: AlignedFloats,
    /// Each slot's place, while the table is [compact](super::compact). Otherwise a slot is its own place.
    pub(super) directory: Option<Directory>,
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
            directory: None,
            normalizers: vec![NormalizerSums::default(); layout.heads as usize],
            bounds: Bounds::default(),
            l1_penalty: 0.0,
            l2_scale: 1.0,
            time: 0.0,
            decay: 1.0,
        })
    }

    /// The number of slots.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.table.len()
    }

    /// One head's weights by hash, under the pending L1 penalty.
    #[inline(always)]
    pub fn of_head(&self, head: u32) -> HeadWeights<'_> {
        HeadWeights { places: self.places(), ..self.of_head_by_place(head) }
    }

    /// As [`Self::of_head`], for terms whose places have been looked up.
    #[inline(always)]
    pub(super) fn of_head_by_place(&self, head: u32) -> HeadWeights<'_> {
        HeadWeights { table: Table::new(&self.table), places: None, head, l1_penalty: self.l1_penalty as f32 }
    }

    /// Turns a sum over [`Self::of_head`] into a score, under the pending L2 penalty. It is finite, whatever has
    /// overflowed.
    #[inline(always)]
    pub fn score_of_sum(&self, sum: f32) -> f32 {
        const MAX_SCORE: f32 = 1e37;
        let score = sum * self.l2_scale as f32;
        if score.is_nan() { 0.0 } else { score.clamp(-MAX_SCORE, MAX_SCORE) }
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
        for place in 0..self.places_in_use() {
            if self.table[place] != 0.0 {
                self.table[place] = self.penalize(self.table[place]);
            }
        }
        self.l1_penalty = 0.0;
        self.l2_scale = 1.0;
    }

    /// What a slot holds.
    #[inline]
    pub fn entry(&self, slot: usize) -> Entry<'_> {
        self.entry_at(self.place_of(slot))
    }

    /// See [`Self::entry`].
    #[inline]
    pub fn entry_mut(&mut self, slot: usize) -> EntryMut<'_> {
        let place = self.claim(slot);
        let width = self.layout.state_width;
        EntryMut { weight: &mut self.table[place], state: &mut self.state[place * width..][..width] }
    }

    /// What a place holds.
    #[inline]
    pub(super) fn entry_at(&self, place: usize) -> Entry<'_> {
        let width = self.layout.state_width;
        Entry { weight: self.table[place], state: &self.state[place * width..][..width] }
    }

    /// The weights beside their states. A `State` must be [`Layout::state_width`] floats.
    #[inline(always)]
    pub(super) fn with_states<State: Pod>(&mut self) -> WeightsAndStates<'_, State> {
        let states = &mut bytemuck::cast_slice_mut(&mut self.state)[..self.table.len()];
        WeightsAndStates { weights: &mut self.table, states }
    }

    /// Whether reads of the table mostly miss the nearer caches, so that fetching ahead pays.
    #[inline(always)]
    pub fn is_beyond_cache(&self) -> bool {
        kernel::CAN_PREFETCH && self.layout.bits > 16
    }

    /// Starts loading the optimizer's state at these places.
    #[inline(always)]
    pub(super) fn prefetch_states(&self, places: &[u32]) {
        let slots = self.table.len();
        let state = &*self.state;
        let width = self.layout.state_width;
        for &place in places {
            kernel::prefetch(state, kernel::slot(place, 0, slots) * width);
        }
    }
}

/// What one slot holds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<'a> {
    /// The stored weight, without the pending penalties.
    pub weight: f32,
    /// The optimizer's state.
    pub state: &'a [f32],
}

/// An [`Entry`] that can be changed.
pub(crate) struct EntryMut<'a> {
    pub weight: &'a mut f32,
    pub state: &'a mut [f32],
}
