//! Rows as a device reads them, to work out their crosses by itself.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::data::{Batch, Event, Row};
use crate::features::{CONSTANT_HASH, Crosses, FeatureConfig, Patterns};
use crate::learner::Learner;
use crate::util::error::Error;
use crate::util::namespace::NamespaceSet;

/// The rules by which a learner makes the terms of any row.
#[derive(Debug, Clone)]
pub struct Crossing {
    pub(super) features: FeatureConfig,
    pub(super) patterns: Patterns,
}

impl Crossing {
    /// Copies the learner's rules.
    pub fn of(learner: &Learner) -> Self {
        Self { features: FeatureConfig::new(&learner.config), patterns: learner.pipeline.patterns.clone() }
    }

    /// The hash of the bias, if there is one.
    pub fn constant(&self) -> Option<u32> {
        self.features.constant.then_some(CONSTANT_HASH)
    }

    /// The layout that serves every row of these batches.
    pub fn layout(&self, batches: &[&Batch]) -> Result<Layout, Error> {
        let all = batches.iter().map(|batch| batch.namespaces());
        self.layout_for(all.fold(NamespaceSet::default(), NamespaceSet::union))
    }

    /// The crosses of a row that has these namespaces.
    pub(super) fn crosses_for(&self, present: NamespaceSet) -> Result<Crosses, Error> {
        let mut sample = Batch::default();
        for namespace in present.iter() {
            sample.push(0, 1.0);
            sample.end_span(namespace);
        }
        sample.end_row(&[]);
        let event = Event::decision(Row::default(), sample.rows());
        let mut crosses = Crosses::default();
        crosses.prepare(&self.patterns, &event, self.features.permutations)?;
        Ok(crosses)
    }

    /// The layout that serves rows with no namespaces but these.
    pub(super) fn layout_for(&self, present: NamespaceSet) -> Result<Layout, Error> {
        let ignored = self.features.ignore_linear;
        let is_whole = !present.intersects(ignored);
        let mut crosses: Vec<Vec<u8>> = Vec::new();
        if !is_whole {
            crosses.extend(present.difference(ignored).iter().map(|namespace| vec![namespace]));
        }
        let is_present = |cross: &&[u8]| cross.iter().all(|letter| present.contains(*letter));
        crosses.extend(self.crosses_for(present)?.iter().filter(is_present).map(Vec::from));

        let crossed: NamespaceSet = crosses.iter().flatten().copied().collect();
        let mut span_numbers = [0; 256];
        for (namespace, number) in crossed.iter().zip(1..) {
            span_numbers[usize::from(namespace)] = number;
        }
        let spans = 1 + crossed.iter().count();
        Ok(Layout { is_whole, spans, crosses, span_numbers, permutations: self.features.permutations })
    }
}

/// How a device finds the features of a row. Each row has the same number of spans: all its features, and then those of
/// each namespace that a cross names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    /// Whether every feature is a linear term. Otherwise those that are come as crosses of one namespace.
    pub is_whole: bool,
    /// How many spans a row has.
    pub spans: usize,
    /// The namespaces of each cross.
    crosses: Vec<Vec<u8>>,
    /// Which of a row's spans is each namespace's, or 0 if none is.
    span_numbers: [u32; 256],
    permutations: bool,
}

impl Layout {
    /// Marks a factor that starts from the feature of the one before it, so that no combination repeats.
    const FOLLOWS: u32 = 1 << 16;

    /// Encodes the crosses that `keeps` accepts, each as its number of factors and then the span of each.
    pub fn crosses(&self, keeps: impl Fn(&[u8]) -> bool) -> Vec<u32> {
        let mut encoded = Vec::new();
        for cross in self.crosses.iter().filter(|cross| keeps(cross)) {
            encoded.push(cross.len() as u32);
            for (at, letter) in cross.iter().enumerate() {
                let follows = !self.permutations && at > 0 && cross[at - 1] == *letter;
                encoded.push(self.place(*letter) | if follows { Self::FOLLOWS } else { 0 });
            }
        }
        encoded
    }

    /// The most orders in which one term's features can be picked. A device tries them all, and keeps one.
    pub fn most_orders(&self) -> u64 {
        if self.permutations {
            return 1;
        }
        // It is the product of n! over each run of n equal namespaces.
        let orders =
            |cross: &Vec<u8>| cross.chunk_by(u8::eq).flat_map(|same| 1..=same.len() as u64).product();
        self.crosses.iter().map(orders).max().unwrap_or(1)
    }

    /// The number of picks that a device tries for what [`Self::crosses`] gave, in a row whose spans have these sizes.
    pub fn tries(mut crosses: &[u32], sizes: &[u32]) -> u64 {
        let size = |factor: &u32| u64::from(sizes[(factor % Self::FOLLOWS) as usize]);
        let mut tries = 0u64;
        while let Some((order, rest)) = crosses.split_first() {
            let Some((factors, rest)) = rest.split_at_checked(*order as usize) else { break };
            tries = tries.saturating_add(factors.iter().map(size).fold(1, u64::saturating_mul).max(1));
            crosses = rest;
        }
        tries
    }

    /// Which of a row's spans is this namespace's, or 0 if none is.
    pub fn place(&self, namespace: u8) -> u32 {
        self.span_numbers[usize::from(namespace)]
    }

    /// Appends the start and end of each span of these rows, counted from the first row's first feature.
    pub fn write_spans(&self, batch: &Batch, rows: Range<usize>, out: &mut Vec<[u32; 2]>) {
        let mut start = 0;
        for row in batch.rows().slice(rows).iter() {
            let first = out.len();
            out.resize(first + self.spans, [0; 2]);
            for span in row.spans.iter().filter(|_| self.spans > 1) {
                out[first + self.place(span.namespace) as usize] = [start + span.start, start + span.end];
            }
            out[first] = [start, start + row.len() as u32];
            start += row.len() as u32;
        }
    }
}

impl Batch {
    /// The namespaces that any row has.
    #[doc(hidden)]
    pub fn namespaces(&self) -> NamespaceSet {
        self.rows().namespaces()
    }

    /// Where the features of these rows are among [`Self::indices`].
    #[doc(hidden)]
    pub fn features_of(&self, rows: Range<usize>) -> Range<usize> {
        let before = |row: usize| self.rows().slice(0..row).indices().len();
        before(rows.start)..before(rows.end)
    }
}
