//! One row as a run of 32-bit words, which the row cache copies back into a batch in few steps.
//!
//! The words are a head, one word for each span, the indices, the values, the fields if the row has them,
//! and [`FEW`] words of padding.

use alloc::vec::Vec;

use super::{Batch, NamespaceSet, Span};

/// The words of the head: the counts of features and of spans, the flags, and the set of namespaces.
const HEAD_WORDS: usize = 3 + size_of::<NamespaceSet>() / 4;
/// The flag of a row in which two spans have one namespace.
const REPEATS_NAMESPACE: u32 = 1;
/// The flag of a row that has its features' fields.
const HAS_FIELDS: u32 = 2;
/// Up to this many features are copied as one vector, along with whatever follows them.
const FEW: usize = 4;

impl Batch {
    /// Appends the open row to `words`. It must have no names, all of its fields or none, and under 4,096
    /// features.
    pub(crate) fn pack_open_row(&self, words: &mut Vec<u32>) {
        let open = &self.open;
        let spans = &self.spans[open.start.spans..];
        let fields = self.fields.get(open.start.features..).unwrap_or_default();
        let flags = u32::from(open.repeats_namespace) * REPEATS_NAMESPACE
            + u32::from(!fields.is_empty()) * HAS_FIELDS;
        words.extend_from_slice(&[open.spanned, spans.len() as u32, flags]);
        words.extend_from_slice(bytemuck::cast_slice(&open.namespaces.0));
        words.extend(spans.iter().map(pack_span));
        words.extend_from_slice(&self.indices[open.start.features..]);
        words.extend_from_slice(bytemuck::cast_slice(&self.values[open.start.features..]));
        words.extend_from_slice(bytemuck::cast_slice(fields));
        words.extend_from_slice(&[0; FEW]);
    }

    /// Fills the open row, which must be empty, with the packed row that `words` starts with.
    #[inline(always)]
    pub(crate) fn unpack_row(&mut self, words: &[u32]) {
        let Some((head, rest)) = words.split_first_chunk::<HEAD_WORDS>() else { return };
        let [features, spans, flags, namespaces @ ..] = *head;
        self.open.spanned = features;
        self.open.repeats_namespace = flags & REPEATS_NAMESPACE != 0;
        self.open.namespaces = NamespaceSet(bytemuck::cast(namespaces));
        let (spans, indices) = rest.split_at(spans as usize);
        for &span in spans {
            self.spans.push(unpack_span(span));
        }
        let features = features as usize;
        if flags & HAS_FIELDS != 0 {
            self.unpack_fields(indices, features);
        }
        let values = bytemuck::cast_slice(&indices[features..]);
        match indices.first_chunk::<FEW>().zip(values.first_chunk::<FEW>()) {
            Some((indices, values)) if features <= FEW => self.push_lanes(indices, values, features),
            _ => {
                self.indices.extend_from_slice(&indices[..features]);
                self.values.extend_from_slice(&values[..features]);
            }
        }
    }

    /// Stores the fields of a packed row, given its `words` from the indices on. It is out of line, so that
    /// rows without fields pay only for a test.
    #[inline(never)]
    fn unpack_fields(&mut self, words: &[u32], features: usize) {
        self.extend_fields(bytemuck::cast_slice(&words[2 * features..][..features]));
    }
}

/// Packs a span as 12 bits of end, 12 of start and 8 of namespace.
fn pack_span(span: &Span) -> u32 {
    span.end << 20 | span.start << 8 | u32::from(span.namespace)
}

#[inline(always)]
fn unpack_span(word: u32) -> Span {
    Span { namespace: word as u8, start: word >> 8 & 0xfff, end: word >> 20 }
}
