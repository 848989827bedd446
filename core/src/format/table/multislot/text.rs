//! Lines to records, and back.

use alloc::vec::Vec;

use super::record::{Values, put_content};
use super::{Instance, Schema, Slot, SlotType};
use crate::data::ParseStats;
use crate::format::is_usable;
use crate::format::table::{Words, for_lines};
use crate::util::error::{Error, Fault, excerpt};
use crate::util::number::{exact, push_integer, push_str};

/// In a sparse slot, PaddlePaddle takes a float nearer to 0 than this for no value.
const FAINTEST: f64 = 1e-6;

/// The memory that a line is read into.
#[derive(Debug, Clone, Default)]
pub(super) struct Buffers {
    record: Vec<u8>,
    values: Vec<u8>,
}

impl Schema {
    /// Calls `each` with the instance on each line of `text`, and the line's number.
    pub fn read(
        &self,
        text: &[u8],
        skip_malformed: bool,
        mut each: impl FnMut(Instance, u64),
    ) -> Result<ParseStats, Error> {
        let (mut buffers, mut parsed) = (Buffers::default(), ParseStats::default());
        parsed.lines = for_lines(text, |row, line| match self.read_line(row, &mut buffers) {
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
        let (content, mut used) = self.open(instance.record);
        for (_, word) in [(self.has_id, instance.id), (self.has_content, content)].iter().filter(|it| it.0) {
            out.extend([&b"1 "[..], word, b" "].into_iter().flatten());
        }
        for slot in &self.slots {
            let values = slot.used.then(|| used.next()).flatten().map_or_else(Values::default, |it| it.1);
            match slot.kind {
                _ if values.count == 0 && !(slot.used && slot.keeps_zeros()) => push_str(out, "1 0"),
                SlotType::Uint64 => push_values(out, values.count, values.ids(), push_integer),
                SlotType::Float => {
                    push_values(out, values.count, values.floats(), |out, value| {
                        push_str(out, &exact(value))
                    });
                }
            }
            out.push(b' ');
        }
        out.pop();
        out.push(b'\n');
    }

    pub(super) fn read_line<'a>(
        &self,
        line: &'a [u8],
        buffers: &'a mut Buffers,
    ) -> Result<Instance<'a>, Fault> {
        let mut words = Words(line);
        let id = read_prefix(&mut words, self.has_id, "`1` and an instance id, which the schema asks for")?;
        let content =
            read_prefix(&mut words, self.has_content, "`1` and a content, which the schema asks for")?;
        buffers.record.clear();
        put_content(content, &mut buffers.record);
        for slot in &self.slots {
            read_slot(&mut words, slot, buffers)?;
        }
        if words.find() {
            return Err(Fault::malformed(words.0, "in the schema, whose slots end before it"));
        }
        Ok(Instance { id, record: &buffers.record })
    }
}

fn read_prefix<'a>(words: &mut Words<'a>, is_there: bool, expected: &'static str) -> Result<&'a [u8], Fault> {
    if !is_there {
        return Ok(&[]);
    }
    words.find();
    let start = words.0;
    if words.skip(b"1") && words.is_at_blank() && words.find() {
        Ok(words.word())
    } else {
        Err(Fault::malformed(start, expected))
    }
}

#[inline(always)]
fn read_slot(words: &mut Words, slot: &Slot, buffers: &mut Buffers) -> Result<(), Fault> {
    let count = read_word(words, slot, "a count of values", Words::integer)?;
    if !slot.used {
        return (0..count)
            .try_for_each(|_| read_word(words, slot, "a value", |words| Some(words.word())).map(drop));
    }
    if !slot.allows(count) {
        let count = itoa::Buffer::new().format(count).into();
        let expected = "the count of values that its shape or role calls for";
        return Err(Fault::Slot { slot: excerpt(slot.name.as_bytes()), text: count, expected });
    }
    let (values, keeps_zeros, mut has_value) = (&mut buffers.values, slot.keeps_zeros(), false);
    values.clear();
    for _ in 0..count {
        if slot.kind == SlotType::Uint64 {
            let id = read_word(words, slot, "an id, from 0 to 2^64 - 1", Words::integer)?;
            if id != 0 || keeps_zeros {
                has_value |= id != 0;
                values.extend_from_slice(&id.to_le_bytes());
            }
        } else {
            let expected = "a finite number under 1.8e19, with a point for its decimal mark";
            let value = read_word(words, slot, expected, |words| words.float().filter(|it| is_usable(*it)))?;
            if f64::from(value.abs()) >= FAINTEST || keeps_zeros {
                has_value |= value != 0.0;
                values.extend_from_slice(&value.to_le_bytes());
            }
        }
    }
    let count = if slot.kind == SlotType::Uint64 { values.len() / 8 } else { values.len() / 4 };
    Values { count, bytes: if has_value { values } else { &[] } }.put(&mut buffers.record);
    Ok(())
}

#[inline(always)]
fn read_word<'a, T>(
    words: &mut Words<'a>,
    slot: &Slot,
    expected: &'static str,
    read: impl FnOnce(&mut Words<'a>) -> Option<T>,
) -> Result<T, Fault> {
    let (is_there, start) = (words.find(), *words);
    match read(words) {
        Some(value) if is_there && words.is_at_blank() => Ok(value),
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
