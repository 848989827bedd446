//! What a bandit keeps of decisions that are over: the latest for `rebase`, and a sample of requests for its report.

use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

use super::holder::ServedModel;
use super::ledger::{Ledger, State};
use super::model::teach;
use super::record::{Record, Stage};
use crate::format::Tape;
use crate::learner::Workspace;

/// The most decisions that are kept, and their memory.
const MAX_DECISIONS: usize = 4096;
const MAX_BYTES: usize = 4 << 20;
/// A model's first decisions are all inspected for warnings, and later ones one in a period.
const INSPECTED_AT_FIRST: u64 = 256;
const INSPECTION_PERIOD: u64 = 256;
/// The inspected requests that are kept, and the size of the largest.
const SAMPLES: usize = 32;
const MAX_SAMPLE_BYTES: usize = 256 << 10;

/// The latest decisions that are settled and learned, sorted by id.
#[derive(Debug, Default)]
pub(super) struct History {
    pub records: VecDeque<Box<Record>>,
    bytes: usize,
}

/// The latest requests that were inspected.
#[derive(Debug, Default)]
pub(super) struct Samples {
    /// The decisions that the model has made.
    decisions: u64,
    requests: Vec<Tape>,
    /// Where the next one goes.
    next: usize,
}

impl History {
    /// Adds a decision whose request is whole, and forgets the oldest if there is no room.
    pub fn add(&mut self, record: Box<Record>) {
        self.bytes += record.size();
        // It is nearly always the newest, and a search would read records that have left the cache.
        if self.records.back().is_none_or(|newest| newest.id < record.id) {
            self.records.push_back(record);
        } else {
            self.records.insert(self.records.partition_point(|known| known.id < record.id), record);
        }
        while (self.records.len() > MAX_DECISIONS || self.bytes > MAX_BYTES)
            && let Some(oldest) = self.records.pop_front()
        {
            self.bytes -= oldest.size();
        }
    }

    /// Forgets the decisions that were made before `time`.
    pub fn forget_before(&mut self, time: u64) {
        self.records.retain(|record| record.time >= time);
        self.bytes = self.records.iter().map(|record| record.size()).sum();
    }

    /// Teaches another model these decisions and the pending ones that have had their turns, in the order in which they
    /// were made. One that it cannot read is passed over.
    pub fn teach(&self, model: &mut ServedModel, ledger: &Ledger) {
        let mut workspace = Workspace::new(&model.learner);
        let mut learn = |record: &Record| {
            let mut copy = Record { stage: Stage::Waiting, ..record.clone() };
            ledger.pool.unpack(&mut copy);
            let _ = teach(&mut model.learner, &mut workspace, &mut copy, ledger.waiting.default_reward);
        };
        let mut settled = self.records.iter().peekable();
        for entry in &ledger.entries {
            if let State::Pending(pending) = &entry.state
                && pending.stage == Stage::Taught
            {
                while let Some(earlier) = settled.next_if(|record| record.id < pending.id) {
                    learn(earlier);
                }
                learn(pending);
            }
        }
        settled.for_each(|record| learn(record));
    }
}

impl Samples {
    /// Counts a decision, and returns whether it is to be inspected.
    pub fn add(&mut self, request: &Tape) -> bool {
        let is_inspected =
            self.decisions < INSPECTED_AT_FIRST || self.decisions.is_multiple_of(INSPECTION_PERIOD);
        self.decisions += 1;
        if is_inspected && request.bytes.len() <= MAX_SAMPLE_BYTES {
            self.requests.resize(self.requests.len().max(self.next + 1), Tape::default());
            self.requests[self.next].bytes.clone_from(&request.bytes);
            self.next = (self.next + 1) % SAMPLES;
        }
        is_inspected
    }

    /// Has a new model inspect its first decisions.
    pub fn restart(&mut self) {
        self.decisions = 0;
    }

    pub fn requests(&self) -> &[Tape] {
        &self.requests
    }
}
