//! The loop around a learner, without I/O: draw actions, remember the decision, and learn its rewards once.
//!
//! An SDK gives the [`Bandit`] a seed and the time, a [`LearnerHolder`] for its learner, and a [`BanditObserver`] that
//! writes down what happens. A decision is made by the [`Chooser`] and the [`BanditModel`], and only then enters the
//! bandit's ledger, so threads can choose while another learns.

mod catch_up;
mod checkpoint;
mod chooser;
mod counts;
mod delay;
mod history;
mod holder;
mod id;
mod ledger;
mod lift;
mod line;
mod model;
mod offer;
mod options;
mod own_ids;
mod pool;
mod record;
mod report;
mod rewards;
mod stored;
mod stored_flags;
#[cfg(test)]
mod tests;
mod turns;

use alloc::{boxed::Box, vec::Vec};

pub use chooser::{Arrival, Chooser, Plan};
pub use counts::{Counts, Receipt};
pub use holder::{LearnerHolder, OwnedLearner, ServedModel};
pub use id::DecisionId;
pub use lift::Lift;
pub use model::{BanditModel, Draw};
pub use offer::{Chosen, ChosenSlot, Offer};
pub use options::{BanditOptions, Expiry, LoadLearner, ModelOptions, Waiting};
pub use own_ids::OwnIds;
pub use record::Record;
pub use report::{ActionReport, BanditReport, Traffic};
pub use rewards::RewardRule;
pub use stored::Change;

use crate::learner::Warning;
use crate::util::error::{Error, Fault};
use catch_up::Budget;
use history::{History, Samples};
use ledger::{Ledger, Settlement};
use record::Stage;
use report::Tallies;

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
/// let chosen = bandit.choose(request.into(), 1_000)?;
/// assert_eq!(bandit.reward(&chosen.id.spell(), 0, 1.0, 2_000)?, Receipt::Learned);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Bandit<H, O> {
    model: BanditModel<H>,
    chooser: Chooser,
    ledger: Ledger,
    tallies: Tallies,
    history: History,
    samples: Samples,
    expiry: Expiry,
    /// What tells its rewards from those that other copies take in the same millisecond.
    salt: u32,
    /// The warning about the decisions that the model has refused, if there are any.
    unlearned: Option<Warning>,
    observer: O,
}

/// Is told what a [`Bandit`] does, to log or store it. `()` ignores everything.
pub trait BanditObserver {
    /// A decision has been made, or if it was deferred, activated.
    fn decided(&mut self, _record: &Record) {}

    /// A decision that was shown has its final rewards. Its slots that got none have the `default_reward`.
    fn settled(&mut self, _record: &Record, _default_reward: f32) {}

    /// Something has happened that the other copies of the bandit should [apply](Bandit::apply).
    fn changed(&mut self, _change: Change) {}

    /// Whether [`Self::settled`] logs the actions that were not shown.
    fn needs_all_actions(&self) -> bool {
        false
    }
}

