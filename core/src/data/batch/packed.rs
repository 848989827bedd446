//! One row as a run of words, to be copied back in with few steps.

use alloc::vec::Vec;

use super::{Batch, NamespaceSet, Span};

/// The words before a row's spans: its counts of features and of spans, whether a namespace repeats, and its
/// namespaces.
const HEAD: usize = 3 + 8;
/// So few features are copied as one vector, with whatever follows them.
const FEW: usize = 4;

impl Batch {
    /// Appends the open row, which has no names, to `words`.
    pub(crate) fn pack_open_row(&self, words: &mut Vec<u32>) {
        let (open, first) = (&self.open, self.open.start.features);
        let spans = &self.spans[open.start.spans..];
        words.extend_from_slice(&[open.spanned, spans.len() as u32, open.repeats_namespace.into()]);
        words.extend_from_slice(bytemuck::cast_slice(&open.namespaces.0));
        spans
            .iter()
            .for_each(|span| words.push(span.end << 20 | span.start << 8 | u32::from(span.namespace)));
        words.extend_from_slice(&self.indices[first..]);
        words.extend_from_slice(bytemuck::cast_slice(&self.values[first..]));
        words.extend_from_slice(&[0; FEW]);
    }

    /// Makes the open row, which is empty, the one that `words` starts with. It has under 4,096 features.
    #[inline(always)]
    pub(crate) fn unpack_row(&mut self, words: &[u32]) {
        let Some((&[features, spans, repeats, namespaces @ ..], rest)) = words.split_first_chunk::<HEAD>()
        else {
            return;
        };
        (self.open.spanned, self.open.repeats_namespace) = (features, repeats != 0);
        self.open.namespaces = NamespaceSet(bytemuck::cast(namespaces));
        let (features, (spans, indices)) = (features as usize, rest.split_at(spans as usize));
        for &span in spans {
            self.spans.push(Span { namespace: span as u8, start: span >> 8 & 0xfff, end: span >> 20 });
        }
        let values = bytemuck::cast_slice(&indices[features..]);
        match indices.first_chunk::<FEW>().zip(values.first_chunk()) {
            Some((indices, values)) if features <= FEW => self.push_lanes(*indices, *values, features),
            _ => {
                self.indices.extend_from_slice(&indices[..features]);
                self.values.extend_from_slice(&values[..features]);
            }
        }
    }
}
