//! Tables: sources in which each row stands on its own, and whose labels are bare numbers.
//!
//! Each format's reader adds a row's features to a batch, and hands its labels to an [`events::EventBuilder`]. Formats
//! with named columns learn what each is for from a [`layout::TableLayout`].

pub(super) mod actions;
pub(crate) mod columns;
pub(crate) mod csv;
mod events;
mod feature_column;
mod follow;
mod inferred;
mod layout;
pub(super) mod libsvm;
pub(crate) mod multislot;
mod wanted;
mod words;

pub(super) use wanted::Wanted;

use super::infer::DateOrder;
use super::{Cursor, Parser, check_event_size};
use crate::config::Config;
use crate::data::FeatureHasher;
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_COLUMNS;
use crate::util::namespace;

/// What a table's reader takes from the flags.
#[derive(Debug, Clone, Copy)]
pub(super) struct TableOptions {
    hasher: FeatureHasher,
    skip_malformed: bool,
    /// Whether each feature's name goes into the batch too.
    keeps_names: bool,
    /// The most bytes of each part of a name that do.
    name_limit: usize,
    /// Whether each feature's field does.
    keeps_fields: bool,
    infers_types: bool,
    date_order: Option<DateOrder>,
    /// Whether an action column has names, and not numbers.
    names_actions: bool,
    /// Whether a log must have a column of probabilities.
    needs_probabilities: bool,
    /// See [`TableSchema::trims_codes`](crate::data::TableSchema::trims_codes).
    trims_codes: bool,
}

/// A namespace as `|name` gives it in Vowpal Wabbit's text.
#[derive(Debug, Clone, Copy)]
struct HashedNamespace {
    letter: u8,
    /// The seed of its features' hashes.
    hash: u32,
}

impl TableOptions {
    /// The options for a dataset, which has fields and no names.
    pub fn new(config: &Config) -> Self {
        Self {
            hasher: FeatureHasher::new(config),
            skip_malformed: config.skip_malformed,
            keeps_names: false,
            name_limit: usize::MAX,
            keeps_fields: true,
            infers_types: config.infers_types(),
            date_order: DateOrder::of(config),
            needs_probabilities: config.needs_probabilities(),
            names_actions: config.task().has_named_actions(),
            trims_codes: true,
        }
    }

    /// The options under which a table is read as `parser` reads its text.
    pub fn like(parser: &Parser) -> Self {
        let &Parser { hasher, skip_malformed, keeps_names, keeps_fields, infers_types, date_order, .. } =
            parser;
        let names_actions = parser.task().has_named_actions();
        Self {
            hasher,
            skip_malformed,
            keeps_names,
            name_limit: parser.name_limit,
            needs_probabilities: parser.labels.needs_probabilities,
            keeps_fields,
            infers_types,
            date_order,
            names_actions,
            trims_codes: true,
        }
    }

    /// The namespace of this name, or the default one if the name is empty.
    fn namespace(&self, name: &[u8]) -> HashedNamespace {
        match name.first() {
            Some(&letter) => HashedNamespace { letter, hash: self.hasher.hash(name, self.hasher.seed) },
            None => HashedNamespace { letter: namespace::DEFAULT, hash: self.hasher.unnamed_namespace() },
        }
    }
}

/// `text` up to the end of its last whole line.
pub(super) fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |newline| newline + 1)]
}

/// Calls `each` with every line that is not blank, without the blanks around it, and with its number. Returns
/// how many lines there are.
#[inline]
fn for_each_line(text: &[u8], mut each: impl FnMut(&[u8], u64) -> Result<(), Error>) -> Result<u64, Error> {
    let mut cursor = Cursor { text, at: 0, line: 1 };
    while cursor.find_event() {
        let row = cursor.rest_of_line();
        check_event_size(row.len()).map_err(|fault| fault.at(cursor.line))?;
        each(row.trim_ascii_end(), cursor.line)?;
        cursor.at += row.len();
        cursor.leave_line();
    }
    Ok(cursor.line - 1)
}

fn check_column_count(columns: usize) -> Result<(), Fault> {
    if columns > MAX_COLUMNS {
        return Err(Fault::TooLarge { what: "the number of columns", limit: MAX_COLUMNS });
    }
    Ok(())
}

/// The feature index of a 64-bit id. An id below 2^32 is its own index, as in Vowpal Wabbit's text.
#[inline(always)]
fn index_of_id(id: u64) -> u32 {
    id as u32 ^ ((id >> 32) as u32).wrapping_mul(0x9e37_79b1)
}
