//! What a learner must know of a dataset before it can take its events.

use super::FeatureHasher;
use crate::util::error::Fault;

/// What each event of a dataset is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// One row, with a value or a class for its label.
    #[default]
    Examples,
    /// Rows to be ranked together, each with a label of its own.
    Groups,
    /// One row, with the outcome of a numbered action.
    Numbered,
    /// A row for each action, with the outcome of one.
    Decisions,
    /// Actions and slots, each slot with its outcome.
    Slots,
    /// Actions and slots, with one cost for them all.
    Slates,
}

impl Shape {
    /// In the order of their numbers in a file.
    pub(crate) const ALL: [Self; 6] =
        [Self::Examples, Self::Groups, Self::Numbered, Self::Decisions, Self::Slots, Self::Slates];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["examples", "groups", "numbered", "decisions", "slots", "slates"][self as usize]
    }
}

/// How a dataset's source was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SourceInfo {
    /// What each event is.
    pub shape: Shape,
    /// A table's labels are bare numbers, which mean what the learner needs them to.
    pub(crate) is_table: bool,
    /// `--hash_seed`, and whether `--hash` was `all`, if any name was hashed.
    #[deprecated(note = "use hasher(), or SourceInfo::of_table")]
    pub(crate) hashing: Option<(u32, bool)>,
    /// `--chain_hash`, if the source was JSON.
    pub(crate) chain_hash: Option<bool>,
}

impl SourceInfo {
    /// The reading of a dataset that holds the events of both.
    pub(crate) fn join(self, other: Self) -> Result<Self, Fault> {
        fn agree<T: PartialEq>(
            one: Option<T>,
            other: Option<T>,
            why: &'static str,
        ) -> Result<Option<T>, Fault> {
            match (one, other) {
                (Some(one), Some(other)) if one != other => Err(Fault::Structure(why)),
                (one, other) => Ok(one.or(other)),
            }
        }
        agree(
            Some(self.shape),
            Some(other.shape),
            "these events are of another kind than those before them",
        )?;
        Ok(Self {
            shape: self.shape,
            is_table: self.is_table && other.is_table,
            hashing: agree(
                self.hashing,
                other.hashing,
                "the dataset was made under another --hash or --hash_seed",
            )?,
            chain_hash: agree(
                self.chain_hash,
                other.chain_hash,
                "the dataset was made from JSON under the other setting of --chain_hash",
            )?,
        })
    }
}

impl SourceInfo {
    /// Describes a table. `hasher` is what hashed its names, if it has any.
    pub(crate) fn of_table(shape: Shape, hasher: Option<FeatureHasher>) -> Self {
        Self {
            shape,
            is_table: true,
            hashing: hasher.map(|it| (it.seed, it.hashes_numbers)),
            chain_hash: None,
        }
    }

    /// What hashed the source's names, if it has any.
    pub(crate) fn hasher(&self) -> Option<FeatureHasher> {
        self.hashing.map(|(seed, hashes_numbers)| FeatureHasher { seed, hashes_numbers })
    }
}
