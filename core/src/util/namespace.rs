//! Namespaces, which flags name by their first byte.

/// Features after a bare `|`, or at the top of an object.
pub(crate) const DEFAULT: u8 = b' ';
/// In a cross, any namespace.
pub(crate) const WILDCARD: u8 = b':';
/// The bias feature.
pub(crate) const CONSTANT: u8 = 128;
/// A slot's features from the default namespace.
pub(crate) const SLOT: u8 = 139;
/// The feature that says which slot is being filled.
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
        let (mut words, mut at) = (self.0, 0);
        core::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros();
            words[at] &= words[at] - 1;
            Some(at as u8 * 64 + bit as u8)
        })
    }

    #[inline]
    pub(crate) fn of(namespace: u8) -> Self {
        Self(core::array::from_fn(|i| u64::from(usize::from(namespace / 64) == i) << (namespace % 64)))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a | e, b | f, c | g, d | h])
    }

    #[inline]
    pub(crate) fn difference(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !Self(core::array::from_fn(|i| self.0[i] & other.0[i])).is_empty()
    }
}

impl FromIterator<u8> for NamespaceSet {
    fn from_iter<I: IntoIterator<Item = u8>>(namespaces: I) -> Self {
        let mut set = Self::default();
        namespaces.into_iter().for_each(|namespace| set.insert(namespace));
        set
    }
}

impl NamespaceSet {
    #[deprecated(note = "use intersects")]
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.intersects(other)
    }

    #[deprecated(note = "use difference")]
    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        self.difference(other)
    }
}
