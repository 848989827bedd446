//! What one policy has gathered of a log, or of a part of it.

use alloc::{boxed::Box, vec::Vec};

use super::estimators::{Estimators, Z_95};
use super::log::LogSummary;
use super::moments::{Moments, Observation};

/// One event under each way of weighing it. Only [slots](super::slots) have a second.
#[derive(Debug, Clone, Copy)]
pub(super) struct Observed {
    pub exact: Observation,
    pub by_place: Option<Observation>,
}

/// The moments under each of those ways.
#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    exact: Moments,
    by_place: Option<Box<Moments>>,
}

/// The sums of several parts of a log, by their numbers.
#[derive(Debug, Clone, Default)]
pub(super) struct Parts(pub Vec<Sums>);

impl From<Observation> for Observed {
    fn from(exact: Observation) -> Self {
        Self { exact, by_place: None }
    }
}

impl Sums {
    #[inline]
    pub fn add(&mut self, observed: &Observed) {
        self.exact.add(observed.exact);
        if let Some(by_place) = observed.by_place {
            self.by_place.get_or_insert_default().add(by_place);
        }
    }

    /// The moments that give the narrower interval.
    pub fn best(&self, log: &LogSummary) -> &Moments {
        let width = |moments: &Moments| Estimators::new(moments, log).gain(Z_95).width();
        self.by_place
            .as_deref()
            .filter(|by_place| width(by_place) < width(&self.exact))
            .unwrap_or(&self.exact)
    }
}

impl Parts {
    pub fn add(&mut self, part: usize, observed: &Observed) {
        self.0.resize_with(self.0.len().max(part + 1), Sums::default);
        self.0[part].add(observed);
    }

    /// The sums of some of the parts together.
    pub fn union(&self, parts: &[usize]) -> Sums {
        let mut union = Sums::default();
        for Sums { exact, by_place } in parts.iter().filter_map(|part| self.0.get(*part)) {
            union.exact.combine(exact);
            if let Some(by_place) = by_place {
                union.by_place.get_or_insert_default().combine(by_place);
            }
        }
        union
    }
}
