//! Numbers for the fields. The weights that cross two groups of terms share a prior.
//!
//! A field of categories is one group. A number is four: its presence, its slope, and its two splines.

use alloc::{vec, vec::Vec};

use bytemuck::{Pod, Zeroable};

use super::Side;
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// The group of the term that every row has.
pub(in crate::model::auto) const BIAS_GROUP: u8 = 0;
/// The group of all the fields that have none of their own.
pub(super) const OTHER_GROUP: u8 = 1;
const MAX_CONTEXT_GROUPS: usize = 255;
const MAX_ACTION_GROUPS: usize = 96;
/// Numbers leave this many groups for other fields that come later.
const RESERVED_GROUPS: usize = 24;
/// A group seldom repeats while less than this share of its categories have come before, averaged at this rate.
const MIN_REPEATS: f32 = 0.02;
const REPEAT_RATE: f32 = 1.0 / 64.0;
/// The size of the hash table, which is never half full.
const SLOTS: usize = 512;

/// How many groups each side has.
#[derive(Debug, Clone, Copy)]
pub(in crate::model::auto) struct GroupCounts {
    pub context: usize,
    pub action: usize,
}

impl GroupCounts {
    /// Whether the actions have more than a name, which is one field of categories.
    pub fn describes_actions(self) -> bool {
        self.action > usize::from(OTHER_GROUP) + 2
    }
}

/// For each group of another model, the number that it has in this one, unless its terms mean something else here.
pub(super) type GroupNumbers = [Option<u8>; 1 << u8::BITS];

/// Some of one side's groups.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::model::auto) struct GroupSet(u64);

/// A field, and how many consecutive groups it takes.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Field {
    pub key: u32,
    pub groups: u32,
}

/// The groups of one side, numbered in the order that their fields came.
#[derive(Debug, Clone)]
pub(super) struct Groups {
    fields: Vec<Field>,
    /// A hash table with linear probing.
    slots: Vec<Slot>,
    /// For each group, the recent share of its categories that had come before.
    repeats: Vec<f32>,
    limit: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    key: u32,
    /// The field's first group, or 0 in an empty slot.
    first: u8,
    groups: u8,
}

impl GroupSet {
    /// Any group, of either side.
    pub const ALL: Self = Self(u64::MAX);

    pub fn insert(&mut self, group: u8) {
        self.0 |= 1u64.rotate_left(group.into());
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of `count` groups from `first` on. Groups that are 64 apart are not told apart.
    #[inline(always)]
    pub fn has_any(self, first: u8, count: u32) -> bool {
        self.0.rotate_right(first.into()) & ((1 << count) - 1) != 0
    }
}

impl Groups {
    pub fn new(side: Side) -> Self {
        let limit = match side {
            Side::Context => MAX_CONTEXT_GROUPS,
            Side::Action => MAX_ACTION_GROUPS,
        };
        Self {
            fields: Vec::new(),
            slots: vec![Slot::default(); SLOTS],
            repeats: vec![1.0; OTHER_GROUP as usize + 1],
            limit,
        }
    }

    pub fn count(&self) -> usize {
        self.repeats.len()
    }

    /// Whether a new category of this group is unlikely to come again, as a request's id or a timestamp is.
    #[inline]
    pub fn seldom_repeats(&self, group: u8) -> bool {
        self.repeats(group) < MIN_REPEATS
    }

    /// The recent share of a group's categories that had come before.
    #[inline]
    pub fn repeats(&self, group: u8) -> f32 {
        self.repeats[usize::from(group)]
    }

    /// Notes whether a category of this `group`, or of none of its own, has come before.
    #[inline]
    pub fn count_repeat(&mut self, group: Option<u8>, has_come_before: bool) {
        let repeats = &mut self.repeats[usize::from(group.unwrap_or(OTHER_GROUP))];
        *repeats += REPEAT_RATE * (f32::from(has_come_before) - *repeats);
    }

    /// The field's first group, if it has its own.
    #[inline]
    pub fn first_of(&self, field: Field) -> Option<u8> {
        let slot = self.slots[self.slot_of(field.key)];
        (u32::from(slot.groups) == field.groups).then_some(slot.first)
    }

    /// Gives a field its groups. Returns `false` if it has them already, or there is no room.
    pub fn insert(&mut self, field: Field) -> bool {
        let slot = self.slot_of(field.key);
        let reserved = if field.groups > 1 { RESERVED_GROUPS } else { 0 };
        let room = self.limit.saturating_sub(self.count() + reserved);
        if self.slots[slot].first != 0 || !(1..=room).contains(&(field.groups as usize)) {
            return false;
        }
        self.slots[slot] = Slot { key: field.key, first: self.count() as u8, groups: field.groups as u8 };
        self.repeats.resize(self.count() + field.groups as usize, 1.0);
        self.fields.push(field);
        true
    }

    /// Takes in another model's fields, as far as there is room. Returns the numbers that its groups have here.
    pub fn absorb(&mut self, other: &Self) -> GroupNumbers {
        let mut numbers = [Some(OTHER_GROUP); 1 << u8::BITS];
        numbers[usize::from(BIAS_GROUP)] = Some(BIAS_GROUP);
        for &field in &other.fields {
            self.insert(field);
            if let Some((first, others_first)) = self.first_of(field).zip(other.first_of(field)) {
                for offset in 0..field.groups as u8 {
                    numbers[usize::from(others_first + offset)] = Some(first + offset);
                }
            }
        }
        numbers
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_counted(&self.fields);
        lists.put_all(&self.repeats);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        let fields: Vec<Field> = lists.counted(self.limit)?;
        if fields.into_iter().all(|field| self.insert(field)) {
            lists.fill(&mut self.repeats)
        } else {
            Err(ListReader::DAMAGED)
        }
    }

    /// The slot that has this key, or the empty one where it belongs.
    #[inline]
    fn slot_of(&self, key: u32) -> usize {
        let mut slot = key as usize % SLOTS;
        while self.slots[slot].key != key && self.slots[slot].first != 0 {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}
