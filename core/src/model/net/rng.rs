//! Random numbers for the net's training.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A counter-based generator: its nth number is a hash of n. A run makes a fresh one for each pass or step from that
/// one's number, so a paused run has no random state to store.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CounterRng {
    seed: u64,
    count: u64,
}

/// What random numbers are for. The streams of one seed are independent. Their order is part of every result.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// The first weights.
    Weights,
    /// Which rows are kept for validation.
    Split,
    /// Which rows are in which subset.
    Subsets,
    /// The order of the rows in a pass.
    Order,
    /// The noise of `--anneal`.
    Anneal,
    /// Which events `--net` replays.
    Replay,
}

impl CounterRng {
    /// Starts the generator with this `number` in a stream.
    pub fn new(seed: u64, stream: Stream, number: u64) -> Self {
        let key = number << 3 | stream as u64;
        Self { seed: xxh3_64_with_seed(&key.to_le_bytes(), seed), count: 0 }
    }

    /// Draws a whole number from `0..end`.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        self.count = self.count.wrapping_add(1);
        let bits = xxh3_64_with_seed(&self.count.to_le_bytes(), self.seed);
        ((u128::from(bits) * end as u128) >> 64) as usize
    }

    /// Draws a number from [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// Draws a number from [-1, 1).
    pub fn signed(&mut self) -> f32 {
        2.0 * self.uniform() - 1.0
    }

    /// Shuffles the items, by Fisher and Yates's method.
    pub fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
