//! What a learner asks of a table with named columns.

use alloc::vec::Vec;

use super::TableOptions;
use super::layout::TableLayout;
use crate::data::{Role, Roles, Shape, TableSchema};
use crate::format::label_builder::LabelBuilder;
use crate::util::error::Fault;

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::format) struct Wanted<'a> {
    pub needs_label: bool,
    /// That of the tables which it has learned.
    pub schema: Option<&'a TableSchema>,
    /// What reads its labels in Vowpal Wabbit's text.
    pub labels: Option<&'a LabelBuilder>,
}

impl Wanted<'_> {
    /// The roles that are `given`, with those that the learner knows. It spells the columns' `names` as the learner does.
    pub(super) fn roles_for(&self, names: &mut [Vec<u8>], given: &Roles) -> Roles {
        let mut roles = given.clone();
        if let Some(names) = self.labels.and_then(|labels| labels.class_names.as_ref())
            && roles.choices.is_empty()
        {
            roles.choices = names.names().map(Into::into).collect();
        }
        let Some(schema) = self.schema else { return roles };
        schema.respell(names);
        schema.roles_for(names, &roles, self.needs_label)
    }

    pub(super) fn layout(
        &self,
        names: &[Option<&[u8]>],
        roles: &Roles,
        mut options: TableOptions,
    ) -> Result<TableLayout, Fault> {
        options.trims_codes = self.schema.is_none_or(|schema| schema.trims_codes);
        let mut layout = TableLayout::new(names, roles, options)?;
        // Contexts alone are ranked among the actions that the learner has found.
        if layout.shape == Shape::Examples && options.names_actions && self.knows(Role::Action) {
            layout.shape = Shape::Named;
        }
        Ok(layout)
    }

    /// Whether the learner's earlier tables had a column with this role.
    pub(super) fn knows(&self, role: Role) -> bool {
        self.schema.is_some_and(|schema| schema.roles.column_of(role).is_some())
    }

    /// Fails if the table has nothing to learn, and must have.
    pub(super) fn check_label(&self, layout: &TableLayout) -> Result<(), Fault> {
        if self.needs_label && layout.column_of(Role::Label).or(layout.column_of(Role::Reward)).is_none() {
            return Err(Fault::Structure(
                "no column is called `label`; name one with --label, or a bandit log's columns with --action, --reward and --probability, or add -t to predict only",
            ));
        }
        Ok(())
    }
}
