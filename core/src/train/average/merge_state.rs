//! What a model has learned besides its weights.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::explore::Logged;
use crate::learner::Sketch;
use crate::learner::{Learner, PredictState, Seen, Totals};
use crate::model::linear::Norm;
use crate::util::error::{ConfigError, Error};

/// The range of the labels, the step sizes' schedule, and the counts by which policies explore less as they go.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct MergeState {
    share: f64,
    range: [f32; 2],
    /// Each model keeps the pace that it had, as Vowpal Wabbit's nodes do.
    means: Vec<f64>,
    /// The counts when the models were last one, which they all have and which must count once.
    inherited: Vec<f64>,
    gained: Vec<f64>,
    state: PredictState,
    numbers_classes_apart: bool,
    seen: Seen,
    /// Only bandits have one.
    sketch: Option<Sketch>,
}

impl MergeState {
    /// Adds another model's.
    pub fn combine(&mut self, other: &Self) {
        self.share += other.share;
        self.range = [self.range[0].min(other.range[0]), self.range[1].max(other.range[1])];
        let part = other.share / self.share;
        self.means.iter_mut().zip(&other.means).for_each(|(mean, other)| *mean += (other - *mean) * part);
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
        self.model.inherited = base.unwrap_or(self).counts();
    }

    /// Gets the model ready to be averaged. Where weights have no history to go by, it counts for `share`.
    pub fn experience(&mut self, share: f32) -> MergeState {
        self.model.weights.settle();
        let (weights, counts, mut inherited) =
            (&self.model.weights, self.counts(), self.model.inherited.clone());
        inherited.resize(counts.len(), 0.0);
        let norms = weights.norms.iter().flat_map(|norm| [norm.squares, norm.weight]);
        MergeState {
            share: share.into(),
            range: [weights.lowest, weights.highest],
            means: [weights.time].into_iter().chain(norms).collect(),
            gained: counts.iter().zip(&inherited).map(|(count, inherited)| count - inherited).collect(),
            inherited,
            state: self.state,
            numbers_classes_apart: false,
            seen: self.seen,
            sketch: (!self.sketch.is_empty()).then(|| self.sketch.clone()),
        }
    }

    /// Takes a combined experience for its own.
    pub fn adopt(&mut self, experience: &MergeState) -> Result<(), Error> {
        if experience.numbers_classes_apart {
            return Err(ConfigError::ClassNumbering.into());
        }
        let (model, mut means) = (&mut self.model, experience.means.iter().copied());
        let mut mean = || means.next().unwrap_or_default();
        model.weights.time = mean();
        model.weights.norms.fill_with(|| Norm { squares: mean(), weight: mean() });
        [model.weights.lowest, model.weights.highest] = experience.range;
        (self.state, self.seen) = (experience.state, experience.seen);
        experience.sketch.iter().for_each(|sketch| self.sketch.merge(sketch));

        model.inherited = experience.inherited.iter().zip(&experience.gained).map(|(a, b)| a + b).collect();
        let mut counts = model.inherited.iter().copied();
        let mut count = || counts.next().unwrap_or_default();
        self.totals = Totals::from_array([(); _].map(|()| count()));
        model.rounds = count() as u64;
        model.logged.fill_with(|| Logged { events: count() as u64, actions: count() as u64 });
        Ok(())
    }

    /// As floats, which are exact up to 9e15. The first is the number of events.
    fn counts(&self) -> Vec<f64> {
        let logged = self.model.logged.iter().flat_map(|logged| [logged.events, logged.actions]);
        let whole = [self.model.rounds].into_iter().chain(logged).map(|count| count as f64);
        self.totals.to_array().into_iter().chain(whole).collect()
    }
}
