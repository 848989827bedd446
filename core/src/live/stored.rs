//! A ledger as bytes: whole in a checkpoint, and one change at a time for the copies that share a journal.

use alloc::{boxed::Box, vec::Vec};

use super::{DecisionId, Ledger, Record, Settled, State};
use crate::bytes::{Field, Reader};
use crate::container::{SectionWriter, Tag};
use crate::error::FileError;
use crate::model::lvr::{MAGIC, read_sections};

/// In lower case, so that a `Learner` reads a checkpoint as the model that it is.
const LEDGER: Tag = *b"wait";

const PENDING: u8 = 0;
const REWARDED: u8 = 1;
const SILENT: u8 = 2;

impl Record {
    /// The change that lets it wait in another ledger. See [`Ledger::apply`].
    pub fn change(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_head(self.id, PENDING, &mut bytes);
        self.put(&mut bytes);
        bytes
    }
}

impl Settled {
    /// The change that settles it in another ledger. See [`Ledger::apply`].
    pub fn change(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_head(self.record.id, if self.is_silent { SILENT } else { REWARDED }, &mut bytes);
        self.reward.put(&mut bytes);
        bytes
    }
}

impl Ledger {
    /// Makes a change that another ledger made. A second time, it does nothing.
    pub fn apply(&mut self, change: &[u8]) -> Result<Option<Settled>, FileError> {
        let mut reader = Reader { rest: change };
        let (id, state) = take_entry(&mut reader)?;
        let is_silent = matches!(state, State::Silent);
        if let State::Pending(record) = state {
            self.insert(record);
            return Ok(None);
        }
        let reward = reader.get()?;
        Ok(self.find(id).ok().and_then(|at| self.settle(at, reward, is_silent)))
    }

    /// A `.lvr` model with this ledger's decisions added.
    pub fn checkpoint(&self, model: &[u8]) -> Result<Vec<u8>, FileError> {
        let mut file = SectionWriter::new(MAGIC);
        for (tag, content) in read_sections(model)? {
            file.section(tag, &mut |out| out.extend_from_slice(content.rest));
        }
        file.section(LEDGER, &mut |out| {
            for (id, state) in &self.entries {
                match state {
                    State::Pending(record) => {
                        put_head(*id, PENDING, out);
                        record.put(out);
                    }
                    State::Rewarded => put_head(*id, REWARDED, out),
                    State::Silent => put_head(*id, SILENT, out),
                }
            }
        });
        file.finish();
        Ok(file.bytes)
    }

    /// Replaces its decisions with those of a checkpoint. A model alone has none.
    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), FileError> {
        let sections = if checkpoint.starts_with(MAGIC) { read_sections(checkpoint)? } else { Vec::new() };
        self.entries.clear();
        (self.oldest, self.bytes, self.counts.pending) = (0, 0, 0);
        for (tag, mut content) in sections {
            while tag == LEDGER && !content.rest.is_empty() {
                let (id, state) = take_entry(&mut content)?;
                self.enter(id, state);
            }
        }
        Ok(())
    }
}

fn put_head(id: DecisionId, state: u8, out: &mut Vec<u8>) {
    id.put(out);
    out.push(state);
}

fn take_entry(reader: &mut Reader) -> Result<(DecisionId, State), FileError> {
    let id = reader.get()?;
    let state = match reader.get()? {
        PENDING => State::Pending(Box::new(Record::take(id, reader)?)),
        REWARDED => State::Rewarded,
        _ => State::Silent,
    };
    Ok((id, state))
}
