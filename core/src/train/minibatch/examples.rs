//! Rows with regression targets: what is left of events once it is known what each teaches.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::data::Batch;
use crate::learner::{Report, Totals};
use crate::train::tally::Split;

/// Examples in order. The features are as the events had them, with no cross written out.
#[derive(Debug, Clone, Default)]
pub struct Examples {
    pub(super) rows: Batch,
    pub(super) targets: Vec<Target>,
    pub(super) infos: Vec<ExampleInfo>,
}

/// What to learn from an example, laid out as a kernel reads it.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Target {
    /// What the prediction should be.
    pub label: f32,
    /// The value that is added to the score.
    pub base: f32,
    /// The weight of the example's loss.
    pub importance: f32,
    /// Whether the example is only scored, as 1 or 0.
    pub is_held_out: u32,
}

/// What only the host needs to know of an example.
#[derive(Debug, Clone, Copy)]
pub(super) struct ExampleInfo {
    pub terms: u32,
    /// The importance weight of its event.
    pub weight: f32,
    /// The number of actions that its event offered, or 0 if that is held out.
    pub actions: u32,
}

/// Consecutive examples, and all that it takes to plan a step on them once they are on a device.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Extent {
    /// The positions of the examples.
    pub rows: Range<usize>,
    /// The number of their terms, with crosses.
    pub terms: u64,
    /// The number of terms of the one that has most.
    pub most_terms: u32,
    /// Whether any feature has a value other than 1.
    pub has_values: bool,
    /// The largest importance weight of those that are learned.
    pub largest_importance: f32,
    /// The lowest and the highest label of those that are learned, or 0 if that is lower or higher.
    pub labels: [f32; 2],
    /// The sum of the importance weights of those that are learned.
    pub importance: f64,
    /// The sum of each of those weights times its example's number of terms.
    pub weighted_terms: f64,
    /// The number of actions that the events of those that are learned offered.
    pub(super) actions: u64,
    /// The sums over the events, all but their loss.
    pub(super) totals: Split<Totals>,
}

impl Extent {
    /// Joins extents that follow one another.
    pub fn of_all<'a>(extents: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut extents = extents.into_iter();
        let mut all = extents.next().cloned().unwrap_or_default();
        for next in extents {
            all.rows.end = next.rows.end;
            all.terms += next.terms;
            all.most_terms = all.most_terms.max(next.most_terms);
            all.has_values |= next.has_values;
            all.largest_importance = all.largest_importance.max(next.largest_importance);
            all.labels = union(all.labels, next.labels);
            all.importance += next.importance;
            all.weighted_terms += next.weighted_terms;
            all.actions += next.actions;
            all.totals.combine(&next.totals);
        }
        all
    }

    /// Takes in one more example, which has this many terms and comes of an event of this weight.
    pub(super) fn add(&mut self, target: &Target, terms: u32, weight: f32) {
        self.terms += u64::from(terms);
        self.most_terms = self.most_terms.max(terms);
        let report = Report {
            weight,
            terms: terms as usize,
            loss: Some(0.0),
            target: target.label,
            ..Report::default()
        };
        if target.is_held_out != 0 {
            self.totals.held_out.add(&report);
            return;
        }
        self.totals.learned.add(&report);
        self.importance += f64::from(target.importance);
        self.weighted_terms += f64::from(target.importance) * f64::from(terms);
        self.largest_importance = self.largest_importance.max(target.importance);
        self.labels = union(self.labels, [target.label; 2]);
    }
}

impl Examples {
    /// The number of examples.
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    /// Whether there is no example.
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// The target of each example.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The row of each example.
    pub fn rows(&self) -> &Batch {
        &self.rows
    }

    /// About how many bytes of memory the examples take.
    pub fn bytes(&self) -> usize {
        8 * self.rows.indices().len() + 12 * self.rows.rows().spans().len() + 84 * self.len()
    }

    /// Divides the examples into runs of `size`, of which the last may be shorter.
    pub fn extents(&self, size: usize) -> Vec<Extent> {
        let starts = (0..self.len()).step_by(size);
        starts.map(|start| self.extent(start..self.len().min(start + size))).collect()
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.targets.clear();
        self.infos.clear();
    }

    fn extent(&self, rows: Range<usize>) -> Extent {
        let mut extent = Extent { rows: rows.clone(), ..Extent::default() };
        for row in rows {
            let info = self.infos[row];
            let (_, values) = self.rows.rows().features(row);
            extent.add(&self.targets[row], info.terms, info.weight);
            extent.actions += u64::from(info.actions);
            // With no early exit, the compiler uses vectors.
            extent.has_values |= values.iter().fold(false, |found, value| found | (*value != 1.0));
        }
        extent
    }
}

/// The smallest range that holds two others. Each is its lowest and its highest value, as kernels lay it out.
#[inline]
pub(super) fn union([lowest, highest]: [f32; 2], [other_lowest, other_highest]: [f32; 2]) -> [f32; 2] {
    [lowest.min(other_lowest), highest.max(other_highest)]
}
