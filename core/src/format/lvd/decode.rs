//! The content of `.lvd` sections, into a batch. All of it is checked, since a checksum can be forged.

use super::fields::take_fields;
use super::{BY_DEFAULT_POLICY, HAS_SHARED, INFERRED, label_kind};
use crate::data::{
    Batch, BulkLoader, EventHeader, FeatureHasher, Label, ListedAction, Outcome, RowHeader, Shape, SourceInfo,
};
use crate::format::is_usable;
use crate::util::bytes::ByteReader;
use crate::util::error::FileError;

const INCONSISTENT: FileError = FileError::Damaged("its counts do not agree");
const BAD_LABEL: FileError = FileError::Damaged("a label is out of range");
/// Line numbers are below this, so that adding to one cannot overflow.
const LINE_LIMIT: u64 = 1 << 56;

pub(super) fn take_source_info(content: &mut ByteReader) -> Result<SourceInfo, FileError> {
    let [shape, source, hashes_numbers, chain_hash] = content.array()?;
    let seed = content.get()?;
    Ok(SourceInfo {
        shape: *Shape::ALL.get(usize::from(shape)).ok_or(FileError::TooNew)?,
        is_table: source & 1 != 0,
        affixes: source >> 1,
        hasher: switch(hashes_numbers).map(|hashes_numbers| FeatureHasher { seed, hashes_numbers }),
        chain_hash: switch(chain_hash).filter(|_| chain_hash != INFERRED),
        is_inferred: chain_hash == INFERRED,
    })
}

/// Appends a section's events to `batch`, with `lines` added to their line numbers. `fields` is the content
/// of their section of fields, if that is to be read. After an error, the batch must be truncated.
pub(super) fn take_batch(
    mut content: ByteReader,
    fields: Option<ByteReader>,
    shape: Shape,
    lines: u64,
    batch: &mut Batch,
) -> Result<(), FileError> {
    let mut loader = take_features(&mut content, batch)?;
    if let Some(stored) = fields {
        let (indices, fields) = loader.indices_and_fields();
        take_fields(stored, indices, fields)?;
    }
    while !content.rest.is_empty() {
        take_event(&mut content, shape, lines, &mut loader)?;
    }
    loader.finish().ok_or(INCONSISTENT)
}

#[inline(always)]
fn take_features<'b>(content: &mut ByteReader, batch: &'b mut Batch) -> Result<BulkLoader<'b>, FileError> {
    let feature_count = content.get()?;
    let id_count = content.get()?;
    let indices = take_array(content, feature_count)?.iter().map(|index| u32::from_le_bytes(*index));
    let values = take_array(content, feature_count)?.iter().map(|value| f32::from_le_bytes(*value));
    // Unlike `all`, a fold has no early exit, so it is vectorized.
    let are_usable = values.clone().fold(true, |all, value| all & is_usable(value));
    if id_count > feature_count || !are_usable {
        return Err(INCONSISTENT);
    }
    let ids = take_array(content, id_count)?.iter().map(|id| u64::from_le_bytes(*id));
    Ok(BulkLoader::new(batch, indices, values, ids))
}

#[inline(always)]
fn take_event(
    content: &mut ByteReader,
    shape: Shape,
    lines: u64,
    loader: &mut BulkLoader,
) -> Result<(), FileError> {
    let flags: u8 = content.get()?;
    let has_shared = flags & HAS_SHARED != 0;
    let by_default_policy = flags & BY_DEFAULT_POLICY != 0;
    let header =
        EventHeader { has_shared, by_default_policy, ..take_header(content, lines, shape, loader.batch)? };
    let actions: u32 = content.get()?;
    let slots: u32 = content.get()?;
    let has_shape = match shape {
        _ if header.label == Label::SaveRequest => {
            !matches!(shape, Shape::Groups | Shape::Named) && !has_shared && actions == 1 && slots == 0
        }
        Shape::Examples | Shape::Numbered => !has_shared && actions == 1 && slots == 0,
        Shape::Groups => !has_shared && actions > 0 && slots == 0,
        Shape::Named => has_shared && actions == 1 && slots == 0,
        Shape::Decisions => actions > 0 && slots == 0,
        Shape::Slots | Shape::Slates => (1..=actions).contains(&slots),
    };
    if !has_shape {
        return Err(INCONSISTENT);
    }
    for _ in 0..u64::from(has_shared) + u64::from(actions) + u64::from(slots) {
        for _ in 0..content.get::<u16>()? {
            let namespace = content.get()?;
            let length = content.get()?;
            loader.push_span(namespace, length).ok_or(INCONSISTENT)?;
        }
        loader.end_row(content.counted()?);
    }
    if shape == Shape::Groups {
        for _ in 0..actions {
            let EventHeader { label, weight, line, .. } = take_header(content, lines, shape, loader.batch)?;
            let label = if let Label::Value { target, .. } = label { Some(target) } else { None };
            loader.batch.push_row_header(RowHeader { label, weight, line });
        }
    }
    for _ in 0..slots {
        take_slot(content, actions, loader.batch)?;
    }
    loader.batch.end_event(header);
    Ok(())
}

