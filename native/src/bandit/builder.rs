//! A bandit's settings.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use leveret_core::{
    BanditModel, BanditOptions, Error, Expiry, Learner, Level, ModelOptions, RewardRule, Waiting,
};

use super::Bandit;
#[cfg(feature = "connect")]
use super::client::{Client, Endpoint};
use super::engine::{Clock, Engine, Ledger};
use super::log::{Log, Logs};
use super::observer::{Observer, Unstored};
#[cfg(feature = "store")]
use super::store::{Location, StoredBandit};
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
#[derive(Clone, Default)]
#[must_use]
pub struct BanditBuilder {
    flags: String,
    waiting: Waiting,
    holdout: f32,
    logs: Logs,
    seed: Option<u64>,
    clock: Option<Clock>,
    /// Where the bandit is kept, and under what name.
    #[cfg(feature = "store")]
    store: Option<(Location, String)>,
    #[cfg(feature = "store")]
    pub(crate) keep: Option<Duration>,
    #[cfg(feature = "connect")]
    refresh: Option<Duration>,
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
        Self { clock: Some(Arc::new(clock)), ..self }
    }

    /// Keeps the bandit under `name` in a store, which any number of processes and servers may share: a folder, for SQLite,
    /// or a `postgres://` URL. What is stored there takes the place of a new or loaded model.
    ///
    /// Each call that changes the bandit then returns once it is stored, and fails if it cannot be. Calls from several
    /// threads are written together.
    ///
    /// ```
    /// let folder = tempfile::tempdir()?;
    /// let open = || leveret::Bandit::builder().store(folder.path(), "home").build();
    /// let id = open()?.choose(&(), &["a", "b"])?.id;
    /// assert_eq!(open()?.reward(&id, 1.0)?, leveret::Receipt::Learned);
    /// # Ok::<(), leveret::Error>(())
    /// ```
    #[cfg(feature = "store")]
    pub fn store(self, location: impl AsRef<Path>, name: &str) -> Self {
        Self { store: Some((Location::new(location.as_ref()), name.into())), ..self }
    }

    /// How long a store keeps a decision, with its context, after its window. A new bandit starts with 30 days.
    #[cfg(feature = "store")]
    pub fn keep(self, time: Duration) -> Self {
        Self { keep: Some(time), ..self }
    }

    /// How often a connected bandit asks for a new model. The default is five seconds, or with a page's key five minutes.
    #[cfg(feature = "connect")]
    pub fn refresh(self, period: Duration) -> Self {
        Self { refresh: Some(period), ..self }
    }

    /// A bandit that knows nothing yet.
    pub fn build(self) -> Result<Bandit, Error> {
        self.assemble(None)
    }

    /// A bandit from a model or a checkpoint.
    pub fn load(self, model: &[u8]) -> Result<Bandit, Error> {
        self.assemble(Some(model))
    }

    /// [`Self::load`] from a file.
    pub fn open(self, path: impl AsRef<Path>) -> Result<Bandit, Error> {
        let path = path.as_ref();
        self.load(&read_model(path)?).map_err(|error| error.in_file(path))
    }

    /// [`Bandit::connect`] with these settings. The window, the default reward, the rule for rewards and the holdout are
    /// the server's, and it is an error to ask for others.
    #[cfg(feature = "connect")]
    pub fn connect(self, url: &str, key: Option<&str>) -> Result<Bandit, Error> {
        #[cfg(feature = "store")]
        if self.store.is_some() {
            return Err(
                leveret_core::Fault::Structure("a bandit that is connected cannot have a store").into()
            );
        }
        let endpoint = Endpoint::new(url, key, self.clock.clone());
        let builder = Self { clock: Some(endpoint.clock()), ..self };
        let client = Client::connect(endpoint, builder.refresh, |model| builder.engine(Some(model), false))?;
        let mut bandit = Bandit::around(client.engine());
        bandit.client = Some(client);
        Ok(bandit)
    }

    fn assemble(self, file: Option<&[u8]>) -> Result<Bandit, Error> {
        #[cfg(feature = "store")]
        if let Some((location, name)) = self.store.clone() {
            let mut bandit = Bandit::around(self.engine(file, true)?);
            bandit.stored = Some(StoredBandit::open(location, name, self.keep, Arc::clone(&bandit.engine))?);
            return Ok(bandit);
        }
        Ok(Bandit::around(self.engine(file, false)?))
    }

    /// The engine of a bandit that is new, or that has the model or checkpoint in `file`.
    pub(crate) fn engine(&self, file: Option<&[u8]>, has_store: bool) -> Result<Arc<Engine>, Error> {
        let model_options =
            ModelOptions { flags: self.flags.parse()?, level: Level::new(), load: Learner::load_any };
        let model = match file {
            Some(file) => BanditModel::load(file, model_options)?,
            None => BanditModel::new(model_options)?,
        };
        let options = BanditOptions {
            waiting: self.waiting,
            expiry: if has_store { Expiry::OnRequest } else { Expiry::OnEachCall },
            holdout: self.holdout,
            // The standard library keys its hashers from the system's entropy.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        };
        let observer = Observer { logs: self.logs.clone(), unstored: has_store.then(Unstored::default) };
        let mut ledger = Ledger::new(model, options, observer)?;
        if let Some(file) = file {
            ledger.restore(file)?;
        }
        Ok(Engine::new(ledger, self.clock.clone().unwrap_or_else(|| Arc::new(SystemTime::now)), options))
    }
}
