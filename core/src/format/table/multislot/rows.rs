//! Records as rows: each slot is a namespace.

use alloc::{sync::Arc, vec::Vec};

use super::record::SlotValues;
use super::text::LineBuffers;
use super::{Instance, Schema, Slot, SlotType};
use crate::config::Config;
use crate::data::{Batch, FeatureName, FieldId, FieldKind, ParseStats, SourceInfo};
use crate::format::table::events::{EventBuilder, RowLabels};
use crate::format::table::layout::in_order_of_appearance;
use crate::format::table::{HashedNamespace, TableOptions, index_of_id};
use crate::util::error::{Error, Fault};

/// Makes an event of each [`Instance`], with its id for a tag.
///
/// An id in slot `u` is the feature `|u id` of Vowpal Wabbit's text, and a float is `|u position:value`.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct SlotRows {
    schema: Arc<Schema>,
    options: TableOptions,
    /// The namespace of each used slot.
    namespaces: Vec<HashedNamespace>,
    /// The passes over a record's slots that make a row.
    sweeps: Vec<Sweep>,
}

/// One pass over a record's slots. A row must have all the features of a namespace letter together, so if the slots
/// that share a letter are not next to each other, each letter gets a pass of its own.
#[derive(Debug, Clone, Copy)]
enum Sweep {
    AllSlots,
    OnlyLetter(u8),
}

impl SlotRows {
    /// Makes rows that are hashed as `config` says.
    pub fn new(schema: Arc<Schema>, config: &Config) -> Self {
        Self::with_options(schema, TableOptions::new(config))
    }

    pub(in crate::format) fn with_options(schema: Arc<Schema>, options: TableOptions) -> Self {
        let namespaces: Vec<_> = schema.used().map(|slot| options.namespace(slot.name.as_bytes())).collect();
        let features = schema.used().zip(&namespaces).filter(|(slot, _)| slot.role.is_none());
        let mut runs: Vec<u8> = features.map(|(_, namespace)| namespace.letter).collect();
        runs.dedup();
        let letters = in_order_of_appearance(runs.iter().copied());
        let sweeps = if letters == runs {
            alloc::vec![Sweep::AllSlots]
        } else {
            letters.into_iter().map(Sweep::OnlyLetter).collect()
        };
        Self { schema, options, namespaces, sweeps }
    }

    /// Keeps the features' names, at a large cost in speed.
    #[must_use]
    pub fn keeping_names(mut self) -> Self {
        self.options.keeps_names = true;
        self
    }

    /// What the events are.
    pub fn source_info(&self) -> SourceInfo {
        SourceInfo::of_table(self.schema.shape, Some(self.options.hasher))
    }

    /// Appends the event of an instance that starts on `line`.
    pub fn push(&self, instance: Instance, line: u64, batch: &mut Batch) -> Result<(), Error> {
        let mut events = EventBuilder::new(batch, self.schema.shape, &self.options);
        if let Err(fault) = self.add(instance, line, &mut events) {
            batch.abandon_row();
            return Err(fault.at(line));
        }
        Ok(())
    }

    /// Appends the event on each line of `text`.
    pub(in crate::format) fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut buffers = LineBuffers::default();
        EventBuilder::new(batch, self.schema.shape, &self.options).read_lines(text, |events, row, line| {
            self.add(self.schema.read_line(row, &mut buffers)?, line, events)
        })
    }

    fn add(&self, instance: Instance, line: u64, events: &mut EventBuilder) -> Result<(), Fault> {
        let mut labels = RowLabels::default();
        // The letter of the features that were added last. Ending a span that has none does nothing.
        let mut open_letter = 0;
        for sweep in &self.sweeps {
            for ((slot, values), namespace) in self.schema.slots_of(instance.record).zip(&self.namespaces) {
                if let Some(role) = slot.role {
                    if let Some(value) = values.first(slot.kind) {
                        labels.set(role, value);
                    }
                } else if values.count > 0 && sweep.takes(namespace.letter) {
                    if namespace.letter != open_letter {
                        events.batch.end_span(open_letter);
                        open_letter = namespace.letter;
                    }
                    self.add_features(slot, values, namespace.hash, events.batch);
                }
            }
        }
        events.batch.end_span(open_letter);
        events.end_row(&labels, &[], instance.id, line)
    }

    #[inline]
    fn add_features(&self, slot: &Slot, values: SlotValues, hash: u32, batch: &mut Batch) {
        let first = batch.indices().len();
        let mut push = |id: u64, value: f32| {
            batch.push_with_id(hash.wrapping_add(index_of_id(id)), value, id);
            if self.options.keeps_names {
                let mut digits = itoa::Buffer::new();
                batch.push_name(FeatureName::new(slot.name.as_bytes(), digits.format(id).as_bytes(), &[]));
            }
        };
        // The iterators are chains, which `for_each` runs faster than a `for` loop does.
        match slot.kind {
            SlotType::Uint64 => values.ids().for_each(|id| push(id, 1.0)),
            SlotType::Float => values.floats().zip(0..).for_each(|(value, position)| push(position, value)),
        }
        if self.options.keeps_fields {
            let kind = if slot.kind == SlotType::Float { FieldKind::Vector } else { FieldKind::Category };
            batch.set_fields_from(first, FieldId::new(kind, hash));
        }
    }
}

impl Sweep {
    #[inline]
    fn takes(self, letter: u8) -> bool {
        match self {
            Self::AllSlots => true,
            Self::OnlyLetter(only) => only == letter,
        }
    }
}
