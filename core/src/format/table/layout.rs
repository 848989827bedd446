//! [`Roles`] applied to the columns of one table: where each cell of a row goes.

use alloc::collections::BTreeMap;
use alloc::{borrow::Cow, string::String, vec::Vec};

use super::events::RowLabels;
use super::roles::{Role, Roles, is_called, shape_of};
use super::{TableOptions, check_column_count};
use crate::data::{Batch, FeatureName, FieldId, FieldKind, Shape, SourceInfo};
use crate::format::is_usable;
use crate::util::error::{Fault, excerpt};

/// Which columns of a table are features, and which have a role.
#[derive(Debug, Clone)]
pub(super) struct TableLayout {
    pub shape: Shape,
    /// The columns that are features. Those of one namespace are next to each other.
    pub features: Vec<FeatureColumn>,
    /// Each role, with the position of its column.
    pub roles: Vec<(Role, usize)>,
    /// The name of every column, which is empty if it has none.
    pub names: Vec<Vec<u8>>,
    /// Whether any feature's index is the hash of a name.
    has_hashes: bool,
    /// The number that each of [`Roles::choices`] stands for, by the word in lower case.
    choices: BTreeMap<Vec<u8>, u32>,
    actions_from_zero: bool,
    options: TableOptions,
}

/// A column whose cells are features.
#[derive(Debug, Clone, Copy)]
pub(super) struct FeatureColumn {
    /// The column's position in the table.
    pub column: usize,
    pub is_categorical: bool,
    /// The index of a number in this column, and the seed of the hash of a category.
    pub index: u32,
    /// The field of a number in this column.
    number_field: FieldId,
    /// The field of `true` in this column.
    flag_field: FieldId,
    /// The letter of the column's namespace.
    pub namespace: u8,
    /// Whether it is the last column of that namespace.
    pub ends_namespace: bool,
}

impl TableLayout {
    /// Lays out columns of these `names`. One whose name is `None` is indexed by its position among the features, and
    /// one whose name is empty is left out.
    pub fn new(names: &[Option<&[u8]>], roles: &Roles, options: TableOptions) -> Result<Self, Fault> {
        check_names(names, roles)?;
        let mut features = Vec::new();
        let mut role_columns = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let is_in = |list: &[String]| name.is_some_and(|name| list.iter().any(|it| is_called(name, it)));
            if *name == Some(&[]) || is_in(&roles.ignored) {
                continue;
            }
            if let Some(role) = name.and_then(|name| roles.role_of(name)) {
                role_columns.push((role, column));
                continue;
            }
            let (namespace, own_name) = split_name(name.unwrap_or_default());
            let namespace = options.namespace(namespace);
            let own_name = escape(own_name);
            let index = match name {
                Some(_) => options.hasher.hash(&own_name, namespace.hash),
                None => features.len() as u32,
            };
            let number_field = match name {
                Some(_) => options.hasher.number_field(&own_name, index, namespace.hash),
                None => FieldId::new(FieldKind::Vector, 0),
            };
            features.push(FeatureColumn {
                column,
                is_categorical: is_in(&roles.categorical),
                index,
                number_field,
                flag_field: options.hasher.word_field(&own_name, namespace.hash),
                namespace: namespace.letter,
                ends_namespace: false,
            });
        }
        group_by_namespace(&mut features);
        let found_roles: Vec<Role> = role_columns.iter().map(|(role, _)| *role).collect();
        let choices = roles.choices.iter().map(|word| word.trim().to_ascii_lowercase().into_bytes());
        Ok(Self {
            shape: shape_of(&found_roles)?,
            has_hashes: features.iter().any(|feature| names[feature.column].is_some()),
            features,
            roles: role_columns,
            names: names.iter().map(|name| name.unwrap_or_default().to_vec()).collect(),
            choices: choices.zip(1..).collect(),
            actions_from_zero: roles.actions_from_zero,
            options,
        })
    }

    /// What the table's events are.
    pub fn source_info(&self) -> SourceInfo {
        SourceInfo::of_table(self.shape, self.has_hashes.then_some(self.options.hasher))
    }

    /// The roles that fill [`RowLabels`], each with its column.
    pub fn label_columns(&self) -> impl Iterator<Item = (Role, usize)> {
        self.roles.iter().copied().filter(|(role, _)| !matches!(role, Role::Group | Role::Tag))
    }

    /// The columns whose cells may be numbers.
    pub fn numeric_columns(&self) -> Vec<usize> {
        let features = self.features.iter().filter(|feature| !feature.is_categorical);
        let labels = self.label_columns().map(|(_, column)| column);
        features.map(|feature| feature.column).chain(labels).collect()
    }

    pub fn column_of(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|(other, _)| *other == role).map(|(_, column)| *column)
    }

    /// Adds the feature that is `name:value` in Vowpal Wabbit's text.
    #[inline]
    pub fn push_number(&self, feature: &FeatureColumn, value: f32, batch: &mut Batch) -> Result<(), Fault> {
        if !is_usable(value) {
            return Err(Fault::ValueOutOfRange(self.name_of(feature.column)));
        }
        batch.push(feature.index, value);
        self.describe(feature, feature.number_field, &[], batch);
        Ok(())
    }

    /// Adds the feature that is `name` alone in Vowpal Wabbit's text.
    pub fn push_flag(&self, feature: &FeatureColumn, batch: &mut Batch) {
        batch.push(feature.index, 1.0);
        self.describe(feature, feature.flag_field, &[], batch);
    }

    /// Adds the feature that is `name:word` in Vowpal Wabbit's text.
    #[inline]
    pub fn push_category(&self, feature: &FeatureColumn, word: &[u8], batch: &mut Batch) {
        let word = escape(word);
        batch.push(self.options.hasher.hash(&word, feature.index), 1.0);
        self.describe(feature, FieldId::new(FieldKind::Category, feature.index), &word, batch);
    }

    /// Ends the namespace, if this is its last column. Call it after each column, whether or not its cell is empty.
    #[inline]
    pub fn end_feature(&self, feature: &FeatureColumn, batch: &mut Batch) {
        if feature.ends_namespace {
            batch.end_span(feature.namespace);
        }
    }

    /// Fills a role from a cell that holds a number.
    #[inline]
    pub fn set_number(&self, role: Role, value: f32, labels: &mut RowLabels) {
        labels.set(role, if role == Role::Action && self.actions_from_zero { value + 1.0 } else { value });
    }

    /// Whether the cells of a column with this role are words from [`Roles::choices`].
    pub fn has_choices(&self, role: Role) -> bool {
        matches!(role, Role::Label | Role::Action) && !self.choices.is_empty()
    }

    /// The number, from 1, of a word in `column` among [`Roles::choices`].
    pub fn choice(&self, column: usize, word: &[u8]) -> Result<f32, Fault> {
        match self.choices.get(word).or_else(|| self.choices.get(&word.to_ascii_lowercase())) {
            Some(number) => Ok(*number as f32),
            None => Err(self.bad_cell(column, word, "one of the --choices")),
        }
    }

    #[cold]
    pub fn bad_cell(&self, column: usize, text: &[u8], expected: &'static str) -> Fault {
        Fault::Cell { column: self.name_of(column), text: excerpt(text), expected }
    }

    /// What errors call a column: its name, or else its position.
    pub fn name_of(&self, column: usize) -> String {
        match &self.names[column][..] {
            [] => itoa::Buffer::new().format(column).into(),
            name => excerpt(name),
        }
    }

    /// Gives the feature just added its field and its name, where those are kept.
    #[inline]
    fn describe(&self, feature: &FeatureColumn, field: FieldId, word: &[u8], batch: &mut Batch) {
        if self.options.keeps_fields {
            batch.push_field(field);
        }
        if self.options.keeps_names {
            let (namespace, name) = split_name(&self.names[feature.column]);
            batch.push_name(FeatureName::new(namespace, &escape(name), word));
        }
    }
}

