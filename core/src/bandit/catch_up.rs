//! The work that time makes due: learning decisions in their turns, and settling those whose windows have ended.
//!
//! A call that serves a user does only a bounded part of it, and leaves the rest to the next calls.

use alloc::{boxed::Box, string::ToString};

use super::delay::Age;
use super::id::DecisionId;
use super::ledger::Settlement;
use super::record::{Record, Stage};
use super::stored::Change;
use super::turns::Turn;
use super::{Bandit, BanditObserver, Expiry, LearnerHolder};
use crate::learner::Warning;

/// How much more a call may learn and settle, in bytes of requests.
#[derive(Debug, Clone, Copy)]
pub(super) struct Budget(usize);

impl Budget {
    pub const UNLIMITED: Self = Self(usize::MAX);
    /// About a millisecond.
    const OF_CALL: Self = Self(256 << 10);
    /// A clock that has jumped by a window may be wrong, so little is settled until the next call has confirmed it.
    const AFTER_JUMP: Self = Self(32 << 10);
    /// What a slot costs besides the request's bytes.
    const SLOT_COST: usize = 2 << 10;
    /// A call has at least four steps, so that it does more than its own decision adds.
    const MAX_COST: usize = Self::OF_CALL.0 / 4;

    fn cost_of(record: &Record) -> usize {
        (record.request.bytes.len() + Self::SLOT_COST * record.slots.len()).min(Self::MAX_COST)
    }

    fn spend(&mut self, cost: usize) {
        if self.0 != Self::UNLIMITED.0 {
            self.0 = self.0.saturating_sub(cost);
        }
    }
}

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// Does as much of [`Self::expire`] as `calls` calls would, and leaves open the windows that end after `horizon`. Returns
    /// whether more may be due.
    pub fn expire_some(&mut self, horizon: u64, calls: usize) -> bool {
        let budget = &mut Budget(Budget::OF_CALL.0.saturating_mul(calls));
        self.settle_overdue(horizon, None, budget);
        budget.0 == 0
    }

    /// Tells the ledger the time, and returns the call's budget.
    pub(super) fn start_call(&mut self, now: u64) -> Budget {
        if self.ledger.set_time(now) { Budget::AFTER_JUMP } else { Budget::OF_CALL }
    }

    /// What every call that serves a user does besides its own work. `incoming` is the size of a new decision.
    pub(super) fn catch_up(&mut self, now: u64, incoming: Option<usize>, mut budget: Budget) {
        match self.expiry {
            Expiry::OnEachCall => self.settle_overdue(now, incoming, &mut budget),
            Expiry::OnRequest => self.learn_due(Some(now), incoming, &mut budget),
        }
    }

    /// Learns what is due, and settles the decisions whose window has ended. Whatever the budget, it settles the oldest
    /// until there is room for `incoming`.
    pub(super) fn settle_overdue(&mut self, now: u64, incoming: Option<usize>, budget: &mut Budget) {
        loop {
            self.learn_due(Some(now), incoming, budget);
            if budget.0 == 0 && !self.ledger.is_too_full_for(incoming) {
                return;
            }
            let Some(id) = self.ledger.next_overdue(now, incoming) else { return };
            budget.spend(self.settle(id, Settlement::Ended, None, true));
        }
    }

    /// Learns each decision whose turn has come. Without a time, no silence is due.
    pub(super) fn learn_due(&mut self, now: Option<u64>, incoming: Option<usize>, budget: &mut Budget) {
        while (budget.0 > 0 || self.expiry == Expiry::OnEachCall && self.ledger.is_too_full_for(incoming))
            && let Some(turn) = self.ledger.next_turn(now, incoming)
        {
            match turn {
                Turn::Settled(mut record) => {
                    self.learn(&mut record);
                    budget.spend(Budget::cost_of(&record));
                    self.remember(record);
                }
                Turn::Pending(position, mut record) => {
                    self.learn(&mut record);
                    budget.spend(Budget::cost_of(&record));
                    self.ledger.put_back(position, record);
                }
            }
        }
    }

    /// Ends a decision's wait, unless it has ended. The observer is told if that `is_own` doing, and not another copy's.
    /// Returns what it has cost of a budget.
    pub(super) fn settle(
        &mut self,
        id: DecisionId,
        settlement: Settlement,
        age: Option<Age>,
        is_own: bool,
    ) -> usize {
        let Some(mut record) = self.ledger.settle(id, settlement) else { return 0 };
        self.ledger.pool.unpack(&mut record);
        let cost = Budget::cost_of(&record);
        let default_reward = self.ledger.waiting.default_reward;
        if is_own {
            self.observer.changed(Change { record: &record, settlement: Some(settlement), age });
        }
        if record.is_deferred {
            self.tallies.count_inactive();
        } else if is_own {
            self.observer.settled(&record, default_reward);
        }

        // The rewards beside this silence went to the old model, so the new one would get a run of silences alone.
        if !record.teaches() || record.stage == Stage::TaughtToAnother && record.reward_count() == 0 {
            self.ledger.pool.release(&mut record);
            return cost;
        }
        if self.uplink.is_none() {
            self.model.sketch(&record, default_reward);
        }
        if self.ledger.is_ahead_of_turn(&record) {
            self.ledger.hold(record);
        } else {
            self.learn(&mut record);
            self.remember(record);
        }
        cost
    }

    /// Teaches the model what it lacks of a decision. A model that cannot read it loses that decision, and no call fails.
    pub(super) fn learn(&mut self, record: &mut Record) {
        // A connected bandit may never hear of a decision's reward, so only its server learns.
        if self.uplink.is_some() {
            record.stage = Stage::Taught;
            return;
        }
        self.ledger.pool.unpack(record);
        if let Err(error) = self.model.learn(record, self.ledger.waiting.default_reward) {
            let earlier = if let Some(Warning::Unlearned { count, .. }) = self.unlearned { count } else { 0 };
            self.unlearned = Some(Warning::Unlearned { count: earlier + 1, cause: error.to_string() });
        }
    }

    /// Keeps a decision that is settled and learned, for [`Self::rebase`].
    fn remember(&mut self, mut record: Box<Record>) {
        self.ledger.pool.release(&mut record);
        if self.model.learns_from_shown() {
            record.drop_unshown();
        }
        self.history.add(record);
    }
}