/// Reads a slot of an event that has so many `actions`.
#[inline(always)]
fn take_slot(content: &mut ByteReader, actions: u32, batch: &mut Batch) -> Result<(), FileError> {
    let outcome = match take_label(content)? {
        Label::None => None,
        Label::Outcome(outcome) if outcome.action < actions => Some(outcome),
        _ => return Err(INCONSISTENT),
    };
    let count = content.get()?;
    let allowed = take_array(content, count)?.iter().map(|action| u32::from_le_bytes(*action));
    if allowed.clone().any(|action| action >= actions) {
        return Err(INCONSISTENT);
    }
    batch.push_slot(outcome, allowed);
    Ok(())
}

/// Reads the line, weight and label of an event, or of a row of a group.
#[inline(always)]
fn take_header(
    content: &mut ByteReader,
    lines: u64,
    shape: Shape,
    batch: &mut Batch,
) -> Result<EventHeader, FileError> {
    let line: u64 = content.get()?;
    let weight: f32 = content.get()?;
    if line >= LINE_LIMIT || !(0.0..=f32::MAX).contains(&weight) {
        return Err(INCONSISTENT);
    }
    if shape == Shape::Numbered && content.rest.first() == Some(&label_kind::LIST) {
        take_list(content, batch)?;
    }
    Ok(EventHeader { weight, label: take_label(content)?, ..EventHeader::on_line(line + lines) })
}

#[cold]
fn take_list(content: &mut ByteReader, batch: &mut Batch) -> Result<(), FileError> {
    content.get::<u8>()?;
    let mut previous = None;
    for _ in 0..content.get::<u32>()? {
        let action: u32 = content.get()?;
        let cost = Some(content.get::<f32>()?).filter(|cost| !cost.is_nan());
        if action == u32::MAX || previous.replace(action) >= Some(action) || !cost.is_none_or(is_usable) {
            return Err(BAD_LABEL);
        }
        batch.push_listed(ListedAction { action, cost });
    }
    Ok(())
}

#[inline(always)]
fn take_label(content: &mut ByteReader) -> Result<Label, FileError> {
    match content.get()? {
        label_kind::NONE => Ok(Label::None),
        label_kind::SAVE_REQUEST => Ok(Label::SaveRequest),
        label_kind::VALUE => {
            let target = content.get()?;
            let initial = content.get()?;
            if !is_usable(target) || !is_usable(initial) {
                return Err(BAD_LABEL);
            }
            Ok(Label::Value { target, initial })
        }
        label_kind::CLASS => Ok(Label::Class(content.get()?)),
        label_kind::OUTCOME => {
            let outcome =
                Outcome { action: content.get()?, cost: content.get()?, probability: content.get()? };
            if outcome.action == u32::MAX || outcome.check().is_err() {
                return Err(BAD_LABEL);
            }
            Ok(Label::Outcome(outcome))
        }
        _ => Err(FileError::TooNew),
    }
}

/// Reads `count` items of `N` bytes each.
#[inline(always)]
fn take_array<'a, const N: usize>(
    content: &mut ByteReader<'a>,
    count: u32,
) -> Result<&'a [[u8; N]], FileError> {
    let length = (count as usize).checked_mul(N).ok_or(INCONSISTENT)?;
    Ok(content.bytes(length)?.as_chunks().0)
}

/// The setting that a byte stands for: 0 if it does not apply to the source, 1 for off and 2 for on.
fn switch(byte: u8) -> Option<bool> {
    (byte > 0).then_some(byte == 2)
}
