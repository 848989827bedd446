//! The engine's bandit, with locks, a clock, entropy and log writers.

mod builder;
mod log;
mod shared;

use std::sync::Mutex;
use std::time::{SystemTime, UNIX_EPOCH};

use leveret_core::{
    BanditModel, Chosen, Contribution, Counts, Error, Ranked, Receipt, Tape, Totals, Warning,
};
use serde::Serialize;

pub use builder::BanditBuilder;
use log::Logs;
use shared::{Pool, SharedLearner};

use crate::util::sync::lock;

/// Chooses actions, waits for their rewards, and learns from them. Every call takes `&self`, so threads can
/// share one.
///
/// ```
/// use leveret::{Bandit, Receipt};
/// use serde_json::json;
///
/// let bandit = Bandit::new()?;
/// let actions = [json!({ "id": "a", "topic": "sport" }), json!({ "id": "b", "topic": "music" })];
/// let decision = bandit.choose(&json!({ "user": { "plan": "pro", "visits": 12 } }), &actions)?;
/// println!("show {}", decision.action["id"]);
///
/// assert_eq!(bandit.reward(&decision.id, 1.0)?, Receipt::Learned); // now, or much later
/// assert_eq!(bandit.reward(&decision.id, 1.0)?, Receipt::Repeated);
/// let copy = Bandit::load(&bandit.save())?;
/// # assert_eq!(copy.totals().events, 1);
/// # Ok::<(), leveret::Error>(())
/// ```
pub struct Bandit {
    /// Its lock guards the pending decisions and the logs, and is always taken before the learner's.
    engine: Mutex<leveret_core::Bandit<SharedLearner, Logs>>,
    /// A second handle to the engine's model, through which threads rank without that lock.
    model: BanditModel<SharedLearner>,
    /// The buffers that requests are recorded in.
    tapes: Pool<Tape>,
    clock: Clock,
}

type Clock = Box<dyn Fn() -> SystemTime + Send + Sync>;

/// An action that was chosen.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decision<'a, A> {
    /// What [`Bandit::reward`] takes. It is unique among all bandits.
    pub id: String,
    /// The action to take.
    pub action: &'a A,
    /// Its position among those offered.
    pub index: usize,
    /// How likely it was to be chosen.
    pub probability: f32,
    /// Every action, with the chosen one first. A score is an estimated cost, which is minus the reward.
    pub ranking: Vec<Ranked>,
}

impl Bandit {
    /// A bandit with the recommended policy, `--auto`, that knows nothing yet.
    pub fn new() -> Result<Self, Error> {
        Self::builder().build()
    }

    /// Loads what [`Self::save`] or [`Self::checkpoint`] wrote, or any model that explores among actions.
    pub fn load(model: &[u8]) -> Result<Self, Error> {
        Self::builder().load(model)
    }

    /// For other flags, another waiting window, or a log.
    pub fn builder() -> BanditBuilder {
        BanditBuilder::default()
    }

    /// Draws one of `actions` for `context`, and starts to wait for its reward. Each is a
    /// [typed value](crate::Learner#typed-values); the context may also be `()`, and an action a bare string or number.
    pub fn choose<'a, C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &'a [A],
    ) -> Result<Decision<'a, A>, Error> {
        let ranked = self.model.rank(self.record_request(context, actions)?)?;
        let Chosen { id, ranking, .. } = lock(&self.engine).commit(ranked, self.now())?;
        let index = ranking[0].action as usize;
        let probability = ranking[0].probability;
        Ok(Decision { id: id.spell(), action: &actions[index], index, probability, ranking })
    }

    /// Takes a decision's reward, where more is better. Only the first that comes within the window is learned, and
    /// not before the decisions that were made earlier.
    pub fn reward(&self, id: &str, reward: f32) -> Result<Receipt, Error> {
        lock(&self.engine).reward(id, reward, self.now())
    }

    /// The features behind the score of the action at `index`, those that move it most first. It decides nothing.
    /// `--auto` and `--net` are refused, since their scores are not sums of named weights.
    pub fn explain<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
        index: usize,
    ) -> Result<Vec<Contribution>, Error> {
        self.model.explain(&self.record_request(context, actions)?, index.try_into().unwrap_or(u32::MAX))
    }

    /// Learns the silences that are due, ends the windows that have run out, and flushes the logs. `choose` and
    /// `reward` do all but the last as they go, so only a bandit that lies idle needs this.
    pub fn expire(&self) -> Result<(), Error> {
        let mut engine = lock(&self.engine);
        engine.expire(self.now())?;
        engine.observer_mut().flush()
    }

    /// Ends every decision's window now, and learns them all. Call it before stopping for good, or the log lacks the
    /// last decisions that got no reward, and the model the rewards that wait behind them.
    pub fn finish(&self) -> Result<(), Error> {
        let mut engine = lock(&self.engine);
        engine.finish()?;
        engine.observer_mut().flush()
    }

    /// The model as `.lvr`, without the pending decisions or the events that `--net` replays.
    pub fn save(&self) -> Vec<u8> {
        self.model.save()
    }

    /// The model with the pending decisions and the rewards that wait their turn, which hold users' contexts.
    pub fn checkpoint(&self) -> Result<Vec<u8>, Error> {
        lock(&self.engine).checkpoint()
    }

    /// Puts another model in place, while other threads go on choosing. The pending decisions stay, and their
    /// rewards teach the new model. After an error, the old one is still there.
    pub fn swap(&self, model: &[u8]) -> Result<(), Error> {
        let replacement = self.model.load_replacement(model)?;
        lock(&self.engine).swap(replacement);
        Ok(())
    }

    /// What has become of decisions and rewards since the bandit was made or loaded.
    pub fn counts(&self) -> Counts {
        lock(&self.engine).counts()
    }

    /// Why it may not be learning: actions that cannot be told apart, a field that never repeats, features that a loaded
    /// model has never seen, rewards that never come or come late, or evictions. It is empty if all is well.
    pub fn warnings(&self) -> Vec<Warning> {
        lock(&self.engine).warnings()
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> Totals {
        self.model.totals()
    }

    /// The request is copied out of a reused buffer, so that a pending decision holds no spare capacity.
    fn record_request<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
    ) -> Result<Tape, Error> {
        let mut tape = self.tapes.take_or(Tape::default);
        tape.record_request(context, actions).map_err(|fault| fault.at(1))?;
        let request = Tape::clone(&tape);
        self.tapes.put_back(tape);
        Ok(request)
    }

    fn now(&self) -> u64 {
        (self.clock)().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
    }
}

impl std::fmt::Debug for Bandit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Bandit({})", self.model.config())
    }
}
