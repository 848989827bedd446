//! Reading a table as a model's earlier ones were read.

use alloc::{format, string::String, vec::Vec};

use crate::data::roles::{is_called, is_outcome};
use crate::data::{Role, Roles, TableSchema};

impl TableSchema {
    /// Every column's name.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        self.roles.required().chain(self.features.iter().map(String::as_str))
    }

    /// What it says of the columns beyond the roles that are `given`, as a text that is empty if that is nothing.
    pub(in crate::format) fn additions_to(&self, given: &Roles) -> String {
        let is_implied = |column: &str| Roles::default().role_of(column.as_bytes()).is_some();
        let repeats_given = self.roles.required().all(|column| given.requires(column) || is_implied(column))
            && self.roles.choices == given.choices
            && self.roles.actions_from_zero == given.actions_from_zero;
        if repeats_given { String::new() } else { format!("{:?}", self.roles) }
    }

    /// Gives the features among the columns' `names` the letter case that they were learned in.
    pub(super) fn respell(&self, names: &mut [Vec<u8>]) {
        let mut by_lower_case: Vec<(Vec<u8>, &str)> =
            self.features.iter().map(|name| (name.as_bytes().to_ascii_lowercase(), name.as_str())).collect();
        by_lower_case.sort_unstable();
        for name in names {
            let lower_case = name.to_ascii_lowercase();
            let first = by_lower_case.partition_point(|(other, _)| *other < lower_case);
            // Where the learned table had two spellings, they were two columns.
            let mut spellings = by_lower_case[first..].iter().take_while(|(other, _)| *other == lower_case);
            if let (Some((_, learned)), None) = (spellings.next(), spellings.next()) {
                *name = learned.as_bytes().to_vec();
            }
        }
    }

    /// The roles for a table whose columns have these `names`: those `given`, and these for the rest. The kinds of the
    /// learned columns and the order of the choices stay, since the weights depend on them.
    ///
    /// Unless it `needs_label`, the table may lack the label or any part of an outcome.
    pub(super) fn roles_for(&self, names: &[Vec<u8>], given: &Roles, needs_label: bool) -> Roles {
        let is_there = |column: &str| names.iter().any(|name| is_called(name, column));
        let is_learned = |column: &str| self.features.iter().any(|name| is_called(name.as_bytes(), column));
        let is_replaced =
            |role: Role, column: &str| given.column_of(role).is_some() || given.requires(column);
        let knows_reward = self.roles.column_of(Role::Reward).or(given.column_of(Role::Reward)).is_some();
        let has_outcome =
            knows_reward
                && self.roles.columns.iter().all(|(role, column)| {
                    !is_outcome(*role) || is_replaced(*role, column) || is_there(column)
                });

        let mut roles = given.clone();
        for (role, column) in &self.roles.columns {
            let is_wanted = match role {
                Role::Group | Role::Actions => true,
                Role::Weight | Role::Tag => is_there(column),
                Role::Label => needs_label || is_there(column),
                _ => needs_label || has_outcome,
            };
            if is_wanted && !is_replaced(*role, column) {
                roles.columns.push((*role, column.clone()));
            } else if is_there(column) && !given.requires(column) {
                roles.ignored.push(column.clone());
            }
        }
        roles.categorical.retain(|column| !is_learned(column));
        roles.categorical.extend(self.roles.categorical.iter().filter(|column| is_there(column)).cloned());
        roles.ignored.extend(
            self.roles.ignored.iter().filter(|column| is_there(column) && !given.requires(column)).cloned(),
        );
        roles
            .choices
            .retain(|word| !self.roles.choices.iter().any(|own| is_called(own.trim().as_bytes(), word)));
        roles.choices.splice(0..0, self.roles.choices.iter().cloned());
        roles.actions_from_zero |= self.roles.actions_from_zero;
        roles
    }
}
