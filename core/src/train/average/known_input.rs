//! What models that are averaged have found out about their input. Each may have seen only some of it, or none.

use alloc::{sync::Arc, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::data::TableSchema;
use crate::learner::{Catalogue, Learner, StringSpelling};
use crate::util::bytes::ByteReader;
use crate::util::error::{Error, Fault};

/// The columns and the named actions of one model or more, as their sections of `.lvr` have them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct KnownInput {
    /// It is empty if none has learned from a table.
    table: Vec<u8>,
    actions: Vec<u8>,
    joins_strings: bool,
    /// Whether two could not be combined.
    has_failed: bool,
}

impl KnownInput {
    /// Adds what another model knows. Its new actions go last.
    pub fn combine(&mut self, other: &Self) {
        self.joins_strings |= other.joins_strings;
        self.has_failed |= other.has_failed || self.add(other).is_err();
    }

    fn add(&mut self, other: &Self) -> Result<(), Error> {
        if let Some(others) = other.table()?.filter(|_| self.table != other.table) {
            let mut table = self.table()?.unwrap_or_else(|| others.clone());
            table.extend(&others);
            self.table.clear();
            table.write(&mut self.table);
        }
        if self.actions != other.actions {
            let mut catalogue = self.catalogue()?;
            catalogue.add_all(&other.catalogue()?)?;
            self.actions.clear();
            catalogue.write(&mut self.actions);
        }
        Ok(())
    }

    fn table(&self) -> Result<Option<TableSchema>, Error> {
        Ok((!self.table.is_empty())
            .then(|| TableSchema::read(&mut ByteReader::new(&self.table)))
            .transpose()?)
    }

    fn catalogue(&self) -> Result<Catalogue, Error> {
        Ok(Catalogue::read(ByteReader::new(&self.actions))?)
    }
}

#[doc(hidden)]
impl Learner {
    /// What it knows of its input.
    pub fn known_input(&self) -> KnownInput {
        let mut known = KnownInput {
            joins_strings: self.conventions.strings.is_surely_joined(),
            ..KnownInput::default()
        };
        if let Some(table) = &self.conventions.table {
            table.write(&mut known.table);
        }
        self.conventions.catalogue.write(&mut known.actions);
        known
    }

    /// Takes what several models know for its own.
    pub fn adopt_input(&mut self, known: &KnownInput) -> Result<(), Error> {
        if known.has_failed {
            return Err(Fault::Structure("together, the models name more actions than one can hold").into());
        }
        self.conventions.table = known.table()?.map(Arc::new);
        self.conventions.catalogue = known.catalogue()?;
        if known.joins_strings {
            self.conventions.strings = StringSpelling::joined();
        }
        Ok(())
    }
}
