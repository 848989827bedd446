//! A bandit's random draws: which action to take, and what to call the decision.

use super::id::DecisionId;
use crate::explore::Ranked;
use crate::util::error::Fault;

/// The state of a bandit's draws. It is never saved, so that copies of one model draw independently.
#[derive(Debug, Clone)]
pub(super) struct Sampler {
    state: u64,
    last_stamp: u64,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, last_stamp: 0 }
    }

    /// Draws an action by its probability, and moves it to the front. The others keep their order.
    pub fn draw_to_front(&mut self, ranking: &mut [Ranked]) -> Result<(), Fault> {
        let total: f64 = ranking.iter().map(|ranked| f64::from(ranked.probability)).sum();
        // With 53 random bits, even the smallest probability is a true one.
        let uniform = (self.next_bits() >> 11) as f64 / (1u64 << 53) as f64;
        let mut remaining = uniform * total;
        let mut drawn = 0;
        for (position, ranked) in ranking.iter().enumerate() {
            remaining -= f64::from(ranked.probability);
            if remaining < 0.0 {
                drawn = position;
                break;
            }
        }
        let chosen = *ranking.get(drawn).ok_or(Fault::NoActions)?;
        ranking.copy_within(..drawn, 1);
        ranking[0] = chosen;
        Ok(())
    }

    /// An id for a decision that is made at `now`.
    pub fn new_id(&mut self, now: u64, is_taken: impl Fn(DecisionId) -> bool) -> DecisionId {
        if self.last_stamp >> DecisionId::COUNT_BITS == now {
            self.last_stamp += 1;
        } else {
            self.last_stamp = now << DecisionId::COUNT_BITS;
        }
        let mut id = DecisionId { stamp: self.last_stamp, nonce: self.next_bits() ^ self.next_bits() };
        while is_taken(id) {
            id.nonce = self.next_bits();
        }
        id
    }

    /// The next output of SplitMix64.
    fn next_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}
