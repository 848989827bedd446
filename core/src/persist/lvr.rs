//! `.lvr`: all that a learner knows. `docs/formats.md` specifies it.

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};

use fearless_simd::Level;

use super::auto_v1::{self, AutoV1};
use super::overlay;
use crate::config::{Config, Keep, push_flag};
use crate::data::TableSchema;
use crate::explore::Logged;
use crate::learner::{Catalogue, Conventions, Learner, PredictState, StringSpelling, Totals};
use crate::model::linear::{InitialValues, NormalizerSums, Weights};
use crate::model::{self, Bounds, Contents};
use crate::util::bytes::{ByteReader, Field, Sink};
use crate::util::container::{Magic, SectionReader, SectionWriter, Tag, skip_unknown};
use crate::util::error::{Error, FileError};
use crate::util::random::Random;

pub(crate) const MAGIC: &Magic = b"\x89LVR\r\n\x1a\n";

const OPTIONS: Tag = *b"OPTS";
const TABLE: Tag = *b"TABL";
const PROGRESS: Tag = *b"PROG";
const INHERITED: Tag = *b"mrgd";
const SKETCH: Tag = *b"seen";
const OPTIMIZER: Tag = *b"OPTM";
const COLUMNS: Tag = *b"cols";
const ACTIONS: Tag = *b"acts";
const JOINED_STRINGS: Tag = *b"join";
/// A model of fewer events is not expected to know its input.
const MIN_EVENTS_TO_KNOW: u64 = 100;

/// What `PROGRESS` has for the first class while no label has shown it.
const UNKNOWN_CLASS: u8 = u8::MAX;

