//! Rows with regression targets: what is left of events once it is known what each teaches.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::data::Batch;
use crate::learner::{Report, Totals};

/// Examples in order. The features are as the events had them, with no cross written out.
#[derive(Debug, Clone, Default)]
pub struct Examples {
    pub(super) rows: Batch,
    pub(super) targets: Vec<Target>,
    pub(super) notes: Vec<Note>,
}

/// What to learn from an example, laid out as a kernel reads it.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Target {
    /// What the prediction should be.
    pub label: f32,
    /// It is added to the score.
    pub base: f32,
    /// What its loss counts for.
    pub importance: f32,
    /// 1 if it is only scored, and else 0.
    pub is_held_out: u32,
}

/// What only the host needs to know of an example.
#[derive(Debug, Clone, Copy)]
pub(super) struct Note {
    pub terms: u32,
    /// Of its event.
    pub weight: f32,
    pub actions: u32,
}

/// Consecutive examples, and all that it takes to plan a step on them once they are on a device.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Extent {
    /// Their positions.
    pub rows: Range<usize>,
    /// Their terms together, with crosses.
    pub terms: u64,
    /// The terms of the one that has most.
    pub most_terms: u32,
    /// Whether any feature has a value other than 1.
    pub has_values: bool,
    /// Of those that are learned: the largest importance weight.
    pub largest_importance: f32,
    /// Their lowest and highest label, or 0 if that is lower or higher.
    pub labels: [f32; 2],
    /// The sum of their importance weights, and of those times their terms.
    pub importance: [f64; 2],
    pub(super) actions: u64,
    /// Of those learned and those held out, all but the loss.
    pub(super) totals: [Totals; 2],
}

impl Extent {
    /// Extents that follow one another, as one.
    pub fn of_all<'a>(extents: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut extents = extents.into_iter();
        let mut all = extents.next().cloned().unwrap_or_default();
        for next in extents {
            (all.rows.end, all.terms, all.actions) =
                (next.rows.end, all.terms + next.terms, all.actions + next.actions);
            (all.most_terms, all.has_values) =
                (all.most_terms.max(next.most_terms), all.has_values | next.has_values);
            all.largest_importance = all.largest_importance.max(next.largest_importance);
            all.labels = [all.labels[0].min(next.labels[0]), all.labels[1].max(next.labels[1])];
            all.importance = [0, 1].map(|at| all.importance[at] + next.importance[at]);
            all.totals.iter_mut().zip(&next.totals).for_each(|(all, next)| all.combine(next));
        }
        all
    }

    /// Takes in one more example, which has this many terms and comes of an event of this weight.
    pub fn add(&mut self, target: &Target, terms: u32, weight: f32) {
        self.terms += u64::from(terms);
        self.most_terms = self.most_terms.max(terms);
        let report = Report { weight, terms: terms as usize, loss: Some(0.0), ..Report::default() };
        self.totals[usize::from(target.is_held_out != 0)].add(&Report { target: target.label, ..report });
        if target.is_held_out == 0 {
            let importance = f64::from(target.importance);
            self.importance =
                [self.importance[0] + importance, self.importance[1] + importance * f64::from(terms)];
            self.largest_importance = self.largest_importance.max(target.importance);
            self.labels = [self.labels[0].min(target.label), self.labels[1].max(target.label)];
        }
    }
}

impl Examples {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// One for each example.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// A row for each example.
    pub fn rows(&self) -> &Batch {
        &self.rows
    }

    /// About how much memory they take.
    pub fn bytes(&self) -> usize {
        8 * self.rows.indices().len() + 12 * self.rows.rows().spans().len() + 84 * self.len()
    }

    /// In runs of `size`, of which the last may be shorter.
    pub fn extents(&self, size: usize) -> Vec<Extent> {
        let extent = |start: usize| {
            let rows = start..self.len().min(start + size);
            let mut extent = Extent { rows: rows.clone(), ..Extent::default() };
            for at in rows {
                let (target, note, (_, values)) =
                    (&self.targets[at], self.notes[at], self.rows.rows().features(at));
                extent.add(target, note.terms, note.weight);
                extent.actions += u64::from(note.actions);
                extent.has_values |= values.iter().fold(false, |found, value| found | (*value != 1.0));
            }
            extent
        };
        (0..self.len()).step_by(size).map(extent).collect()
    }

    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.targets.clear();
        self.notes.clear();
    }
}
