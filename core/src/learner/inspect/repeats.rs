//! Fields whose values never come again, such as a request's id. Nothing can be learned from those.

use alloc::{string::String, vec::Vec};

use super::{MAX_FIELDS, list_names, path_of};
use crate::data::{Event, FieldId, FieldKind, Row};
use crate::learner::Warning;
use crate::util::math::scatter;

/// The decisions that a field must have been in, without a repeat, to be named.
const MIN_DECISIONS: u32 = 200;
/// The size of the table of values. One that is overwritten there is forgotten.
const SLOTS: usize = 1 << 13;

#[derive(Debug, Clone, Default)]
pub(super) struct Repeats {
    decisions: u32,
    /// Sorted by id.
    fields: Vec<FieldRecord>,
    /// The indices of recent categories, at places that they pick.
    seen: Vec<u32>,
}

#[derive(Debug, Clone)]
struct FieldRecord {
    id: FieldId,
    name: Option<String>,
    /// The number of decisions that have had it, and the last of those.
    decisions: u32,
    last_decision: u32,
    /// Whether it is a number, or has had a category twice.
    is_of_use: bool,
}

impl Repeats {
    pub fn add(&mut self, decision: &Event) {
        self.seen.resize(SLOTS, 0);
        self.decisions = self.decisions.saturating_add(1);
        for row in decision.context_and_actions() {
            self.add_row(&row);
        }
    }

    /// Whether a field that has come more than once has no name so far.
    pub fn lacks_names(&self) -> bool {
        self.fields.iter().any(|field| field.name.is_none() && field.decisions > 1)
    }

    /// A time or a text is several fields of one name, and is of use if any of them is.
    pub fn warning(&self) -> Option<Warning> {
        let is_of_use = |name: &&str| {
            self.fields.iter().any(|field| field.is_of_use && field.name.as_deref() == Some(name))
        };
        let common = self.fields.iter().filter(|field| field.decisions >= MIN_DECISIONS);
        let names = common.filter_map(|field| field.name.as_deref()).filter(|name| !is_of_use(name));
        list_names(names).map(|fields| Warning::NeverRepeats { fields })
    }

    fn add_row(&mut self, row: &Row) {
        for at in (0..row.len()).filter(|at| row.values[*at] != 0.0) {
            let id = row.field(at);
            let position = match self.fields.binary_search_by_key(&id, |field| field.id) {
                Ok(position) => position,
                Err(_) if self.fields.len() == MAX_FIELDS => continue,
                Err(position) => {
                    let is_of_use = id.kind() != FieldKind::Category;
                    self.fields.insert(
                        position,
                        FieldRecord { id, name: None, decisions: 0, last_decision: 0, is_of_use },
                    );
                    position
                }
            };
            let field = &mut self.fields[position];
            field.decisions +=
                u32::from(core::mem::replace(&mut field.last_decision, self.decisions) != self.decisions);
            if field.name.is_none() {
                field.name = row.names.get(at).map(path_of);
            }
            if !field.is_of_use {
                let index = row.indices[at];
                field.is_of_use =
                    core::mem::replace(&mut self.seen[scatter(index) as usize % SLOTS], index) == index;
            }
        }
    }
}
