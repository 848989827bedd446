//! Namespaces, which flags name by their first byte.

/// The namespace of features after a bare `|`, or at the top of an object.
pub(crate) const DEFAULT: u8 = b' ';
/// What stands for any namespace in a cross.
pub(crate) const WILDCARD: u8 = b':';
/// The namespace of the bias feature.
pub(crate) const CONSTANT: u8 = 128;
/// The namespace of the features that `--affix` adds.
pub(crate) const AFFIX: u8 = 132;
/// The namespace that a slot's features from the default namespace move to.
pub(crate) const SLOT: u8 = 139;
/// The namespace of the feature that says which slot is being filled.
pub(crate) const SLOT_ID: u8 = 140;

/// A set of namespaces, each known by the first byte of its name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct NamespaceSet(pub(crate) [u64; 4]);

impl NamespaceSet {
    /// Adds a namespace.
    #[inline]
    pub fn insert(&mut self, namespace: u8) {
        self.0[usize::from(namespace / 64)] |= 1 << (namespace % 64);
    }

    /// Whether the namespace is in the set.
    #[inline]
    pub fn contains(&self, namespace: u8) -> bool {
        self.0[usize::from(namespace / 64)] >> (namespace % 64) & 1 == 1
    }

    /// Whether the set has no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The members, in rising order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut words = self.0;
        let mut at = 0;
        core::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros();
            // Clears the lowest bit.
            words[at] &= words[at] - 1;
            Some(at as u8 * 64 + bit as u8)
        })
    }

    /// The set with one member. No word is picked by index, so that the set can stay in registers.
    #[inline]
    pub(crate) fn of(namespace: u8) -> Self {
        Self(core::array::from_fn(|i| u64::from(usize::from(namespace / 64) == i) << (namespace % 64)))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    /// The members that are not in `other`.
    #[inline]
    pub(crate) fn difference(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    /// Whether the two sets have a member in common.
    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !Self(core::array::from_fn(|i| self.0[i] & other.0[i])).is_empty()
    }
}

impl FromIterator<u8> for NamespaceSet {
    fn from_iter<I: IntoIterator<Item = u8>>(namespaces: I) -> Self {
        let mut set = Self::default();
        for namespace in namespaces {
            set.insert(namespace);
        }
        set
    }
}
