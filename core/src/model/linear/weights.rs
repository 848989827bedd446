//! Everything that a linear model learns.

use alloc::{vec, vec::Vec};

use super::floats::Floats;
use crate::config::Config;
use crate::kernel::{self, Lookup, Table};
use crate::model::Bounds;
use crate::util::error::Error;

/// The shape of a weight table, and what it holds before any learning.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    pub bits: u32,
    /// The models interleaved in the table.
    pub models: u32,
    /// The optimizer's floats for each weight.
    pub state_width: usize,
    pub initial_weight: f32,
    /// The first of the optimizer's floats. The others start at 0.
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
            models: config.heads() as u32,
            state_width,
            initial_weight: stored.weight.or(config.initial_weight).unwrap_or(0.0),
            initial_state: stored.state.filter(|_| state_width > 0).unwrap_or(initial_state),
        }
    }
}

/// Running sums that set the overall step size of a normalized update.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Norm {
    pub squares: f64,
    pub weight: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Weights {
    pub layout: Layout,
    /// Apart from the optimizer's state, so that scoring touches a third of the memory.
    pub table: Floats,
    pub state: Floats,
    /// One for each model.
    pub norms: Vec<Norm>,
    /// Predictions are clamped to the labels seen so far.
    pub bounds: Bounds,
    /// The L1 penalty that every weight owes, and the L2 factor. Applying them at each step would touch
    /// the whole table.
    pub gravity: f64,
    pub contraction: f64,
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
            len.and_then(Floats::zeros).ok_or(Error::OutOfMemory { bits: layout.bits })
        };
        let (mut table, mut state) = (zeros(1)?, zeros(layout.state_width)?);
        if layout.initial_weight != 0.0 {
            table.fill(layout.initial_weight);
        }
        if layout.initial_state != 0.0 {
            state.chunks_exact_mut(layout.state_width).for_each(|state| state[0] = layout.initial_state);
        }
        let norms = vec![Norm::default(); layout.models as usize];
        Ok(Self {
            layout,
            table,
            state,
            norms,
            bounds: Bounds::default(),
            gravity: 0.0,
            contraction: 1.0,
            time: 0.0,
            decay: 1.0,
        })
    }

    #[inline(always)]
    pub fn lookup(&self, offset: u32) -> Lookup<'_> {
        Lookup { table: Table::new(&self.table), offset, gravity: self.gravity as f32 }
    }

    /// Whether reads of the table mostly miss the nearer caches, so that fetching ahead pays.
    #[inline(always)]
    pub fn is_beyond_cache(&self) -> bool {
        kernel::CAN_PREFETCH && self.layout.bits > 16
    }

    /// Starts loading the weights of terms, and with `states` their optimizer's state.
    #[inline(always)]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u32>, states: bool) {
        let (table, state, width) =
            (&*self.table, &*self.state, if states { self.layout.state_width } else { 0 });
        for slot in hashes.map(|hash| kernel::slot(hash, 0, table.len())) {
            kernel::prefetch(table, slot);
            kernel::prefetch(state, slot * width);
        }
    }

    #[inline(always)]
    pub fn prefetch_states(&self, hashes: &[u32]) {
        let (slots, state, width) = (self.table.len(), &*self.state, self.layout.state_width);
        hashes.iter().for_each(|hash| kernel::prefetch(state, kernel::slot(*hash, 0, slots) * width));
    }

    /// A sum over [`Self::lookup`] as a score. It is finite, whatever has overflowed.
    #[inline(always)]
    pub fn finish(&self, sum: f32) -> f32 {
        const LARGEST: f32 = 1e37;
        let score = sum * self.contraction as f32;
        if score.is_nan() { 0.0 } else { score.clamp(-LARGEST, LARGEST) }
    }

    /// A weight with its penalties paid.
    #[inline]
    pub fn settled(&self, slot: usize) -> f32 {
        self.pay(self.table[slot])
    }

    #[inline]
    pub fn pay(&self, weight: f32) -> f32 {
        kernel::truncate(weight, self.gravity as f32) * self.contraction as f32
    }

    /// Makes every weight pay its penalties.
    pub fn settle(&mut self) {
        if self.gravity != 0.0 || self.contraction != 1.0 {
            for slot in 0..self.table.len() {
                if self.table[slot] != 0.0 {
                    self.table[slot] = self.settled(slot);
                }
            }
            (self.gravity, self.contraction) = (0.0, 1.0);
        }
    }

    #[inline]
    pub fn state_of(&self, slot: usize) -> &[f32] {
        &self.state[slot * self.layout.state_width..][..self.layout.state_width]
    }

    pub fn state_of_mut(&mut self, slot: usize) -> &mut [f32] {
        &mut self.state[slot * self.layout.state_width..][..self.layout.state_width]
    }

    /// The weights beside their states, for an optimizer whose `state_width` is `N`.
    #[inline(always)]
    pub fn with_states<const N: usize>(&mut self) -> (&mut [f32], &mut [[f32; N]]) {
        let states = &mut self.state.as_chunks_mut().0[..self.table.len()];
        (&mut self.table, states)
    }
}
