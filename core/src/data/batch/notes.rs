//! What a reader tells a learner besides the events.

use alloc::{sync::Arc, vec::Vec};

use super::Batch;
use crate::data::{Rankings, TableSchema};

/// How the values of objects or of a table became features.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The source has no such values, and spells out its features.
    #[default]
    Spelled,
    /// As Vowpal Wabbit reads JSON without `--chain_hash`: `"k": "v"` is the name `kv`.
    Joined,
    /// As Vowpal Wabbit reads a table, or JSON under `--chain_hash`.
    Chained,
    /// With their types inferred.
    Inferred,
}

impl Reading {
    /// How objects are read, under these two settings.
    #[inline]
    pub fn of_objects(infers_types: bool, chain_hash: bool) -> Self {
        match (infers_types, chain_hash) {
            (true, _) => Self::Inferred,
            (false, true) => Self::Chained,
            (false, false) => Self::Joined,
        }
    }
}

/// How a batch's events were read. Batches of the same events are equal, whatever their notes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Notes {
    pub reading: Reading,
    /// Whether the events have the shape [`Named`](crate::data::Shape::Named).
    pub names_actions: bool,
    /// The columns, if the source is a table that names them.
    pub table: Option<Arc<TableSchema>>,
    /// A few of the source's first events with their features' names, so that a warning can name a field.
    pub sample: Option<Arc<Batch>>,
    /// The same events as other learners read them.
    pub other_readings: Vec<Batch>,
    /// For each policy of an evaluation, the rankings that the parsing thread has made ahead.
    pub rankings: Vec<Rankings>,
    /// The lines that a `Bandit` has logged, in rising order, each with its decision.
    pub logged_decisions: Vec<(u64, LoggedDecision)>,
    /// The events whose label is not the cost that they had, as Azure Personalizer logs them in its apprentice mode.
    pub relabelled: u64,
    /// If the text had a placeholder such as `0:0:0`, whether that was taken for no label, as it is under `-t` alone.
    pub took_placeholders: Option<bool>,
}

impl Notes {
    /// Takes the notes of more events that are added to the batch.
    #[inline]
    pub(super) fn extend(&mut self, more: &Self) {
        if more.reading != Reading::Spelled {
            self.reading = more.reading;
            self.names_actions = more.names_actions;
            self.table = self.table.take().or_else(|| more.table.clone());
            self.sample = self.sample.take().or_else(|| more.sample.clone());
        }
    }
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The two halves of the id of a `Bandit`'s decision. Ids sort by the time of their decisions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LoggedDecision {
    pub stamp: u64,
    pub nonce: u64,
}

impl LoggedDecision {
    /// The low bits of a stamp, which count the decisions within a millisecond.
    pub const COUNT_BITS: u32 = 20;

    /// In milliseconds since 1970.
    pub fn time(self) -> u64 {
        self.stamp >> Self::COUNT_BITS
    }
}
