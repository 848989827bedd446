//! The actions of the pending decisions, each held once however many decisions offer it.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};

use xxhash_rust::xxh64::xxh64;

use super::record::Record;
use crate::format::Tape;
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::FileError;

/// The memory that an action takes besides its bytes.
const ROW_OVERHEAD: usize = 64;

#[derive(Debug, Clone, Default)]
pub(super) struct ActionPool {
    rows: Vec<Row>,
    /// The positions of the rows that are not in use.
    free: Vec<u32>,
    /// The position of a row by its hash. Of two that collide, only one is found.
    positions: BTreeMap<u64, u32>,
    /// About how much memory the rows take.
    pub bytes: usize,
}

#[derive(Debug, Clone, Default)]
struct Row {
    bytes: Box<[u8]>,
    /// How many times records refer to it.
    uses: u32,
}

impl ActionPool {
    /// Takes in the actions of a record whose request is whole.
    pub fn add(&mut self, record: &mut Record) {
        let mut pooled = Vec::with_capacity(record.ranking.len());
        for row in record.request.request_rows().skip(1) {
            let position = self.find_or_insert(&record.request.bytes[row]);
            self.rows[position as usize].uses += 1;
            pooled.push(position);
        }
        record.pooled = pooled;
    }

    /// Leaves a record only its context, if its actions are here.
    pub fn shrink(record: &mut Record) {
        if !record.pooled.is_empty() && record.request.bytes.len() > record.context_length {
            record.request.bytes = record.request.bytes[..record.context_length].to_vec();
        }
    }

    /// Makes a record's request whole.
    pub fn unpack<'a>(&self, record: &'a mut Record) -> &'a Record {
        let bytes = &mut record.request.bytes;
        if !record.pooled.is_empty() && bytes.len() == record.context_length {
            let rows = || record.pooled.iter().map(|&position| &*self.rows[position as usize].bytes);
            bytes.reserve_exact(rows().map(<[u8]>::len).sum::<usize>() + 2);
            bytes.push(Tape::ARRAY);
            rows().for_each(|row| bytes.extend_from_slice(row));
            bytes.push(Tape::END);
        }
        record
    }

    /// Makes a record's request whole, and lets go of the actions that no other record has.
    pub fn release(&mut self, record: &mut Record) {
        self.unpack(record);
        for position in core::mem::take(&mut record.pooled) {
            let row = &mut self.rows[position as usize];
            row.uses -= 1;
            if row.uses == 0 {
                let bytes = core::mem::take(&mut row.bytes);
                let hash = xxh64(&bytes, 0);
                if self.positions.get(&hash) == Some(&position) {
                    self.positions.remove(&hash);
                }
                self.bytes -= bytes.len() + ROW_OVERHEAD;
                self.free.push(position);
            }
        }
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        (self.rows.len() as u32).put(out);
        for row in &self.rows {
            put_counted(&row.bytes, out);
        }
    }

    /// Reads what [`Self::put`] wrote. Each record that is read afterwards must be given to [`Self::count_uses`].
    pub fn take(reader: &mut ByteReader) -> Result<Self, FileError> {
        let mut pool = Self::default();
        for position in 0..reader.get::<u32>()? {
            let bytes = reader.counted()?;
            pool.rows.push(Row::default());
            if bytes.is_empty() { pool.free.push(position) } else { pool.fill(position, bytes) }
        }
        Ok(pool)
    }

    /// Notes the rows that a record from a checkpoint refers to.
    pub fn count_uses(&mut self, record: &Record) -> Result<(), FileError> {
        let mut length = 0usize;
        for &position in &record.pooled {
            let row = self.rows.get_mut(position as usize).filter(|row| !row.bytes.is_empty());
            let row = row.filter(|_| length <= crate::util::limits::MAX_EVENT_BYTES);
            let row = row.ok_or(FileError::Damaged("a decision's actions are missing"))?;
            row.uses += 1;
            length += row.bytes.len();
        }
        Ok(())
    }

    fn find_or_insert(&mut self, bytes: &[u8]) -> u32 {
        let known = self.positions.get(&xxh64(bytes, 0)).copied();
        known.filter(|&position| *self.rows[position as usize].bytes == *bytes).unwrap_or_else(|| {
            let position = self.free.pop().unwrap_or_else(|| {
                self.rows.push(Row::default());
                self.rows.len() as u32 - 1
            });
            self.fill(position, bytes);
            position
        })
    }

    fn fill(&mut self, position: u32, bytes: &[u8]) {
        self.rows[position as usize].bytes = bytes.into();
        self.positions.insert(xxh64(bytes, 0), position);
        self.bytes += bytes.len() + ROW_OVERHEAD;
    }
}
