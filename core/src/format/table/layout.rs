//! [`Roles`] applied to the columns of one table: where each cell of a row goes.

use alloc::collections::BTreeMap;
use alloc::{string::String, sync::Arc, vec::Vec};

use super::events::RowLabels;
use super::feature_column::{FeatureColumn, split_name};
use super::{TableOptions, check_column_count};
use crate::data::roles::{Role, Roles, is_called, shape_of};
use crate::data::{Batch, FeatureName, FieldId, FieldKind, Outcome, Reading, Shape, SourceInfo, TableSchema};
use crate::format::infer::{SimpleWord, ValueWriter, whole_number};
use crate::format::is_usable;
use crate::format::word::escape;
use crate::util::error::{Fault, excerpt};

/// What an error says that text in another encoding is not.
const IN_UTF8: &str = "in UTF-8; the file is probably in Windows-1252, so save it again as \"CSV UTF-8\"";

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
    /// The `namespace|name` of each column whose features Vowpal Wabbit's learners do not know by its own name.
    spellings: BTreeMap<usize, Vec<u8>>,
    /// The number that each of [`Roles::choices`] stands for, by the word in lower case.
    choices: BTreeMap<Vec<u8>, u32>,
    /// The column `id` that a named action's row has.
    id_column: FeatureColumn,
    pub schema: Arc<TableSchema>,
    pub options: TableOptions,
}

impl TableLayout {
    /// Lays out columns of these `names`. One whose name is `None` is indexed by its position among the features, and
    /// one whose name is empty is left out.
    pub fn new(names: &[Option<&[u8]>], roles: &Roles, options: TableOptions) -> Result<Self, Fault> {
        check_names(names, roles, &options)?;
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
            let feature = match name {
                Some(name) => FeatureColumn::named(name, &options),
                None => FeatureColumn::at(features.len() as u32),
            };
            features.push(FeatureColumn { column, is_categorical: is_in(&roles.categorical), ..feature });
        }
        group_by_namespace(&mut features);
        let found_roles: Vec<Role> = role_columns.iter().map(|(role, _)| *role).collect();
        let shape = match shape_of(&found_roles, options.needs_probabilities)? {
            Shape::Numbered if options.names_actions => Shape::Named,
            shape => shape,
        };