/// Puts the columns of each namespace together, in the order in which the namespaces first appear, and marks the last
/// of each.
fn group_by_namespace(features: &mut [FeatureColumn]) {
    let letters = in_order_of_appearance(features.iter().map(|feature| feature.namespace));
    features.sort_by_key(|feature| letters.iter().position(|letter| *letter == feature.namespace));
    for columns in features.chunk_by_mut(|one, next| one.namespace == next.namespace) {
        if let Some(last) = columns.last_mut() {
            last.ends_namespace = true;
        }
    }
}

/// The distinct `letters`, each where it first appears.
pub(super) fn in_order_of_appearance(letters: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut distinct = Vec::new();
    for letter in letters {
        if !distinct.contains(&letter) {
            distinct.push(letter);
        }
    }
    distinct
}

/// Fails if two columns have one name, if a column has two uses, or if one that `roles` names is missing.
fn check_names(names: &[Option<&[u8]>], roles: &Roles) -> Result<(), Fault> {
    check_column_count(names.len())?;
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

/// Splits `namespace|name`. A column without a bar has the empty namespace, which is the default one.
fn split_name(column: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'|', column) {
        Some(bar) => (column[..bar].trim_ascii(), column[bar + 1..].trim_ascii()),
        None => (&[], column),
    }
}

/// Replaces the bytes that a name cannot have in Vowpal Wabbit's text by `_`.
#[inline]
fn escape(text: &[u8]) -> Cow<'_, [u8]> {
    let is_separator = |byte: u8| (byte <= b' ') | (byte == b'|') | (byte == b':');
    // Unlike `any`, this has no early exit, so it is vectorised.
    if !text.iter().fold(false, |found, byte| found | is_separator(*byte)) {
        return text.into();
    }
    // A line break in a cell is CRLF in a file from Windows.
    let bytes = text.iter().filter(|byte| **byte != b'\r');
    bytes.map(|&byte| if is_separator(byte) { b'_' } else { byte }).collect::<Vec<_>>().into()
}
