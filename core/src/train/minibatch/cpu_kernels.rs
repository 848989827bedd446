//! The inner loops of a minibatch on the processor: scoring rows, summing their gradients, and moving the weights.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::examples::{Examples, Target};
use super::objective::Objective;
use super::schedule::Step;
use super::table::Cell;
use crate::data::{Event, Row};
use crate::features::{Decision, Patterns};
use crate::kernel::{prefetch, slot};
use crate::model::linear::Regressor;
use crate::model::{Bounds, ModelScratch};

/// The model that all threads work on.
pub(super) struct SharedModel {
    pub regressor: Regressor,
    pub patterns: Patterns,
    pub objective: Objective,
    pub entries: Vec<Entry>,
}

/// All that a step reads and writes of one weight, side by side so that it takes one cache line.
///
/// In any round, an entry that is written is one thread's alone. The fields are atomics only so that safe code can say
/// so.
#[derive(bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// The bits of a [`Cell`].
    cell: [AtomicU32; 3],
    /// The weight's position in its owner's [`GradientSums`], counted from 1, or 0 if it has none.
    sum_number: AtomicU32,
}

impl Entry {
    #[inline(always)]
    pub fn get(&self) -> Cell {
        core::array::from_fn(|at| f32::from_bits(self.cell[at].load(Relaxed)))
    }

    #[inline(always)]
    pub fn set(&self, cell: Cell) {
        for (word, float) in self.cell.iter().zip(cell) {
            word.store(float.to_bits(), Relaxed);
        }
    }

    #[inline(always)]
    fn weight(&self) -> f32 {
        f32::from_bits(self.cell[0].load(Relaxed))
    }
}

/// A feature or a cross of an example, at its place in the table.
#[derive(Clone, Copy)]
struct Term {
    slot: u32,
    value: f32,
}

/// One weight's part in one example's gradient.
#[derive(Debug, Clone, Copy)]
pub(super) struct TermGradient {
    pub slot: u32,
    gradient: f32,
    /// The absolute value of the term.
    size: f32,
}

/// One example that has been scored.
pub(super) struct ScoredRow<'a> {
    pub target: &'a Target,
    /// The example's loss, times its importance.
    pub loss: f32,
    /// The slope of that by the score.
    residual: f32,
    /// The terms to learn, which are none if the example is held out.
    terms: &'a [Term],
}

impl ScoredRow<'_> {
    /// Shows `visit` the gradient at each weight that is to be learned.
    #[inline(always)]
    pub fn for_each_term(&self, mut visit: impl FnMut(TermGradient)) {
        for &Term { slot, value } in self.terms.iter().filter(|term| Step::SIZES.contains(&term.value.abs()))
        {
            visit(TermGradient { slot, gradient: self.residual * value, size: value.abs() });
        }
    }
}

/// One thread's memory for scoring rows.
pub(super) struct Scorer<'a> {
    model: &'a SharedModel,
    scratch: ModelScratch,
    /// The terms of a few rows, whose weights are on their way from memory.
    terms: Vec<Term>,
    /// Where each of those rows ends in `terms`.
    ends: Vec<usize>,
}

impl<'a> Scorer<'a> {
    pub fn new(model: &'a SharedModel) -> Self {
        Self { model, scratch: ModelScratch::default(), terms: Vec::new(), ends: Vec::new() }
    }

    /// Scores these rows with the weights as they are, and shows `visit` each in turn.
    #[inline(always)]
    pub fn score(
        &mut self,
        examples: &Examples,
        step: &Step,
        rows: Range<usize>,
        mut visit: impl FnMut(ScoredRow),
    ) {
        let SharedModel { regressor, objective, entries, .. } = self.model;
        let [lowest, highest] = step.range;
        let mut row = rows.start;
        while row < rows.end {
            self.expand(examples, row..rows.end);
            let mut start = 0;
            for &end in &self.ends {
                let terms = &self.terms[start..end];
                let target = &examples.targets[row];
                let score = dot(entries, terms) + target.base;
                let prediction = Bounds { lowest, highest }.clamp(if score.is_nan() { 0.0 } else { score });
                let error = objective.binary_error(prediction, target.label);
                let loss = error.unwrap_or_else(|| regressor.loss.value(prediction, target.label));
                let residual = regressor.loss.derivative(prediction, target.label) * target.importance;
                let is_learned = target.is_held_out == 0 && Step::SIZES.contains(&residual.abs());
                let terms = if is_learned { terms } else { &[] };
                visit(ScoredRow { target, loss: loss * target.importance, residual, terms });
                start = end;
                row += 1;
            }
        }
    }

