//! Fields that have one value in two spellings, such as `free` and `FREE`. Those are two categories, as ids must be.

use alloc::{string::String, vec::Vec};

use super::{MAX_FIELDS, list_names, path_of};
use crate::data::{Event, FieldId, Row};
use crate::format::is_id_name;
use crate::learner::Warning;
use crate::util::math::scatter;

/// The size of the table of values. One that is overwritten there is forgotten.
const SLOTS: usize = 1 << 11;

#[derive(Debug, Clone, Default)]
pub(super) struct Spellings {
    /// The number of events so far.
    pub events: usize,
    /// Sorted by id.
    fields: Vec<NamedField>,
    /// Recent categories, at places that their bare values pick.
    seen: Vec<Category>,
}

#[derive(Debug, Clone)]
struct NamedField {
    id: FieldId,
    name: String,
    has_two_spellings: bool,
    /// Whether it has had words, which count in any spelling.
    is_text: bool,
}

#[derive(Debug, Clone, Copy, Default)]
struct Category {
    /// A hash of its field and its [bare value](crate::data::FieldKind::Category).
    value: u32,
    index: u32,
}

impl Spellings {
    /// Notes the names of a row's fields, if it has them.
    pub fn add_names(&mut self, row: &Row) {
        for (at, name) in row.names.iter().enumerate() {
            if let Err(position) = self.find(row.field(at))
                && self.fields.len() < MAX_FIELDS
                && !is_id_name(name.name.as_bytes())
            {
                let field = NamedField {
                    id: row.field(at),
                    name: path_of(name),
                    has_two_spellings: false,
                    is_text: false,
                };
                self.fields.insert(position, field);
            }
        }
    }

    pub fn add(&mut self, event: &Event) {
        self.events = self.events.saturating_add(1);
        self.seen.resize(SLOTS, Category::default());
        for row in event.context_and_actions() {
            for bare in (1..row.len()).filter(|at| row.values[*at] == 0.0) {
                let field = row.field(bare);
                if row.field(bare - 1) == field {
                    let value = scatter(field.0) ^ row.indices[bare];
                    self.add_category(field, Category { value, index: row.indices[bare - 1] });
                } else if let Ok(position) = self.find(field) {
                    self.fields[position].is_text = true;
                }
            }
        }
    }

    pub fn warning(&self) -> Option<Warning> {
        let mixed = self.fields.iter().filter(|field| field.has_two_spellings && !field.is_text);
        list_names(mixed.map(|field| field.name.as_str())).map(|fields| Warning::AlikeValues { fields })
    }

    fn add_category(&mut self, field: FieldId, category: Category) {
        let earlier = core::mem::replace(&mut self.seen[category.value as usize % SLOTS], category);
        if earlier.value == category.value
            && earlier.index != category.index
            && let Ok(position) = self.find(field)
        {
            self.fields[position].has_two_spellings = true;
        }
    }

    fn find(&self, id: FieldId) -> Result<usize, usize> {
        self.fields.binary_search_by_key(&id, |field| field.id)
    }
}
