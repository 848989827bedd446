//! Rows as a device reads them, to work out their crosses by itself.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::data::{Batch, Event, Row};
use crate::features::{CONSTANT_HASH, Crosses, FeatureConfig, Patterns};
use crate::learner::Learner;
use crate::util::error::Error;
use crate::util::namespace::NamespaceSet;

/// What a learner makes of any row.
#[derive(Debug, Clone)]
pub struct Crossing {
    pub(super) recipe: FeatureConfig,
    pub(super) patterns: Patterns,
}

impl Crossing {
    /// The learner's.
    pub fn of(learner: &Learner) -> Self {
        Self { recipe: FeatureConfig::new(&learner.config), patterns: learner.pipeline.patterns.clone() }
    }

    /// The hash of the bias, if there is one.
    pub fn constant(&self) -> Option<u32> {
        self.recipe.constant.then_some(CONSTANT_HASH)
    }

    /// The layout that serves every row of these batches.
    pub fn layout(&self, batches: &[&Batch]) -> Result<Layout, Error> {
        let all = batches.iter().map(|batch| batch.namespaces());
        self.layout_for(all.fold(NamespaceSet::default(), NamespaceSet::union))
    }

    pub(super) fn crosses_for(&self, present: NamespaceSet) -> Result<Crosses, Error> {
        let (mut sample, mut crosses) = (Batch::default(), Crosses::default());
        for namespace in present.iter() {
            sample.push(0, 1.0);
            sample.end_span(namespace);
        }
        sample.end_row(&[]);
        let event = Event::decision(Row::default(), sample.rows());
        crosses.prepare(&self.patterns, &event, self.recipe.permutations).map_err(|fault| fault.at(1))?;
        Ok(crosses)
    }

    /// The layout that serves rows with no namespaces but these.
    pub(super) fn layout_for(&self, present: NamespaceSet) -> Result<Layout, Error> {
        let (crosses, ignored) = (self.crosses_for(present)?, self.recipe.ignore_linear);
        let is_whole = !present.meets(ignored);
        let linear = present.without(ignored).iter().filter(|_| !is_whole).map(|namespace| vec![namespace]);
        let crosses = crosses.iter().filter(|cross| cross.iter().all(|letter| present.contains(*letter)));
        let words: Vec<Vec<u8>> = linear.chain(crosses.map(Vec::from)).collect();
        let mut places = [0; 256];
        let used: NamespaceSet = words.iter().flatten().copied().collect();
        used.iter().zip(1..).for_each(|(namespace, place)| places[usize::from(namespace)] = place);
        let (spans, permutations) = (1 + used.iter().count(), self.recipe.permutations);
        Ok(Layout { is_whole, spans, words, places, permutations })
    }
}

/// Each row has the same number of spans: all its features, and then those of each namespace that a cross names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Layout {
    /// Whether every feature is a linear term. Otherwise those that are come as crosses of one namespace.
    pub is_whole: bool,
    /// How many spans a row has.
    pub spans: usize,
    words: Vec<Vec<u8>>,
    places: [u32; 256],
    permutations: bool,
}

impl Layout {
    /// Marks a factor that starts from the feature of the one before it, so that no combination repeats.
    const FOLLOWS: u32 = 1 << 16;

    /// Those of the crosses that `keeps`, each as its number of factors and then the span of each.
    pub fn crosses(&self, keeps: impl Fn(&[u8]) -> bool) -> Vec<u32> {
        let mut program = Vec::new();
        for word in self.words.iter().filter(|word| keeps(word)) {
            program.push(word.len() as u32);
            program.extend(word.iter().enumerate().map(|(at, letter)| {
                let follows = !self.permutations && at > 0 && word[at - 1] == *letter;
                self.place(*letter) | if follows { Self::FOLLOWS } else { 0 }
            }));
        }
        program
    }

    /// The most orders in which one term's features can be picked. A device tries them all, and keeps one.
    pub fn most_orders(&self) -> u64 {
        let orders = |word: &Vec<u8>| word.chunk_by(u8::eq).flat_map(|same| 1..=same.len() as u64).product();
        self.words.iter().filter(|_| !self.permutations).map(orders).max().unwrap_or(1)
    }

    /// The picks that a device tries for what [`Self::crosses`] gave, in a row whose spans have these sizes.
    pub fn tries(mut crosses: &[u32], sizes: &[u32]) -> u64 {
        let (size, mut tries) = (|factor: &u32| u64::from(sizes[(factor % Self::FOLLOWS) as usize]), 0u64);
        while let Some((factors, rest)) =
            crosses.split_first().and_then(|(order, rest)| rest.split_at_checked(*order as usize))
        {
            (tries, crosses) =
                (tries.saturating_add(factors.iter().map(size).fold(1, u64::saturating_mul).max(1)), rest);
        }
        tries
    }

    /// Which of a row's spans is this namespace's, or 0 if none is.
    pub fn place(&self, namespace: u8) -> u32 {
        self.places[usize::from(namespace)]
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
    /// Those that any row has.
    pub fn namespaces(&self) -> NamespaceSet {
        self.rows().namespaces()
    }

    /// Where the features of these rows are among [`Self::indices`].
    pub fn features_of(&self, rows: Range<usize>) -> Range<usize> {
        let before = |row: usize| self.rows().slice(0..row).indices().len();
        before(rows.start)..before(rows.end)
    }
}
