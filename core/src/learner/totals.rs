//! Sums over the events that a learner has predicted.

use serde::{Deserialize, Serialize};

use super::Report;

/// Sums over events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// The number of events.
    pub events: u64,
    /// The number of their features, with crosses.
    pub terms: u64,
    /// The importance weight of those with a label.
    pub labelled_weight: f64,
    /// The importance weight of the others.
    pub unlabelled_weight: f64,
    /// The sum of their losses, each times its weight.
    pub loss: f64,
    /// The sum of their regression labels, each times its weight.
    pub targets: f64,
    /// The sum of their log losses, each times its weight, under `--probabilities`.
    pub log_loss: f64,
}

impl Totals {
    /// The loss for each unit of weight, if any event had a label.
    pub fn average_loss(&self) -> Option<f64> {
        (self.labelled_weight > 0.0).then(|| self.loss / self.labelled_weight)
    }

    /// The importance weight of all events.
    pub fn weight(&self) -> f64 {
        self.labelled_weight + self.unlabelled_weight
    }

    /// The fields in their order, as they are averaged and stored. Counts are exact up to 9e15.
    pub(crate) fn to_array(self) -> [f64; 7] {
        let Self { events, terms, labelled_weight, unlabelled_weight, loss, targets, log_loss } = self;
        [events as f64, terms as f64, labelled_weight, unlabelled_weight, loss, targets, log_loss]
    }

    /// The inverse of [`Self::to_array`].
    pub(crate) fn from_array(sums: [f64; 7]) -> Self {
        let [events, terms, labelled_weight, unlabelled_weight, loss, targets, log_loss] = sums;
        Self {
            events: events as u64,
            terms: terms as u64,
            labelled_weight,
            unlabelled_weight,
            loss,
            targets,
            log_loss,
        }
    }

    /// Adds the sums over other events.
    pub(crate) fn combine(&mut self, other: &Self) {
        self.events = self.events.saturating_add(other.events);
        self.terms = self.terms.saturating_add(other.terms);
        self.labelled_weight += other.labelled_weight;
        self.unlabelled_weight += other.unlabelled_weight;
        self.loss += other.loss;
        self.targets += other.targets;
        self.log_loss += other.log_loss;
    }

    /// Adds one event.
    #[inline]
    pub(crate) fn add(&mut self, report: &Report) {
        let weight = f64::from(report.weight);
        self.events = self.events.saturating_add(1);
        self.terms = self.terms.saturating_add(report.terms as u64);
        match report.loss {
            Some(loss) => {
                self.labelled_weight += weight;
                self.loss += f64::from(loss);
                self.targets += f64::from(report.target) * weight;
                self.log_loss += f64::from(report.log_loss);
            }
            None => self.unlabelled_weight += weight,
        }
    }
}
