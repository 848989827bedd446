//! What one column's cells are hashed by.

use alloc::vec::Vec;

use super::TableOptions;
use crate::data::{FieldId, FieldKind};
use crate::format::infer::Path;
use crate::format::word::escape;
use crate::util::namespace;

/// A column whose cells are features.
#[derive(Debug, Clone, Copy)]
pub(super) struct FeatureColumn {
    /// The column's position in the table.
    pub column: usize,
    pub is_categorical: bool,
    /// The index of a number in this column, and the seed of the hash of a category.
    pub index: u32,
    /// The field of a number in this column.
    pub number_field: FieldId,
    /// The field of `true` in this column.
    pub flag_field: FieldId,
    /// Where types are inferred, the hash of the path without its last key, and where that key is in the name.
    pub parent: u32,
    pub key_start: usize,
    pub key_end: usize,
    /// The letter of the column's namespace.
    pub namespace: u8,
    /// Whether it is the last column of that namespace.
    pub ends_namespace: bool,
}

impl FeatureColumn {
    pub fn named(name: &[u8], options: &TableOptions) -> Self {
        if options.infers_types {
            let path = Path::root(options.hasher.seed).child(name, &mut Vec::new());
            let start = memchr::memmem::rfind(name, path.name).unwrap_or(0);
            let key_end = name.len().min(start + path.name.len());
            return Self {
                index: path.hash,
                parent: path.parent,
                key_start: start,
                key_end,
                namespace: path.namespace,
                ..Self::at(0)
            };
        }
        let (namespace, own_name) = split_name(name);
        let namespace = options.namespace(namespace);
        let own_name = escape(own_name);
        let index = options.hasher.hash(&own_name, namespace.hash);
        Self {
            index,
            number_field: options.hasher.number_field(&own_name, index, namespace.hash),
            flag_field: options.hasher.word_field(&own_name, namespace.hash),
            namespace: namespace.letter,
            ..Self::at(0)
        }
    }

    /// A column without a name, at this `position` among the features.
    pub fn at(position: u32) -> Self {
        Self {
            column: 0,
            is_categorical: false,
            index: position,
            number_field: FieldId::new(FieldKind::Vector, 0),
            flag_field: FieldId::new(FieldKind::Category, 0),
            parent: 0,
            key_start: 0,
            key_end: 0,
            namespace: namespace::DEFAULT,
            ends_namespace: false,
        }
    }

    /// Its path, where types are inferred. `name` is the column's.
    #[inline]
    pub fn path<'k>(&self, name: &'k [u8]) -> Path<'k> {
        Path {
            hash: self.index,
            parent: self.parent,
            name: &name[self.key_start..self.key_end],
            namespace: self.namespace,
        }
    }
}

/// Splits `namespace|name`. A column without a bar has the empty namespace, which is the default one.
pub(super) fn split_name(column: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'|', column) {
        Some(bar) => (column[..bar].trim_ascii(), column[bar + 1..].trim_ascii()),
        None => (&[], column),
    }
}
