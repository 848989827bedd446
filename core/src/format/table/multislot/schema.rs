//! What the fields of a MultiSlot line are, which the line itself does not say.

use alloc::{string::String, vec::Vec};

use serde::Deserialize;

use crate::data::Shape;
use crate::data::roles::{Role, shape_of};
use crate::format::table::check_column_count;
use crate::util::error::Fault;

/// The fields of each line. It deserializes from JSON such as
/// `{"instance_id": true, "slots": [{"name": "click", "type": "uint64", "role": "label"}]}`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "UncheckedSchema")]
pub struct Schema {
    pub(super) has_id: bool,
    pub(super) has_content: bool,
    pub(super) slots: Vec<Slot>,
    pub(super) shape: Shape,
}

/// A schema as its JSON has it.
#[derive(Deserialize)]
#[serde(expecting = "a schema", deny_unknown_fields)]
struct UncheckedSchema {
    #[serde(default, alias = "ins_id", alias = "parse_ins_id")]
    instance_id: bool,
    #[serde(default, alias = "parse_content")]
    content: bool,
    slots: Vec<Slot>,
}

/// One list of values on each line.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Slot {
    /// The slot's name, which is also its namespace. Flags name that by its first letter.
    pub name: String,
    /// The type of the slot's values.
    #[serde(rename = "type")]
    pub kind: SlotType,
    /// Whether the slot is dense. A dense slot keeps its zeros, and never stands in the way of a merge.
    #[serde(default, alias = "is_dense")]
    pub dense: bool,
    /// Whether the slot is read. One that is not used is passed over.
    #[serde(default = "used_by_default", alias = "is_used")]
    pub used: bool,
    /// A dense slot's dimensions, whose product is its count. A negative one stands for the batch.
    #[serde(default)]
    pub shape: Vec<i32>,
    /// The slot's role, if it is not a feature. It then has one value, and a 0 there is a 0.
    #[serde(default)]
    pub role: Option<Role>,
}

/// What a slot's values are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SlotType {
    /// Ids, each a feature of value 1.
    #[serde(alias = "int64")]
    Uint64,
    /// A vector of numbers, each a feature named by its position.
    #[serde(alias = "float32")]
    Float,
}

impl Schema {
    /// Checks the slots, which come after the instance id and the content on lines that have those.
    pub fn new(has_id: bool, has_content: bool, slots: Vec<Slot>) -> Result<Self, Fault> {
        check_column_count(slots.len())?;
        let mut names: Vec<&str> = slots.iter().map(|slot| slot.name.as_str()).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Fault::field(pair[0].as_bytes(), "the name of only one slot"));
        }
        let used = || slots.iter().filter(|slot| slot.used);
        if used().next().is_none() {
            return Err(Fault::Structure("the schema has no slot that is used"));
        }
        let roles: Vec<Role> = used().filter_map(|slot| slot.role).collect();
        if roles.iter().any(|role| matches!(role, Role::Group | Role::Tag | Role::Actions)) {
            return Err(Fault::Structure("a slot's role is label, weight, action, reward or probability"));
        }
        Ok(Self { has_id, has_content, shape: shape_of(&roles, true)?, slots })
    }

    /// Whether each line starts with an instance id.
    pub fn has_id(&self) -> bool {
        self.has_id
    }

    /// The slots that records hold.
    pub(super) fn used(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.used)
    }
}

impl TryFrom<UncheckedSchema> for Schema {
    type Error = Fault;

    fn try_from(schema: UncheckedSchema) -> Result<Self, Fault> {
        Self::new(schema.instance_id, schema.content, schema.slots)
    }
}

impl Slot {
    /// A sparse slot of features.
    pub fn new(name: impl Into<String>, kind: SlotType) -> Self {
        Self { name: name.into(), kind, dense: false, used: true, shape: Vec::new(), role: None }
    }

    /// Whether a 0 in this slot is a value, and does not stand for none.
    #[inline]
    pub(super) fn keeps_zeros(&self) -> bool {
        self.dense || self.role.is_some()
    }

    /// Whether the slot may have this many values. None at all is always allowed.
    #[inline]
    pub(super) fn allows(&self, count: u64) -> bool {
        let dimensions = self.shape.iter().filter_map(|length| u64::try_from(*length).ok());
        match self.role {
            Some(_) => count <= 1,
            None if self.dense && !self.shape.is_empty() => {
                count == 0 || count == dimensions.fold(1, u64::saturating_mul)
            }
            None => true,
        }
    }
}

impl SlotType {
    /// The bytes of a value in a record.
    #[inline]
    pub(super) fn size(self) -> usize {
        if self == Self::Uint64 { 8 } else { 4 }
    }
}

fn used_by_default() -> bool {
    true
}
