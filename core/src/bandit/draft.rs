//! A checkpoint that is written a little at a time while the bandit goes on, and holds it as it was at the start.
//!
//! The entries are written in the order of their ids. One that is about to change before its turn is first copied.

use alloc::{collections::BTreeMap, vec::Vec};

use super::checkpoint::{ENTRIES, OWN_IDS, put_entry};
use super::id::DecisionId;
use super::ledger::{Entry, Ledger};
use super::own_ids::OwnIds;
use super::{Bandit, BanditObserver, LearnerHolder};
use crate::persist::lvr::MAGIC;
use crate::util::container::SectionWriter;
use crate::util::error::Error;

#[derive(Debug, Clone)]
pub(super) struct Draft {
    file: SectionWriter,
    /// How many of the file's bytes have been handed out.
    taken: usize,
    /// The entries that are left lie after the first of these ids, up to the second.
    written: Option<DecisionId>,
    last: Option<DecisionId>,
    /// Those that have changed since the start, as they were. One that was not there yet is `None`.
    originals: BTreeMap<DecisionId, Option<Entry>>,
    /// Those that are left.
    own_ids: OwnIds,
    is_whole: bool,
}

impl<H: LearnerHolder, O: BanditObserver> Bandit<H, O> {
    /// Starts a [checkpoint](Self::checkpoint) whose bytes [`Self::continue_checkpoint`] gives. It takes little time,
    /// however many decisions are pending.
    pub fn start_checkpoint(&mut self) -> Result<(), Error> {
        let mut file = SectionWriter::new(MAGIC);
        self.write_head(&self.model.save_whole(), &mut |tag, fill| file.write_section(tag, fill))?;
        self.write_tail(&mut |tag, fill| file.write_section(tag, fill));
        self.ledger.draft = Some(Draft {
            file,
            taken: 0,
            written: None,
            last: self.ledger.entries.back().map(|entry| entry.id),
            originals: BTreeMap::new(),
            own_ids: self.chooser.own_ids().for_checkpoint(),
            is_whole: false,
        });
        Ok(())
    }

    /// The next piece of the checkpoint that was started, of up to `length` bytes, or `None` after the last.
    pub fn continue_checkpoint(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut draft = self.ledger.draft.take()?;
        if draft.file.bytes.len() - draft.taken < length {
            draft.file.bytes = draft.file.bytes.split_off(core::mem::take(&mut draft.taken));
            while draft.file.bytes.len() < length && !draft.is_whole {
                draft.write_section(&self.ledger, length);
            }
        }
        let rest = &draft.file.bytes[draft.taken..];
        let piece = rest[..length.min(rest.len())].to_vec();
        draft.taken += piece.len();
        self.ledger.draft = (!piece.is_empty()).then_some(draft);
        (!piece.is_empty()).then_some(piece)
    }

    /// Gives up the checkpoint that was started.
    pub fn abandon_checkpoint(&mut self) {
        self.ledger.draft = None;
    }
}

impl Draft {
    /// Keeps what the entry `id` is before it changes, or that there is none before one is added.
    pub fn preserve(&mut self, id: DecisionId, entry: Option<&Entry>) {
        if self.written < Some(id) && Some(id) <= self.last {
            self.originals.entry(id).or_insert_with(|| entry.cloned());
        }
    }

    /// Writes a section that ends once the file has `length` bytes, or else the file's end.
    fn write_section(&mut self, ledger: &Ledger, length: usize) {
        if self.written < self.last {
            self.write_entries(ledger, length);
        } else if !self.own_ids.is_empty() {
            self.file.write_section(OWN_IDS, |out| self.own_ids.put_oldest(length, out));
        } else {
            self.file.finish();
            self.is_whole = true;
        }
    }

    fn write_entries(&mut self, ledger: &Ledger, length: usize) {
        let start = ledger.entries.partition_point(|entry| Some(entry.id) <= self.written);
        let mut entries =
            ledger.entries.range(start..).take_while(|entry| Some(entry.id) <= self.last).peekable();
        self.file.write_section(ENTRIES, |out| {
            loop {
                // An original comes first if its entry has been forgotten since.
                let next = entries.peek().map(|entry| entry.id);
                let original =
                    self.originals.first_entry().filter(|first| next.is_none_or(|next| *first.key() <= next));
                if let Some((id, original)) = original.map(|first| first.remove_entry()) {
                    original.iter().for_each(|entry| put_entry(entry, out));
                    entries.next_if(|entry| entry.id == id);
                    self.written = Some(id);
                } else if let Some(entry) = entries.next() {
                    put_entry(entry, out);
                    self.written = Some(entry.id);
                } else {
                    self.written = self.last;
                }
                if out.len() >= length || self.written == self.last {
                    return;
                }
            }
        });
    }
}
