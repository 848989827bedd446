//! A checkpoint: a `.lvr` model with sections for all else that its bandit knows. Their tags are in lower case, so a
//! `Learner` passes over them. `docs/formats.md` specifies them.

use alloc::vec::Vec;

use super::history::History;
use super::holder::Origin;
use super::id::DecisionId;
use super::ledger::{Entry, Ledger, State};
use super::own_ids::OwnIds;
use super::pool::ActionPool;
use super::record::Record;
use super::report::Tallies;
use super::stored::{settlement_of, state_byte};
use super::{Bandit, BanditObserver, Counts, Expiry, LearnerHolder};
use crate::persist::lvr::{MAGIC, read_sections};
use crate::util::bytes::{ByteReader, Field, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::{Error, FileError};

/// The model's origin, the delays of rewards, and the pool of actions.
const HEAD: Tag = *b"bndt";
/// Some of the ledger's entries.
pub(super) const ENTRIES: Tag = *b"ldgr";
pub(super) const OWN_IDS: Tag = *b"ownd";
const TALLIES: Tag = *b"rprt";
const HISTORY: Tag = *b"past";
/// The ledger of release 0.1.0.
const FIRST_LEDGER: Tag = *b"wait";

/// A section of entries ends once it has this many bytes, so that writing one takes little memory.
const SECTION_BYTES: usize = 1 << 20;
/// The bits of an entry's state that say that its time follows, which is otherwise its id's, and its record.
const HAS_TIME: u8 = 8;
const HAS_RECORD: u8 = 4;

/// Writes a section, whose content is what the function appends.
type WriteSection<'a> = &'a mut dyn FnMut(Tag, &mut dyn FnMut(&mut Vec<u8>));

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// The model as `.lvr`, with the report's figures and the decisions that are still needed, which hold users' contexts.
    pub fn checkpoint(&self) -> Result<Vec<u8>, Error> {
        self.checkpoint_with(self.chooser.own_ids())
    }

    /// [`Self::checkpoint`], with the own ids of another chooser.
    pub fn checkpoint_with(&self, own_ids: &OwnIds) -> Result<Vec<u8>, Error> {
        // Memory that a growing list has let go of would not return to the system, so the length is found first.
        let model = self.model.save_whole();
        let mut length = model.len();
        if self.ledger.bytes + self.ledger.pool.bytes > SECTION_BYTES {
            length = 0;
            self.write_sections(&model, own_ids, &mut |piece| length += piece.len())?;
        }
        let mut bytes = Vec::with_capacity(length);
        self.write_sections(&model, own_ids, &mut |piece| bytes.extend_from_slice(piece))?;
        Ok(bytes)
    }

    /// [`Self::checkpoint_with`], a piece at a time.
    pub fn write_checkpoint(&self, own_ids: &OwnIds, sink: Sink) -> Result<(), Error> {
        self.write_sections(&self.model.save_whole(), own_ids, sink)
    }

    /// Replaces all but the model with what a checkpoint has. The model should be that checkpoint's. A model alone has
    /// nothing, in whichever format it is.
    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), Error> {
        let sections = if checkpoint.starts_with(MAGIC) { read_sections(checkpoint)? } else { Vec::new() };
        let mut ledger = Ledger::new(self.ledger.waiting);
        ledger.counts = Counts { pending: 0, ..self.ledger.counts };
        let mut own_ids = OwnIds::new(ledger.waiting);
        let mut tallies = Tallies::default();
        let mut history = History::default();
        for (tag, mut content) in sections {
            match tag {
                HEAD => {
                    content.get::<u64>()?;
                    ledger.delays.read(&mut content)?;
                    if !ledger.entries.is_empty() {
                        return Err(FileError::Damaged("its sections are out of order").into());
                    }
                    ledger.pool = ActionPool::take(&mut content)?;
                }
                OWN_IDS => own_ids.read(content)?,
                TALLIES => tallies = Tallies::take(content)?,
                ENTRIES | FIRST_LEDGER => {
                    while !content.rest.is_empty() {
                        let entry = match tag {
                            ENTRIES => take_entry(&mut content, &mut ledger.pool)?,
                            _ => take_entry_of_first_release(&mut content, &mut tallies)?,
                        };
                        self.chooser.follow(entry.id);
                        ledger.insert_entry(entry);
                    }
                }
                HISTORY => {
                    while !content.rest.is_empty() {
                        let record = Record::take(content.get()?, &mut content)?;
                        ActionPool::default().count_uses(&record)?;
                        history.add(record);
                    }
                }
                _ => {}
            }
        }
        self.ledger = ledger;
        self.chooser.own_ids = own_ids;
        self.tallies = tallies;
        self.history = history;
        Ok(())
    }

    fn write_sections(&self, model: &[u8], own_ids: &OwnIds, sink: Sink) -> Result<(), Error> {
        let mut file = SectionWriter::new(MAGIC);
        let mut write = |tag: Tag, fill: &mut dyn FnMut(&mut Vec<u8>)| {
            file.write_section(tag, fill);
            sink(&file.bytes);
            file.bytes.clear();
        };
        self.write_head(model, &mut write)?;
        let mut entries = self.ledger.entries.iter().peekable();
        while entries.peek().is_some() {
            write(ENTRIES, &mut |out| {
                while let Some(entry) = entries.next_if(|_| out.len() < SECTION_BYTES) {
                    put_entry(entry, out);
                }
            });
        }
        write(OWN_IDS, &mut |out| own_ids.put(out));
        self.write_tail(&mut write);
        file.finish();
        sink(&file.bytes);
        Ok(())
    }

    /// The sections that must come before the entries.
    pub(super) fn write_head(&self, model: &[u8], write: WriteSection) -> Result<(), Error> {
        for (tag, content) in read_sections(model)? {
            write(tag, &mut |out| out.extend_from_slice(content.rest));
        }
        let origin = self.model.origin();
        write(HEAD, &mut |out| {
            origin.0.put(out);
            self.ledger.delays.put(out);
            self.ledger.pool.put(out);
        });
        Ok(())
    }

    /// The sections of the report's figures and of the history.
    pub(super) fn write_tail(&self, write: WriteSection) {
        write(TALLIES, &mut |out| self.tallies.put(out));
        // Only a copy of a shipped model, or one in a user's own store, is likely to be rebased.
        if self.model.origin() != Origin::NEW || self.expiry == Expiry::OnRequest {
            write(HISTORY, &mut |out| {
                for record in &self.history.records {
                    record.id.put(out);
                    record.put(&[], out);
                }
            });
        }
    }
}

