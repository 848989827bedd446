//! `.lvr`: all that a learner knows. `docs/models.md` specifies it.

use alloc::{string::String, vec::Vec};

use fearless_simd::Level;

use super::{Sink, for_each_used, merge};
use crate::config::{Config, Keep, push_flag};
use crate::explore::Logged;
use crate::learner::{Learner, PredictState, Totals};
use crate::model::linear::{Layout, Norm, Weights};
use crate::util::bytes::{Field, Reader};
use crate::util::container::{Magic, SectionReader, SectionWriter, Tag, pass_over};
use crate::util::error::{Error, FileError};
use crate::util::random::Random;

pub(crate) const MAGIC: &Magic = b"\x89LVR\r\n\x1a\n";

const OPTIONS: Tag = *b"OPTS";
const TABLE: Tag = *b"TABL";
const PROGRESS: Tag = *b"PROG";
const OPTIMIZER: Tag = *b"OPTM";
const INHERITED: Tag = *b"mrgd";
const WEIGHTS: Tag = *b"WGHT";
const AUTO: Tag = *b"AUTO";
const SKETCH: Tag = *b"seen";

/// The slots of one `WEIGHTS` section, so that a `u16` can say which.
const BLOCK: usize = 1 << 16;

impl Learner {
    /// The model as `.lvr`. Loading it and going on gives what going on now would.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&self.state)
    }

    /// [`Self::save`], with the `state` that predictions from other threads have come to.
    pub fn save_with(&self, state: &PredictState) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.save_lvr(state, &mut |piece| bytes.extend_from_slice(piece));
        bytes
    }

    /// [`Self::save_with`], a piece at a time. Unlike [`Self::save_as`], it links no other format.
    pub fn save_lvr(&self, state: &PredictState, sink: Sink) {
        self.write(state, !self.config.predict_only_model || self.config.uses_cost_ranges(), sink);
    }

    /// Loads a `.lvr` model, with the options in `given` laid over its own.
    pub fn load(bytes: &[u8], given: &Config, level: Level) -> Result<Self, Error> {
        let sections = read_sections(bytes)?;
        let find = |wanted: Tag| sections.iter().find(|(tag, _)| *tag == wanted).map(|(_, content)| *content);
        let need = |wanted: Tag| find(wanted).ok_or(FileError::Damaged("a section is missing"));
        let flags = find(OPTIONS).ok_or(FileError::OtherKind("a learner's model"))?;
        let flags = String::from_utf8_lossy(flags.rest);
        let stored: Config = flags.parse().map_err(FileError::Flags)?;
        let optimizer = find(OPTIMIZER);

        let mut table = need(TABLE)?;
        let (initial_weight, initial_state) = (table.get()?, table.get()?);
        let mut learner = Self::blank(merge(&stored, given, optimizer.is_some())?, level, |layout| Layout {
            initial_weight,
            initial_state: if optimizer.is_some() && layout.state_width > 0 {
                initial_state
            } else {
                layout.initial_state
            },
            ..layout
        })?;
        let weights = &mut learner.model.weights;
        (weights.lowest, weights.highest) = (table.get()?, table.get()?);
        match optimizer {
            Some(mut section) => read_optimizer(&mut section, weights)?,
            None => learner.plan.regressor.start(&learner.config, weights),
        }
        for (tag, mut section) in sections.iter().copied() {
            match tag {
                WEIGHTS => read_weights(&mut section, &mut learner.model.weights, optimizer.is_some())?,
                INHERITED => {
                    while !section.rest.is_empty() {
                        learner.model.inherited.push(section.get()?);
                    }
                }
                SKETCH => learner.sketch.read(&mut section)?,
                OPTIONS | TABLE | PROGRESS | OPTIMIZER | AUTO => {}
                _ if crate::model::net::reward::RewardNet::TAGS.contains(&tag) => {}
                _ => pass_over(tag)?,
            }
        }
        if let Some(auto) = &mut learner.model.auto {
            auto.read(&mut sections.iter().filter(|(tag, _)| *tag == AUTO).map(|(_, content)| *content))?;
        }
        learner.model.net.iter_mut().try_for_each(|net| net.read(&sections))?;
        learner.read_progress(&mut need(PROGRESS)?, &stored)?;
        learner.apply_prediction_bounds();
        Ok(learner)
    }

    /// [`Self::save`], with the optimizer's state whatever the flags say.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&self.state, true, &mut |piece| bytes.extend_from_slice(piece));
        bytes
    }

    pub(crate) fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        let mut loaded = Self::load(snapshot, &Config::default(), self.plan.regressor.level)?;
        core::mem::swap(&mut self.model, &mut loaded.model);
        core::mem::swap(&mut self.sketch, &mut loaded.sketch);
        (self.state, self.totals) = (loaded.state, loaded.totals);
        Ok(())
    }

    fn write(&self, state: &PredictState, with_state: bool, sink: Sink) {
        let weights = &self.model.weights;
        let Layout { initial_weight, initial_state, .. } = weights.layout;
        let mut file = SectionWriter::new(MAGIC);
        let mut flags = String::new();
        for (name, _, text) in self.config.entries().iter().filter(|(_, keep, _)| *keep != Keep::Run) {
            push_flag(&mut flags, name, text);
        }
        file.section(OPTIONS, &mut |out| out.extend_from_slice(flags.as_bytes()));
        // Without the optimizer's state, each weight is stored with its penalties paid.
        let usual_weight = if with_state { initial_weight } else { weights.pay(initial_weight) };
        file.section(TABLE, &mut |out| {
            put_all(out, [usual_weight, initial_state, weights.lowest, weights.highest])
        });
        file.section(PROGRESS, &mut |out| self.write_progress(state, out));
        if !self.model.inherited.is_empty() {
            file.section(INHERITED, &mut |out| put_all(out, self.model.inherited.iter().copied()));
        }
        if !self.sketch.is_empty() {
            file.section(SKETCH, &mut |out| self.sketch.write(out));
        }
        if with_state {
            file.section(OPTIMIZER, &mut |out| {
                put_all(out, [weights.gravity, weights.contraction, weights.time]);
                weights.norms.iter().for_each(|norm| put_all(out, [norm.squares, norm.weight]));
            });
        }
        let mut entries = Vec::new();
        for start in (0..weights.table.len()).step_by(BLOCK) {
            let block = start..weights.table.len().min(start + BLOCK);
            for_each_used(weights, block, [initial_weight, initial_state], with_state, |slot| {
                let weight = if with_state { weights.table[slot] } else { weights.settled(slot) };
                if with_state || weight != usual_weight {
                    ((slot - start) as u16).put(&mut entries);
                    weight.put(&mut entries);
                    put_all(&mut entries, weights.state_of(slot).iter().copied().filter(|_| with_state));
                }
            });
            if !entries.is_empty() {
                file.section(WEIGHTS, &mut |out| {
                    (start as u32).put(out);
                    out.append(&mut entries);
                });
                sink(&file.bytes);
                file.bytes.clear();
            }
        }
        if let Some(auto) = &self.model.auto {
            auto.write(&mut |content| {
                file.section(AUTO, &mut |out| out.extend_from_slice(content));
                sink(&file.bytes);
                file.bytes.clear();
            });
        }
        self.model.net.iter().for_each(|net| net.write(&mut file, with_state));
        file.finish();
        sink(&file.bytes);
    }

    fn write_progress(&self, state: &PredictState, out: &mut Vec<u8>) {
        let Self { totals, model, .. } = self;
        put_all(out, [state.numbers_slots.into(), state.first_class.map_or(u8::MAX, |first| first as u8)]);
        put_all(out, [state.random.0, state.simulated, model.rounds, totals.events, totals.terms]);
        put_all(
            out,
            [totals.labelled_weight, totals.unlabelled_weight, totals.loss, totals.targets, totals.log_loss],
        );
        model.logged.iter().for_each(|logged| put_all(out, [logged.events, logged.actions]));
    }

    fn read_progress(&mut self, section: &mut Reader, stored: &Config) -> Result<(), FileError> {
        let state = &mut self.state;
        state.numbers_slots = section.get::<u8>()? != 0;
        state.first_class =
            state.first_class.or(Some(section.get::<u8>()?.into()).filter(|first| *first <= 1));
        let random = Random(section.get()?);
        if self.config.random_seed == stored.random_seed {
            state.random = random;
        }
        (state.simulated, self.model.rounds) = (section.get()?, section.get()?);
        self.totals = Totals {
            events: section.get()?,
            terms: section.get()?,
            labelled_weight: section.get()?,
            unlabelled_weight: section.get()?,
            loss: section.get()?,
            targets: section.get()?,
            log_loss: section.get()?,
        };
        for logged in &mut self.model.logged {
            *logged = Logged { events: section.get()?, actions: section.get()? };
        }
        Ok(())
    }
}

