//! What a model has learned besides its weights.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::explore::Logged;
use crate::learner::Sketch;
use crate::learner::{InputProfile, Learner, PredictState, Totals};
use crate::model::Statistics;
use crate::util::error::{ConfigError, Error};

/// The range of the labels, the step sizes' schedule, and the counts by which policies explore less as they go.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MergeState {
    share: f64,
    statistics: Statistics,
    /// The counts when the models were last one, which they all have and which must count once.
    inherited: Vec<f64>,
    gained: Vec<f64>,
    state: PredictState,
    numbers_classes_apart: bool,
    seen: InputProfile,
    /// Only bandits have one.
    sketch: Option<Sketch>,
}

impl MergeState {
    /// Adds another model's.
    pub fn combine(&mut self, other: &Self) {
        self.share += other.share;
        self.statistics.bounds = self.statistics.bounds.union(other.statistics.bounds);
        let part = other.share / self.share;
        self.statistics
            .means
            .iter_mut()
            .zip(&other.statistics.means)
            .for_each(|(mean, other)| *mean += (other - *mean) * part);
        // Of models that were last one at different times, the later has all that the earlier had.
        if other.inherited > self.inherited {
            self.inherited.clone_from(&other.inherited);
        }
        self.gained.iter_mut().zip(&other.gained).for_each(|(count, other)| *count += other);
        let firsts = (self.state.first_class, other.state.first_class);
        self.numbers_classes_apart |=
            other.numbers_classes_apart || matches!(firsts, (Some(own), Some(other)) if own != other);
        self.state.first_class = firsts.0.or(firsts.1);
        self.state.numbers_slots |= other.state.numbers_slots;
        self.seen.combine(&other.seen);
        other.sketch.iter().for_each(|other| self.sketch.get_or_insert_default().merge(other));
    }
}

impl Learner {
    /// Says that the models which this one will be averaged with have also been through all that `base` has.
    pub fn inherit(&mut self, base: Option<&Self>) {
        self.inherited = base.unwrap_or(self).counts();
    }

    /// Gets the model ready to be averaged. Where weights have no history to go by, it counts for `share`.
    pub fn experience(&mut self, share: f32) -> MergeState {
        self.learned.model.apply_penalties();
        let (counts, mut inherited) = (self.counts(), self.inherited.clone());
        inherited.resize(counts.len(), 0.0);
        MergeState {
            share: share.into(),
            statistics: self.learned.model.statistics(),
            gained: counts.iter().zip(&inherited).map(|(count, inherited)| count - inherited).collect(),
            inherited,
            state: self.state,
            numbers_classes_apart: false,
            seen: self.profile,
            sketch: (!self.sketch.is_empty()).then(|| self.sketch.clone()),
        }
    }

    /// Takes a combined experience for its own.
    pub fn adopt(&mut self, experience: &MergeState) -> Result<(), Error> {
        if experience.numbers_classes_apart {
            return Err(ConfigError::ClassNumbering.into());
        }
        let model = &mut self.learned;
        model.model.set_statistics(&experience.statistics);
        (self.state, self.profile) = (experience.state, experience.seen);
        experience.sketch.iter().for_each(|sketch| self.sketch.merge(sketch));

        self.inherited = experience.inherited.iter().zip(&experience.gained).map(|(a, b)| a + b).collect();
        let mut counts = self.inherited.iter().copied();
        let mut count = || counts.next().unwrap_or_default();
        self.totals = Totals::from_array([(); _].map(|()| count()));
        model.rounds = count() as u64;
        model.logged.fill_with(|| Logged { events: count() as u64, actions: count() as u64 });
        Ok(())
    }

    /// As floats, which are exact up to 9e15. The first is the number of events.
    fn counts(&self) -> Vec<f64> {
        let logged = self.learned.logged.iter().flat_map(|logged| [logged.events, logged.actions]);
        let whole = [self.learned.rounds].into_iter().chain(logged).map(|count| count as f64);
        self.totals.to_array().into_iter().chain(whole).collect()
    }
}
