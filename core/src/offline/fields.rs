//! The fields and the actions of events by their own names. The events must come from a parser that keeps names.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use crate::data::{Batch, Event, FeatureName, Row, TableSchema};
use crate::util::number::{parse, push_general};
use crate::util::sort::Sorter;

/// The value of a field that an event lacks, and the name of the group of all rare values.
const MISSING: &str = "(none)";
const OTHER: &str = "(other)";
/// Past this many values, new numbers are rounded to two digits.
const MAX_EXACT: usize = 256;
/// Past this many, new values count as rare.
const MAX_VALUES: usize = 1024;
/// More numbers than this fall into [`BANDS`] of about equal size.
const MAX_NUMBERS: usize = 10;
const BANDS: u64 = 5;
/// The most fields of a context that are examined for splitting a log.
const MAX_SPLITTING_FIELDS: usize = 64;

/// Numbers for the values of one field, as they come.
#[derive(Debug, Clone, Default)]
pub(super) struct Values {
    numbers: BTreeMap<String, usize>,
    /// The events of each.
    counts: Vec<u64>,
}

/// Some of a field's values, which are reported as one.
#[derive(Debug, Clone)]
pub(super) struct Group {
    pub name: String,
    pub members: Vec<usize>,
    pub events: u64,
}

impl Values {
    /// Counts an event's value, and returns its number.
    pub fn add(&mut self, value: Option<String>) -> usize {
        let mut value = value.unwrap_or_else(|| MISSING.into());
        if self.counts.len() >= MAX_EXACT && !self.numbers.contains_key(&value) {
            value = number_of(&value)
                .map_or(value, |number| spell(number_of(&spell(number, 2)).unwrap_or(number), 6));
        }
        if self.counts.len() >= MAX_VALUES && !self.numbers.contains_key(&value) {
            value = OTHER.into();
        }
        let number = *self.numbers.entry(value).or_insert(self.counts.len());
        self.counts.resize(self.numbers.len(), 0);
        self.counts[number] += 1;
        number
    }

    /// Whether any event has had the field.
    pub fn has_any(&self) -> bool {
        self.numbers.keys().any(|value| value != MISSING)
    }

    /// Numbers in their order, or else the `most` commonest values and then all others.
    pub fn groups(&self, most: usize) -> Vec<Group> {
        let single = |(value, &number): (&String, &usize)| Group {
            name: value.clone(),
            members: vec![number],
            events: self.counts[number],
        };
        let singles: Vec<Group> = self.numbers.iter().map(single).collect();
        let is_special = |group: &Group| [MISSING, OTHER].contains(&group.name.as_str());
        let is_numeric = singles.iter().all(|group| is_special(group) || number_of(&group.name).is_some());
        let mut order: Vec<usize> = (0..singles.len()).filter(|at| !is_special(&singles[*at])).collect();
        Sorter::default().sort(&mut order, |&at| match is_numeric {
            true => number_of(&singles[at].name).unwrap_or(0.0),
            false => -(singles[at].events as f32),
        });
        let sorted: Vec<&Group> = order.iter().map(|&at| &singles[at]).collect();
        let kept = if is_numeric { sorted.len() } else { most.min(sorted.len()) };
        let mut groups: Vec<Group> = if is_numeric && kept > MAX_NUMBERS {
            bands(&sorted)
        } else {
            sorted[..kept].iter().copied().cloned().collect()
        };
        let mut others = sorted[kept..].to_vec();
        others.extend(singles.iter().find(|group| group.name == OTHER));
        groups.extend((!others.is_empty()).then(|| Group::union(OTHER.into(), &others)));
        groups.extend(singles.iter().find(|group| group.name == MISSING).cloned());
        groups
    }
}

impl Group {
    fn union(name: String, groups: &[&Self]) -> Self {
        let members = groups.iter().flat_map(|group| group.members.iter().copied()).collect();
        Self { name, members, events: groups.iter().map(|group| group.events).sum() }
    }
}

/// The row that has an event's context. Where there is no shared row, every action's has it.
pub(super) fn context_of<'a>(event: &Event<'a>) -> Row<'a> {
    if event.shared.is_empty() && !event.names_action { event.actions.get(0) } else { event.shared }
}

/// The fields of the events' contexts in which two groups of values each have a twentieth of the events, in the order
/// in which they come. An id, a time or a constant has no such groups.
pub(super) fn splitting_fields(batch: &Batch) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    for event in batch.events() {
        for name in context_of(&event).names {
            let field = name.field_and_word().0;
            // A vector's elements have positions for names.
            let is_named = !field.is_empty() && number_of(field).is_none();
            if is_named && fields.len() < MAX_SPLITTING_FIELDS && !fields.iter().any(|known| known == field) {
                fields.push(field.into());
            }
        }
    }
    fields.retain(|field| {
        let mut values = Values::default();
        for event in batch.events() {
            values.add(value_of(&context_of(&event), field));
        }
        let is_common =
            |group: &&Group| group.name != OTHER && 20 * group.events >= batch.len().max(40) as u64;
        values.groups(MAX_NUMBERS).iter().filter(is_common).count() >= 2
    });
    fields
}

