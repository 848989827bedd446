//! A table's layout from its headings. Each field of a struct is a column, called `struct.field`.

use alloc::collections::BTreeMap;
use alloc::{string::String, vec::Vec};

use super::Heading;
use crate::data::roles::is_called;
use crate::data::{Role, Roles};
use crate::format::object::NAME_KEYS;
use crate::format::table::feature_column::split_name;
use crate::format::table::layout::TableLayout;
use crate::format::table::{TableOptions, Wanted};
use crate::util::error::Fault;

/// The names of a list that holds each row's actions, where no other is named.
const ACTION_LISTS: [&str; 2] = ["actions", "_multi"];

pub(super) fn names_of(headings: &[Heading]) -> Vec<Vec<u8>> {
    headings.iter().map(|heading| heading.path.join(".").into_bytes()).collect()
}

pub(super) fn layout_of(
    headings: &[Heading],
    given: &Roles,
    options: TableOptions,
    wanted: Wanted,
) -> Result<TableLayout, Fault> {
    let mut names = names_of(headings);
    let mut given = given.clone();
    given.categorical = with_fields_of_structs(&given.categorical, headings);
    given.ignored = with_fields_of_structs(&given.ignored, headings);
    let mut roles = wanted.roles_for(&mut names, &given);
    // A learner that has its actions by name keeps to those.
    let is_free =
        [Role::Actions, Role::Group, Role::Label].iter().all(|role| roles.column_of(*role).is_none());
    if options.names_actions && is_free && !wanted.knows(Role::Action) {
        let is_list = |name: &&str| {
            let has_name =
                |(heading, own): (&Heading, &Vec<u8>)| heading.item_fields.is_some() && is_called(own, name);
            headings.iter().zip(&names).any(has_name) && !roles.requires(name)
        };
        if let Some(name) = ACTION_LISTS.into_iter().find(is_list) {
            roles = roles.with(Role::Actions, name);
        }
    }
    let named =
        headings.iter().zip(&names).map(|(heading, name)| (!heading.path.is_empty()).then_some(&name[..]));
    let mut layout = wanted.layout(&named.collect::<Vec<_>>(), &roles, options)?;
    wanted.check_label(&layout)?;
    if let Some(column) =
        layout.column_of(Role::Actions).filter(|column| headings[*column].item_fields.is_none())
    {
        return Err(Fault::field(&names[column], "a column of lists, to hold each row's actions"));
    }
    if !options.infers_types {
        layout.respell(spellings_of_fields(headings, &names));
    }
    Ok(layout)
}

/// The field of a listed action that has its name: the one that is called as the action column is, or else its id.
pub(super) fn id_key(headings: &[Heading], layout: &TableLayout) -> Option<String> {
    let fields = headings[layout.column_of(Role::Actions)?].item_fields.as_ref()?;
    let action_column = layout.column_of(Role::Action).map(|column| &layout.names[column][..]);
    let find = |key: &[u8]| fields.iter().find(|field| is_called(key, field));
    action_column.into_iter().chain(NAME_KEYS).find_map(find).cloned()
}

/// The `names`, with the columns of a struct's fields in place of that struct's.
fn with_fields_of_structs(names: &[String], headings: &[Heading]) -> Vec<String> {
    let mut columns = Vec::new();
    for name in names {
        let is_inside = |heading: &&Heading| {
            (1..heading.path.len()).any(|depth| is_called(heading.path[..depth].join(".").as_bytes(), name))
        };
        let count = columns.len();
        columns.extend(headings.iter().filter(is_inside).map(|heading| heading.path.join(".")));
        if columns.len() == count {
            columns.push(name.clone());
        }
    }
    columns
}

/// To Vowpal Wabbit's learners, a field is in the namespace of the innermost struct, and a nested cell is one of its own.
fn spellings_of_fields(headings: &[Heading], names: &[Vec<u8>]) -> BTreeMap<usize, Vec<u8>> {
    let mut spellings = BTreeMap::new();
    for (column, (heading, name)) in headings.iter().zip(names).enumerate() {
        let (before, own) = name.split_at(name.len() - heading.path.last().map_or(0, String::len));
        let namespace = match &heading.path[..] {
            _ if heading.is_nested => split_name(own).1,
            [.., parent, _] => &before[before.len() - parent.len() - 1..before.len() - 1],
            _ => continue,
        };
        spellings.insert(column, [namespace, split_name(own).1].join(&b'|'));
    }
    spellings
}
