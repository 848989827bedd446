//! A bandit's settings.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::{Mutex, RwLock};
use std::time::{Duration, SystemTime};

use leveret_core::{Ledger, Waiting};

use super::{Bandit, Books, Clock, Log};
use crate::{Config, Error, Learner};

/// The settings of a [`Bandit`]. Only the flags are saved with its model.
///
/// ```
/// use std::time::Duration;
///
/// let bandit = leveret::Bandit::builder()
///     .flags("--half_life 50000")
///     .window(Duration::from_secs(3600))
///     .log(tempfile::tempfile()?)
///     .build()?;
/// # Ok::<(), leveret::BanditError>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct BanditBuilder {
    flags: String,
    waiting: Waiting,
    log: Log,
    decisions: Log,
    seed: Option<u64>,
    clock: Option<Clock>,
}

impl BanditBuilder {
    /// More flags for `--auto`, such as `--half_life`, or `--cb_explore_adf` with the flags of another policy.
    /// They are laid over those of a model that is loaded or swapped in.
    pub fn flags(self, flags: &str) -> Self {
        Self { flags: flags.into(), ..self }
    }

    /// How long a decision waits for its reward. The default is ten minutes.
    pub fn window(mut self, window: Duration) -> Self {
        self.waiting.window = window.as_millis().try_into().unwrap_or(u64::MAX);
        self
    }

    /// What silence is worth. The default is 0.
    pub fn default_reward(mut self, reward: f32) -> Self {
        self.waiting.default_reward = reward;
        self
    }

    /// How many decisions may wait. Past that, the oldest is taken as silence. The default is 100,000.
    pub fn max_pending(mut self, decisions: usize) -> Self {
        self.waiting.max_pending = decisions;
        self
    }

    /// The same for the memory that they hold, up to 2 GiB. The default is 256 MiB.
    pub fn max_pending_bytes(mut self, bytes: usize) -> Self {
        self.waiting.max_pending_bytes = bytes;
        self
    }

    /// Writes each decision with its reward as a line of DSJSON, when it is learned.
    pub fn log(self, log: impl Write + Send + 'static) -> Self {
        Self { log: Log::to(log), ..self }
    }

    /// Writes each decision when it is made, for `leveret join --decisions`.
    pub fn decision_log(self, log: impl Write + Send + 'static) -> Self {
        Self { decisions: Log::to(log), ..self }
    }

    /// Fixes the draws and the ids, for a test. Copies that are live must not share a seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Replaces the system's clock.
    pub fn clock(self, clock: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        Self { clock: Some(Box::new(clock)), ..self }
    }

    /// A bandit that knows nothing yet.
    pub fn build(self) -> Result<Bandit, Error> {
        let mut config: Config = self.flags.parse()?;
        config.suit_bandit();
        config.check_serves_bandit()?;
        self.around(Learner::with_config(config)?, &[])
    }

    /// A bandit from a model or a checkpoint.
    pub fn load(self, model: &[u8]) -> Result<Bandit, Error> {
        let learner = load_learner(model, &self.flags)?;
        self.around(learner, model)
    }

    fn around(self, learner: Learner, checkpoint: &[u8]) -> Result<Bandit, Error> {
        // The standard library keys its hashers from the system's entropy.
        let mut ledger =
            Ledger::new(self.waiting, self.seed.unwrap_or_else(|| RandomState::new().hash_one(())))?;
        ledger.restore(checkpoint)?;
        Ok(Bandit {
            learner: RwLock::new(learner),
            books: Mutex::new(Books { ledger, log: self.log, decisions: self.decisions }),
            flags: self.flags,
            clock: self.clock.unwrap_or_else(|| Box::new(SystemTime::now)),
        })
    }
}

pub(super) fn load_learner(model: &[u8], flags: &str) -> Result<Learner, Error> {
    let learner = Learner::load_with(model, flags)?;
    learner.config().check_serves_bandit()?;
    Ok(learner)
}