/// What a row has in the field of this name, which may start with its namespace.
pub(super) fn value_of(row: &Row, field: &str) -> Option<String> {
    let (name, value) = row.names.iter().zip(row.values).find(|(name, _)| is_of_field(name, field))?;
    Some(match name.field_and_word().1 {
        "" if name.source.is_empty() => spell(*value, 7),
        "" => name.source.clone(),
        word => word.into(),
    })
}

/// What a listed or named action is called: its name, its `id`, or else its first feature.
pub(super) fn name_of_action(action: &Row, is_named: bool) -> Option<String> {
    if is_named {
        return Some(String::from_utf8_lossy(action.tag).into_owned());
    }
    value_of(action, "id").or_else(|| {
        let (name, value) = action.names.iter().zip(action.values).next()?;
        Some(match name.field_and_word() {
            (field, "") if !name.source.is_empty() => format!("{field} {}", name.source),
            (field, "") if *value == 1.0 => field.into(),
            (field, "") => format!("{field} {}", spell(*value, 7)),
            (_, word) => word.into(),
        })
    })
}

/// What a log calls the numbered action at this position.
pub(super) fn name_of_number(action: u32, table: Option<&TableSchema>) -> String {
    let roles = table.map(|table| &table.roles);
    let first = u32::from(!roles.is_some_and(|roles| roles.actions_from_zero));
    roles
        .and_then(|roles| roles.choices.get(action as usize).cloned())
        .unwrap_or_else(|| (action + first).to_string())
}

/// The number that a cell or a value is, with either decimal mark.
pub(super) fn number_of(text: &str) -> Option<f32> {
    parse(text.replace(',', ".").as_bytes()).filter(|number| number.is_finite())
}

fn is_of_field(feature: &FeatureName, field: &str) -> bool {
    let own = feature.field_and_word().0;
    let after_namespace =
        field.strip_prefix(&feature.namespace).and_then(|rest| rest.strip_prefix(['^', '|', '.']));
    own.eq_ignore_ascii_case(field) || after_namespace.is_some_and(|rest| own.eq_ignore_ascii_case(rest))
}

fn spell(number: f32, digits: i32) -> String {
    let mut text = Vec::new();
    push_general(&mut text, number.into(), digits);
    String::from_utf8_lossy(&text).into_owned()
}

/// Joins numbers, which are sorted, into bands.
fn bands(numbers: &[&Group]) -> Vec<Group> {
    let total: u64 = numbers.iter().map(|group| group.events).sum();
    let mut bands = Vec::new();
    let mut start = 0;
    let mut events = 0;
    for (at, last) in numbers.iter().enumerate() {
        let band = events * BANDS / total;
        events += last.events;
        if events * BANDS / total > band {
            let name = if at == start {
                last.name.clone()
            } else {
                format!("{} to {}", numbers[start].name, last.name)
            };
            bands.push(Group::union(name, &numbers[start..=at]));
            start = at + 1;
        }
    }
    bands
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups_of(values: impl Iterator<Item = Option<String>>) -> Vec<(String, u64)> {
        let mut known = Values::default();
        values.for_each(|value| _ = known.add(value));
        known.groups(2).into_iter().map(|group| (group.name, group.events)).collect()
    }

    #[test]
    fn words_are_grouped_by_how_common_they_are() {
        let words =
            ["b", "a", "b", "", "c", "d", "a", "b"].map(|word| (!word.is_empty()).then(|| word.into()));
        let expected =
            [("b", 3), ("a", 2), (OTHER, 2), (MISSING, 1)].map(|(name, events)| (name.into(), events));
        assert_eq!(groups_of(words.into_iter()), expected);
    }

    #[test]
    fn many_numbers_fall_into_bands_however_many_differ() {
        let ages = groups_of((0..500).map(|event| Some((10 + event % 50).to_string())));
        assert_eq!([&ages[0], &ages[4]], [&("10 to 19".into(), 100), &("50 to 59".into(), 100)]);
        let incomes = groups_of((0..50_000).map(|event| Some((event * 7919 % 50_000).to_string())));
        assert!(
            incomes.len() == 5 && incomes.iter().all(|(_, events)| events.abs_diff(10_000) < 1100),
            "{incomes:?}"
        );
    }
}
