//! A linear model's weights as sections of `.lvr`. `docs/formats.md` specifies them.

use alloc::vec::Vec;

use super::{Entry, Weights};
use crate::model::Contents;
use crate::util::bytes::{ByteReader, Field, Sink};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

pub(super) const WEIGHTS: Tag = *b"WGHT";

/// The slots of one section, so that a `u16` can say which.
const SECTION_SLOTS: usize = 1 << 16;

pub(super) fn write(weights: &Weights, file: &mut SectionWriter, contents: Contents, sink: Sink) {
    let usual_weight = weights.usual_weight(contents);
    let blank = Slot { weight: weights.layout.initial_weight, first_state: weights.layout.initial_state };
    let mut end_section = |start: usize, entries: &mut Vec<u8>| {
        if !entries.is_empty() {
            file.write_section(WEIGHTS, |out| {
                (start as u32).put(out);
                out.append(entries);
            });
            sink(&file.bytes);
            file.bytes.clear();
        }
    };
    let mut start = 0;
    let mut entries = Vec::new();
    for_each_other(weights, blank, contents, &mut |slot, entry| {
        if slot - start >= SECTION_SLOTS {
            end_section(start, &mut entries);
            start = slot - slot % SECTION_SLOTS;
        }
        let position = (slot - start) as u16;
        if contents.has_optimizer() {
            position.put(&mut entries);
            entry.weight.put(&mut entries);
            for float in entry.state {
                float.put(&mut entries);
            }
        } else if weights.penalize(entry.weight) != usual_weight {
            position.put(&mut entries);
            weights.penalize(entry.weight).put(&mut entries);
        }
    });
    end_section(start, &mut entries);
}

pub(super) fn read(
    weights: &mut Weights,
    sections: &[(Tag, ByteReader)],
    contents: Contents,
) -> Result<(), FileError> {
    for (_, mut section) in sections.iter().copied().filter(|(tag, _)| *tag == WEIGHTS) {
        let start: u32 = section.get()?;
        while !section.rest.is_empty() {
            let slot = (start as usize).saturating_add(section.get::<u16>()?.into());
            if slot >= weights.slots() {
                return Err(FileError::Damaged("a weight is outside the table"));
            }
            let entry = weights.entry_mut(slot);
            *entry.weight = section.get()?;
            if contents.has_optimizer() {
                for float in entry.state {
                    *float = section.get()?;
                }
            }
        }
    }
    Ok(())
}

impl Weights {
    /// The weight of every slot that a file does not list. A file without the optimizer's state holds weights with
    /// their penalties applied.
    pub fn usual_weight(&self, contents: Contents) -> f32 {
        let initial = self.layout.initial_weight;
        if contents.has_optimizer() { initial } else { self.penalize(initial) }
    }
}

/// Visits the slots whose weight is not 0, or whose state is not if `contents` has that, in order.
pub(crate) fn for_each_used(weights: &Weights, contents: Contents, visit: &mut dyn FnMut(usize, Entry)) {
    for_each_other(weights, Slot { weight: 0.0, first_state: 0.0 }, contents, visit);
}

/// A slot's weight, and the first float of its state. The other floats are 0.
#[derive(Clone, Copy)]
struct Slot {
    weight: f32,
    first_state: f32,
}

/// Visits the slots that differ from `blank` in any bit, in order.
fn for_each_other(weights: &Weights, blank: Slot, contents: Contents, visit: &mut dyn FnMut(usize, Entry)) {
    const STRETCH: usize = 16;
    let width = if contents.has_optimizer() { weights.layout.state_width } else { 0 };
    let bits = |floats: &[f32]| floats.iter().fold(0, |all, float| all | float.to_bits());
    let blank_bits = bits(&[blank.weight, blank.first_state]);
    let mut visit_stretch = |first_slot: usize, start: usize, end: usize| {
        // Much of a table is untouched, and so all zeros.
        if blank_bits | bits(&weights.table[start..end]) | bits(&weights.state[start * width..end * width])
            == 0
        {
            return;
        }
        for (slot, place) in (first_slot..).zip(start..end) {
            let entry = weights.entry_at(place);
            let has_other_state = match &entry.state[..width] {
                [first, rest @ ..] => first.to_bits() != blank.first_state.to_bits() || bits(rest) != 0,
                [] => false,
            };
            if has_other_state || entry.weight.to_bits() != blank.weight.to_bits() {
                visit(slot, entry);
            }
        }
    };
    if let Some(directory) = weights.directory() {
        let mut groups: Vec<_> = directory.groups().collect();
        groups.sort_unstable_by_key(|(slot, _)| *slot);
        for (slot, place) in groups {
            visit_stretch(slot, place, place + directory.group_len());
        }
    } else {
        for start in (0..weights.slots()).step_by(STRETCH) {
            visit_stretch(start, start, weights.slots().min(start + STRETCH));
        }
    }
}
