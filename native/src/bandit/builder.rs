//! A bandit's settings.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use leveret_core::{
    BanditModel, BanditOptions, Error, Expiry, Learner, Level, ModelOptions, RewardRule, Waiting,
};

use super::Bandit;
use super::engine::{Clock, Engine, Ledger};
use super::log::{Log, Logs};
use super::pool::Pool;
use super::shared::SharedModel;
use crate::io::models::read_model;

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
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct BanditBuilder {
    flags: String,
    waiting: Waiting,
    holdout: f32,
    logs: Logs,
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

    /// The reward of a decision that is given none. The default is 0.
    pub fn default_reward(mut self, reward: f32) -> Self {
        self.waiting.default_reward = reward;
        self
    }

    /// How the rewards of a decision combine, or of each of its slots. By default only the first counts.
    pub fn rewards(mut self, rule: RewardRule) -> Self {
        self.waiting.rewards = rule;
        self
    }

    /// The share of subjects that get the actions in the order given, for [`Bandit::report`] to compare with. The default is 0.
    pub fn holdout(self, share: f32) -> Self {
        Self { holdout: share, ..self }
    }

    /// How many decisions may wait, for a reward or for their turn to be learned. Past that, the oldest gets the
    /// default reward. The default is 1,000,000.
    pub fn max_pending(mut self, decisions: usize) -> Self {
        self.waiting.max_pending = decisions;
        self
    }

    /// The same limit for the memory that they hold, up to 2 GiB. The default is 256 MiB.
    pub fn max_pending_bytes(mut self, bytes: usize) -> Self {
        self.waiting.max_pending_bytes = bytes;
        self
    }

    /// Writes each decision with its reward as a line of DSJSON, when no further reward could change it.
    pub fn log(mut self, log: impl Write + Send + 'static) -> Self {
        self.logs.settled = Some(Log::new(log));
        self
    }

    /// Writes each decision when it is shown, for `leveret join --decisions`. Another thread does that, a moment later.
    pub fn decision_log(mut self, log: impl Write + Send + 'static) -> Self {
        self.logs.decided = Some(Log::new(log));
        self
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
        let model = BanditModel::new(self.model_options()?)?;
        self.assemble(model, None)
    }

    /// A bandit from a model or a checkpoint.
    pub fn load(self, model: &[u8]) -> Result<Bandit, Error> {
        let loaded = BanditModel::load(model, self.model_options()?)?;
        self.assemble(loaded, Some(model))
    }

    /// [`Self::load`] from a file.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Bandit, Error> {
        let path = path.as_ref();
        self.load(&read_model(path)?).map_err(|error| error.in_file(path))
    }

    fn model_options(&self) -> Result<ModelOptions, Error> {
        Ok(ModelOptions { flags: self.flags.parse()?, level: Level::new(), load: Learner::load_any })
    }

    fn assemble(self, model: BanditModel<SharedModel>, checkpoint: Option<&[u8]>) -> Result<Bandit, Error> {
        // The standard library keys its hashers from the system's entropy.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let options =
            BanditOptions { waiting: self.waiting, expiry: Expiry::OnEachCall, holdout: self.holdout, seed };
        let mut ledger = Ledger::new(model, options, self.logs)?;
        if let Some(checkpoint) = checkpoint {
            ledger.restore(checkpoint)?;
        }
        let clock = self.clock.unwrap_or_else(|| Box::new(SystemTime::now));
        Ok(Bandit {
            engine: Engine::new(ledger, clock, self.waiting.max_pending_bytes),
            tapes: Pool::default(),
        })
    }
}
