//! The parts of a log for which each policy's gain is also given: by the values of fields, and by slot.

use alloc::{collections::BTreeSet, string::String, string::ToString, vec::Vec};

use super::findings::Segment;
use super::log::LogSummary;
use super::sums::Parts;
use super::verdict::judge_segment;
use crate::data::Event;
use crate::offline::fields::{Group, Values, context_of, value_of};
use crate::util::error::{ConfigError, Error};

/// The most values of a field that are segments of their own.
const MAX_SEGMENTS: usize = 20;
/// The most fields that an error lists.
const LISTED_FIELDS: usize = 30;

/// The fields by which a log is split.
pub(super) struct Segments {
    fields: Vec<Field>,
    /// For each field, the number of the latest event's value.
    pub latest: Vec<usize>,
    /// The first few fields that the log has.
    known: BTreeSet<String>,
}

struct Field {
    name: String,
    values: Values,
}

/// The segments of a whole log.
pub(super) struct Division {
    /// Each field's name, with the groups of its values.
    fields: Vec<(String, Vec<Group>)>,
}

impl Segments {
    pub fn new(fields: &[String]) -> Self {
        let field = |name: &String| Field { name: name.clone(), values: Values::default() };
        Self { fields: fields.iter().map(field).collect(), latest: Vec::new(), known: BTreeSet::new() }
    }

    /// Finds the segments of an event that has its features' names.
    pub fn add(&mut self, event: &Event) {
        if self.fields.is_empty() {
            return;
        }
        let context = context_of(event);
        self.latest.clear();
        self.latest
            .extend(self.fields.iter_mut().map(|field| field.values.add(value_of(&context, &field.name))));
        if self.known.is_empty() {
            self.known.extend(context.names.iter().map(|name| name.field_and_word().0.into()));
        }
    }

    /// It fails if no event has had one of the fields.
    pub fn finish(self) -> Result<Division, Error> {
        if let Some(field) = self.fields.iter().find(|field| !field.values.has_any()) {
            let known: Vec<&str> = self.known.iter().take(LISTED_FIELDS).map(String::as_str).collect();
            let known = if known.is_empty() { "no names".into() } else { known.join(", ") };
            return Err(ConfigError::NoSuchField { field: field.name.clone(), known }.into());
        }
        Ok(Division {
            fields: self
                .fields
                .into_iter()
                .map(|field| (field.name, field.values.groups(MAX_SEGMENTS)))
                .collect(),
        })
    }
}

impl Division {
    pub fn count(&self) -> usize {
        self.fields.iter().map(|(_, groups)| groups.len()).sum()
    }

    /// A policy's segments, given its `parts` for each field. `z` is for their verdicts.
    pub fn judge(&self, parts: &[Parts], log: &LogSummary, z: f64) -> Vec<Segment> {
        let mut segments = Vec::new();
        for ((field, groups), parts) in self.fields.iter().zip(parts) {
            for group in groups {
                segments.push(judge_segment(
                    field,
                    group.name.clone(),
                    parts.union(&group.members).best(log),
                    log,
                    z,
                ));
            }
        }
        segments
    }
}

/// A policy's segment for each slot, given a summary of all the log's slots.
pub(super) fn judge_slots(slots: &Parts, log: &LogSummary, z: f64) -> impl Iterator<Item = Segment> {
    slots
        .0
        .iter()
        .enumerate()
        .map(move |(slot, sums)| judge_segment("slot", slot.to_string(), sums.best(log), log, z))
}
