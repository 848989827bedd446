//! How news of a decision reaches the ledger, the report and the observer, whether it is this bandit's own or another copy's.

use alloc::boxed::Box;

use super::catch_up::Budget;
use super::chooser::ResolvedId;
use super::delay::Age;
use super::events::Action;
use super::id::DecisionId;
use super::ledger::Settlement;
use super::record::{Record, Stage};
use super::stored::{Change, StoredChange, read_change};
use super::{Bandit, BanditObserver, LearnerHolder, Receipt, Waiting};
use crate::util::error::Error;

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// Makes a [`Change`] from a journal that copies of a bandit share. Changes may come in any order, and more than
    /// once. The observer is not told of them.
    pub fn apply(&mut self, change: &[u8]) -> Result<(), Error> {
        let StoredChange { record, settlement, age } = read_change(change)?;
        let id = record.id;
        if self.ledger.find(id).is_err() {
            self.chooser.learn_of(&record);
            self.sample(&record);
            let mut bare = record.without_news();
            if settlement.is_none() {
                self.ledger.pack(&mut bare);
            }
            self.ledger.insert(bare);
        }
        self.has_shared_rewards |= record.reward_count() > 0;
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
    pub(super) fn add(&mut self, record: Box<Record>, now: u64) {
        let budget = self.start_call(now);
        let record = self.announce(record);
        self.catch_up(now, Some(record.size()), budget);
        self.ledger.insert(record);
    }

    /// Makes a new decision known to all but the ledger, and returns it as the ledger is to hold it.
    pub(super) fn announce(&mut self, mut record: Box<Record>) -> Box<Record> {
        self.sample(&record);
        let change = Change { record: &record, settlement: None, age: None };
        self.observer.changed(change);
        if let Some(uplink) = &mut self.uplink {
            uplink.add_decision(change);
        }
        if !record.is_deferred {
            self.observer.decided(&record);
            self.tallies.add_decision(&record);
        }
        if self.ledger.is_half_full() && !self.observer.needs_all_actions() && self.model.learns_from_shown()
        {
            record.drop_unshown();
        }
        self.ledger.pack(&mut record);
        record
    }

    fn sample(&mut self, record: &Record) {
        if self.samples.add(&record.request) {
            self.model.inspect(&record.request);
        }
    }

    pub(super) fn take_activation(&mut self, id: Option<DecisionId>, time: u64) -> Receipt {
        match self.ledger.find_deferred(id, time) {
            Ok(position) => {
                self.revise(position, None, true, &|record| record.is_deferred = false);
                Receipt::Learned
            }
            Err(receipt) => receipt,
        }
    }

    /// Queues a call for the server, if there is one, and returns its receipt. `local` is what came of it here.
    pub(super) fn forward(&mut self, id: ResolvedId, action: Action, local: Receipt, now: u64) -> Receipt {
        match &mut self.uplink {
            Some(uplink) => uplink.forward(id, action, local, now),
            None => local,
        }
    }

    /// Gives the pending decision at `position` a reward or its activation, by `change`. The observer is told if that
    /// `is_own` news, and not another copy's.
    pub(super) fn revise(
        &mut self,
        position: usize,
        age: Option<Age>,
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
