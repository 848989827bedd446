//! The whole loop: choose, reward, log and ship.

mod builder;
mod log;

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use leveret_core::{Counts, Ledger, Receipt, Record, Settled};
use serde::Serialize;

pub use builder::BanditBuilder;
use log::Log;

use crate::util::sync::lock;
use crate::{Contribution, Error, Learner, Ranked, Totals};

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
    /// Whoever holds both locks takes `books` first.
    learner: RwLock<Learner>,
    books: Mutex<Books>,
    /// The flags that are laid over every model that is loaded.
    flags: String,
    clock: Clock,
}

type Clock = Box<dyn Fn() -> SystemTime + Send + Sync>;

struct Books {
    ledger: Ledger,
    log: Log,
    decisions: Log,
}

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
    /// [typed value](Learner#typed-values); the context may also be `()`, and an action a bare string or number.
    pub fn choose<'a, C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &'a [A],
    ) -> Result<Decision<'a, A>, Error> {
        let (ranking, request) = self.reading().rank_request(context, actions)?;
        let (mut books, now) = (lock(&self.books), self.now());
        let record = books.ledger.draw(ranking, request, now)?;
        self.settle_silent(&mut books, now, Some(&record))?;
        books.decisions.add(&record, None).map_err(log_error)?;
        let (id, ranking) = (record.id().spell(), record.ranking().to_vec());
        books.ledger.insert(record);
        let (index, probability) = (ranking[0].action as usize, ranking[0].probability);
        Ok(Decision { id, action: &actions[index], index, probability, ranking })
    }

    /// Learns a decision's reward, where more is better. Only the first that comes within the window is learned.
    pub fn reward(&self, id: &str, reward: f32) -> Result<Receipt, Error> {
        let (mut books, now) = (lock(&self.books), self.now());
        let receipt = match books.ledger.reward(id, reward, now)? {
            Ok(settled) => self.settle(&mut books, &settled).map(|()| Receipt::Learned)?,
            Err(receipt) => receipt,
        };
        self.settle_silent(&mut books, now, None)?;
        Ok(receipt)
    }

    /// The features behind the score of the action at `index`, those that move it most first. It decides nothing.
    /// `--auto` and `--net` are refused, since their scores are not sums of named weights.
    pub fn explain<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
        index: usize,
    ) -> Result<Vec<Contribution>, Error> {
        self.reading().explain_request(context, actions, index.try_into().unwrap_or(u32::MAX))
    }

    /// Learns the default reward of each decision whose window has ended, and flushes the logs. `choose` and
    /// `reward` do the first as they go, so only a bandit that lies idle needs this.
    pub fn expire(&self) -> Result<(), Error> {
        self.expire_at(self.now())
    }

    /// Ends every decision's window now. Call it before stopping for good, or the log lacks the last silences.
    pub fn finish(&self) -> Result<(), Error> {
        self.expire_at(u64::MAX)
    }

    /// The model as `.lvr`, without the pending decisions or the events that `--net` replays.
    pub fn save(&self) -> Vec<u8> {
        leveret_core::net::without_replay(self.reading().save())
    }

    /// The model with the pending decisions, which hold users' contexts.
    pub fn checkpoint(&self) -> Result<Vec<u8>, Error> {
        let books = lock(&self.books);
        Ok(books.ledger.checkpoint(&self.reading().save())?)
    }

    /// Puts another model in place, while other threads go on choosing. The pending decisions stay, and their
    /// rewards teach the new model. After an error, the old one is still there.
    pub fn swap(&self, model: &[u8]) -> Result<(), Error> {
        let mut learner = builder::load_learner(model, &self.flags)?;
        // The old model is freed after the lock is.
        std::mem::swap(&mut *self.writing(), &mut learner);
        Ok(())
    }

    /// What has become of decisions and rewards since the bandit was made or loaded.
    pub fn counts(&self) -> Counts {
        lock(&self.books).ledger.counts()
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> Totals {
        *self.reading().totals()
    }

    fn expire_at(&self, now: u64) -> Result<(), Error> {
        let books = &mut *lock(&self.books);
        self.settle_silent(books, now, None)?;
        books.log.flush().and(books.decisions.flush()).map_err(log_error)
    }

    fn settle_silent(&self, books: &mut Books, now: u64, incoming: Option<&Record>) -> Result<(), Error> {
        while let Some(settled) = books.ledger.expire(now, incoming) {
            self.settle(books, &settled)?;
        }
        Ok(())
    }

    fn settle(&self, books: &mut Books, Settled { record, reward, .. }: &Settled) -> Result<(), Error> {
        let learned = self.writing().learn_record(record, *reward);
        books.log.add(record, Some(*reward)).map_err(log_error)?;
        learned
    }

    fn now(&self) -> u64 {
        (self.clock)().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
    }

    fn reading(&self) -> RwLockReadGuard<'_, Learner> {
        self.learner.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn writing(&self) -> RwLockWriteGuard<'_, Learner> {
        self.learner.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn log_error(error: std::io::Error) -> Error {
    Error::Log(error.into())
}

impl std::fmt::Debug for Bandit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Bandit({})", self.reading().config())
    }
}
