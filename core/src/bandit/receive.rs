//! A server's side of what its clients send, any of which may come more than once.

use alloc::vec::Vec;

use xxhash_rust::xxh64::xxh64;

use super::events::{Action, Call, EventBatch};
use super::rewards::{Reward, check_reward};
use super::{Bandit, BanditObserver, LearnerHolder, Receipt};
use crate::util::error::Error;

/// What has come of an [`EventBatch`].
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Received {
    /// The positions, among its rewards and activations, of those whose decisions are not known. Another client may
    /// have yet to send these.
    pub unknown: Vec<u32>,
    /// What [`Bandit::receive`] is to be given with the client's next batch.
    pub mark: u64,
    /// Whether it had a decision whose window had ended, and for which rewards may be on their way.
    pub has_overdue: bool,
}

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// Takes a client's events as if they had been made here. `mark` is that of its last batch, or 0: it keeps a batch
    /// that comes again from counting twice. It learns no silence and ends no window, which is left to
    /// [`Self::expire_some`].
    pub fn receive(&mut self, batch: EventBatch, mark: u64, now: u64) -> Received {
        let mut received = Received { mark, ..Received::default() };
        for record in batch.decisions {
            if record.id.stamp > received.mark && self.ledger.find(record.id).is_err() {
                received.mark = record.id.stamp;
                received.has_overdue |= self.ledger.waiting.has_ended(record.time, now);
                self.chooser.learn_of(&record);
                let record = self.announce(record);
                self.ledger.insert(record);
            }
        }
        for (position, call) in (0..).zip(&batch.calls) {
            match self.take_call(call) {
                Ok(Receipt::Unknown) => received.unknown.push(position),
                Ok(receipt) if matches!(call.action, Action::Reward { .. }) => {
                    self.ledger.counts.count_refusal(receipt);
                }
                Ok(_) => {}
                // The decision has no such slot, and the client is past hearing of it.
                Err(_) => self.ledger.counts.count_refusal(Receipt::Unknown),
            }
        }
        received
    }

    /// [`Self::reward`] for a reward with an id of its own, which is `Repeated` if it comes again under any rule.
    pub fn reward_once(
        &mut self,
        id: &str,
        slot: u32,
        reward: f32,
        reward_id: &str,
        now: u64,
    ) -> Result<Receipt, Error> {
        check_reward("reward", reward)?;
        let budget = self.start_call(now);
        let salt = xxh64(reward_id.as_bytes(), 0) as u32;
        let action = Action::Reward { slot, value: reward };
        // Of two in one millisecond, the later must still be the last.
        let earlier = self.pending(id).and_then(|record| record.slots.get(slot as usize)?.rewards.0.last());
        let time = earlier.map_or(now, |earlier| now.max(earlier.order.saturating_add(1)));
        let receipt = self.take_call(&Call { id: id.into(), time, salt, action })?;
        self.ledger.counts.count_refusal(receipt);
        self.catch_up(now, None, budget);
        Ok(receipt)
    }

    /// Makes a call, which counts if the window was open at its own time.
    fn take_call(&mut self, call: &Call) -> Result<Receipt, Error> {
        let Call { time, salt, action, .. } = *call;
        let id = self.chooser.resolve(&call.id).decision;
        let Action::Reward { slot, value } = action else { return Ok(self.take_activation(id, time)) };
        let position = match self.ledger.find_rewardable(id, slot, time)? {
            Ok(position) => position,
            Err(receipt) => return Ok(receipt),
        };
        let slot = slot as usize;
        let mut known = self.ledger.pending(id).into_iter().flat_map(|record| &record.slots[slot].rewards.0);
        if known.any(|reward| reward.salt == salt) {
            return Ok(Receipt::Repeated);
        }
        let age = self.ledger.count_reward(position, value, time);
        let rule = self.ledger.waiting.rewards;
        let reward = Reward { order: time, salt, value };
        self.revise(position, age, true, &|record| record.slots[slot].rewards.insert(reward, rule));
        Ok(Receipt::Learned)
    }
}