impl BanditObserver for () {}

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// A bandit with no pending decisions.
    pub fn new(model: BanditModel<H>, options: BanditOptions, observer: O) -> Result<Self, Error> {
        check_reward("default reward", options.waiting.default_reward)?;
        if !(0.0..=1.0).contains(&options.holdout) {
            return Err(Fault::field(b"holdout", "a share from 0 to 1").into());
        }
        let mut bandit = Self {
            model,
            chooser: Chooser::new(&options),
            ledger: Ledger::new(options.waiting),
            tallies: Tallies::default(),
            history: History::default(),
            samples: Samples::default(),
            expiry: options.expiry,
            salt: 0,
            unlearned: None,
            observer,
        };
        bandit.reseed(options.seed);
        Ok(bandit)
    }

    /// The model, which has the calls that need no pending decision: estimate, explain, save and totals.
    pub fn model(&self) -> &BanditModel<H> {
        &self.model
    }

    /// Gives up the chooser, for an SDK that lets threads choose at once. That gives the arrivals to [`Self::admit`], and
    /// calls neither [`Self::choose`] nor what takes an id as text.
    pub fn take_chooser(&mut self) -> Chooser {
        let blank = Chooser::new(&BanditOptions::with_seed(0));
        core::mem::replace(&mut self.chooser, blank)
    }

    /// The observer that the bandit was made with.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// Restarts the draws and the ids from a seed.
    pub fn reseed(&mut self, seed: u64) {
        self.chooser.reseed(seed);
        self.salt = (seed ^ seed >> 32) as u32;
    }

    /// Draws an action for each slot of an offer, and starts to wait for their rewards.
    pub fn choose(&mut self, offer: Offer, now: u64) -> Result<Chosen, Error> {
        let plan = self.chooser.plan(&offer)?;
        let draw = self.model.draw(offer, plan)?;
        let (chosen, arrival) = self.chooser.decide(draw, now);
        self.admit(arrival, now);
        Ok(chosen)
    }

    /// Takes in what a chooser has decided, after some of the learning that is due.
    pub fn admit(&mut self, arrival: Arrival, now: u64) {
        match arrival {
            Arrival::Decision(record) => self.add(record, now),
            Arrival::Activation(id) => drop(self.activate_decision(Some(id), now)),
            Arrival::Nothing => {}
        }
    }

    /// Takes the reward of a decision's slot, where more is better. It is learned in the decision's turn.
    pub fn reward(&mut self, id: &str, slot: u32, reward: f32, now: u64) -> Result<Receipt, Error> {
        self.reward_decision(self.chooser.resolve(id), slot, reward, now)
    }

    /// [`Self::reward`] for what [`Chooser::resolve`] has made of an id.
    pub fn reward_decision(
        &mut self,
        id: Option<DecisionId>,
        slot: u32,
        reward: f32,
        now: u64,
    ) -> Result<Receipt, Error> {
        check_reward("reward", reward)?;
        let budget = self.start_call(now);
        let receipt = match self.ledger.find_rewardable(id, slot, now)? {
            Ok(position) => {
                let age = self.ledger.count_reward(position, reward, now);
                let rule = self.ledger.waiting.rewards;
                let salt = self.salt;
                self.revise(position, age, true, &|record| {
                    record.slots[slot as usize].rewards.push(reward, now, salt, rule)
                });
                Receipt::Learned
            }
            Err(receipt) => receipt,
        };
        self.catch_up(now, None, budget);
        Ok(receipt)
    }

    /// Says that a deferred decision was shown, so that it is logged and learned. The receipt is `Repeated` if that is known.
    pub fn activate(&mut self, id: &str, now: u64) -> Receipt {
        self.activate_decision(self.chooser.resolve(id), now)
    }

    /// [`Self::activate`] for what [`Chooser::resolve`] has made of an id.
    pub fn activate_decision(&mut self, id: Option<DecisionId>, now: u64) -> Receipt {
        let budget = self.start_call(now);
        let receipt = match self.ledger.find_deferred(id, now) {
            Ok(position) => {
                self.revise(position, None, true, &|record| record.is_deferred = false);
                Receipt::Learned
            }
            Err(receipt) => receipt,
        };
        self.catch_up(now, None, budget);
        receipt
    }

    /// Learns all that is due, and settles each decision whose window has ended, or for which there is no room.
    pub fn expire(&mut self, now: u64) {
        self.ledger.set_time(now);
        self.settle_overdue(now, None, Budget::UNLIMITED);
    }

    /// Ends every decision's window, and learns them all.
    pub fn finish(&mut self) {
        self.settle_overdue(u64::MAX, None, Budget::UNLIMITED);
    }

    /// Puts another model in place. The decisions that are pending or held stay, and teach the new model, except
    /// for the silences that the old one has learned.
    pub fn swap(&mut self, model: ServedModel) {
        self.model.swap(model);
        self.ledger.change_model();
        self.history = History::default();
        self.samples.restart();
        self.unlearned = None;
    }

    /// Puts another model in place, and first teaches it this bandit's latest decisions. The model that it was last
    /// loaded from or given changes nothing. Returns whether the model was another.
    pub fn rebase(&mut self, mut model: ServedModel) -> bool {
        if model.origin == self.model.origin() {
            return false;
        }
        self.history.teach(&mut model, &self.ledger);
        self.model.swap(model);
        self.ledger.forget_digests();
        self.samples.restart();
        true
    }

    /// What has become of decisions and rewards since the bandit was made.
    pub fn counts(&self) -> Counts {
        self.ledger.counts
    }

    /// What has been shown and earned, and which fields matter.
    pub fn report(&self) -> BanditReport {
        self.tallies
            .report(self.ledger.waiting.default_reward, self.model.importances(self.samples.requests()))
    }

    /// Why it may not be learning, judging by the decisions and rewards since it was made.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.counts().warnings();
        warnings.extend(self.unlearned.clone());
        warnings.extend(self.model.warnings());
        warnings
    }

    /// Makes a [`Change`] from a journal that copies of a bandit share. Changes may come in any order, and more than
    /// once. The observer is not told of them.
    pub fn apply(&mut self, change: &[u8]) -> Result<(), Error> {
        let stored::StoredChange { record, settlement, age } = stored::read_change(change)?;
        let id = record.id;
        if self.ledger.find(id).is_err() {
            self.chooser.learn_of(&record);
            self.ledger.insert(record.without_news());
        }
        if let Ok(position) = self.ledger.find(id) {
            let rule = self.ledger.waiting.rewards;
            self.revise(position, age, false, &|known| known.merge(&record, rule));
            if let Some(settlement) = settlement {
                self.settle(id, settlement, None, false);
            }
        }
        self.learn_due(None, None, &mut { Budget::UNLIMITED });
        Ok(())
    }

    /// Lets a new decision wait.
    fn add(&mut self, mut record: Box<Record>, now: u64) {
        let budget = self.start_call(now);
        if self.samples.add(&record.request) {
            self.model.inspect(&record.request);
        }
        self.observer.changed(Change { record: &record, settlement: None, age: None });
        if !record.is_deferred {
            self.observer.decided(&record);
            self.tallies.add_decision(&record);
        }
        if self.ledger.is_half_full() && !self.observer.needs_all_actions() && self.model.learns_from_shown()
        {
            record.drop_unshown();
        }
        self.ledger.pack(&mut record);
        self.catch_up(now, Some(record.size()), budget);
        self.ledger.insert(record);
    }

    /// Gives the pending decision at `position` a reward or its activation, by `change`. The observer is told if that
    /// `is_own` news, and not another copy's.
    fn revise(
        &mut self,
        position: usize,
        age: Option<delay::Age>,
        is_own: bool,
        change: &dyn Fn(&mut Record),
    ) {
        let Waiting { rewards: rule, default_reward, .. } = self.ledger.waiting;
        let Some(mut record) = self.ledger.take(position) else { return };
        let id = record.id;
        let was_deferred = record.is_deferred;
        let earlier_rewards = record.reward_count();
        change(&mut record);
        if let Some(age) = age.filter(|_| record.reward_count() != earlier_rewards) {
            self.ledger.add_delay(id, age);
        }
        if !record.is_deferred {
            if was_deferred {
                self.tallies.add_decision(self.ledger.pool.unpack(&mut record));
                if is_own {
                    self.observer.decided(&record);
                }
            }
            self.tallies.update_rewards(&mut record, rule, default_reward);
        }
        let is_complete = record.is_complete(rule);
        if is_own && !is_complete {
            self.observer.changed(Change {
                record: self.ledger.pool.unpack(&mut record),
                settlement: None,
                age,
            });
        }
        let is_first_reward = record.stage == Stage::TaughtToAnother && record.reward_count() > 0;
        if !is_complete && (record.stage == Stage::Taught || is_first_reward) {
            self.learn(&mut record);
        }
        self.ledger.put_back(position, record);
        if is_complete {
            self.settle(id, Settlement::Complete, age, is_own);
        }
    }
}

/// The limit lets a reward that is divided by the smallest probability still be squared.
fn check_reward(name: &str, reward: f32) -> Result<(), Error> {
    if reward.abs() <= rewards::MAX_REWARD {
        Ok(())
    } else {
        Err(Fault::field(name.as_bytes(), "a number from -1e12 to 1e12").into())
    }
}
