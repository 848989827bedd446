//! One example's terms, written out so that the score and the update can both use them.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use fearless_simd::Simd;

use super::{CONSTANT_HASH, Crosses, Example, FeatureConfig};
use crate::data::Row;
use crate::kernel::{self, CROSS_PRIME, LANES, Padded};
use crate::util::limits::MAX_CROSS_ORDER;
use crate::util::namespace;
use crate::util::namespace::NamespaceSet;

#[derive(Debug, Clone)]
pub(crate) struct Terms {
    terms: List,
    /// What crosses are made from: the example's features, grouped by namespace.
    features: List,
    /// Where each namespace in `present` is among those.
    spans: Box<[(u32, u32); 256]>,
    present: NamespaceSet,
}

impl Default for Terms {
    fn default() -> Self {
        let (terms, features, present) = Default::default();
        Self { terms, features, spans: Box::new([(0, 0); 256]), present }
    }
}

/// A stretch of an example's features.
pub(crate) enum Piece<'a> {
    Features { row: &'a Row<'a>, range: Range<usize> },
    Constant,
}

/// Visits an example's features in Vowpal Wabbit's order: a namespace that the action and the context both
/// have is one, with the action's features first.
pub(crate) fn for_each_piece(example: &Example, constant: bool, visit: &mut dyn FnMut(u8, Piece)) {
    let Example { own, shared } = example;
    for span in own.spans {
        visit(span.namespace, Piece::Features { row: own, range: span.range() });
        if shared.namespaces.contains(span.namespace) {
            visit(span.namespace, Piece::Features { row: shared, range: shared.find(span.namespace) });
        }
    }
    if constant {
        visit(namespace::CONSTANT, Piece::Constant);
    }
    for span in shared.spans.iter().filter(|span| !own.namespaces.contains(span.namespace)) {
        visit(span.namespace, Piece::Features { row: shared, range: span.range() });
    }
}

impl Terms {
    /// Writes out all of an example's terms.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, example: &Example, recipe: &FeatureConfig, crosses: &Crosses) {
        self.clear();
        self.add_linear(example, recipe, recipe.constant);
        if !crosses.pairs().is_empty() || crosses.has_longer() {
            self.load(example, recipe);
            self.add_pairs(simd, crosses.pairs(), recipe);
        }
        if crosses.has_longer() {
            for cross in crosses.longer() {
                self.add_longer(simd, cross, recipe);
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.terms.len = 0;
    }

    #[inline(always)]
    pub fn add_linear(&mut self, example: &Example, recipe: &FeatureConfig, constant: bool) {
        let (Example { own, shared }, shift) = (example, recipe.shift);
        if own.namespaces.meets(shared.namespaces.union(recipe.ignore_linear))
            || shared.namespaces.meets(recipe.ignore_linear)
        {
            return for_each_piece(example, constant, &mut |namespace, piece| {
                if matches!(piece, Piece::Constant) || !recipe.ignore_linear.contains(namespace) {
                    self.terms.append_piece(piece, shift);
                }
            });
        }
        self.terms.append(own.indices, own.values, shift);
        if constant {
            self.terms.append(&[CONSTANT_HASH], &[1.0], shift);
        }
        if !shared.is_empty() {
            self.terms.append(shared.indices, shared.values, shift);
        }
    }

    /// Gets an example's features ready to be crossed.
    #[inline(always)]
    pub fn load(&mut self, example: &Example, recipe: &FeatureConfig) {
        let Example { own, shared } = example;
        self.features.len = 0;
        self.present = own.namespaces.union(shared.namespaces);
        if own.namespaces.meets(shared.namespaces) {
            return self.load_merged(example, recipe.shift);
        }
        self.load_row(own, recipe.shift);
        if !shared.is_empty() {
            self.load_row(shared, recipe.shift);
        }
    }

    #[inline(always)]
    fn load_row(&mut self, row: &Row, shift: u32) {
        let start = self.features.len as u32;
        for span in row.spans {
            self.spans[usize::from(span.namespace)] = (start + span.start, start + span.end);
        }
        self.features.append(row.indices, row.values, shift);
    }

    #[inline(never)]
    fn load_merged(&mut self, example: &Example, shift: u32) {
        let mut previous = None;
        for_each_piece(example, false, &mut |namespace, piece| {
            let (start, span) = (self.features.len as u32, &mut self.spans[usize::from(namespace)]);
            self.features.append_piece(piece, shift);
            *span = (
                if previous.replace(namespace) == Some(namespace) { span.0 } else { start },
                self.features.len as u32,
            );
        });
    }

    #[inline(always)]
    pub fn add_pairs<S: Simd>(&mut self, simd: S, pairs: &[[u8; 2]], recipe: &FeatureConfig) {
        for &[left, right] in pairs {
            if !(self.present.contains(left) && self.present.contains(right)) {
                continue;
            }
            let (firsts, others) = (self.span(left), self.span(right));
            let half = |(hash, value): (&u32, &f32)| (hash.wrapping_mul(CROSS_PRIME), *value);
            let features = (&self.features.hashes[..], &self.features.values[..]);
            let halves = features.0[firsts.clone()].iter().zip(&features.1[firsts]).map(half);
            if left != right || recipe.permutations {
                self.terms.cross(simd, halves, features, others);
            } else {
                for (first, start) in halves.zip(others.clone()) {
                    self.terms.cross(simd, core::iter::once(first), features, start..others.end);
                }
            }
        }
    }

    #[inline(always)]
    pub fn add_longer<S: Simd>(&mut self, simd: S, cross: &[u8], recipe: &FeatureConfig) {
        let mut runs = self.runs(cross, recipe);
        while let Some((prefix, others)) = runs.next() {
            let features = (&self.features.hashes[..], &self.features.values[..]);
            let first = prefix.iter().fold((0, 1.0), |(hash, value): (u32, f32), &at| {
                ((hash ^ features.0[at]).wrapping_mul(CROSS_PRIME), value * features.1[at])
            });
            self.terms.cross(simd, core::iter::once(first), features, others);
        }
    }

    /// Pads the terms to whole vectors. Do it once they are all added, and before [`Self::padded`].
    #[inline(always)]
    pub fn seal(&mut self) {
        let (hashes, values) = self.terms.room(0);
        values[..LANES].fill(0.0);
        // Slot 0 stays in the cache, as a stale hash's would not.
        hashes[..LANES].fill(0);
    }

    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        let List { hashes, values, len } = &self.terms;
        let end = len + LANES - 1;
        Padded { hashes: hashes[..end].as_chunks().0, values: values[..end].as_chunks().0, len: *len }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.terms.len
    }

