//! Records as rows: each slot is a namespace.

use alloc::{sync::Arc, vec::Vec};

use super::record::Values;
use super::text::Buffers;
use super::{Instance, Schema, Slot, SlotType};
use crate::config::Config;
use crate::data::ParseStats;
use crate::data::{Batch, FeatureName, SourceInfo};
use crate::format::table::{Events, Marks, Settings, fold};
use crate::util::error::{Error, Fault};

/// Makes an event of each [`Instance`], with its id for a tag.
///
/// An id in slot `u` is the feature `|u id` of Vowpal Wabbit's text, and a float is `|u position:value`.
#[derive(Debug, Clone)]
pub struct SlotRows {
    schema: Arc<Schema>,
    settings: Settings,
    /// Each used slot's letter and hash.
    namespaces: Vec<(u8, u32)>,
    /// The letters of each sweep over the slots, if those that share one are not next to each other.
    sweeps: Vec<Option<u8>>,
}

impl SlotRows {
    /// Hashes as `config` says.
    pub fn new(schema: Arc<Schema>, config: &Config) -> Self {
        Self::with_settings(schema, Settings::new(config, false))
    }

    pub(in crate::format) fn with_settings(schema: Arc<Schema>, settings: Settings) -> Self {
        let namespaces: Vec<_> = schema.used().map(|slot| settings.namespace(slot.name.as_bytes())).collect();
        let features = schema.used().zip(&namespaces).filter(|(slot, _)| slot.role.is_none());
        let mut runs: Vec<_> = features.map(|(_, (letter, _))| Some(*letter)).collect();
        runs.dedup();
        let mut letters = Vec::new();
        for letter in &runs {
            if !letters.contains(letter) {
                letters.push(*letter);
            }
        }
        let sweeps = if letters == runs { alloc::vec![None] } else { letters };
        Self { schema, settings, namespaces, sweeps }
    }

    /// Keeps the features' names, at a large cost in speed.
    #[must_use]
    pub fn keeping_names(mut self) -> Self {
        self.settings.keeps_names = true;
        self
    }

    /// What the events are.
    pub fn reading(&self) -> SourceInfo {
        self.settings.reading(self.schema.shape, true)
    }

    /// Appends the event of an instance that starts on `line`.
    pub fn push(&self, instance: Instance, line: u64, batch: &mut Batch) -> Result<(), Error> {
        let mut events = Events::new(batch, self.schema.shape, &self.settings);
        let result = self.add(instance, line, &mut events);
        result.inspect_err(|_| events.batch.abandon_row()).map_err(|fault| fault.at(line))
    }

    pub(in crate::format) fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut buffers = Buffers::default();
        Events::new(batch, self.schema.shape, &self.settings).read_lines(text, |events, row, line| {
            self.add(self.schema.read_line(row, &mut buffers)?, line, events)
        })
    }

    fn add(&self, instance: Instance, line: u64, events: &mut Events) -> Result<(), Fault> {
        let (mut marks, mut open) = (Marks::default(), 0);
        for sweep in &self.sweeps {
            for ((slot, values), &(letter, hash)) in self.schema.open(instance.record).1.zip(&self.namespaces)
            {
                match slot.role {
                    Some(role) => {
                        values.first(slot.kind).into_iter().for_each(|value| marks.set(role, value))
                    }
                    None if values.count == 0 || sweep.is_some_and(|only| only != letter) => {}
                    None => {
                        if letter != open {
                            events.batch.end_span(core::mem::replace(&mut open, letter));
                        }
                        self.add_features(slot, values, hash, events.batch);
                    }
                }
            }
        }
        events.batch.end_span(open);
        events.end_row(&marks, &[], instance.id, line)
    }

    #[inline]
    fn add_features(&self, slot: &Slot, values: Values, hash: u32, batch: &mut Batch) {
        let mut push = |id: u64, value: f32| {
            batch.push_with_id(hash.wrapping_add(fold(id)), value, id);
            if self.settings.keeps_names {
                let mut digits = itoa::Buffer::new();
                batch.push_name(FeatureName::new(slot.name.as_bytes(), digits.format(id).as_bytes(), &[]));
            }
        };
        match slot.kind {
            SlotType::Uint64 => values.ids().for_each(|id| push(id, 1.0)),
            SlotType::Float => values.floats().zip(0..).for_each(|(value, position)| push(position, value)),
        }
    }
}
