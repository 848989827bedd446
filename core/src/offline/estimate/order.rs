//! Putting a `Bandit`'s log back in the order of its decisions, as it streams.
//!
//! A bandit logs a reward when it comes, and a silence a window later. Taken in that order, the log would teach a biased
//! model. While the bandit runs it would also seem to earn too much, since it ends with rewards whose silences are missing.
//! Silences come in order, so it is enough to hold each reward until a later decision's silence has come.

use alloc::{collections::BTreeMap, vec::Vec};

use super::slots;
use crate::data::{Batch, Event, Label, LoggedDecision};

/// Past about this many bytes of held events, the oldest goes on without waiting.
const MAX_HELD_BYTES: usize = 256 << 20;
/// The milliseconds by which processes that append to one log may overtake each other.
const LOG_SLACK: u64 = 1000;

/// A copy of one event in each reading of the log, with its line in the whole log.
pub(super) struct HeldEvent(pub Vec<Batch>);

#[derive(Default)]
pub(super) struct DecisionOrder {
    held: BTreeMap<LoggedDecision, HeldEvent>,
    held_bytes: usize,
    last_silence: Option<LoggedDecision>,
    /// The time of the latest decision, in milliseconds.
    newest: u64,
    /// The most by which a decision was older than one before it. That is about the bandit's window.
    longest_lag: u64,
}

impl HeldEvent {
    /// Copies the event at a position of each batch, which comes after this many `lines` of the log.
    pub fn copy<'a>(readings: impl Iterator<Item = (&'a Batch, &'a usize)>, lines: u64) -> Self {
        let copy = |(batch, &position): (&Batch, &usize)| {
            let mut copy = Batch::default();
            copy.extend_events(batch, position..position + 1, lines);
            copy
        };
        Self(readings.map(copy).collect())
    }

    /// An estimate, in which a feature's name takes far more room than the feature.
    fn bytes(&self) -> usize {
        let of_batch = |batch: &Batch| {
            let has_names = batch.events().any(|event| !event.actions.get(0).names.is_empty());
            2 * size_of::<Batch>() + batch.indices().len() * if has_names { 200 } else { 12 }
        };
        self.0.iter().map(of_batch).sum()
    }
}

impl DecisionOrder {
    /// Notes the log's next event, and returns whether it must be [held](Self::hold).
    pub fn must_wait(&mut self, decision: LoggedDecision, event: &Event) -> bool {
        self.longest_lag = self.longest_lag.max(self.newest.saturating_sub(decision.time()));
        self.newest = self.newest.max(decision.time());
        let is_silent = match event.label {
            Label::Outcome(outcome) => outcome.cost == 0.0,
            _ => slots::outcomes(event).all(|outcome| outcome.cost == 0.0),
        };
        if is_silent {
            self.last_silence = self.last_silence.max(Some(decision));
        }
        Some(decision) > self.last_silence
    }

    pub fn hold(&mut self, decision: LoggedDecision, event: HeldEvent) {
        self.held_bytes += event.bytes();
        self.held.insert(decision, event);
    }

    /// The oldest held event, if its turn has come.
    pub fn pop_due(&mut self) -> Option<HeldEvent> {
        let oldest = self.held.first_entry()?;
        if Some(*oldest.key()) > self.last_silence && self.held_bytes <= MAX_HELD_BYTES {
            return None;
        }
        let event = oldest.remove();
        self.held_bytes -= event.bytes();
        Some(event)
    }

    /// Ends the log, so that every held event is due. It drops those whose neighbours' silences are still to come, and
    /// returns their number.
    pub fn end(&mut self) -> usize {
        let held = self.held.len();
        if self.last_silence.is_some() && self.longest_lag > LOG_SLACK {
            let window_start = self.newest - self.longest_lag;
            self.held.retain(|decision, _| decision.time() < window_start);
        }
        self.last_silence = self.last_silence.max(self.held.keys().next_back().copied());
        held - self.held.len()
    }
}
