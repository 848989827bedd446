//! What a learner must know of a dataset before it can take its events.

use super::{FeatureHasher, Reading};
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
    /// A context, and one row for the action that was taken, whose tag is its name. The learner knows the other actions.
    Named,
}

impl Shape {
    /// Every shape, in the order of their numbers in a `.lvd` file.
    pub(crate) const ALL: [Self; 7] = [
        Self::Examples,
        Self::Groups,
        Self::Numbered,
        Self::Decisions,
        Self::Slots,
        Self::Slates,
        Self::Named,
    ];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Examples => "examples",
            Self::Groups => "groups",
            Self::Numbered => "numbered",
            Self::Decisions => "decisions",
            Self::Slots => "slots",
            Self::Slates => "slates",
            Self::Named => "named",
        }
    }
}

/// How a dataset's source was read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SourceInfo {
    /// What each event is.
    pub shape: Shape,
    /// Whether the source was a table, whose labels are bare numbers that mean what the learner needs them
    /// to.
    pub(crate) is_table: bool,
    /// What hashed the source's names, if it has any.
    pub(crate) hasher: Option<FeatureHasher>,
    /// `--chain_hash`, if the source was JSON.
    pub(crate) chain_hash: Option<bool>,
    /// Whether the types of its values were inferred.
    pub(crate) is_inferred: bool,
    /// [`Config::affix_digest`](crate::config::Config::affix_digest) of what read it.
    pub(crate) affixes: u8,
}

impl SourceInfo {
    /// Describes a table. `hasher` is what hashed its names, if it has any.
    pub(crate) fn of_table(shape: Shape, hasher: Option<FeatureHasher>) -> Self {
        Self { shape, is_table: true, hasher, chain_hash: None, is_inferred: false, affixes: 0 }
    }

    /// How its values became features.
    pub(crate) fn reading(&self) -> Reading {
        match self.chain_hash {
            _ if self.is_inferred => Reading::Inferred,
            Some(false) => Reading::Joined,
            None if !self.is_table || self.hasher.is_none() => Reading::Spelled,
            _ => Reading::Chained,
        }
    }

    /// What hashed the source's names, if it has any.
    pub(crate) fn hasher(&self) -> Option<FeatureHasher> {
        self.hasher
    }

    /// Describes a dataset that holds the events of both sources. It fails if they cannot be mixed.
    pub(crate) fn join(self, other: Self) -> Result<Self, Fault> {
        if self.shape != other.shape {
            return Err(Fault::Structure("these events are of another kind than those before them"));
        }
        if conflict(self.hasher, other.hasher) {
            return Err(Fault::Structure("the dataset was made under another --hash or --hash_seed"));
        }
        if self.affixes != other.affixes {
            return Err(Fault::Structure(
                "--affix needs the words of Vowpal Wabbit's text, or a dataset that was made of that under the same flag",
            ));
        }
        if conflict(self.chain_hash, other.chain_hash) {
            return Err(Fault::Structure(
                "the dataset was made from JSON under the other setting of --chain_hash",
            ));
        }
        if self.is_inferred != other.is_inferred
            && ![self, other].iter().any(|it| it.reading() == Reading::Spelled)
        {
            return Err(Fault::Structure(
                "the dataset was made under the other setting of --auto, which reads objects and tables in its own way",
            ));
        }
        Ok(Self {
            shape: self.shape,
            is_table: self.is_table && other.is_table,
            hasher: self.hasher.or(other.hasher),
            chain_hash: self.chain_hash.or(other.chain_hash),
            is_inferred: self.is_inferred || other.is_inferred,
            affixes: self.affixes,
        })
    }
}

/// Whether two settings are both given, and differ.
fn conflict<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_some() && other.is_some() && one != other
}
