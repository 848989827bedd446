//! The content of `.lvd` sections, from a batch.

use alloc::vec::Vec;

use super::{BY_DEFAULT_POLICY, HAS_SHARED, INFERRED, label_kind};
use crate::data::{Batch, Event, EventHeader, Label, ListedAction, Row, SourceInfo};
use crate::util::bytes::{Field, put_counted};

pub(super) fn put_source_info(source_info: SourceInfo, out: &mut Vec<u8>) {
    let hasher = source_info.hasher();
    (source_info.shape as u8).put(out);
    (source_info.affixes << 1 | u8::from(source_info.is_table)).put(out);
    put_switch(hasher.map(|hasher| hasher.hashes_numbers), out);
    if source_info.is_inferred {
        INFERRED.put(out);
    } else {
        put_switch(source_info.chain_hash, out);
    }
    hasher.map_or(0, |hasher| hasher.seed).put(out);
}

/// Appends all of a batch's features, and then its events.
pub(super) fn put_batch(batch: &Batch, out: &mut Vec<u8>) {
    (batch.indices().len() as u32).put(out);
    (batch.stored_ids().len() as u32).put(out);
    out.extend(batch.indices().iter().flat_map(|index| index.to_le_bytes()));
    out.extend(batch.values().iter().flat_map(|value| value.to_le_bytes()));
    out.extend(batch.stored_ids().iter().flat_map(|id| id.to_le_bytes()));
    for index in 0..batch.len() {
        put_event(&batch.event(index), batch.header(index), out);
    }
}

fn put_event(event: &Event, header: &EventHeader, out: &mut Vec<u8>) {
    (u8::from(header.has_shared) * HAS_SHARED + u8::from(header.by_default_policy) * BY_DEFAULT_POLICY)
        .put(out);
    put_header(header, event.listed, out);
    (event.actions.len() as u32).put(out);
    (event.slots.rows.len() as u32).put(out);
    if header.has_shared {
        put_row(&event.shared, out);
    }
    for row in event.actions.iter().chain(event.slots.rows.iter()) {
        put_row(&row, out);
    }
    for header in event.actions.row_headers() {
        put_header(&header.as_example(), &[], out);
    }
    for slot in event.slots.iter() {
        put_label(slot.outcome.map_or(Label::None, Label::Outcome), out);
        (slot.allowed.len() as u32).put(out);
        for action in slot.allowed {
            action.put(out);
        }
    }
}

/// Appends a row's namespaces with their lengths, and its tag.
#[inline(always)]
fn put_row(row: &Row, out: &mut Vec<u8>) {
    (row.spans.len() as u16).put(out);
    for span in row.spans {
        span.namespace.put(out);
        (span.end - span.start).put(out);
    }
    put_counted(row.tag, out);
}

/// Appends the line, weight and label of an event, or of a row of a group.
fn put_header(header: &EventHeader, listed: &[ListedAction], out: &mut Vec<u8>) {
    header.line.put(out);
    header.weight.put(out);
    if !listed.is_empty() {
        label_kind::LIST.put(out);
        (listed.len() as u32).put(out);
        for ListedAction { action, cost } in listed {
            action.put(out);
            cost.unwrap_or(f32::NAN).put(out);
        }
    }
    put_label(header.label, out);
}

fn put_label(label: Label, out: &mut Vec<u8>) {
    match label {
        Label::None => label_kind::NONE.put(out),
        Label::SaveRequest => label_kind::SAVE_REQUEST.put(out),
        Label::Value { target, initial } => {
            label_kind::VALUE.put(out);
            target.put(out);
            initial.put(out);
        }
        Label::Class(class) => {
            label_kind::CLASS.put(out);
            class.put(out);
        }
        Label::Outcome(outcome) => {
            label_kind::OUTCOME.put(out);
            outcome.action.put(out);
            outcome.cost.put(out);
            outcome.probability.put(out);
        }
    }
}

/// Appends a setting that may not apply to the source.
fn put_switch(setting: Option<bool>, out: &mut Vec<u8>) {
    out.push(match setting {
        None => 0,
        Some(false) => 1,
        Some(true) => 2,
    });
}
