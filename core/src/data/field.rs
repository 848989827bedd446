//! Which field of an event a feature came from. The default policy learns a prior for each field.

use bytemuck::{Pod, Zeroable};

use super::FeatureHasher;

/// The bits of a [`FieldId`] that hold its hash.
const HASH_BITS: u32 = 30;
const HASH_MASK: u32 = (1 << HASH_BITS) - 1;

/// A whole number below this is exact as a feature's value, so the model can read it as a code too.
pub(crate) const MAX_CODE_QUANTITY: f32 = (1 << 24) as f32;

/// A key of an object, a column of a table, or the words or the vector of a namespace.
///
/// The top two bits are its [`FieldKind`], and the others are the low bits of a hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct FieldId(pub u32);

/// What the features of a field are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FieldKind {
    /// Each value of the field has a feature of its own. Where types are inferred it has a second, its bare value,
    /// whose index is the same in any field. That one has the value 0, and shows what a context and an action share.
    Category = 0,
    /// The field is one feature, whose index is the field's hash.
    Number = 1,
    /// Each element is a feature, whose index is the field's hash plus the element's position.
    Vector = 2,
}

impl FieldId {
    /// What a batch stores for a feature whose field was not kept, if a later feature's was.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(kind: FieldKind, hash: u32) -> Self {
        Self((kind as u32) << HASH_BITS | hash & HASH_MASK)
    }

    #[inline(always)]
    pub fn kind(self) -> FieldKind {
        match self.0 >> HASH_BITS {
            0 => FieldKind::Category,
            1 => FieldKind::Number,
            _ => FieldKind::Vector,
        }
    }

    /// For a [`FieldKind::Vector`], the position of the element that has this `index`.
    #[inline(always)]
    pub fn position(self, index: u32) -> u32 {
        index.wrapping_sub(self.0) & HASH_MASK
    }

    /// A category that no source names, and that `number` tells from the others of its sort.
    pub fn unnamed_category(number: u32) -> Self {
        Self::new(FieldKind::Category, number.wrapping_add(1).wrapping_mul(0x9e37_79b1))
    }

    /// Whether the top bits are a kind, as those of [`Self::UNKNOWN`] are not.
    #[inline(always)]
    pub(super) fn is_known(self) -> bool {
        self.0 >> HASH_BITS <= FieldKind::Vector as u32
    }
}

/// The index of a whole number as a category of the field whose hash is `seed`. That of 0 is not the seed, which `true`
/// has.
#[inline]
pub(crate) fn code_index(seed: u32, code: i32) -> u32 {
    seed.wrapping_add_signed(if code == 0 { i32::MIN } else { code })
}

impl FeatureHasher {
    /// The field of a name without a value, in the namespace whose hash is `seed`. The word `k=v` is a
    /// category of `k`, and any other is one of the namespace.
    pub fn word_field(self, word: &[u8], seed: u32) -> FieldId {
        let hash = match word.iter().position(|byte| *byte == b'=') {
            Some(length @ 1..) => self.hash(&word[..length], seed),
            _ => seed,
        };
        FieldId::new(FieldKind::Category, hash)
    }

    /// The field of `name:number`, whose feature has this `index`, in the namespace whose hash is `seed`. A
    /// name that is an offset from that hash is a position in the namespace's vector.
    #[inline]
    pub fn number_field(self, name: &[u8], index: u32, seed: u32) -> FieldId {
        if !self.hashes_numbers && name.iter().all(u8::is_ascii_digit) {
            FieldId::new(FieldKind::Vector, seed)
        } else {
            FieldId::new(FieldKind::Number, index)
        }
    }
}
