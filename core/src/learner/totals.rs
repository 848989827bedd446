//! Sums over the events of a run, or of several learners' runs.

use serde::{Deserialize, Serialize};

use super::Report;

/// Sums over events.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many there were.
    pub events: u64,
    /// Their features, with crosses.
    pub terms: u64,
    /// The importance weight of those with a label.
    pub labelled_weight: f64,
    /// The importance weight of the others.
    pub unlabelled_weight: f64,
    /// Weighted loss.
    pub loss: f64,
    /// Weighted regression labels.
    pub targets: f64,
    /// Weighted log loss, under `--probabilities`.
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

    pub(crate) fn to_array(self) -> [f64; 7] {
        let Self { events, terms, labelled_weight, unlabelled_weight, loss, targets, log_loss } = self;
        [events as f64, terms as f64, labelled_weight, unlabelled_weight, loss, targets, log_loss]
    }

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

    pub(crate) fn combine(&mut self, other: &Self) {
        let (own, other) = (self.to_array(), other.to_array());
        *self = Self::from_array(core::array::from_fn(|at| own[at] + other[at]));
    }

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