        let name_of = |column: usize| names[column].map(|name| String::from_utf8_lossy(name).into_owned());
        let mut schema = TableSchema {
            roles: roles.clone(),
            features: features.iter().filter_map(|feature| name_of(feature.column)).collect(),
            trims_codes: options.trims_codes,
        };
        schema.features.sort_unstable();
        schema.roles.columns =
            role_columns.iter().filter_map(|(role, column)| Some((*role, name_of(*column)?))).collect();
        let choices = roles.choices.iter().map(|word| word.trim().to_ascii_lowercase().into_bytes());
        Ok(Self {
            shape,
            features,
            roles: role_columns,
            names: names.iter().map(|name| name.unwrap_or_default().to_vec()).collect(),
            spellings: BTreeMap::new(),
            choices: choices.zip(1..).collect(),
            id_column: FeatureColumn::named(id_name(&options), &options),
            schema: Arc::new(schema),
            options,
        })
    }

    /// Has the features of some columns hashed by these `spellings`, in place of their names.
    pub fn respell(&mut self, spellings: BTreeMap<usize, Vec<u8>>) {
        for feature in &mut self.features {
            if let Some(spelling) = spellings.get(&feature.column) {
                let FeatureColumn { column, is_categorical, .. } = *feature;
                *feature =
                    FeatureColumn { column, is_categorical, ..FeatureColumn::named(spelling, &self.options) };
            }
            feature.ends_namespace = false;
        }
        self.features.sort_by_key(|feature| feature.column);
        group_by_namespace(&mut self.features);
        self.spellings = spellings;
    }

    /// What a column's features are hashed by.
    pub fn spelling(&self, column: usize) -> &[u8] {
        self.spellings.get(&column).unwrap_or(&self.names[column])
    }

    /// The layout for a table of actions, in which every column but the tag is a feature. For Vowpal Wabbit's
    /// learners, those without a namespace are in that of the action's name.
    pub fn for_actions(mut self) -> Self {
        for &(_, column) in self.roles.iter().filter(|(role, _)| *role != Role::Tag) {
            self.features
                .push(FeatureColumn { column, ..FeatureColumn::named(&self.names[column], &self.options) });
        }
        for feature in &mut self.features {
            let name = &self.names[feature.column];
            if !self.options.infers_types
                && !name.contains(&b'|')
                && !self.spellings.contains_key(&feature.column)
            {
                let moved = FeatureColumn::named(&[b"Action|", &name[..]].concat(), &self.options);
                *feature = FeatureColumn { column: feature.column, ..moved };
            }
            feature.ends_namespace = true;
        }
        self
    }

    /// What the table's events are.
    pub fn source_info(&self) -> SourceInfo {
        let has_names = !self.schema.features.is_empty() || self.has_action_names();
        SourceInfo {
            is_inferred: has_names && self.options.infers_types,
            ..SourceInfo::of_table(self.shape, has_names.then_some(self.options.hasher))
        }
    }

    /// Tells `batch` how its events are read.
    pub fn note(&self, batch: &mut Batch) {
        batch.notes.reading = self.source_info().reading();
        batch.notes.names_actions = self.shape == Shape::Named;
        batch.notes.table = (batch.notes.reading != Reading::Spelled).then(|| Arc::clone(&self.schema));
    }

    /// Whether the action column may have names, and not only numbers.
    fn has_action_names(&self) -> bool {
        self.shape == Shape::Named || self.column_of(Role::Actions).is_some()
    }

    /// The roles that fill [`RowLabels`], each with its column.
    pub fn label_columns(&self) -> impl Iterator<Item = (Role, usize)> {
        let is_name = |role: Role| role == Role::Action && self.has_action_names();
        self.roles.iter().copied().filter(move |(role, _)| {
            !matches!(role, Role::Group | Role::Tag | Role::Actions) && !is_name(*role)
        })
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
    #[inline(always)]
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
        let word = escape(if self.options.trims_codes { trim_code(word) } else { word });
        batch.push(self.options.hasher.hash(&word, feature.index), 1.0);
        self.describe(feature, FieldId::new(FieldKind::Category, feature.index), &word, batch);
    }

    /// [`Self::push_category`] for a simple word.
    #[inline(always)]
    pub fn push_simple_category(&self, feature: &FeatureColumn, word: SimpleWord, batch: &mut Batch) {
        batch.push(word.hash(feature.index), 1.0);
        self.describe(feature, FieldId::new(FieldKind::Category, feature.index), word.bytes(), batch);
    }

    /// An action's name, from its cell in `column`. Among [`Roles::choices`], it is spelled as there.
    pub fn action_name<'a>(&'a self, column: usize, cell: &'a [u8]) -> Result<&'a [u8], Fault> {
        if cell.is_empty() || !self.has_choices(Role::Action) {
            return self.check_encoding(column, cell).map(|()| trim_code(cell));
        }
        Ok(self.schema.roles.choices[self.choice(column, cell)? as usize - 1].trim().as_bytes())
    }

    /// Ends the row of the action that has this `name`, which is also its feature `id`.
    pub fn end_action(&self, name: &[u8], word: &mut Vec<u8>, batch: &mut Batch) {
        let id = &self.id_column;
        if self.options.infers_types {
            ValueWriter { batch, word, date_order: None }.category(id.path(b"id"), name);
        } else {
            batch.push(self.options.hasher.hash(&escape(name), id.index), 1.0);
            if self.options.keeps_fields {
                batch.push_field(FieldId::new(FieldKind::Category, id.index));
            }
        }
        if self.options.keeps_names {
            let (namespace, own_name) = split_name(id_name(&self.options));
            batch.name_rest(FeatureName::new(namespace, own_name, &escape(name)));
        }
        batch.end_span(id.namespace);
        batch.end_row(name);
    }

    /// Fails unless a cell is in UTF-8.
    #[inline]
    pub fn check_encoding(&self, column: usize, cell: &[u8]) -> Result<(), Fault> {
        if cell.is_ascii() || core::str::from_utf8(cell).is_ok() {
            return Ok(());
        }
        Err(Fault::Cell { column: self.name_of(column), text: excerpt(cell), expected: IN_UTF8 })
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
        if role == Role::Reward && self.column_of(Role::Probability).is_none() {
            labels.set(Role::Probability, Outcome::UNKNOWN_PROBABILITY);
        }
        labels.set(
            role,
            if role == Role::Action && self.schema.roles.actions_from_zero { value + 1.0 } else { value },
        );
    }

    /// Whether the cells of a column with this role are words from [`Roles::choices`].
    pub fn has_choices(&self, role: Role) -> bool {
        matches!(role, Role::Label | Role::Action) && !self.choices.is_empty()
    }

    /// The number, from 1, of a word in `column` among [`Roles::choices`].
    pub fn choice(&self, column: usize, word: &[u8]) -> Result<f32, Fault> {
        let find = |word: &[u8]| self.choices.get(word);
        match find(word).or_else(|| find(&word.to_ascii_lowercase())).or_else(|| find(trim_code(word))) {
            Some(number) => Ok(*number as f32),
            None => Err(self.bad_cell(column, word, "one of the --choices")),
        }
    }

    #[cold]
    pub fn bad_cell(&self, column: usize, text: &[u8], expected: &'static str) -> Fault {
        let fault = || Fault::Cell { column: self.name_of(column), text: excerpt(text), expected };
        self.check_encoding(column, text).err().unwrap_or_else(fault)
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
            self.name_feature(feature, word, batch);
        }
    }

    #[inline(never)]
    fn name_feature(&self, feature: &FeatureColumn, word: &[u8], batch: &mut Batch) {
        let (namespace, name) = split_name(self.spelling(feature.column));
        batch.push_name(FeatureName::within(self.options.name_limit, namespace, &escape(name), word));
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
fn check_names(names: &[Option<&[u8]>], roles: &Roles, options: &TableOptions) -> Result<(), Fault> {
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
    let missing = roles.required().find(|name| !sorted.iter().any(|column| is_called(column, name)));
    // Another encoding is why a name is not found, and gives other features than the same names in an object do.
    if (missing.is_some() || options.infers_types)
        && let Some(name) = sorted.iter().find(|name| core::str::from_utf8(name).is_err())
    {
        return Err(Fault::malformed(name, IN_UTF8));
    }
    missing.map_or(Ok(()), |name| Err(Fault::field(name.as_bytes(), "the name of a column")))
}

/// The name of the column that stands for a named action's name. Vowpal Wabbit's learners need it in a namespace to
/// cross it.
fn id_name(options: &TableOptions) -> &'static [u8] {
    if options.infers_types { b"id" } else { b"Action|id" }
}

/// A whole number without the `.0` that a data frame gives it once its column has a gap. Other text stays as it is.
pub(super) fn trim_code(text: &[u8]) -> &[u8] {
    text.strip_suffix(b".0").filter(|digits| whole_number(digits).is_some()).unwrap_or(text)
}
