//! How a table was read. A model keeps that of the tables that it has learned, and reads later ones alike.

use alloc::{string::String, vec::Vec};

use super::roles::{Role, Roles, is_called};
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::FileError;

/// The roles, in the order of their numbers in a file.
const ROLES: [Role; 8] = [
    Role::Label,
    Role::Weight,
    Role::Group,
    Role::Action,
    Role::Reward,
    Role::Probability,
    Role::Tag,
    Role::Actions,
];

/// The columns of a table, and what each is for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct TableSchema {
    /// Every column in it is in the table, and is spelled as there.
    pub roles: Roles,
    /// The names of the columns that are features, sorted.
    pub features: Vec<String>,
    /// Whether the category `10115.0` is `10115`, as it is except to a model that began to learn without a schema.
    pub trims_codes: bool,
}

impl TableSchema {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.binary_search_by(|feature| feature.as_str().cmp(name)).is_ok()
    }

    pub fn is_categorical(&self, name: &str) -> bool {
        self.roles.categorical.iter().any(|column| is_called(column.as_bytes(), name))
    }

    /// Adds what a `later` table has had. Its roles replace these, but the learned columns keep their kinds.
    pub fn extend(&mut self, later: &Self) {
        let is_new = |name: &&String| !self.features.iter().any(|own| is_called(own.as_bytes(), name));
        let new_categorical: Vec<String> = later.roles.categorical.iter().filter(is_new).cloned().collect();
        let new_features: Vec<String> =
            later.features.iter().filter(|name| !self.has_feature(name)).cloned().collect();
        let Roles { columns, categorical, ignored, choices, actions_from_zero } = &mut self.roles;
        columns.retain(|(role, _)| later.roles.column_of(*role).is_none());
        columns.extend_from_slice(&later.roles.columns);
        for (own, more) in [(categorical, &new_categorical), (ignored, &later.roles.ignored)] {
            own.retain(|name| !more.contains(name));
            own.extend_from_slice(more);
        }
        if later.roles.choices.starts_with(choices) {
            choices.clone_from(&later.roles.choices);
        }
        *actions_from_zero = later.roles.actions_from_zero;
        // Both lists are sorted.
        let mut own = core::mem::take(&mut self.features).into_iter().peekable();
        for name in new_features {
            self.features.extend(core::iter::from_fn(|| own.next_if(|own| *own < name)));
            self.features.push(name);
        }
        self.features.extend(own);
    }

    /// Appends it as `docs/formats.md` specifies.
    pub fn write(&self, out: &mut Vec<u8>) {
        let Roles { columns, categorical, ignored, choices, actions_from_zero } = &self.roles;
        out.extend([u8::from(self.trims_codes), u8::from(*actions_from_zero), columns.len() as u8]);
        for (role, name) in columns {
            (*role as u8).put(out);
            put_counted(name.as_bytes(), out);
        }
        for names in [categorical, ignored, choices, &self.features] {
            (names.len() as u32).put(out);
            for name in names {
                put_counted(name.as_bytes(), out);
            }
        }
    }

    pub fn read(content: &mut ByteReader) -> Result<Self, FileError> {
        let [trims_codes, actions_from_zero, role_count] = content.array()?;
        let mut schema = Self { trims_codes: trims_codes != 0, ..Self::default() };
        let roles = &mut schema.roles;
        roles.actions_from_zero = actions_from_zero != 0;
        for _ in 0..role_count {
            let role = *ROLES.get(usize::from(content.get::<u8>()?)).ok_or(FileError::TooNew)?;
            roles.columns.push((role, String::from_utf8_lossy(content.counted()?).into_owned()));
        }
        for names in [&mut roles.categorical, &mut roles.ignored, &mut roles.choices, &mut schema.features] {
            for _ in 0..content.get::<u32>()? {
                names.push(String::from_utf8_lossy(content.counted()?).into_owned());
            }
        }
        Ok(schema)
    }
}