impl Learner {
    /// The model as `.lvr`. Loading it and going on gives what going on now would.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&self.state)
    }

    /// [`Self::save`], with the `state` that predictions from other threads have come to.
    pub fn save_with(&self, state: &PredictState) -> Vec<u8> {
        self.to_bytes(state, self.saved_contents(Contents::Whole))
    }

    /// [`Self::save`], without any single user's features, such as the past events that a model replays.
    pub fn save_for_shipping(&self) -> Vec<u8> {
        self.to_bytes(&self.state, self.saved_contents(Contents::WithoutEvents))
    }

    /// [`Self::save_with`], a piece at a time. Unlike [`Self::save_as`], it links no other format.
    pub fn save_lvr(&self, state: &PredictState, sink: Sink) {
        self.write(state, self.saved_contents(Contents::Whole), sink);
    }

    /// [`Self::save`], with the optimizer's state whatever the flags say.
    pub fn snapshot(&self) -> Vec<u8> {
        self.to_bytes(&self.state, Contents::Whole)
    }

    /// Loads a `.lvr` model, with the options in `given` laid over its own.
    pub fn load(bytes: &[u8], given: &Config, level: Level) -> Result<Self, Error> {
        let sections = read_sections(bytes)?;
        let find = |wanted: Tag| sections.iter().find(|(tag, _)| *tag == wanted).map(|(_, content)| *content);
        let need = |wanted: Tag| find(wanted).ok_or(FileError::Damaged("a section is missing"));
        let flags = find(OPTIONS).ok_or(FileError::OtherKind("a learner's model"))?;
        let mut stored: Config = String::from_utf8_lossy(flags.rest).parse().map_err(FileError::Flags)?;
        // Release 0.1.0 inferred no types.
        stored.vw_features |= find(auto_v1::TAG).is_some();
        let optimizer = find(OPTIMIZER);
        let contents = if optimizer.is_some() { Contents::Whole } else { Contents::PredictOnly };
        let header = TableHeader::read(need(TABLE)?)?;

        let initial = InitialValues {
            weight: Some(header.usual_weight),
            state: optimizer.and(Some(header.usual_state)),
        };
        let config = overlay(&stored, given, contents)?;
        let mut learner = Self::with_model(config, level, |config| model::blank(config, level, initial))?;
        if let Some(table) = learner.learned.model.table_mut() {
            table.weights.bounds = header.bounds;
            match optimizer {
                Some(section) => read_optimizer(section, &mut table.weights)?,
                None => table.start_optimizer(&learner.config),
            }
            table.apply_given_bounds(&learner.config);
        }
        learner.doubt_strings();
        for (tag, mut section) in sections.iter().copied() {
            match tag {
                INHERITED => {
                    while !section.rest.is_empty() {
                        learner.inherited.push(section.get()?);
                    }
                }
                SKETCH => learner.sketch.read(&mut section)?,
                COLUMNS => learner.conventions.table = Some(Arc::new(TableSchema::read(&mut section)?)),
                ACTIONS => learner.conventions.catalogue = Catalogue::read(section)?,
                JOINED_STRINGS if !learner.config.chain_hash => {
                    learner.conventions.strings = StringSpelling::joined()
                }
                OPTIONS | TABLE | PROGRESS | OPTIMIZER | auto_v1::TAG => {}
                _ if learner.learned.model.section_tags().contains(&tag) => {}
                _ => skip_unknown(tag)?,
            }
        }
        if find(auto_v1::TAG).is_some() {
            learner.learned.model.succeed(Box::new(AutoV1::read(&sections, stored.bits())?))?;
        }
        learner.learned.model.read_sections(&sections, contents)?;
        learner.read_progress(need(PROGRESS)?, &stored)?;
        learner.conventions.came_trained = learner.totals.events >= MIN_EVENTS_TO_KNOW;
        Ok(learner)
    }

    /// Puts the learner back as it was when a [`Self::snapshot`] was taken.
    pub(crate) fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        let loaded = Self::load(snapshot, &self.config, self.level)?;
        self.learned = loaded.learned;
        self.state = loaded.state;
        self.totals = loaded.totals;
        self.inherited = loaded.inherited;
        self.sketch = loaded.sketch;
        self.conventions.table = loaded.conventions.table;
        self.conventions.catalogue = loaded.conventions.catalogue;
        Ok(())
    }

    /// `usual`, or less under `--predict_only_model` if predicting can do without the optimizer's state.
    fn saved_contents(&self, usual: Contents) -> Contents {
        if self.config.predict_only_model && !self.config.uses_cost_ranges() {
            Contents::PredictOnly
        } else {
            usual
        }
    }

    fn to_bytes(&self, state: &PredictState, contents: Contents) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(state, contents, &mut |piece| bytes.extend_from_slice(piece));
        bytes
    }

    /// Version 1 has the sections `TABLE` and `OPTIMIZER` for every model. One that is no table of weights gets those
    /// of a table that has learned nothing.
    fn write(&self, state: &PredictState, contents: Contents, sink: Sink) {
        let weights = self.learned.model.table().map(|table| &table.weights);
        let mut flags = String::new();
        for entry in self.config.entries().iter().filter(|entry| entry.keep != Keep::Run) {
            push_flag(&mut flags, entry.name, &entry.text);
        }
        let header = weights.map(|weights| TableHeader::of(weights, contents)).unwrap_or_default();

        let mut file = SectionWriter::new(MAGIC);
        file.write_section(OPTIONS, |out| out.extend_from_slice(flags.as_bytes()));
        file.write_section(TABLE, |out| header.write(out));
        file.write_section(PROGRESS, |out| self.write_progress(state, out));
        if !self.inherited.is_empty() {
            file.write_section(INHERITED, |out| put_all(out, self.inherited.iter().copied()));
        }
        if !self.sketch.is_empty() {
            file.write_section(SKETCH, |out| self.sketch.write(out));
        }
        let Conventions { table, catalogue, strings, .. } = &self.conventions;
        if let Some(table) = table {
            file.write_section(COLUMNS, |out| table.write(out));
        }
        if !catalogue.is_empty() {
            file.write_section(ACTIONS, |out| catalogue.write(out));
        }
        if strings.is_surely_joined() {
            file.write_section(JOINED_STRINGS, |_| {});
        }
        if contents.has_optimizer() {
            file.write_section(OPTIMIZER, |out| match weights {
                Some(weights) => write_optimizer(weights, out),
                None => put_all(out, [0.0, 1.0, self.totals.labelled_weight, 0.0, 0.0]),
            });
        }
        self.learned.model.write_sections(&mut file, contents, sink);
        file.finish();
        sink(&file.bytes);
    }

    fn write_progress(&self, state: &PredictState, out: &mut Vec<u8>) {
        let Self { totals, learned, .. } = self;
        u8::from(state.numbers_slots).put(out);
        state.first_class.map_or(UNKNOWN_CLASS, |first| first as u8).put(out);
        put_all(out, [state.random.0, state.simulated, learned.rounds, totals.events, totals.terms]);
        put_all(
            out,
            [totals.labelled_weight, totals.unlabelled_weight, totals.loss, totals.targets, totals.log_loss],
        );
        for logged in &learned.logged {
            put_all(out, [logged.events, logged.actions]);
        }
    }

    /// `stored` are the file's own options. The random state starts anew if `--random_seed` has been changed.
    fn read_progress(&mut self, mut section: ByteReader, stored: &Config) -> Result<(), FileError> {
        let state = &mut self.state;
        state.numbers_slots = section.get::<u8>()? != 0;
        if let first @ (0 | 1) = section.get::<u8>()? {
            state.first_class.get_or_insert(first.into());
        }
        let random = Random(section.get()?);
        if self.config.random_seed == stored.random_seed {
            state.random = random;
        }
        state.simulated = section.get()?;
        self.learned.rounds = section.get()?;
        self.totals = Totals {
            events: section.get()?,
            terms: section.get()?,
            labelled_weight: section.get()?,
            unlabelled_weight: section.get()?,
            loss: section.get()?,
            targets: section.get()?,
            log_loss: section.get()?,
        };
        for logged in &mut self.learned.logged {
            *logged = Logged { events: section.get()?, actions: section.get()? };
        }
        Ok(())
    }
}