fn put_all<T: Field>(out: &mut Vec<u8>, fields: impl IntoIterator<Item = T>) {
    fields.into_iter().for_each(|field| field.put(out));
}

/// Checks the whole file before any of it is used.
pub(crate) fn read_sections(bytes: &[u8]) -> Result<Vec<(Tag, Reader<'_>)>, FileError> {
    let mut file = Reader { rest: bytes };
    let mut reader = SectionReader::new(&mut file, MAGIC, "a .lvr model")?;
    let mut sections = Vec::new();
    while let Some(section) = reader.next(&mut file)? {
        sections.push(section);
    }
    if file.rest.is_empty() { Ok(sections) } else { Err(FileError::Damaged("something follows the model")) }
}

fn read_optimizer(section: &mut Reader, weights: &mut Weights) -> Result<(), FileError> {
    (weights.gravity, weights.contraction, weights.time) = (section.get()?, section.get()?, section.get()?);
    for norm in &mut weights.norms {
        *norm = Norm { squares: section.get()?, weight: section.get()? };
    }
    Ok(())
}

fn read_weights(section: &mut Reader, weights: &mut Weights, with_state: bool) -> Result<(), FileError> {
    let start: u32 = section.get()?;
    while !section.rest.is_empty() {
        let slot = (start as usize).saturating_add(section.get::<u16>()?.into());
        *weights.table.get_mut(slot).ok_or(FileError::Damaged("a weight is outside the table"))? =
            section.get()?;
        for float in weights.state_of_mut(slot).iter_mut().filter(|_| with_state) {
            *float = section.get()?;
        }
    }
    Ok(())
}

/// A `.lvr` model without the past events that `--net` replays, which hold users' features.
pub fn without_replay(model: Vec<u8>) -> Vec<u8> {
    let sections = read_sections(&model).unwrap_or_default();
    if sections.iter().all(|(tag, _)| *tag != crate::model::net::reward::REPLAY) {
        return model;
    }
    let mut file = SectionWriter::new(MAGIC);
    for (tag, content) in sections.into_iter().filter(|(tag, _)| *tag != crate::model::net::reward::REPLAY) {
        file.section(tag, &mut |out| out.extend_from_slice(content.rest));
    }
    file.finish();
    file.bytes
}
