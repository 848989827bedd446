//! A ledger as bytes: whole in a checkpoint, and one change at a time for the copies that share a journal.

use alloc::vec::Vec;

use super::{DecisionId, Ledger, Record, Settled, State};
use crate::persist::lvr::{MAGIC, read_sections};
use crate::util::bytes::{Field, Reader};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

/// In lower case, so that a `Learner` reads a checkpoint as the model that it is.
const LEDGER: Tag = *b"wait";

const PENDING: u8 = 0;
const REWARDED: u8 = 1;
const SILENT: u8 = 2;

impl Record {
    /// The change that lets it wait in another ledger: its id, its state, and the rest of it.
    pub fn change(&self) -> Vec<u8> {
        self.change_to(PENDING)
    }

    fn change_to(&self, state: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_head(self.id, state, &mut bytes);
        self.put(&mut bytes);
        bytes
    }
}

impl Settled {
    /// The change that settles it in another ledger: as [`Record::change`], and then the reward.
    pub fn change(&self) -> Vec<u8> {
        let mut bytes = self.record.change_to(if self.is_silent { SILENT } else { REWARDED });
        self.reward.put(&mut bytes);
        bytes
    }
}

impl Ledger {
    /// Makes a change that another ledger made. A second time, it does nothing. Changes may come in any order.
    pub fn apply(&mut self, change: &[u8]) -> Result<Option<Settled>, FileError> {
        let mut reader = Reader { rest: change };
        let (id, state): (_, u8) = (reader.get()?, reader.get()?);
        self.insert(Record::take(id, &mut reader)?);
        match self.find(id) {
            Ok(at) if state != PENDING => Ok(self.settle(at, reader.get()?, state == SILENT)),
            _ => Ok(None),
        }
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
                let id = content.get()?;
                let state = match content.get()? {
                    PENDING => State::Pending(Record::take(id, &mut content)?),
                    REWARDED => State::Rewarded,
                    _ => State::Silent,
                };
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
