//! The fields of a batch's features, which repeat from row to row, as an LZ77 stream.
//!
//! After the count of fields come steps, each of which starts with a number `n`. If `n` is 0, a field follows,
//! and joins a table. If it is odd, it stands for entry `n / 2` of that table. Otherwise `n / 2` fields repeat
//! earlier ones, and the distance back to those follows.

use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::vec::Vec;

use crate::data::{FieldId, FieldKind};
use crate::util::bytes::{ByteReader, Field, put_varint};
use crate::util::error::FileError;

const BAD_FIELDS: FileError = FileError::Damaged("its fields do not fit its features");
/// The step that brings a field which is not yet in the table.
const NEW_FIELD: usize = 0;
/// A repeat of fewer fields takes no less room than their entries do.
const MIN_REPEAT: usize = 3;

/// A field that is in the table.
struct Seen {
    entry: usize,
    /// Where the latest step that began with it is in the fields.
    latest: usize,
}

/// Appends the fields of a batch's first features.
pub(super) fn put_fields(fields: &[FieldId], out: &mut Vec<u8>) {
    // A number's hash is its index, so all numbers are stored alike.
    let fields: Vec<FieldId> = fields.iter().map(|field| with_number_hash(*field, 0)).collect();
    (fields.len() as u32).put(out);
    let mut table = BTreeMap::new();
    let mut at = 0;
    while at < fields.len() {
        let entry = table.len();
        at += match table.entry(fields[at]) {
            Entry::Occupied(seen) => put_seen(&fields, at, seen.into_mut(), out),
            Entry::Vacant(unseen) => {
                unseen.insert(Seen { entry, latest: at });
                put_varint(NEW_FIELD, out);
                fields[at].0.put(out);
                1
            }
        };
    }
}

/// Appends to `fields` those that [`put_fields`] wrote for the features that have these `indices`.
pub(super) fn take_fields(
    mut content: ByteReader,
    indices: &[u32],
    fields: &mut Vec<FieldId>,
) -> Result<(), FileError> {
    let count = content.get::<u32>()? as usize;
    if count > indices.len() {
        return Err(BAD_FIELDS);
    }
    let mut table = Vec::new();
    let first = fields.len();
    let end = first + count;
    while fields.len() < end {
        match take_varint(&mut content)? {
            NEW_FIELD => {
                let field = FieldId(content.get()?);
                table.push(field);
                fields.push(field);
            }
            step if step % 2 == 1 => fields.push(*table.get(step / 2).ok_or(BAD_FIELDS)?),
            step => {
                let distance = take_varint(&mut content)?;
                if !(1..=fields.len() - first).contains(&distance) || step / 2 > end - fields.len() {
                    return Err(BAD_FIELDS);
                }
                repeat(fields, distance, step / 2);
            }
        }
    }
    for (field, index) in fields[first..].iter_mut().zip(indices) {
        *field = with_number_hash(*field, *index);
    }
    if content.rest.is_empty() { Ok(()) } else { Err(BAD_FIELDS) }
}

/// Appends the step that begins with the field at `at`, and returns how many fields it covers.
fn put_seen(fields: &[FieldId], at: usize, seen: &mut Seen, out: &mut Vec<u8>) -> usize {
    let earlier = core::mem::replace(&mut seen.latest, at);
    let length = fields[at..].iter().zip(&fields[earlier..]).take_while(|(one, other)| one == other).count();
    if length < MIN_REPEAT {
        put_varint(2 * seen.entry + 1, out);
        return 1;
    }
    put_varint(2 * length, out);
    put_varint(at - earlier, out);
    length
}

/// Appends `length` fields, each the same as the one `distance` before it.
fn repeat(fields: &mut Vec<FieldId>, distance: usize, length: usize) {
    let start = fields.len() - distance;
    let end = fields.len() + length;
    // Each copy doubles the whole periods that the next one can take.
    while fields.len() < end {
        let count = (fields.len() - start).min(end - fields.len());
        fields.extend_from_within(start..start + count);
    }
}

/// The field with this `hash` if it is a number, and otherwise as it is.
#[inline(always)]
fn with_number_hash(field: FieldId, hash: u32) -> FieldId {
    if field.kind() == FieldKind::Number { FieldId::new(FieldKind::Number, hash) } else { field }
}

/// Reads a number in LEB128, which must fit in 32 bits.
#[inline]
fn take_varint(content: &mut ByteReader) -> Result<usize, FileError> {
    let mut number = 0u64;
    for shift in (0..u32::BITS).step_by(7) {
        let byte: u8 = content.get()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return u32::try_from(number).map(|number| number as usize).map_err(|_| BAD_FIELDS);
        }
    }
    Err(BAD_FIELDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(content: &[u8], indices: &[u32]) -> Result<Vec<FieldId>, FileError> {
        let mut fields = Vec::new();
        take_fields(ByteReader::new(content), indices, &mut fields).map(|()| fields)
    }

    #[test]
    fn any_fields_read_back_and_any_damage_gives_no_more_than_the_features() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let distinct = random.choice([1, 3, 300]).unwrap();
            let indices: Vec<u32> = (0..random.usize(1..600)).map(|_| random.u32(..)).collect();
            let field_of = |index: &u32| match random.u8(..4) {
                0 => FieldId::new(FieldKind::Number, *index),
                _ => FieldId::new(FieldKind::Category, random.u32(..distinct)),
            };
            let fields: Vec<FieldId> = indices.iter().map(field_of).collect();
            let mut content = Vec::new();
            put_fields(&fields, &mut content);
            assert_eq!(take(&content, &indices), Ok(fields));
            assert!(take(&content, &indices[1..]).is_err());
            assert!(take(&content[..content.len() - 1], &indices).is_err());

            let at = random.usize(..content.len());
            content[at] = random.u8(..);
            assert!(take(&content, &indices).unwrap_or_default().len() <= indices.len());
        }
    }
}
