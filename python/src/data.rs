//! A table or a file, with the keyword arguments that say what its columns are.

use std::path::PathBuf;
use std::sync::Arc;

use leveret::data::{ActionTable, Format, Role, Roles, Table};
use leveret::{DataSource, InputSpec, files};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrow::{self, STREAM_METHOD};
use crate::errors::{OrRaise, invalid_options, wrong_type};

const A_TABLE: &str = "a data frame, another table that has Arrow's C stream interface, or a path";

pub struct Data {
    pub source: DataSource<'static>,
    pub roles: Roles,
    /// The features of the actions that it names.
    pub actions: Option<Arc<dyn ActionTable>>,
}

impl Data {
    pub fn new(table: &Bound<PyAny>, columns: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut roles = Roles::default();
        let mut actions = None;
        for (name, value) in columns.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            let name = name.to_string();
            let malformed = |error: PyErr| invalid_options(&format!("`{name}`: {}", error.value(table.py())));
            match value.extract::<PathBuf>() {
                Ok(column) if name == "actions" && value.is_instance_of::<PyString>() && !column.exists() => {
                    roles = roles.with(Role::Actions, value.to_string());
                }
                _ if name == "actions" => actions = Some(action_table(&value)?),
                _ => add_role(&mut roles, &name, &value).map_err(malformed)?,
            }
        }
        let source = if is_table(table)? {
            Table::new(arrow::import(table)?).with_roles(roles.clone()).into()
        } else {
            let mut input =
                InputSpec::file(table.extract::<PathBuf>().map_err(|_| wrong_type(A_TABLE, table))?);
            if roles != Roles::default() {
                input.format = Format::Csv(Box::new(roles.clone().into()));
            }
            input.into()
        };
        Ok(Self { source, roles, actions })
    }

    pub fn column_of(&self, role: Role) -> Option<&str> {
        self.roles.columns.iter().find(|(other, _)| *other == role).map(|(_, name)| name.as_str())
    }

    /// Gives a learner the actions, if there are any.
    pub fn give_actions_to(&self, learner: &mut leveret::Learner) -> Result<(), leveret::Error> {
        self.actions
            .iter()
            .try_for_each(|actions| learner.set_actions_from(&**actions, self.column_of(Role::Action)))
    }
}

/// A row of pandas has the interface too, and is an object.
pub fn is_table(value: &Bound<PyAny>) -> PyResult<bool> {
    let is_row = value.get_type().hasattr("ndim")? && value.getattr("ndim")?.eq(1)?;
    Ok(value.get_type().hasattr(STREAM_METHOD)? && !is_row)
}

pub fn action_table(table: &Bound<PyAny>) -> PyResult<Arc<dyn ActionTable>> {
    if is_table(table)? {
        let stream = Table::new(arrow::import(table)?);
        return Ok(Arc::new(table.py().detach(|| stream.repeatable()).or_raise()?));
    }
    files::open_actions(&table.extract::<PathBuf>().map_err(|_| wrong_type(A_TABLE, table))?).or_raise()
}

fn add_role(roles: &mut Roles, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    match name {
        "categorical" => roles.categorical = names_of(Some(value))?,
        "ignore_columns" => roles.ignored = names_of(Some(value))?,
        "choices" => roles.choices = names_of(Some(value))?,
        "first_action" => match value.extract()? {
            first @ (0u8 | 1) => roles.actions_from_zero = first == 0,
            _ => return Err(invalid_options("expected 0 or 1")),
        },
        _ => {
            let role = Role::from_name(name).ok_or_else(|| invalid_options("there is no such option"))?;
            roles.columns.push((role, value.extract()?));
        }
    }
    Ok(())
}

/// One name, or any number of them.
pub fn names_of(value: Option<&Bound<PyAny>>) -> PyResult<Vec<String>> {
    match value {
        Some(name) if name.is_instance_of::<PyString>() => Ok(vec![name.to_string()]),
        Some(names) => names.try_iter()?.map(|name| Ok(name?.to_string())).collect(),
        None => Ok(Vec::new()),
    }
}
