//! One example's terms, written out so that the score and the update can both use them.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use fearless_simd::Simd;

use super::{CONSTANT_HASH, Combination, Combinations, Crosses, Example, FeatureConfig, Segment, sparse};
use crate::data::Row;
use crate::kernel::{self, CROSS_PRIME, LANES, PaddedTerms, Sparse, SparseMut};
use crate::util::namespace::NamespaceSet;

/// The bias feature.
const CONSTANT: Sparse = Sparse { hashes: &[CONSTANT_HASH], values: &[1.0] };

/// A reusable list of terms: features, and crosses of features.
#[derive(Debug, Clone)]
pub(crate) struct Terms {
    terms: TermBuffer,
    /// What crosses are made from: the loaded example's features, grouped by namespace.
    features: TermBuffer,
    /// Where each namespace is in `features`. Only the spans of `loaded_namespaces` are up to date.
    spans: Box<[Span; 256]>,
    loaded_namespaces: NamespaceSet,
}

#[derive(Debug, Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            terms: TermBuffer::default(),
            features: TermBuffer::default(),
            spans: Box::new([Span::default(); 256]),
            loaded_namespaces: NamespaceSet::default(),
        }
    }
}

impl Terms {
    /// Replaces the terms with all those of an example.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, example: &Example, config: &FeatureConfig, crosses: &Crosses) {
        self.clear();
        self.append_features(example, config, config.constant);
        self.add_crosses(simd, example, config, crosses);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.terms.len = 0;
    }

    /// Adds an example's features, without the bias and without crosses.
    #[inline(always)]
    pub fn add_features(&mut self, example: &Example, config: &FeatureConfig) {
        self.append_features(example, config, false);
    }

    /// Loads an example, and adds all its crosses.
    #[inline(always)]
    pub fn add_crosses<S: Simd>(
        &mut self,
        simd: S,
        example: &Example,
        config: &FeatureConfig,
        crosses: &Crosses,
    ) {
        if !crosses.pairs().is_empty() || crosses.has_longer() {
            self.load(example, config);
            self.add_pairs(simd, crosses.pairs(), config);
        }
        if crosses.has_longer() {
            for cross in crosses.longer() {
                self.add_longer(simd, cross, config);
            }
        }
    }

    /// Gets an example's features ready to be crossed.
    #[inline(always)]
    pub fn load(&mut self, example: &Example, config: &FeatureConfig) {
        let Example { own, shared } = example;
        self.features.len = 0;
        self.loaded_namespaces = own.namespaces.union(shared.namespaces);
        if own.namespaces.intersects(shared.namespaces) {
            self.load_merged(example, config.shift);
            return;
        }
        self.load_row(own, config.shift);
        if !shared.is_empty() {
            self.load_row(shared, config.shift);
        }
    }

    /// Adds the loaded example's crosses of these pairs of namespaces.
    #[inline(always)]
    pub fn add_pairs<S: Simd>(&mut self, simd: S, pairs: &[[u8; 2]], config: &FeatureConfig) {
        for &[left, right] in pairs {
            if !(self.loaded_namespaces.contains(left) && self.loaded_namespaces.contains(right)) {
                continue;
            }
            let left_span = self.span(left);
            let right_span = self.span(right);
            let features = self.features.with_spare();
            let firsts = features.hashes[left_span.clone()].iter().zip(&features.values[left_span]);
            let firsts = firsts.map(|(hash, value)| (hash.wrapping_mul(CROSS_PRIME), *value));
            if left != right || config.permutations {
                self.terms.append_crosses(simd, firsts, features, right_span);
            } else {
                // Each feature is crossed with itself and with those after it.
                for (first, start) in firsts.zip(right_span.clone()) {
                    self.terms.append_crosses(simd, core::iter::once(first), features, start..right_span.end);
                }
            }
        }
    }

    /// Adds the loaded example's cross of three or more namespaces.
    #[inline(always)]
    pub fn add_longer<S: Simd>(&mut self, simd: S, cross: &[u8], config: &FeatureConfig) {
        let mut combinations = self.combinations(cross, config);
        while let Some(Combination { leading, lasts }) = combinations.next() {
            let features = self.features.with_spare();
            let mut hash = 0u32;
            let mut value = 1.0;
            for &position in leading {
                hash = (hash ^ features.hashes[position]).wrapping_mul(CROSS_PRIME);
                value *= features.values[position];
            }
            self.terms.append_crosses(simd, core::iter::once((hash, value)), features, lasts);
        }
    }

    /// Pads the terms to whole vectors. Do it once they are all added, and before [`Self::padded`].
    #[inline(always)]
    pub fn pad(&mut self) {
        let padding = self.terms.reserve(0);
        padding.values[..LANES].fill(0.0);
        // Slot 0 stays in the cache, as a stale hash's would not.
        padding.hashes[..LANES].fill(0);
    }

    /// The terms, as the kernels take them.
    #[inline(always)]
    pub fn padded(&self) -> PaddedTerms<'_> {
        let TermBuffer { hashes, values, len } = &self.terms;
        let end = len + LANES - 1;
        PaddedTerms { hashes: hashes[..end].as_chunks().0, values: values[..end].as_chunks().0, len: *len }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.terms.len
    }

    /// The ways to pick one loaded feature from each namespace of `cross`.
    pub fn combinations(&self, cross: &[u8], config: &FeatureConfig) -> Combinations {
        Combinations::new(cross, config, &|namespace| self.span(namespace))
    }

    #[inline(always)]
    fn append_features(&mut self, example: &Example, config: &FeatureConfig, with_constant: bool) {
        let Example { own, shared } = example;
        let shift = config.shift;
        let needs_segments = own.namespaces.intersects(shared.namespaces.union(config.ignore_linear))
            || shared.namespaces.intersects(config.ignore_linear);
        if needs_segments {
            example.for_each_segment(with_constant, &mut |namespace, segment| {
                if matches!(segment, Segment::Constant) || !config.ignore_linear.contains(namespace) {
                    self.terms.append_segment(segment, shift);
                }
            });
            return;
        }
        self.terms.append(sparse(own), shift);
        if with_constant {
            self.terms.append(CONSTANT, shift);
        }
        if !shared.is_empty() {
            self.terms.append(sparse(shared), shift);
        }
    }

    #[inline(always)]
    fn load_row(&mut self, row: &Row, shift: u32) {
        let start = self.features.len as u32;
        for span in row.spans {
            self.spans[usize::from(span.namespace)] =
                Span { start: start + span.start, end: start + span.end };
        }
        self.features.append(sparse(row), shift);
    }

    /// Loads an example whose action and context have a namespace in common.
    #[inline(never)]
    fn load_merged(&mut self, example: &Example, shift: u32) {
        let mut previous = None;
        example.for_each_segment(false, &mut |namespace, segment| {
            let span = &mut self.spans[usize::from(namespace)];
            if previous != Some(namespace) {
                span.start = self.features.len as u32;
                previous = Some(namespace);
            }
            self.features.append_segment(segment, shift);
            span.end = self.features.len as u32;
        });
    }

    /// Where a namespace is among the loaded features.
    #[inline(always)]
    fn span(&self, namespace: u8) -> Range<usize> {
        let Span { start, end } = self.spans[usize::from(namespace)];
        if self.loaded_namespaces.contains(namespace) { start as usize..end as usize } else { 0..0 }
    }
}

