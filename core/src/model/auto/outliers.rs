//! Telling an absurd reward from a long tail.
//!
//! A reward is believed if two others have come within a factor of [`MAX_RATIO`] of it, or beyond it. In a long tail
//! that leaves out hardly any, and only the first two of a new order of magnitude.

use bytemuck::{Pod, Zeroable};

const MAX_RATIO: f32 = 8.0;

/// The three largest magnitudes of the rewards, the largest first. They are 0 until there have been so many.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct LargestRewards([f32; 3]);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Believed,
    Absurd,
    /// It is believed, and shows that one of the first two, which had to be, was absurd.
    ExposesEarlier,
}

impl LargestRewards {
    /// Takes another model's where they are larger. A reward that both have learned must not vouch for itself.
    pub fn absorb(&mut self, other: Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = own.max(other);
        }
    }

    /// Counts a reward, and judges it.
    pub fn judge(&mut self, reward: f32) -> Verdict {
        let is_early = self.0[2] == 0.0;
        let mut carried = reward.abs();
        for largest in &mut self.0 {
            if carried > *largest {
                core::mem::swap(&mut carried, largest);
            }
        }
        let [first, _, third] = self.0;
        if third == 0.0 {
            Verdict::Believed
        } else if reward.abs() > MAX_RATIO * third {
            Verdict::Absurd
        } else if is_early && first > MAX_RATIO * third {
            Verdict::ExposesEarlier
        } else {
            Verdict::Believed
        }
    }
}
