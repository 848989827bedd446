//! What each column of a table is for.

use alloc::collections::BTreeMap;
use alloc::{string::String, vec::Vec};

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::{Marks, Settings};
use crate::data::{Batch, FeatureName, Shape};
use crate::format::is_usable;
use crate::util::error::{Fault, excerpt};

/// What a column or a slot is, if it is not a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A value, a class, or in a group the row's relevance.
    Label,
    /// The importance weight.
    Weight,
    /// Consecutive rows that agree in it are ranked together.
    Group,
    /// The number of the action that was taken.
    Action,
    /// What came of the action; higher is better.
    Reward,
    /// How likely the logging policy was to take the action.
    Probability,
    /// Text that is copied to the prediction.
    Tag,
}

impl Role {
    /// The role whose name this is, in lower case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
    }
}

/// Which columns of a table are not plain features. Names match in any letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roles {
    /// The columns that have a role. Without a label or a reward here, one called `label` or `_label` is the label.
    pub columns: Vec<(Role, String)>,
    /// Columns whose cells are categories even where they look like numbers.
    pub categorical: Vec<String>,
    /// Columns to leave out.
    pub ignored: Vec<String>,
    /// The words that the label or action column has for 1, 2 and so on.
    pub choices: Vec<String>,
    /// Whether the action column counts from 0, and not from 1.
    pub actions_from_zero: bool,
}

impl Roles {
    /// Gives a column a role.
    #[must_use]
    pub fn with(mut self, role: Role, column: impl Into<String>) -> Self {
        self.columns.push((role, column.into()));
        self
    }

    /// The columns that a table must have.
    pub(super) fn required(&self) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .map(|(_, name)| name)
            .chain(&self.categorical)
            .chain(&self.ignored)
            .map(String::as_str)
    }

    fn role_of(&self, column: &[u8]) -> Option<Role> {
        let named = self.columns.iter().find(|(_, name)| is_called(column, name)).map(|(role, _)| *role);
        let is_free = |roles: &[Role]| !self.columns.iter().any(|(role, _)| roles.contains(role));
        match named {
            None if is_default_label(column) && is_free(&[Role::Label, Role::Reward]) => Some(Role::Label),
            None if is_called(column, "_tag") && is_free(&[Role::Tag]) => Some(Role::Tag),
            _ => named,
        }
    }
}

pub(super) fn is_called(column: &[u8], name: &str) -> bool {
    column.eq_ignore_ascii_case(name.trim().as_bytes())
}

pub(super) fn is_default_label(column: &[u8]) -> bool {
    is_called(column, "label") || is_called(column, "_label")
}

/// The events that a table with these roles holds.
pub(super) fn shape_of(roles: &[Role]) -> Result<Shape, Fault> {
    if (1..roles.len()).any(|at| roles[..at].contains(&roles[at])) {
        return Err(Fault::Structure("two columns or slots have the same role"));
    }
    let all = [Role::Label, Role::Group, Role::Action, Role::Reward, Role::Probability];
    match all.map(|role| roles.contains(&role)) {
        [_, false, false, false, false] => Ok(Shape::Examples),
        [_, true, false, false, false] => Ok(Shape::Groups),
        [false, false, true, true, true] => Ok(Shape::Numbered),
        [false, true, false, true, true] => Ok(Shape::Decisions),
        _ => Err(Fault::Structure(
            "a bandit log has a reward, a probability, either an action or a group, and no label",
        )),
    }
}

/// [`Roles`] applied to the columns of one table.
#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub shape: Shape,
    /// Those of one namespace are together.
    pub features: Vec<Feature>,
    pub roles: Vec<(Role, usize)>,
    pub names: Vec<Vec<u8>>,
    pub has_hashes: bool,
    choices: BTreeMap<Vec<u8>, u32>,
    actions_from_zero: bool,
    settings: Settings,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Feature {
    pub column: usize,
    pub is_categorical: bool,
    pub index: u32,
    /// On the last column of a namespace.
    pub ends: Option<u8>,
}

impl Layout {
    /// A column whose name is `None` is indexed by its position; one whose name is empty is left out.
    pub fn new(names: &[Option<&[u8]>], roles: &Roles, settings: Settings) -> Result<Self, Fault> {
        check_names(names, roles)?;
        let (mut features, mut found, mut letters) = (Vec::new(), Vec::new(), Vec::new());
        for (column, name) in names.iter().enumerate() {
            let is_in = |list: &[String]| name.is_some_and(|name| list.iter().any(|it| is_called(name, it)));
            if *name == Some(&[]) || is_in(&roles.ignored) {
                continue;
            }
            if let Some(role) = name.and_then(|name| roles.role_of(name)) {
                found.push((role, column));
                continue;
            }
            let (namespace, own_name) = split_name(name.unwrap_or_default());
            let (letter, seed) = settings.namespace(namespace);
            let index = name.map_or(features.len() as u32, |_| settings.hasher.hash(&spell(own_name), seed));
            if !letters.contains(&letter) {
                letters.push(letter);
            }
            let is_categorical = is_in(&roles.categorical);
            features.push(Feature { column, is_categorical, index, ends: Some(letter) });
        }
        features.sort_by_key(|feature| letters.iter().position(|letter| Some(*letter) == feature.ends));
        for at in 1..features.len() {
            if features[at - 1].ends == features[at].ends {
                features[at - 1].ends = None;
            }
        }
        Ok(Self {
            shape: shape_of(&found.iter().map(|(role, _)| *role).collect::<Vec<_>>())?,
            has_hashes: features.iter().any(|feature| names[feature.column].is_some()),
            features,
            roles: found,
            names: names.iter().map(|name| name.unwrap_or_default().to_vec()).collect(),
            choices: roles
                .choices
                .iter()
                .map(|word| word.trim().to_ascii_lowercase().into())
                .zip(1..)
                .collect(),
            actions_from_zero: roles.actions_from_zero,
            settings,
        })
    }

