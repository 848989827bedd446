//! What each column of a table is for.

use alloc::{string::String, vec::Vec};

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::util::error::Fault;

/// What a column or a slot is, if it is not a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A value, a class, or in a group the row's relevance.
    Label,
    /// The weight of the row in learning.
    Weight,
    /// A key that consecutive rows share if they are ranked together.
    Group,
    /// The name or the number of the action that was taken.
    Action,
    /// The reward of the action that was taken; higher is better.
    Reward,
    /// The propensity: how likely the logging policy was to take the action.
    Probability,
    /// Text that is copied to the prediction.
    Tag,
    /// A list of the actions that were on offer, in a table whose cells can be lists.
    #[serde(skip_deserializing)]
    Actions,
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

    /// The column that has this role.
    pub(crate) fn column_of(&self, role: Role) -> Option<&str> {
        self.columns.iter().find(|(other, _)| *other == role).map(|(_, name)| name.as_str())
    }

    /// The names of the columns that a table must have.
    pub(crate) fn required(&self) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .map(|(_, name)| name)
            .chain(&self.categorical)
            .chain(&self.ignored)
            .map(String::as_str)
    }

    /// Whether a column is among those that a table must have.
    pub(crate) fn requires(&self, column: &str) -> bool {
        self.required().any(|name| is_called(name.as_bytes(), column))
    }

    /// The role that a column was given, or else the one that it has by its name.
    pub(crate) fn role_of(&self, column: &[u8]) -> Option<Role> {
        if let Some((role, _)) = self.columns.iter().find(|(_, name)| is_called(column, name)) {
            return Some(*role);
        }
        let is_taken = |wanted: Role| self.columns.iter().any(|(role, _)| *role == wanted);
        if is_default_label(column) && !is_taken(Role::Label) && !is_taken(Role::Reward) {
            Some(Role::Label)
        } else if is_called(column, "_tag") && !is_taken(Role::Tag) {
            Some(Role::Tag)
        } else {
            None
        }
    }
}

/// Whether a role is one of those that say what came of a decision.
pub(crate) fn is_outcome(role: Role) -> bool {
    matches!(role, Role::Action | Role::Reward | Role::Probability)
}

/// Whether a column has this name, in any letter case.
pub(crate) fn is_called(column: &[u8], name: &str) -> bool {
    column.eq_ignore_ascii_case(name.trim().as_bytes())
}

/// Whether a column's name makes it the label where none is named.
pub(crate) fn is_default_label(column: &[u8]) -> bool {
    is_called(column, "label") || is_called(column, "_label")
}

/// The shape of the events that a table with these roles holds.
pub(crate) fn shape_of(roles: &[Role], needs_probabilities: bool) -> Result<Shape, Fault> {
    if (1..roles.len()).any(|at| roles[..at].contains(&roles[at])) {
        return Err(Fault::Structure("two columns or slots have the same role"));
    }
    let has = |role: Role| roles.contains(&role);
    if has(Role::Actions) && (has(Role::Group) || has(Role::Label)) {
        return Err(Fault::Structure("a table with a list of actions in each row has no group and no label"));
    }
    let shape_or = |shape: Shape| if has(Role::Actions) { Shape::Decisions } else { shape };
    if !roles.iter().copied().any(is_outcome) {
        return Ok(if has(Role::Group) { Shape::Groups } else { shape_or(Shape::Examples) });
    }
    if has(Role::Reward) && has(Role::Action) != has(Role::Group) && !has(Role::Label) {
        if needs_probabilities && !has(Role::Probability) {
            return Err(Fault::NoProbability);
        }
        return Ok(if has(Role::Group) { Shape::Decisions } else { shape_or(Shape::Numbered) });
    }
    Err(Fault::Structure(
        "a bandit log has a reward, a probability, either an action or a group, and no label",
    ))
}
