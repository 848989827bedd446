//! One example's terms, written out so that the score and both passes of the update can reuse them.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use fearless_simd::Simd;

use super::{CONSTANT_HASH, Crosses, Example, Recipe, ensure};
use crate::batch::{NamespaceSet, Row, namespace};
use crate::kernel::{self, CROSS_PRIME, LANES, Padded};
use crate::limits::MAX_CROSS_ORDER;

/// The buffers start with the example's features, grouped by namespace. The crosses are made from those
/// and follow them. The terms are the range `first..end`, which leaves out features that are not terms.
#[derive(Debug, Clone)]
pub(crate) struct Terms {
    hashes: Vec<u32>,
    values: Vec<f32>,
    first: usize,
    end: usize,
    /// Where each namespace in `present` is.
    spans: Box<[(u32, u32); 256]>,
    present: NamespaceSet,
}

impl Default for Terms {
    fn default() -> Self {
        let (hashes, values, present) = Default::default();
        Self { hashes, values, first: 0, end: 0, spans: Box::new([(0, 0); 256]), present }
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
    pub fn expand<S: Simd>(&mut self, simd: S, example: &Example, recipe: &Recipe, crosses: &Crosses) {
        self.load(example, recipe, recipe.constant);
        self.add_pairs(simd, crosses.pairs(), recipe);
        if crosses.has_longer() {
            self.add_longer(simd, crosses, recipe);
        }
    }

    /// Starts over with an example's linear terms.
    #[inline(always)]
    pub fn load(&mut self, example: &Example, recipe: &Recipe, constant: bool) {
        let Example { own, shared } = example;
        (self.first, self.end) = (0, 0);
        self.present = own.namespaces.union(shared.namespaces);
        self.reserve(own.len() + shared.len() + 1);
        if own.namespaces.meets(shared.namespaces) {
            self.load_merged(example, recipe.shift, constant);
        } else {
            self.append_row(own, recipe.shift);
            if constant {
                self.append(&[CONSTANT_HASH], &[1.0], recipe.shift);
            }
            if !shared.is_empty() {
                self.append_row(shared, recipe.shift);
            }
        }
        if self.present.meets(recipe.ignore_linear) {
            self.drop_ignored(example, recipe, constant);
        }
    }

    /// Keeps the features for crossing, but not as terms.
    #[inline(always)]
    pub fn drop_linear(&mut self) {
        self.first = self.end;
    }

    #[inline(always)]
    pub fn add_pairs<S: Simd>(&mut self, simd: S, pairs: &[[u8; 2]], recipe: &Recipe) {
        for &[left, right] in pairs {
            if !(self.present.contains(left) && self.present.contains(right)) {
                continue;
            }
            let (firsts, mut others) = (self.span(left), self.span(right));
            let is_triangle = left == right && !recipe.permutations;
            self.reserve(firsts.len() * others.len());
            let (hashes, values, mut end) = (&mut self.hashes[..], &mut self.values[..], self.end);
            for at in firsts {
                let first = (hashes[at].wrapping_mul(CROSS_PRIME), values[at]);
                kernel::cross(simd, (hashes, values), first, others.clone(), end);
                end += others.len();
                others.start += usize::from(is_triangle);
            }
            self.end = end;
        }
    }

    #[inline(always)]
    pub fn add_longer<S: Simd>(&mut self, simd: S, crosses: &Crosses, recipe: &Recipe) {
        for cross in crosses.longer() {
            let mut runs = self.runs(cross, recipe);
            while let Some((prefix, others)) = runs.next() {
                let first = prefix.iter().fold((0, 1.0), |(hash, value): (u32, f32), &at| {
                    ((hash ^ self.hashes[at]).wrapping_mul(CROSS_PRIME), value * self.values[at])
                });
                self.reserve(others.len());
                kernel::cross(simd, (&mut self.hashes, &mut self.values), first, others.clone(), self.end);
                self.end += others.len();
            }
        }
    }

    /// Pads the terms to whole vectors. Do it once they are all added, and before [`Self::padded`].
    #[inline(always)]
    pub fn seal(&mut self) {
        // Padding repeats a term's hash, so that it fetches no new cache line.
        let hash = self.hashes[self.first];
        self.hashes[self.end..self.end + LANES].fill(hash);
        self.values[self.end..self.end + LANES].fill(0.0);
    }

    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        let range = self.first..self.end + LANES - 1;
        Padded {
            hashes: self.hashes[range.clone()].as_chunks().0,
            values: self.values[range].as_chunks().0,
            len: self.len(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end - self.first
    }

    /// The loaded features of a namespace.
    #[inline(always)]
    pub fn features(&self, namespace: u8) -> (&[u32], &[f32]) {
        (&self.hashes[self.span(namespace)], &self.values[self.span(namespace)])
    }

    /// The ways to pick one loaded feature from each namespace of `cross`.
    pub fn runs(&self, cross: &[u8], recipe: &Recipe) -> Runs {
        let mut runs = Runs { order: cross.len(), ..Runs::default() };
        for (at, &namespace) in cross.iter().enumerate() {
            runs.spans[at] = self.span(namespace);
            runs.follows[at] = !recipe.permutations && at > 0 && cross[at - 1] == namespace;
            runs.is_done |= runs.spans[at].is_empty();
        }
        runs
    }

    #[inline(always)]
    fn span(&self, namespace: u8) -> Range<usize> {
        let (start, end) = self.spans[usize::from(namespace)];
        if self.present.contains(namespace) { start as usize..end as usize } else { 0..0 }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        ensure(&mut self.hashes, self.end + more + LANES);
        ensure(&mut self.values, self.end + more + LANES);
    }

    #[inline(always)]
    fn append_row(&mut self, row: &Row, shift: u32) {
        let start = self.end as u32;
        for span in row.spans {
            self.spans[usize::from(span.namespace)] = (start + span.start, start + span.end);
        }
        self.append(row.indices, row.values, shift);
    }

    #[inline(always)]
    fn append(&mut self, indices: &[u32], values: &[f32], shift: u32) {
        let room = self.hashes[self.end..].iter_mut().zip(&mut self.values[self.end..]);
        for ((hash, copy), (index, value)) in room.zip(indices.iter().zip(values)) {
            (*hash, *copy) = (index << shift, *value);
        }
        self.end += indices.len();
    }

    #[inline(never)]
    fn load_merged(&mut self, example: &Example, shift: u32, constant: bool) {
        let mut previous = None;
        for_each_piece(example, constant, &mut |namespace, piece| {
            let start = self.end as u32;
            let Piece::Features { row, range } = piece else {
                return self.append(&[CONSTANT_HASH], &[1.0], shift);
            };
            self.append(&row.indices[range.clone()], &row.values[range], shift);
            let span = &mut self.spans[usize::from(namespace)];
            *span = (
                if previous.replace(namespace) == Some(namespace) { span.0 } else { start },
                self.end as u32,
            );
        });
    }

    /// Repeats the features that are linear terms after all the features, and starts the terms there.
    #[inline(never)]
    fn drop_ignored(&mut self, example: &Example, recipe: &Recipe, constant: bool) {
        self.drop_linear();
        self.reserve(self.end);
        for_each_piece(example, constant, &mut |namespace, piece| match piece {
            Piece::Constant => self.append(&[CONSTANT_HASH], &[1.0], recipe.shift),
            Piece::Features { .. } if recipe.ignore_linear.contains(namespace) => {}
            Piece::Features { row, range } => {
                self.append(&row.indices[range.clone()], &row.values[range], recipe.shift)
            }
        });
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
