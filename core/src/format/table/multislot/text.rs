//! Lines to records, and back.

use alloc::vec::Vec;

use super::record::{SlotValues, content_of, put_content};
use super::{Instance, Schema, Slot, SlotType};
use crate::data::ParseStats;
use crate::format::is_usable;
use crate::format::table::for_each_line;
use crate::format::table::words::Words;
use crate::util::error::{Error, Fault, excerpt};
use crate::util::number::{push_integer, push_str, round_trip_text};

/// In a sparse slot, PaddlePaddle takes a float nearer to 0 than this for no value.
const MIN_SPARSE_VALUE: f64 = 1e-6;

/// The memory that a line is read into.
#[derive(Debug, Clone, Default)]
pub(super) struct LineBuffers {
    record: Vec<u8>,
    /// The values of the slot that is being read.
    values: Vec<u8>,
}

impl Schema {
    /// Calls `each` with the instance on each line of `text`, and the line's number.
    #[doc(hidden)]
    pub fn read(
        &self,
        text: &[u8],
        skip_malformed: bool,
        mut each: impl FnMut(Instance, u64),
    ) -> Result<ParseStats, Error> {
        let mut buffers = LineBuffers::default();
        let mut parsed = ParseStats::default();
        parsed.lines = for_each_line(text, |row, line| match self.read_line(row, &mut buffers) {
            Ok(instance) => {
                each(instance, line);
                Ok(())
            }
            Err(fault) => parsed.skip(fault.at(line), skip_malformed),
        })?;
        Ok(parsed)
    }

    /// Appends an instance's line. A slot that is empty or not used is `1 0`, as PaddlePaddle needs it, unless
    /// that would be a value.
    pub fn write(&self, instance: Instance, out: &mut Vec<u8>) {
        if self.has_id {
            push_prefix(out, instance.id);
        }
        if self.has_content {
            push_prefix(out, content_of(instance.record));
        }
        let mut stored = self.slots_of(instance.record).map(|(_, values)| values);
        for slot in &self.slots {
            let values = if slot.used { stored.next().unwrap_or_default() } else { SlotValues::default() };
            match slot.kind {
                _ if values.count == 0 && !(slot.used && slot.keeps_zeros()) => push_str(out, "1 0"),
                SlotType::Uint64 => push_values(out, values.count, values.ids(), push_integer),
                SlotType::Float => {
                    push_values(out, values.count, values.floats(), |out, value| {
                        push_str(out, &round_trip_text(value))
                    });
                }
            }
            out.push(b' ');
        }
        out.pop();
        out.push(b'\n');
    }

    /// Makes a record of one line.
    pub(super) fn read_line<'a>(
        &self,
        line: &'a [u8],
        buffers: &'a mut LineBuffers,
    ) -> Result<Instance<'a>, Fault> {
        let mut words = Words::new(line);
        let mut id: &[u8] = &[];
        if self.has_id {
            id = read_prefix(&mut words, "`1` and an instance id, which the schema asks for")?;
        }
        let mut content: &[u8] = &[];
        if self.has_content {
            content = read_prefix(&mut words, "`1` and a content, which the schema asks for")?;
        }
        buffers.record.clear();
        put_content(content, &mut buffers.record);
        for slot in &self.slots {
            read_slot(&mut words, slot, buffers)?;
        }
        if words.find_word() {
            return Err(Fault::malformed(words.rest, "in the schema, whose slots end before it"));
        }
        Ok(Instance { id, record: &buffers.record })
    }
}

/// Reads `1 WORD`, which is how a line has its id and its content.
fn read_prefix<'a>(words: &mut Words<'a>, expected: &'static str) -> Result<&'a [u8], Fault> {
    words.find_word();
    let start = words.rest;
    if words.skip(b"1") && words.is_at_word_end() && words.find_word() {
        Ok(words.word())
    } else {
        Err(Fault::malformed(start, expected))
    }
}

/// Reads `count value...`, and appends it to the record if the slot is used.
#[inline(always)]
fn read_slot(words: &mut Words, slot: &Slot, buffers: &mut LineBuffers) -> Result<(), Fault> {
    let count = read_word(words, slot, "a count of values", Words::integer)?;
    if !slot.used {
        for _ in 0..count {
            read_word(words, slot, "a value", |words| Some(words.word()))?;
        }
        return Ok(());
    }
    if !slot.allows(count) {
        let count = itoa::Buffer::new().format(count).into();
        let expected = "the count of values that its shape or role calls for";
        return Err(Fault::Slot { slot: excerpt(slot.name.as_bytes()), text: count, expected });
    }
    let keeps_zeros = slot.keeps_zeros();
    let mut has_nonzero = false;
    let values = &mut buffers.values;
    values.clear();
    for _ in 0..count {
        if slot.kind == SlotType::Uint64 {
            let id = read_word(words, slot, "an id, from 0 to 2^64 - 1", Words::integer)?;
            if id != 0 || keeps_zeros {
                has_nonzero |= id != 0;
                values.extend_from_slice(&id.to_le_bytes());
            }
        } else {
            let expected = "a finite number under 1.8e19, with a point for its decimal mark";
            let value = read_word(words, slot, expected, |words| words.float().filter(|it| is_usable(*it)))?;
            if f64::from(value.abs()) >= MIN_SPARSE_VALUE || keeps_zeros {
                has_nonzero |= value != 0.0;
                values.extend_from_slice(&value.to_le_bytes());
            }
        }
    }
    // Dividing by a constant in each branch is faster than dividing by `slot.kind.size()`.
    let count = if slot.kind == SlotType::Uint64 { values.len() / 8 } else { values.len() / 4 };
    SlotValues { count, bytes: if has_nonzero { values } else { &[] } }.put(&mut buffers.record);
    Ok(())
}

/// Reads the next word with `read`, which must take all of it.
#[inline(always)]
fn read_word<'a, T>(
    words: &mut Words<'a>,
    slot: &Slot,
    expected: &'static str,
    read: impl FnOnce(&mut Words<'a>) -> Option<T>,
) -> Result<T, Fault> {
    let is_there = words.find_word();
    let start = *words;
    match read(words) {
        Some(value) if is_there && words.is_at_word_end() => Ok(value),
        _ => Err(bad_word(start, slot, expected)),
    }
}

#[cold]
fn bad_word(mut start: Words, slot: &Slot, expected: &'static str) -> Fault {
    match start.word() {
        [] => Fault::field(slot.name.as_bytes(), "on the line, which ends too soon"),
        word if word.contains(&b'\r') => Fault::ControlByte(b'\r'),
        word => Fault::Slot { slot: excerpt(slot.name.as_bytes()), text: excerpt(word), expected },
    }
}

/// Appends `1 WORD `.
fn push_prefix(out: &mut Vec<u8>, word: &[u8]) {
    push_str(out, "1 ");
    out.extend_from_slice(word);
    out.push(b' ');
}

/// Appends `count value...`.
fn push_values<T>(
    out: &mut Vec<u8>,
    count: usize,
    values: impl Iterator<Item = T>,
    push: impl Fn(&mut Vec<u8>, T),
) {
    push_integer(out, count as u64);
    for value in values {
        out.push(b' ');
        push(out, value);
    }
}
