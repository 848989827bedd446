//! The settings of a bandit and of its model.

use fearless_simd::Level;

use super::rewards::{RewardRule, check_reward};
use crate::config::{Config, Use};
use crate::learner::Learner;
use crate::util::error::{Error, Fault};

/// The settings of a [`Bandit`](super::Bandit) that are not its model's. None of them is saved.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BanditOptions {
    /// How long decisions wait, and how many may.
    pub waiting: Waiting,
    /// When decisions that have waited too long are settled.
    pub expiry: Expiry,
    /// The share of subjects that get the actions in the order given, and teach nothing.
    pub holdout: f32,
    /// The draws and the ids follow from it. Copies that are live must not share one.
    pub seed: u64,
}

impl BanditOptions {
    /// The default settings.
    pub fn with_seed(seed: u64) -> Self {
        Self { waiting: Waiting::default(), expiry: Expiry::OnEachCall, holdout: 0.0, seed }
    }

    /// Refuses a default reward or a holdout that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check_reward("default reward", self.waiting.default_reward)?;
        if !(0.0..=1.0).contains(&self.holdout) {
            return Err(Fault::field(b"holdout", "a share from 0 to 1").into());
        }
        Ok(())
    }
}

/// How long decisions wait for their rewards, and how many may.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waiting {
    /// How many milliseconds a decision waits. The default is ten minutes.
    pub window: u64,
    /// The reward of a decision that is given none. The default is 0.
    pub default_reward: f32,
    /// How the rewards of a slot combine. By default only the first counts.
    pub rewards: RewardRule,
    /// How many decisions may wait, for a reward or for their turn to be learned. Past that, the oldest gets the
    /// default reward. The default is 1,000,000.
    pub max_pending: usize,
    /// The same limit for the memory that they hold, up to 2 GiB. The default is 256 MiB.
    pub max_pending_bytes: usize,
}

impl Waiting {
    /// The same, within what a checkpoint can hold.
    pub(super) fn capped(self) -> Self {
        Self { max_pending_bytes: self.max_pending_bytes.min(1 << 31), ..self }
    }

    /// Whether a window that opened at `start` has ended by `now`.
    pub(super) fn has_ended(&self, start: u64, now: u64) -> bool {
        now >= start.saturating_add(self.window)
    }
}

impl Default for Waiting {
    fn default() -> Self {
        Self {
            window: 600_000,
            default_reward: 0.0,
            rewards: RewardRule::First,
            max_pending: 1_000_000,
            max_pending_bytes: 256 << 20,
        }
    }
}

/// When a bandit gives the default reward to the decisions whose window has ended, or for which there is no room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expiry {
    /// A few in every `choose` and `reward`, and all in `expire`.
    OnEachCall,
    /// Only in `expire`. A copy that shares a journal must first catch up with the rewards that the others got.
    OnRequest,
}

/// How a bandit makes a learner, and loads one.
#[derive(Debug, Clone)]
pub struct ModelOptions {
    /// The flags of a new learner. They are also laid over those of every model that is loaded or swapped in.
    pub flags: Config,
    /// The instruction set that the learner uses.
    pub level: Level,
    /// What reads a model file. The default, [`Learner::load`], takes only `.lvr`, and so links no other reader.
    pub load: LoadLearner,
}

impl ModelOptions {
    /// Loads a learner that can serve a bandit, with `flags` laid over its own.
    pub(super) fn load_learner(&self, file: &[u8], flags: &Config) -> Result<Learner, Error> {
        let learner = (self.load)(file, flags, self.level)?;
        learner.config().check_use(Use::Bandit)?;
        Ok(learner)
    }
}

/// A function that reads a model, with flags laid over its own.
pub type LoadLearner = fn(&[u8], &Config, Level) -> Result<Learner, Error>;

impl Default for ModelOptions {
    fn default() -> Self {
        Self { flags: Config::default(), level: Level::baseline(), load: Learner::load }
    }
}
