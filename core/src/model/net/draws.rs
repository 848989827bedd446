//! Random draws that are a hash of a counter, so that the state is two numbers and any stream can be started anew.

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Draws {
    seed: u64,
    pub count: u64,
}

/// What a stream is for. Streams of one seed are independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Weights,
    Split,
    Deal,
    Order,
    Anneal,
    Replay,
}

impl Draws {
    pub fn new(seed: u64, purpose: Purpose, number: u64) -> Self {
        Self { seed: xxh3_64_with_seed(&(number << 3 | purpose as u64).to_le_bytes(), seed), count: 0 }
    }

    /// From 0 up to `end`.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        self.count = self.count.wrapping_add(1);
        ((u128::from(xxh3_64_with_seed(&self.count.to_le_bytes(), self.seed)) * end as u128) >> 64) as usize
    }

    /// In [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// In [-1, 1).
    pub fn signed(&mut self) -> f32 {
        2.0 * self.uniform() - 1.0
    }

    pub fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