/// The sections of a `.lvr` file. It checks the whole file before any of it is used.
pub(crate) fn read_sections(bytes: &[u8]) -> Result<Vec<(Tag, ByteReader<'_>)>, FileError> {
    let mut file = ByteReader::new(bytes);
    let mut reader = SectionReader::new(&mut file, MAGIC, "a .lvr model")?;
    let mut sections = Vec::new();
    while let Some(section) = reader.next(&mut file)? {
        sections.push(section);
    }
    if file.rest.is_empty() { Ok(sections) } else { Err(FileError::Damaged("something follows the model")) }
}

/// The section `TABLE`.
#[derive(Debug, Clone, Copy, Default)]
struct TableHeader {
    /// The weight of a slot that the file does not list.
    usual_weight: f32,
    /// The first float of such a slot's state.
    usual_state: f32,
    bounds: Bounds,
}

impl TableHeader {
    fn of(weights: &Weights, contents: Contents) -> Self {
        Self {
            usual_weight: weights.usual_weight(contents),
            usual_state: weights.layout.initial_state,
            bounds: weights.bounds,
        }
    }

    fn read(mut section: ByteReader) -> Result<Self, FileError> {
        Ok(Self {
            usual_weight: section.get()?,
            usual_state: section.get()?,
            bounds: Bounds { lowest: section.get()?, highest: section.get()? },
        })
    }

    fn write(&self, out: &mut Vec<u8>) {
        put_all(out, [self.usual_weight, self.usual_state, self.bounds.lowest, self.bounds.highest]);
    }
}

fn write_optimizer(weights: &Weights, out: &mut Vec<u8>) {
    put_all(out, [weights.l1_penalty, weights.l2_scale, weights.time]);
    for normalizer in &weights.normalizers {
        put_all(out, [normalizer.squares, normalizer.weight]);
    }
}

fn read_optimizer(mut section: ByteReader, weights: &mut Weights) -> Result<(), FileError> {
    weights.l1_penalty = section.get()?;
    weights.l2_scale = section.get()?;
    weights.time = section.get()?;
    for normalizer in &mut weights.normalizers {
        *normalizer = NormalizerSums { squares: section.get()?, weight: section.get()? };
    }
    Ok(())
}

fn put_all<T: Field>(out: &mut Vec<u8>, fields: impl IntoIterator<Item = T>) {
    for field in fields {
        field.put(out);
    }
}
