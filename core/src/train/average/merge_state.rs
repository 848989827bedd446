//! What a model has learned besides its weights.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::explore::Logged;
use crate::learner::{InputProfile, Learner, PredictState, Sketch, Totals};
use crate::model::Statistics;
use crate::util::error::{ConfigError, Error};

/// What is averaged besides the weights: the range of the labels, the schedule of step sizes, and the counts by which
/// policies explore less as they go. Checkpoints store the fields in this order.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MergeState {
    /// What the statistics count for in their average.
    share: f64,
    statistics: Statistics,
    /// The counts when the models were last one, which they all have and which must count once.
    inherited: Vec<f64>,
    /// What the counts have grown by since.
    gained: Vec<f64>,
    state: PredictState,
    /// Whether one of the models counts its classes from 0, and another from 1.
    disagrees_on_first_class: bool,
    profile: InputProfile,
    /// The sample of logged decisions, which only bandits have.
    sketch: Option<Sketch>,
}

impl MergeState {
    /// Adds another model's state.
    pub fn combine(&mut self, other: &Self) {
        self.share += other.share;
        self.statistics.bounds = self.statistics.bounds.union(other.statistics.bounds);
        let others_part = other.share / self.share;
        for (mean, other) in self.statistics.means.iter_mut().zip(&other.statistics.means) {
            *mean += (other - *mean) * others_part;
        }
        // Of models that were last one at different times, the later has all that the earlier had.
        if other.inherited > self.inherited {
            self.inherited.clone_from(&other.inherited);
        }
        for (count, other) in self.gained.iter_mut().zip(&other.gained) {
            *count += other;
        }
        self.disagrees_on_first_class |= other.disagrees_on_first_class;
        if let (Some(own), Some(other)) = (self.state.first_class, other.state.first_class) {
            self.disagrees_on_first_class |= own != other;
        }
        self.state.first_class = self.state.first_class.or(other.state.first_class);
        self.state.numbers_slots |= other.state.numbers_slots;
        self.profile.combine(&other.profile);
        if let Some(other) = &other.sketch {
            self.sketch.get_or_insert_default().merge(other);
        }
    }
}

#[doc(hidden)]
impl Learner {
    /// Says that the models which this one will be averaged with have also been through all that it has so far.
    pub fn mark_shared_history(&mut self) {
        self.inherited = self.counts();
    }

    /// Gets the model ready to be averaged. Where weights have no history to go by, it counts for `share`.
    pub fn merge_state(&mut self, share: f32) -> MergeState {
        self.learned.model.apply_penalties();
        self.spread_weights();
        let counts = self.counts();
        let mut inherited = self.inherited.clone();
        inherited.resize(counts.len(), 0.0);
        MergeState {
            share: share.into(),
            statistics: self.learned.model.statistics(),
            gained: counts.iter().zip(&inherited).map(|(count, inherited)| count - inherited).collect(),
            inherited,
            state: self.state,
            disagrees_on_first_class: false,
            profile: self.profile,
            sketch: (!self.sketch.is_empty()).then(|| self.sketch.clone()),
        }
    }

    /// Takes the combined state of several models for its own.
    pub fn adopt(&mut self, merged: &MergeState) -> Result<(), Error> {
        if merged.disagrees_on_first_class {
            return Err(ConfigError::ClassNumbering.into());
        }
        self.learned.model.set_statistics(&merged.statistics);
        self.state = merged.state;
        self.profile = merged.profile;
        if let Some(sketch) = &merged.sketch {
            self.sketch.merge(sketch);
        }
        let counts =
            merged.inherited.iter().zip(&merged.gained).map(|(inherited, gained)| inherited + gained);
        self.inherited = counts.collect();

        let mut counts = self.inherited.iter().copied();
        let mut next = || counts.next().unwrap_or_default();
        self.totals = Totals::from_array(core::array::from_fn(|_| next()));
        self.learned.rounds = next() as u64;
        self.learned.logged.fill_with(|| Logged { events: next() as u64, actions: next() as u64 });
        Ok(())
    }

    /// The totals, the rounds, and each head's logged events and actions. They are floats, which are exact up to 9e15.
    pub(super) fn counts(&self) -> Vec<f64> {
        let mut counts = Vec::from(self.totals.to_array());
        counts.push(self.learned.rounds as f64);
        for logged in &self.learned.logged {
            counts.extend([logged.events as f64, logged.actions as f64]);
        }
        counts
    }
}
