//! The loop around a learner, without I/O: draw an action, remember the decision, and learn its reward once.
//!
//! An SDK gives the [`Bandit`] a seed and the time, a [`LearnerHolder`] for its learner, and a [`BanditObserver`] that
//! writes down what happens.

mod counts;
mod delay;
mod holder;
mod id;
mod ledger;
mod line;
mod model;
mod options;
mod record;
mod sampler;
mod stored;
mod stored_flags;
#[cfg(test)]
mod tests;
mod turns;

use alloc::vec::Vec;

pub use counts::{Counts, Receipt};
pub use holder::{LearnerHolder, OwnedLearner};
pub use id::DecisionId;
pub use model::{BanditModel, RankedRequest, Replacement};
pub use options::{BanditOptions, Expiry, LoadLearner, ModelOptions, Waiting};
pub use record::{Record, Settled, Settlement};

use crate::explore::Ranked;
use crate::format::Tape;
use crate::learner::Warning;
use crate::util::error::{Error, Fault};
use ledger::{Ledger, RewardMatch};
use record::Taught;
use sampler::Sampler;

/// A model's first decisions are all inspected for [warnings](Bandit::warnings), and later ones one in a period.
const INSPECTED_AT_FIRST: u64 = 256;
const INSPECTION_PERIOD: u64 = 256;

/// Chooses actions, waits for their rewards, and learns from them. Times are milliseconds since 1970.
///
/// ```
/// use leveret_core::{Bandit, BanditModel, BanditOptions, ModelOptions, OwnedLearner, Receipt, Tape};
///
/// let model = BanditModel::<OwnedLearner>::new(ModelOptions::default())?;
/// let mut bandit = Bandit::new(model, BanditOptions::with_seed(7), ())?;
///
/// let mut request = Tape::default();
/// request.record_request(&(), &["sport", "music"])?;
/// let chosen = bandit.choose(request, 1_000)?;
/// assert_eq!(bandit.reward(&chosen.id.spell(), 1.0, 2_000)?, Receipt::Learned);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Bandit<H, O> {
    model: BanditModel<H>,
    ledger: Ledger,
    sampler: Sampler,
    expiry: Expiry,
    /// The decisions that it has made with this model.
    decisions: u64,
    observer: O,
}

/// Is told what a [`Bandit`] does, to log or store it. An error ends the bandit's call. `()` ignores everything.
pub trait BanditObserver {
    /// A decision is about to start waiting. After an error, it is dropped.
    fn decided(&mut self, record: &Record) -> Result<(), Error>;

    /// A decision has stopped waiting. The learner gets its reward in its turn, even after an error.
    fn settled(&mut self, settled: &Settled) -> Result<(), Error>;
}

