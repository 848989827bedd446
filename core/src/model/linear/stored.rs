//! A linear model's weights as sections of `.lvr`. `docs/models.md` specifies them.

use alloc::vec::Vec;
use core::ops::Range;

use super::Weights;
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
    let mut entries = Vec::new();
    for start in (0..weights.table.len()).step_by(SECTION_SLOTS) {
        let slots = start..weights.table.len().min(start + SECTION_SLOTS);
        for_each_other(weights, slots, blank, contents, |slot| {
            let position = (slot - start) as u16;
            if contents.has_optimizer() {
                position.put(&mut entries);
                weights.table[slot].put(&mut entries);
                for float in weights.state_of(slot) {
                    float.put(&mut entries);
                }
            } else if weights.penalized(slot) != usual_weight {
                position.put(&mut entries);
                weights.penalized(slot).put(&mut entries);
            }
        });
        if !entries.is_empty() {
            file.write_section(WEIGHTS, |out| {
                (start as u32).put(out);
                out.append(&mut entries);
            });
            sink(&file.bytes);
            file.bytes.clear();
        }
    }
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
            let weight =
                weights.table.get_mut(slot).ok_or(FileError::Damaged("a weight is outside the table"))?;
            *weight = section.get()?;
            if contents.has_optimizer() {
                for float in weights.state_of_mut(slot) {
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
pub(crate) fn for_each_used(weights: &Weights, contents: Contents, visit: impl FnMut(usize)) {
    for_each_other(weights, 0..weights.table.len(), Slot { weight: 0.0, first_state: 0.0 }, contents, visit);
}

/// A slot's weight, and the first float of its state. The other floats are 0.
#[derive(Clone, Copy)]
struct Slot {
    weight: f32,
    first_state: f32,
}

/// Visits those of `slots` that differ from `blank` in any bit, in order.
fn for_each_other(
    weights: &Weights,
    slots: Range<usize>,
    blank: Slot,
    contents: Contents,
    mut visit: impl FnMut(usize),
) {
    const STRETCH: usize = 16;
    let width = if contents.has_optimizer() { weights.layout.state_width } else { 0 };
    let bits = |floats: &[f32]| floats.iter().fold(0, |all, float| all | float.to_bits());
    let blank_bits = bits(&[blank.weight, blank.first_state]);
    for start in slots.clone().step_by(STRETCH) {
        let end = slots.end.min(start + STRETCH);
        // Most of a large table is untouched, and so all zeros.
        if blank_bits | bits(&weights.table[start..end]) | bits(&weights.state[start * width..end * width])
            == 0
        {
            continue;
        }
        for slot in start..end {
            let has_other_state = match &weights.state_of(slot)[..width] {
                [first, rest @ ..] => first.to_bits() != blank.first_state.to_bits() || bits(rest) != 0,
                [] => false,
            };
            if has_other_state || weights.table[slot].to_bits() != blank.weight.to_bits() {
                visit(slot);
            }
        }
    }
}