    /// Writes out the terms of the first few of these rows, and starts loading their weights.
    fn expand(&mut self, examples: &Examples, rows: Range<usize>) {
        /// As many cache lines as the nearest cache keeps with ease.
        const IN_FLIGHT: usize = 256;
        let SharedModel { regressor, patterns, entries, .. } = self.model;
        let all = examples.rows.rows();
        self.terms.clear();
        self.ends.clear();
        for row in rows {
            let event = Event::decision(Row::default(), all.slice(row..row + 1));
            // The row passed this check when it became an example.
            _ = self.scratch.crosses.prepare(patterns, &event, regressor.features.permutations);
            let mut scorer = regressor.scorer(&mut self.scratch);
            scorer.load(&Decision::of(&event), 0);
            self.terms.extend(scorer.terms().iter().map(|(hash, value)| {
                let slot = slot(hash, 0, entries.len());
                prefetch(entries, slot);
                Term { slot: slot as u32, value }
            }));
            self.ends.push(self.terms.len());
            if self.terms.len() >= IN_FLIGHT {
                return;
            }
        }
    }
}

/// The gradient of a minibatch at the weights that one thread owns.
pub(super) struct GradientSums<'a> {
    entries: &'a [Entry],
    sums: Vec<WeightSum>,
}

#[derive(Clone, Copy)]
struct WeightSum {
    slot: u32,
    /// The largest size of the weight's feature.
    peak: f32,
    gradient: f64,
}

impl<'a> GradientSums<'a> {
    /// The weights by which loading is ahead, which is far enough for memory to answer.
    const LOOKAHEAD: usize = 24;

    pub fn new(entries: &'a [Entry]) -> Self {
        Self { entries, sums: Vec::new() }
    }

    pub fn add_all(&mut self, gradients: &[TermGradient]) {
        for (at, gradient) in gradients.iter().enumerate() {
            if let Some(later) = gradients.get(at + Self::LOOKAHEAD) {
                prefetch(self.entries, later.slot as usize);
            }
            self.add(*gradient);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, TermGradient { slot, gradient, size }: TermGradient) {
        let number = &self.entries[slot as usize].sum_number;
        match self.sums.get_mut((number.load(Relaxed) as usize).wrapping_sub(1)) {
            Some(sum) => {
                sum.peak = if size > sum.peak { size } else { sum.peak };
                sum.gradient += f64::from(gradient);
            }
            None => {
                self.sums.push(WeightSum { slot, peak: size, gradient: gradient.into() });
                number.store(self.sums.len() as u32, Relaxed);
            }
        }
    }

    /// Moves the weights, and forgets the sums.
    pub fn apply(&mut self, step: &Step) {
        for (at, sum) in self.sums.iter().enumerate() {
            if let Some(later) = self.sums.get(at + Self::LOOKAHEAD) {
                prefetch(self.entries, later.slot as usize);
            }
            let entry = &self.entries[sum.slot as usize];
            entry.set(step.apply(entry.get(), sum.gradient as f32, sum.peak));
            entry.sum_number.store(0, Relaxed);
        }
        self.sums.clear();
    }
}

/// A row's score, summed in a fixed number of lanes for the same bits everywhere.
#[inline(always)]
fn dot(entries: &[Entry], terms: &[Term]) -> f32 {
    let product = |term: &Term| entries[term.slot as usize].weight() * term.value;
    let (chunks, rest) = terms.as_chunks::<4>();
    let mut lanes = [0.0; 4];
    for chunk in chunks {
        for (lane, term) in lanes.iter_mut().zip(chunk) {
            *lane += product(term);
        }
    }
    for (lane, term) in lanes.iter_mut().zip(rest) {
        *lane += product(term);
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}
