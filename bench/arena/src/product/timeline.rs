//! A simulated clock, with the rewards that are on their way.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, UNIX_EPOCH};

use leveret::{Bandit, BanditBuilder, Error};

#[derive(Default)]
pub struct Timeline {
    milliseconds: Arc<AtomicU64>,
    due: BTreeMap<u64, Vec<Reward>>,
}

pub struct Reward {
    pub id: String,
    pub slot: usize,
    pub value: f32,
}

impl Timeline {
    /// The settings of a bandit that runs on this clock.
    pub fn builder(&self, seed: u64) -> BanditBuilder {
        let milliseconds = Arc::clone(&self.milliseconds);
        let start = UNIX_EPOCH + Duration::from_secs(1_800_000_000);
        Bandit::builder().seed(seed).clock(move || start + Duration::from_millis(milliseconds.load(Relaxed)))
    }

    /// Has a reward come after so many seconds.
    pub fn send(&mut self, reward: Reward, seconds: f64) {
        self.due.entry(self.milliseconds.load(Relaxed) + (1000.0 * seconds) as u64).or_default().push(reward);
    }

    /// Moves the clock on, and gives the bandit the rewards that come meanwhile.
    pub fn advance(&mut self, milliseconds: u64, bandit: &Bandit) -> Result<(), Error> {
        let now = self.milliseconds.fetch_add(milliseconds, Relaxed) + milliseconds;
        while let Some(due) = self.due.first_entry().filter(|due| *due.key() <= now) {
            for Reward { id, slot, value } in due.remove() {
                bandit.reward_slot(&id, slot, value)?;
            }
        }
        Ok(())
    }
}