/// The result of a draw.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Chosen {
    /// The id under which the decision waits for its reward.
    pub id: DecisionId,
    /// Every action, with the one that was drawn first. It is never empty.
    pub ranking: Vec<Ranked>,
}

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// A bandit with no pending decisions.
    pub fn new(model: BanditModel<H>, options: BanditOptions, observer: O) -> Result<Self, Error> {
        check_reward("default reward", options.waiting.default_reward)?;
        Ok(Self {
            model,
            ledger: Ledger::new(options.waiting),
            sampler: Sampler::new(options.seed),
            expiry: options.expiry,
            decisions: 0,
            observer,
        })
    }

    /// The model, which has the calls that need no pending decision: explain, save and totals.
    pub fn model(&self) -> &BanditModel<H> {
        &self.model
    }

    /// The observer that the bandit was made with.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// Ranks the actions of a request, draws one, and starts to wait for its reward.
    pub fn choose(&mut self, request: Tape, now: u64) -> Result<Chosen, Error> {
        let ranked = self.model.rank(request)?;
        self.commit(ranked, now)
    }

    /// The second half of [`Self::choose`], for threads that call [`BanditModel::rank`] at the same time.
    pub fn commit(&mut self, ranked: RankedRequest, now: u64) -> Result<Chosen, Error> {
        let RankedRequest { mut ranking, request } = ranked;
        self.sampler.draw_to_front(&mut ranking)?;
        // A checkpoint that is loaded under its own seed and a stopped clock would repeat an id.
        let id = self.sampler.new_id(now, |id| self.ledger.contains(id));
        if self.decisions < INSPECTED_AT_FIRST || self.decisions.is_multiple_of(INSPECTION_PERIOD) {
            self.model.inspect(&request);
        }
        self.decisions += 1;
        let record = Record::new(id, ranking, request);

        self.catch_up(now, Some(&record))?;
        self.observer.decided(&record)?;
        let chosen = Chosen { id, ranking: record.ranking.clone() };
        self.ledger.insert(record);
        Ok(chosen)
    }

    /// Takes a decision's reward, where more is better. Only the first that comes within the window is learned, and
    /// not before the decisions that were made earlier.
    pub fn reward(&mut self, id: &str, reward: f32, now: u64) -> Result<Receipt, Error> {
        check_reward("reward", reward)?;
        let receipt = match self.ledger.reward(id, reward, now) {
            RewardMatch::Joined(settled) => {
                self.settle(settled)?;
                Receipt::Learned
            }
            RewardMatch::Refused(receipt) => receipt,
        };
        self.catch_up(now, None)?;
        Ok(receipt)
    }

    /// Learns what is due, and gives the default reward to each decision whose window has ended, or for which there is
    /// no room.
    pub fn expire(&mut self, now: u64) -> Result<(), Error> {
        self.settle_overdue(now, None)
    }

    /// Ends every decision's window, and learns them all.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.expire(u64::MAX)
    }

    /// Puts another model in place. The decisions that are pending or held stay, and teach the new model, except
    /// for the silences that the old one has learned.
    pub fn swap(&mut self, replacement: Replacement) {
        self.model.swap(replacement);
        self.ledger.change_model();
        self.decisions = 0;
    }

    /// Restarts the draws and the ids from a seed.
    pub fn reseed(&mut self, seed: u64) {
        self.sampler = Sampler::new(seed);
    }

    /// What has become of decisions and rewards since the bandit was made.
    pub fn counts(&self) -> Counts {
        self.ledger.counts()
    }

    /// Why it may not be learning, judging by the decisions and rewards since it was made.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.counts().warnings();
        warnings.extend(self.model.warnings());
        warnings
    }

    /// The model as `.lvr` with the pending decisions and the held rewards, which hold users' contexts.
    pub fn checkpoint(&self) -> Result<Vec<u8>, Error> {
        Ok(self.ledger.checkpoint(&self.model.save_whole())?)
    }

    /// Replaces the pending decisions with those of a checkpoint, and leaves the model, which should be that
    /// checkpoint's. A model alone has none.
    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), Error> {
        Ok(self.ledger.restore(checkpoint)?)
    }

    /// Makes a change from a journal that copies of a bandit share: a [`Record::change`] or a [`Settled::change`].
    /// Changes may come in any order, and more than once. The observer is not told of them.
    pub fn apply(&mut self, change: &[u8]) -> Result<(), Error> {
        if let Some(settled) = self.ledger.apply(change)? {
            self.learn_or_hold(settled)?;
        }
        self.learn_due(None, None)
    }

    /// What every `choose` and `reward` does besides its own work.
    fn catch_up(&mut self, now: u64, incoming: Option<&Record>) -> Result<(), Error> {
        match self.expiry {
            Expiry::OnEachCall => self.settle_overdue(now, incoming),
            Expiry::OnRequest => self.learn_due(Some(now), incoming),
        }
    }

    /// Learns what is due. Settles the decisions whose window has ended, and the oldest until there is room for
    /// `incoming`.
    fn settle_overdue(&mut self, now: u64, incoming: Option<&Record>) -> Result<(), Error> {
        loop {
            self.learn_due(Some(now), incoming)?;
            let Some(settled) = self.ledger.expire(now, incoming) else { return Ok(()) };
            self.settle(settled)?;
        }
    }

    fn learn_due(&mut self, now: Option<u64>, incoming: Option<&Record>) -> Result<(), Error> {
        self.ledger.teach(now, incoming, &|record, reward| self.model.learn(record, reward))
    }

    /// The observer and the learner each get the decision even if the other fails, since it will not come again.
    fn settle(&mut self, settled: Settled) -> Result<(), Error> {
        let observed = self.observer.settled(&settled);
        let learned = self.learn_or_hold(settled);
        observed.and(learned)
    }

    fn learn_or_hold(&mut self, mut settled: Settled) -> Result<(), Error> {
        // The rewards beside this silence went to the old model, so the new one would get a run of silences alone.
        if settled.record.taught == Taught::AnotherModel && settled.settlement == Settlement::Defaulted {
            return Ok(());
        }
        if self.ledger.is_ahead_of_turn(&settled.record) {
            self.model.sketch(&settled.record, settled.reward);
            self.ledger.hold(settled);
        } else {
            self.model.learn(&mut settled.record, settled.reward)?;
            self.model.sketch(&settled.record, settled.reward);
        }
        Ok(())
    }
}

impl BanditObserver for () {
    fn decided(&mut self, _: &Record) -> Result<(), Error> {
        Ok(())
    }

    fn settled(&mut self, _: &Settled) -> Result<(), Error> {
        Ok(())
    }
}

/// The limit lets a reward that is divided by the smallest probability still be squared.
fn check_reward(name: &str, reward: f32) -> Result<(), Error> {
    if reward.abs() <= 1e12 {
        Ok(())
    } else {
        Err(Fault::field(name.as_bytes(), "a number from -1e12 to 1e12").into())
    }
}