/// The origin of the model in a file: the one that a checkpoint names, or else the file itself.
pub(super) fn origin_of(file: &[u8]) -> Origin {
    let sections = read_sections(file).unwrap_or_default();
    match sections.into_iter().find(|(tag, _)| [HEAD, FIRST_LEDGER].contains(tag)) {
        Some((HEAD, mut content)) => Origin(content.get().unwrap_or(0)),
        Some(_) => Origin::NEW,
        None => Origin::of_file(file),
    }
}

pub(super) fn put_entry(entry: &Entry, out: &mut Vec<u8>) {
    let has_time = entry.time != entry.id.time();
    let has_record = !matches!(entry.state, State::Settled(_));
    entry.id.put(out);
    out.push(
        state_byte(entry.settlement())
            | (u8::from(has_time) * HAS_TIME)
            | (u8::from(has_record) * HAS_RECORD),
    );
    if has_time {
        entry.time.put(out);
    }
    if let State::Pending(record) | State::Held(_, record) = &entry.state {
        record.put(&record.pooled, out);
    }
}

fn take_entry(reader: &mut ByteReader, pool: &mut ActionPool) -> Result<Entry, FileError> {
    let id: DecisionId = reader.get()?;
    let state: u8 = reader.get()?;
    let time = if state & HAS_TIME != 0 { reader.get()? } else { id.time() };
    let settlement = settlement_of(state & !(HAS_TIME | HAS_RECORD));
    if let Some(settlement) = settlement.filter(|_| state & HAS_RECORD == 0) {
        return Ok(Entry { id, time, state: State::Settled(settlement) });
    }
    let record = Record::take(id, reader)?;
    pool.count_uses(&record)?;
    let state = match settlement {
        Some(settlement) => State::Held(settlement, record),
        None => State::Pending(record),
    };
    Ok(Entry { id, time, state })
}

fn take_entry_of_first_release(reader: &mut ByteReader, tallies: &mut Tallies) -> Result<Entry, FileError> {
    let id: DecisionId = reader.get()?;
    let state = match settlement_of(reader.get()?) {
        Some(settlement) => State::Settled(settlement),
        None => {
            let record = Record::take_of_first_release(id, reader)?;
            tallies.add_decision(&record);
            State::Pending(record)
        }
    };
    Ok(Entry { id, time: id.time(), state })
}
