//! How long rewards take, and so at what age a decision's silence is learned.
//!
//! The learning delay is the age by which 80% of rewards have come. A long delay can have been seen only of old
//! decisions, so the rewards of each age are divided by the number of decisions that have reached it, as in a life table.

use alloc::vec::Vec;

use super::id::DecisionId;
use crate::util::bytes::{ByteReader, Field, Truncated};

/// The share of rewards that come within the learning delay.
const SHARE: f32 = 0.8;
/// The steps of the scale of ages. The last starts at 149 days.
const STEPS: usize = 96;
/// The first steps count decisions, and the others time.
const COUNTED_STEPS: u32 = 48;
/// The milliseconds from which an age is a time.
const FIRST_TIME: u64 = 1024;
/// The histogram is halved once this many decisions that were made since the last halving have had rewards. So it
/// forgets nothing while the rewards of one batch of decisions come in.
const HALF_LIFE: u32 = 128;
/// What a reward adds to the histogram. It outlasts four halvings.
const UNIT: u32 = 16;

/// A decision's age, on a scale with two steps to each doubling.
///
/// In its first second, it is the number of decisions made since. That serves a simulation whose clock is stopped, or
/// is too coarse, and keeps its results apart from the machine's speed. From then on, it is the time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Age(u8);

/// A fading histogram of the ages at which rewards have come.
#[derive(Debug, Clone)]
pub(super) struct Delays {
    rewards: [u32; STEPS],
    /// The newest decision at the last halving.
    halved_at: DecisionId,
    /// The rewards of newer decisions than that.
    newer_rewards: u32,
    /// The learning delay, unless a reward has come since it was worked out.
    learning_delay: Option<Age>,
}

impl Age {
    /// No decision gets older than this.
    const LAST: Self = Self(STEPS as u8 - 1);

    pub fn new(milliseconds: u64, decisions: usize) -> Self {
        let step = if milliseconds < FIRST_TIME {
            half_octaves(decisions as u64).min(COUNTED_STEPS - 1)
        } else {
            COUNTED_STEPS + half_octaves(milliseconds) - half_octaves(FIRST_TIME)
        };
        Self(step as u8).min(Self::LAST)
    }
}

impl Delays {
    pub fn new() -> Self {
        let halved_at = DecisionId { stamp: 0, nonce: 0 };
        Self { rewards: [0; STEPS], halved_at, newer_rewards: 0, learning_delay: None }
    }

    /// Counts a reward that came for the decision `id` at this age. `newest` is the last decision that was made.
    pub fn add(&mut self, age: Age, id: DecisionId, newest: DecisionId) {
        if self.newer_rewards >= HALF_LIFE {
            self.rewards.iter_mut().for_each(|rewards| *rewards /= 2);
            self.halved_at = newest;
            self.newer_rewards = 0;
        }
        self.newer_rewards += u32::from(id > self.halved_at);
        let rewards = &mut self.rewards[usize::from(age.0)];
        *rewards = rewards.saturating_add(UNIT);
        self.learning_delay = None;
    }

    /// The age past which silence is learned. No decision gets past it until a reward has come. `reached` counts the
    /// decisions that are of an age or older.
    pub fn learning_delay(&mut self, reached: impl Fn(Age) -> usize) -> Age {
        *self.learning_delay.get_or_insert_with(|| quantile(&self.rewards, reached))
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        out.push(self.learning_delay.map_or(u8::MAX, |age| age.0));
        self.halved_at.put(out);
        self.newer_rewards.put(out);
        for rewards in &self.rewards {
            rewards.put(out);
        }
    }

    pub fn read(&mut self, reader: &mut ByteReader) -> Result<(), Truncated> {
        self.learning_delay = Some(Age(reader.get()?)).filter(|age| *age <= Age::LAST);
        self.halved_at = reader.get()?;
        self.newer_rewards = reader.get()?;
        for rewards in &mut self.rewards {
            *rewards = reader.get()?;
        }
        Ok(())
    }
}

impl Field for Age {
    fn put(self, out: &mut Vec<u8>) {
        out.push(self.0);
    }

    fn take(reader: &mut ByteReader) -> Result<Self, Truncated> {
        Ok(Self(reader.get()?).min(Self::LAST))
    }
}

/// The first age by which a decision has had [`SHARE`] of its chance of a reward.
fn quantile(rewards: &[u32; STEPS], reached: impl Fn(Age) -> usize) -> Age {
    let mut cumulative = [0.0; STEPS];
    let mut total = 0.0;
    for (step, &rewards) in rewards.iter().enumerate() {
        if rewards > 0 {
            total += rewards as f32 / reached(Age(step as u8)).max(1) as f32;
        }
        cumulative[step] = total;
    }
    cumulative.iter().position(|sum| *sum > SHARE * total).map_or(Age::LAST, |step| Age(step as u8))
}

/// The position of the last of 0, 1, 2, 3, 4, 6, 8, 12, 16, 24… that is at most `number`.
fn half_octaves(number: u64) -> u32 {
    let shift = (number | 2).ilog2() - 1;
    2 * shift + (number >> shift) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(stamp: u64) -> DecisionId {
        DecisionId { stamp, nonce: 0 }
    }

    fn seconds(seconds: u64) -> Age {
        Age::new(1000 * seconds, 0)
    }

    #[test]
    fn an_age_counts_decisions_and_then_time() {
        let counted = [0, 1, 2, 3, 4, 5, 6, 8, usize::MAX].map(|decisions| Age::new(1023, decisions).0);
        assert_eq!(counted, [0, 1, 2, 3, 4, 4, 5, 6, 47]);
        assert_eq!([1024, 1535, 1536, 2048, u64::MAX].map(|time| Age::new(time, 7).0), [48, 48, 49, 50, 95]);
    }

    #[test]
    fn a_delay_that_few_decisions_have_reached_counts_for_more() {
        let mut delays = Delays::new();
        assert_eq!(delays.learning_delay(|_| 100), Age::LAST);
        for delay in [5, 5, 5, 5, 5, 5, 5, 5, 5, 3600] {
            delays.add(seconds(delay), id(1), id(1));
        }
        assert_eq!(delays.clone().learning_delay(|_| 100), seconds(5));
        assert_eq!(delays.learning_delay(|age| if age > seconds(5) { 10 } else { 100 }), seconds(3600));
    }

    #[test]
    fn the_delay_follows_a_change_either_way() {
        let mut delays = Delays::new();
        for (phase, delay) in (0..).zip([3600, 5, 60]) {
            for stamp in 1000 * phase..1000 * (phase + 1) {
                delays.add(seconds(delay), id(stamp), id(stamp));
            }
            assert_eq!(delays.learning_delay(|_| 100), seconds(delay));
        }
    }

    #[test]
    fn the_last_rewards_of_a_batch_do_not_push_out_its_first() {
        let mut delays = Delays::new();
        for stamp in 0..10_000 {
            delays.add(seconds(if stamp < 9000 { 5 } else { 3600 }), id(stamp), id(10_000));
        }
        assert_eq!(delays.learning_delay(|_| 100), seconds(5));
    }
}