/// Hashes and values, with a vector's worth of spare entries after them, so that loops need no tail.
#[derive(Debug, Clone, Default)]
struct TermBuffer {
    hashes: Vec<u32>,
    values: Vec<f32>,
    /// The number of entries in use.
    len: usize,
}

impl TermBuffer {
    /// All the entries, those in use and the spare ones.
    #[inline(always)]
    fn with_spare(&self) -> Sparse<'_> {
        Sparse { hashes: &self.hashes, values: &self.values }
    }

    #[inline(always)]
    fn append(&mut self, features: Sparse, shift: u32) {
        kernel::copy(self.reserve(features.hashes.len()), features, shift);
        self.len += features.hashes.len();
    }

    fn append_segment(&mut self, segment: Segment, shift: u32) {
        match segment {
            Segment::Features { row, range } => {
                self.append(Sparse { hashes: &row.indices[range.clone()], values: &row.values[range] }, shift)
            }
            Segment::Constant => self.append(CONSTANT, shift),
        }
    }

    /// Appends the crosses of each of `firsts` with the `features` at the positions `seconds`.
    #[inline(always)]
    fn append_crosses<S: Simd>(
        &mut self,
        simd: S,
        firsts: impl ExactSizeIterator<Item = (u32, f32)> + Clone,
        features: Sparse,
        seconds: Range<usize>,
    ) {
        let count = firsts.len() * seconds.len();
        let out = self.reserve(count);
        let rest =
            Sparse { hashes: &features.hashes[seconds.start..], values: &features.values[seconds.start..] };
        kernel::cross(simd, out, firsts, rest, seconds.len());
        self.len += count;
    }

    /// The entries after the last in use, of which there are at least `count` and the spare ones.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> SparseMut<'_> {
        if self.hashes.len() < self.len + count + LANES {
            self.grow(self.len + count + LANES);
        }
        SparseMut { hashes: &mut self.hashes[self.len..], values: &mut self.values[self.len..] }
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.hashes.resize(needed + needed / 4, 0);
        self.values.resize(needed + needed / 4, 0.0);
    }
}
