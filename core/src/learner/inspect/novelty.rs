//! Input whose features a loaded model has mostly never seen.

use alloc::{string::String, vec::Vec};

use super::{MAX_FIELDS, MAX_NAMED, list_names, path_of};
use crate::config::spell_namespaces;
use crate::data::{FieldId, Row, Span};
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
    /// The fields of the contexts that are only predicted.
    fields: Vec<FieldNovelty>,
}

/// The same sums for all that one key or column gives.
#[derive(Debug, Clone)]
struct FieldNovelty {
    name: String,
    features: f32,
    unknown: f32,
    has_known_feature: bool,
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

    /// Judges each field of a `context` that has its features' names.
    pub fn add_fields(&mut self, learner: &Learner, context: &Row) {
        let ignored = learner.pipeline.ignored();
        let spans = context.spans.iter().filter(|span| !ignored.contains(span.namespace));
        for at in spans.flat_map(Span::range).filter(|at| context.values[*at] != 0.0).take(MAX_FIELDS) {
            let Some(name) = context.names.get(at).map(path_of) else { return };
            let Some(novelty) = learner.novelty(context.indices[at], context.field(at)) else { return };
            let position =
                self.fields.iter().position(|field| field.name == name).unwrap_or(self.fields.len());
            if position == self.fields.len() && position < MAX_FIELDS {
                self.fields.push(FieldNovelty {
                    name,
                    features: 0.0,
                    unknown: 0.0,
                    has_known_feature: false,
                });
            }
            if let Some(field) = self.fields.get_mut(position) {
                field.features += 1.0;
                field.unknown += novelty;
                field.has_known_feature |= novelty == 0.0;
            }
        }
    }

    /// Names the fields of which the model knows nothing, though it would be expected to.
    pub fn field_warning(&self) -> Option<Warning> {
        let unknown = self.fields.iter().filter(|field| {
            !field.has_known_feature
                && field.features >= MIN_FEATURES
                && 2.0 * field.unknown >= field.features
        });
        list_names(unknown.map(|field| field.name.as_str())).map(|fields| Warning::UnknownFields { fields })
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
