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
#[cfg(feature = "std")]
mod draft;
mod events;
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
mod receive;
mod record;
mod report;
mod rewards;
mod stored;
mod stored_flags;
#[cfg(test)]
mod tests;
mod turns;
mod updates;
mod uplink;

use alloc::vec::Vec;

pub use chooser::{Arrival, Chooser, Plan, ResolvedId};
pub use counts::{Counts, Receipt};
pub use events::EventBatch;
pub use holder::{LearnerHolder, OwnedLearner, ServedModel};
pub use id::DecisionId;
pub use lift::Lift;
pub use model::{BanditModel, Draw};
pub use offer::{Chosen, ChosenSlot, Offer};
pub use options::{BanditOptions, Expiry, LoadLearner, ModelOptions, Waiting};
pub use own_ids::OwnIds;
pub use receive::Received;
pub use record::Record;
pub use report::{ActionReport, BanditReport, Traffic};
pub use rewards::{RewardRule, check_reward};
pub use stored::Change;
pub use uplink::Uplink;

use crate::learner::Warning;
use crate::util::error::Error;
use catch_up::Budget;
use events::Action;
use history::{History, Samples};
use ledger::Ledger;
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
    /// Whether a reward has come from another copy.
    has_shared_rewards: bool,
    /// What waits for the server, if the bandit is connected to one.
    uplink: Option<Uplink>,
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
        options.check()?;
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
            has_shared_rewards: false,
            uplink: None,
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

    /// The chooser, unless it was given up.
    pub fn chooser(&self) -> &Chooser {
        &self.chooser
    }

    /// Takes the holdout and the rules of waiting of `options`, for the pending decisions too.
    pub fn configure(&mut self, options: &BanditOptions) -> Result<(), Error> {
        options.check()?;
        self.ledger.waiting = options.waiting.capped();
        self.chooser.configure(options);
        Ok(())
    }

    /// From now on, queues its decisions and rewards for a server, and leaves the learning to that. No other of its
    /// clients may have the same number.
    pub fn connect(&mut self, client: u64) {
        self.uplink = Some(Uplink::new(client));
    }

    /// What waits for the server, if the bandit is connected to one.
    pub fn uplink(&mut self) -> Option<&mut Uplink> {
        self.uplink.as_mut()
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
        Ok(self.decide(draw, now))
    }

    /// The second half of [`Self::choose`], for a draw that was made elsewhere.
    pub fn decide(&mut self, draw: Draw, now: u64) -> Chosen {
        let (chosen, arrival) = self.chooser.decide(draw, now);
        self.admit(arrival, now);
        chosen
    }

    /// Takes in what a chooser has decided, after some of the learning that is due.
    pub fn admit(&mut self, arrival: Arrival, now: u64) {
        match arrival {
            Arrival::Decision(record) => self.add(record, now),
            Arrival::Activation(id) => {
                _ = self.activate_decision(ResolvedId { text: "", decision: Some(id) }, now);
            }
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
        id: ResolvedId,
        slot: u32,
        reward: f32,
        now: u64,
    ) -> Result<Receipt, Error> {
        check_reward("reward", reward)?;
        let budget = self.start_call(now);
        let receipt = match self.ledger.find_rewardable(id.decision, slot, now)? {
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
        let receipt = self.forward(id, Action::Reward { slot, value: reward }, receipt, now);
        self.ledger.counts.count_refusal(receipt);
        self.catch_up(now, None, budget);
        Ok(receipt)
    }

    /// Says that a deferred decision was shown, so that it is logged and learned. The receipt is `Repeated` if that is known.
    pub fn activate(&mut self, id: &str, now: u64) -> Receipt {
        self.activate_decision(self.chooser.resolve(id), now)
    }

    /// [`Self::activate`] for what [`Chooser::resolve`] has made of an id.
    pub fn activate_decision(&mut self, id: ResolvedId, now: u64) -> Receipt {
        let budget = self.start_call(now);
        let receipt = self.take_activation(id.decision, now);
        let receipt = self.forward(id, Action::Activation, receipt, now);
        self.catch_up(now, None, budget);
        receipt
    }

    /// The decision that an id stands for, while it waits for rewards.
    pub fn pending(&self, id: &str) -> Option<&Record> {
        self.ledger.pending(self.chooser.resolve(id).decision)
    }

    /// The rules of waiting that are in force.
    pub fn waiting(&self) -> Waiting {
        self.ledger.waiting
    }

    /// Learns all that is due, and settles each decision whose window has ended, or for which there is no room.
    pub fn expire(&mut self, now: u64) {
        self.ledger.set_time(now);
        self.settle_overdue(now, None, &mut { Budget::UNLIMITED });
    }

    /// Ends every decision's window, and learns them all.
    pub fn finish(&mut self) {
        self.settle_overdue(u64::MAX, None, &mut { Budget::UNLIMITED });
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

    /// Lets go of the decisions from before `time` that are kept only for [`Self::rebase`].
    pub fn forget_before(&mut self, time: u64) {
        self.history.forget_before(time);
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
        if self.has_shared_rewards || self.uplink.is_some() {
            warnings.retain(|warning| !matches!(warning, Warning::NoRewards { .. }));
        }
        warnings.extend(self.uplink.as_ref().and_then(Uplink::warning));
        warnings.extend(self.unlearned.clone());
        warnings.extend(self.model.warnings());
        warnings
    }
}
