//! A line as compact bytes: its content after a length, then for each used slot a count and the values.
//!
//! A count is doubled, and is odd if the values are all 0 and so are not stored. Lengths and counts are LEB128.

use alloc::vec::Vec;

use super::{Schema, Slot, SlotType};
use crate::util::bytes::put_varint;

/// One line, or the lines of one id merged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instance<'a> {
    /// The instance id, which is empty if the schema has none.
    pub id: &'a [u8],
    /// The content and the slots, in a form that only their [`Schema`] reads and that is not for keeping.
    pub record: &'a [u8],
}

/// The values of one slot.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct SlotValues<'a> {
    pub count: usize,
    /// The values in little-endian order, or nothing if they are all 0.
    pub bytes: &'a [u8],
}

impl<'a> SlotValues<'a> {
    #[inline]
    pub fn ids(self) -> impl Iterator<Item = u64> + use<'a> {
        self.bytes.as_chunks().0.iter().map(|id| u64::from_le_bytes(*id)).chain(self.zeros())
    }

    #[inline]
    pub fn floats(self) -> impl Iterator<Item = f32> + use<'a> {
        self.bytes.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value)).chain(self.zeros())
    }

    /// The first value as a number, which is how a slot with a role is read.
    pub fn first(self, kind: SlotType) -> Option<f32> {
        match kind {
            SlotType::Uint64 => self.ids().next().map(|id| id as f32),
            SlotType::Float => self.floats().next(),
        }
    }

    /// Appends the slot to a record.
    #[inline]
    pub fn put(self, out: &mut Vec<u8>) {
        put_varint(2 * self.count + usize::from(self.bytes.is_empty()), out);
        out.extend_from_slice(self.bytes);
    }

    /// The values that were not stored.
    fn zeros<T: Default + Clone>(self) -> impl Iterator<Item = T> + use<T> {
        core::iter::repeat_n(T::default(), if self.bytes.is_empty() { self.count } else { 0 })
    }
}

impl Schema {
    /// Each used slot, with its values in a `record`.
    #[inline]
    pub(super) fn slots_of<'a>(&self, mut record: &'a [u8]) -> impl Iterator<Item = (&Slot, SlotValues<'a>)> {
        take_content(&mut record);
        self.used().map(move |slot| (slot, take_values(&mut record, slot.kind)))
    }
}

/// The content that a record starts with.
pub(super) fn content_of(mut record: &[u8]) -> &[u8] {
    take_content(&mut record)
}

/// Starts a record with its content.
pub(super) fn put_content(content: &[u8], out: &mut Vec<u8>) {
    put_varint(content.len(), out);
    out.extend_from_slice(content);
}

#[inline]
fn take_content<'a>(record: &mut &'a [u8]) -> &'a [u8] {
    let length = take_length(record);
    record.split_off(..length).unwrap_or_default()
}

#[inline]
fn take_values<'a>(record: &mut &'a [u8], kind: SlotType) -> SlotValues<'a> {
    let doubled_count = take_length(record);
    let count = doubled_count / 2;
    let stored = if doubled_count.is_multiple_of(2) { count.saturating_mul(kind.size()) } else { 0 };
    match record.split_off(..stored) {
        Some(bytes) => SlotValues { count, bytes },
        None => SlotValues::default(),
    }
}

#[inline]
fn take_length(record: &mut &[u8]) -> usize {
    let mut length = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = record.split_off_first().copied().unwrap_or(0);
        length |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    length
}