    /// The ways to pick one loaded feature from each namespace of `cross`.
    pub fn runs(&self, cross: &[u8], recipe: &FeatureConfig) -> Runs {
        Runs::new(cross, recipe, &|namespace| self.span(namespace))
    }

    #[inline(always)]
    fn span(&self, namespace: u8) -> Range<usize> {
        let (start, end) = self.spans[usize::from(namespace)];
        if self.present.contains(namespace) { start as usize..end as usize } else { 0..0 }
    }
}

/// Hashes and values, with a vector's worth of spare entries after them, so that loops need no tail.
#[derive(Debug, Clone, Default)]
struct List {
    hashes: Vec<u32>,
    values: Vec<f32>,
    len: usize,
}

impl List {
    #[inline(always)]
    fn append(&mut self, indices: &[u32], values: &[f32], shift: u32) {
        kernel::copy(self.room(indices.len()), (indices, values), shift);
        self.len += indices.len();
    }

    fn append_piece(&mut self, piece: Piece, shift: u32) {
        match piece {
            Piece::Features { row, range } => {
                self.append(&row.indices[range.clone()], &row.values[range], shift)
            }
            Piece::Constant => self.append(&[CONSTANT_HASH], &[1.0], shift),
        }
    }

    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        firsts: impl ExactSizeIterator<Item = (u32, f32)> + Clone,
        features: (&[u32], &[f32]),
        others: Range<usize>,
    ) {
        let count = firsts.len() * others.len();
        kernel::cross(
            simd,
            self.room(count),
            firsts,
            (&features.0[others.start..], &features.1[others.start..]),
            others.len(),
        );
        self.len += count;
    }

    /// The entries after the last, of which there are at least `count` and the spare ones.
    #[inline(always)]
    fn room(&mut self, count: usize) -> (&mut [u32], &mut [f32]) {
        if self.hashes.len() < self.len + count + LANES {
            self.grow(self.len + count + LANES);
        }
        (&mut self.hashes[self.len..], &mut self.values[self.len..])
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.hashes.resize(needed + needed / 4, 0);
        self.values.resize(needed + needed / 4, 0.0);
    }
}

/// Counts through a cross like an odometer. Each step is one feature from each namespace but the last, and
/// the features of the last that go with them.
#[derive(Default)]
pub(crate) struct Runs {
    order: usize,
    spans: [Range<usize>; MAX_CROSS_ORDER + 1],
    /// A namespace that repeats the one before it starts from that one's feature, so no combination repeats.
    follows: [bool; MAX_CROSS_ORDER + 1],
    positions: [usize; MAX_CROSS_ORDER + 1],
    has_started: bool,
    is_done: bool,
}

impl Runs {
    /// `span` says where each namespace's features are.
    #[inline]
    pub fn new(cross: &[u8], recipe: &FeatureConfig, span: &dyn Fn(u8) -> Range<usize>) -> Self {
        let mut runs = Self { order: cross.len(), ..Self::default() };
        for (at, &namespace) in cross.iter().enumerate() {
            runs.spans[at] = span(namespace);
            runs.follows[at] = !recipe.permutations && at > 0 && cross[at - 1] == namespace;
            runs.is_done |= runs.spans[at].is_empty();
        }
        runs
    }

    #[inline]
    pub fn next(&mut self) -> Option<(&[usize], Range<usize>)> {
        let last = self.order - 1;
        let mut kept = 0;
        if self.is_done {
            return None;
        } else if core::mem::replace(&mut self.has_started, true) {
            let moving = (0..last).rfind(|&at| self.positions[at] + 1 < self.spans[at].end)?;
            self.positions[moving] += 1;
            kept = moving + 1;
        }
        for at in kept..=last {
            self.positions[at] = if self.follows[at] { self.positions[at - 1] } else { self.spans[at].start };
        }
        Some((&self.positions[..last], self.positions[last]..self.spans[last].end))
    }
}
