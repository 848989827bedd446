//! What a connected bandit has yet to send to its server. An SDK only moves the batches.

use alloc::{collections::VecDeque, vec::Vec};

use super::chooser::ResolvedId;
use super::counts::Receipt;
use super::events::{Action, Call, put_decision, start_batch};
use super::stored::Change;
use crate::learner::Warning;
use crate::util::limits::MAX_ID_BYTES;

/// The most bytes of decisions that wait, and the most calls. Past those, the oldest are lost.
const MAX_BYTES: usize = 64 << 20;
const MAX_CALLS: usize = 1 << 17;
/// A batch ends once it has this many bytes.
const BATCH_BYTES: usize = 1 << 20;
/// The milliseconds for which a call is sent again while the server lacks its decision, and the most between two tries.
const PATIENCE: u64 = 600_000;
const MAX_PAUSE: u64 = 4000;

/// A bounded queue of a bandit's decisions, rewards and activations, which are sent a batch at a time.
#[derive(Debug, Default)]
pub struct Uplink {
    client: u64,
    /// The number of calls so far, modulo 2^32.
    calls_made: u32,
    decisions: VecDeque<QueuedDecision>,
    bytes: usize,
    calls: VecDeque<QueuedCall>,
    /// The batch that the server has yet to acknowledge, if it is not empty.
    batch: Vec<u8>,
    batch_calls: Vec<QueuedCall>,
    batch_decisions: u64,
    lost: u64,
}

#[derive(Debug)]
struct QueuedDecision {
    time: u64,
    change: Vec<u8>,
}

#[derive(Debug)]
struct QueuedCall {
    call: Call,
    /// When the server first did not know its decision.
    refused: Option<u64>,
    /// When it may be sent.
    due: u64,
}

impl Uplink {
    pub(super) fn new(client: u64) -> Self {
        Self { client, ..Self::default() }
    }

    /// Whether nothing waits.
    pub fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.decisions.is_empty() && self.calls.is_empty()
    }

    /// The batch to send, which may have no event. It stays the same until [`Self::acknowledge`] or [`Self::discard`].
    pub fn batch(&mut self, now: u64) -> &[u8] {
        if self.batch.is_empty() {
            self.fill_batch(now);
        }
        &self.batch
    }

    /// Notes that the server has stored the batch, but for the calls at the rising positions `unknown`, which are to be
    /// tried again. Returns whether events that were made by the time `until` have yet to be sent.
    pub fn acknowledge(&mut self, unknown: &[u32], until: u64, now: u64) -> bool {
        for (position, mut queued) in (0..).zip(core::mem::take(&mut self.batch_calls)) {
            if unknown.binary_search(&position).is_err() {
                continue;
            }
            let waited = now.saturating_sub(*queued.refused.get_or_insert(now));
            queued.due = now + (waited / 2).min(MAX_PAUSE);
            if waited < PATIENCE { self.queue_call(queued) } else { self.lost += 1 }
        }
        self.batch = Vec::new();
        self.decisions.front().is_some_and(|next| next.time <= until)
            || self.calls.iter().any(|queued| queued.refused.is_none() && queued.call.time <= until)
    }

    /// Gives up a batch that the server will never take.
    pub fn discard(&mut self) {
        self.lost += self.batch_decisions + self.batch_calls.len() as u64;
        self.batch_calls.clear();
        self.batch = Vec::new();
    }

    pub(super) fn warning(&self) -> Option<Warning> {
        (self.lost > 0).then_some(Warning::LostEvents { count: self.lost })
    }

    pub(super) fn add_decision(&mut self, decision: Change) {
        let change = decision.to_bytes();
        self.bytes += change.len();
        self.decisions.push_back(QueuedDecision { time: decision.record.time, change });
        // Decisions go and their rewards stay, since a decision without its reward would teach what is false.
        while self.bytes > MAX_BYTES && self.pop_decision().is_some() {
            self.lost += 1;
        }
    }

    /// Queues a call, unless its `local` receipt shows that it changes nothing. Returns the receipt for the caller.
    pub(super) fn forward(&mut self, id: ResolvedId, action: Action, local: Receipt, now: u64) -> Receipt {
        let decision = id.decision.filter(|_| local != Receipt::Unknown || id.text.is_empty());
        let text = decision.map_or_else(|| id.text.into(), |decision| decision.spell());
        if local == Receipt::Repeated || text.is_empty() || text.len() > MAX_ID_BYTES {
            return local;
        }
        self.calls_made = self.calls_made.wrapping_add(1);
        let salt = ((self.client >> 32) as u32).wrapping_add(self.calls_made);
        self.queue_call(QueuedCall {
            call: Call { id: text, time: now, salt, action },
            refused: None,
            due: 0,
        });
        if local == Receipt::Unknown { Receipt::Forwarded } else { local }
    }

    fn queue_call(&mut self, queued: QueuedCall) {
        if self.calls.len() == MAX_CALLS {
            self.calls.pop_front();
            self.lost += 1;
        }
        self.calls.push_back(queued);
    }

    fn pop_decision(&mut self) -> Option<QueuedDecision> {
        self.decisions.pop_front().inspect(|decision| self.bytes -= decision.change.len())
    }

    fn fill_batch(&mut self, now: u64) {
        self.batch = start_batch(self.client);
        self.batch_decisions = 0;
        while self.batch.len() < BATCH_BYTES
            && let Some(decision) = self.pop_decision()
        {
            put_decision(&decision.change, &mut self.batch);
            self.batch_decisions += 1;
        }
        // A call may be for any decision before it.
        let next_decision = self.decisions.front().map_or(u64::MAX, |decision| decision.time);
        let limit = self.batch.len() + BATCH_BYTES;
        for _ in 0..self.calls.len() {
            let Some(queued) = self.calls.pop_front() else { break };
            if queued.due <= now && queued.call.time < next_decision && self.batch.len() < limit {
                queued.call.put(&mut self.batch);
                self.batch_calls.push(queued);
            } else {
                self.calls.push_back(queued);
            }
        }
    }
}