    /// The columns that say something of the row in a number.
    pub fn marks(&self) -> impl Iterator<Item = (Role, usize)> {
        self.roles.iter().copied().filter(|(role, _)| !matches!(role, Role::Group | Role::Tag))
    }

    /// The columns whose cells may be numbers.
    pub fn numeric_columns(&self) -> Vec<usize> {
        let features = self.features.iter().filter(|feature| !feature.is_categorical);
        features.map(|feature| feature.column).chain(self.marks().map(|(_, column)| column)).collect()
    }

    pub fn column_of(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|(other, _)| *other == role).map(|(_, column)| *column)
    }

    #[inline]
    pub fn push_number(&self, feature: &Feature, value: f32, batch: &mut Batch) -> Result<(), Fault> {
        if !is_usable(value) {
            return Err(Fault::ValueOutOfRange(self.name_of(feature.column)));
        }
        self.push(feature, feature.index, value, &[], batch);
        Ok(())
    }

    /// Adds the feature that is `name:word` in Vowpal Wabbit's text.
    #[inline]
    pub fn push_category(&self, feature: &Feature, word: &[u8], batch: &mut Batch) {
        let word = spell(word);
        self.push(feature, self.settings.hasher.hash(&word, feature.index), 1.0, &word, batch);
    }

    #[inline]
    pub fn end_feature(&self, feature: &Feature, batch: &mut Batch) {
        if let Some(letter) = feature.ends {
            batch.end_span(letter);
        }
    }

    #[inline]
    pub fn mark_number(&self, role: Role, value: f32, marks: &mut Marks) {
        marks.set(role, if role == Role::Action && self.actions_from_zero { value + 1.0 } else { value });
    }

    /// Whether the cells of a column with this role are words from [`Roles::choices`].
    pub fn has_choices(&self, role: Role) -> bool {
        matches!(role, Role::Label | Role::Action) && !self.choices.is_empty()
    }

    pub fn mark_choice(
        &self,
        role: Role,
        column: usize,
        word: &[u8],
        marks: &mut Marks,
    ) -> Result<(), Fault> {
        let choice = self.choices.get(word).or_else(|| self.choices.get(&word.to_ascii_lowercase()));
        let choice = choice.ok_or_else(|| self.bad_cell(column, word, "one of the --choices"))?;
        marks.set(role, *choice as f32);
        Ok(())
    }

    #[cold]
    pub fn bad_cell(&self, column: usize, text: &[u8], expected: &'static str) -> Fault {
        Fault::Cell { column: self.name_of(column), text: excerpt(text), expected }
    }

    pub fn name_of(&self, column: usize) -> String {
        match &self.names[column][..] {
            [] => itoa::Buffer::new().format(column).into(),
            name => excerpt(name),
        }
    }

    #[inline]
    fn push(&self, feature: &Feature, index: u32, value: f32, word: &[u8], batch: &mut Batch) {
        batch.push(index, value);
        if self.settings.keeps_names {
            let (namespace, name) = split_name(&self.names[feature.column]);
            batch.push_name(FeatureName::new(namespace, &spell(name), word));
        }
    }
}

fn check_names(names: &[Option<&[u8]>], roles: &Roles) -> Result<(), Fault> {
    super::columns::check_width(names.len())?;
    let mut sorted: Vec<&[u8]> = names.iter().flatten().copied().filter(|name| !name.is_empty()).collect();
    sorted.sort_unstable();
    if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Fault::field(pair[0], "the name of only one column"));
    }
    for (at, (_, name)) in roles.columns.iter().enumerate() {
        let mut others = roles.columns[..at].iter().map(|(_, other)| other).chain(&roles.ignored);
        if others.any(|other| is_called(other.as_bytes(), name)) {
            return Err(Fault::field(name.as_bytes(), "given one role only"));
        }
    }
    match roles.required().find(|name| !sorted.iter().any(|column| is_called(column, name))) {
        Some(name) => Err(Fault::field(name.as_bytes(), "the name of a column")),
        None => Ok(()),
    }
}

/// `namespace|name`, or a name in the default namespace.
fn split_name(column: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'|', column) {
        Some(bar) => (column[..bar].trim_ascii(), column[bar + 1..].trim_ascii()),
        None => (&[], column),
    }
}

/// `text` as the text format would have to spell it.
#[inline]
fn spell(text: &[u8]) -> alloc::borrow::Cow<'_, [u8]> {
    let is_separator = |byte: u8| (byte <= b' ') | (byte == b'|') | (byte == b':');
    if !text.iter().fold(false, |found, byte| found | is_separator(*byte)) {
        return text.into();
    }
    // A line break in a cell is CRLF in a file from Windows.
    let bytes = text.iter().filter(|byte| **byte != b'\r');
    bytes.map(|&byte| if is_separator(byte) { b'_' } else { byte }).collect::<Vec<_>>().into()
}
