//! Input whose features a loaded model has mostly never seen.

use alloc::{string::String, vec::Vec};

use super::{MAX_NAMED, list_names, path_of};
use crate::config::spell_namespaces;
use crate::data::{FieldId, Row};
use crate::learner::{Learner, Warning};

/// The fewest features that are judged.
const MIN_FEATURES: f32 = 8.0;
/// The most features of one namespace in a row that are judged, so that a long vector does not outweigh the rest.
const MAX_PER_SPAN: usize = 32;

#[derive(Debug, Clone, Default)]
pub(super) struct Novelty {
    /// The number of features that were judged.
    features: f32,
    /// The sum of their [novelty](Learner::novelty).
    unknown: f32,
    /// The fields of the first that were unknown, or their namespaces where those have no names.
    names: Vec<String>,
    /// Whether any row has had names.
    has_names: bool,
}

impl Novelty {
    pub fn add(&mut self, learner: &Learner, row: &Row) {
        self.has_names |= !row.names.is_empty();
        let left_out = learner.pipeline.ignored().union(learner.config.ignore_linear);
        for span in row.spans.iter().filter(|span| !left_out.contains(span.namespace)) {
            for at in span.range().filter(|at| row.values[*at] != 0.0).take(MAX_PER_SPAN) {
                let Some(novelty) = learner.novelty(row.indices[at], row.field(at)) else { return };
                self.features += 1.0;
                self.unknown += novelty;
                if novelty > 0.5 && self.names.len() <= MAX_NAMED && self.has_names != row.names.is_empty() {
                    let namespace = || String::from("|") + &spell_namespaces(&[span.namespace]);
                    let name = row.names.get(at).map_or_else(namespace, path_of);
                    if !self.names.contains(&name) {
                        self.names.push(name);
                    }
                }
            }
        }
    }

    pub fn warning(&self) -> Option<Warning> {
        let fields = list_names(self.names.iter().map(String::as_str))?;
        let percent = (100.0 * self.unknown / self.features) as u32;
        (self.features >= MIN_FEATURES && percent > 50)
            .then_some(Warning::UnknownFeatures { percent, fields })
    }
}

impl Learner {
    /// 0 for a feature that the model has learned from, and otherwise how unexpected that is, up to 1. It is `None` if
    /// the model cannot tell.
    pub(in crate::learner) fn novelty(&self, index: u32, field: FieldId) -> Option<f32> {
        let mut indices = self.pipeline.encoding.indices_of(index);
        indices.try_fold(1.0, |least: f32, index| Some(least.min(self.learned.model.novelty(index, field)?)))
    }
}
