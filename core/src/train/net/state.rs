//! All that changes as a run goes on, and so all that resuming it needs.

use alloc::vec::Vec;

use super::ValidationReport;
use super::sampler::Sampler;
use super::setup::RunSettings;
use crate::model::net::adam::Adam;
use crate::model::net::{AdamStep, Confusion, Costs, Evaluation, MIDDLE, Net, ScoredOutput};

/// Adam's step size halves after each this many validations in a row with no gain.
const PLATEAU: u32 = 3;
/// Adam's step size never falls below the first divided by this.
const MOST_DECAY: f32 = 64.0;

/// The state of a run.
#[derive(Debug, Clone)]
pub(super) struct RunState {
    /// The net that is being trained, which takes scaled inputs.
    pub net: Net,
    /// Adam's state, which is empty under plain descent.
    pub adam: Adam,
    pub adam_rate: f32,
    pub sampler: Sampler,
    pub batches: u64,
    pub rows: u64,
    /// The errors since the last validation in `history`.
    pub errors: TrainingErrors,
    /// The validations that came when they were due. One at a pause does not count, or pausing would change the run.
    pub history: Vec<ValidationReport>,
    /// The position of the best validation in `history`.
    pub best: usize,
    /// The net of that validation, which takes raw inputs.
    pub best_net: Net,
    /// The number of validations since the last that gained anything.
    pub without_gain: u32,
}

/// The summed errors of rows that were trained on, as they were scored before their step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct TrainingErrors {
    pub rows: u64,
    pub error: f64,
    pub weighted_error: f64,
    pub confusion: Confusion,
}

/// A net with the report of its validation.
#[derive(Debug, Clone)]
pub(super) struct ValidatedNet {
    pub report: ValidationReport,
    pub net: Net,
}

impl RunState {
    /// Makes the state before the first batch. `raw_net` is the net that the run was given or drew.
    pub fn new(net: Net, raw_net: Net, sampler: Sampler, settings: &RunSettings) -> Self {
        Self {
            adam: if settings.sgd.is_some() { Adam::default() } else { Adam::new(&net) },
            net,
            adam_rate: settings.first_adam_rate,
            sampler,
            batches: 0,
            rows: 0,
            errors: TrainingErrors::default(),
            history: Vec::new(),
            best: 0,
            best_net: raw_net,
            without_gain: 0,
        }
    }

    /// Takes one step, given the sums of a batch's gradients and errors.
    pub fn step(&mut self, gradient: &[f32], errors: &TrainingErrors, settings: &RunSettings) {
        let rows = errors.rows as usize;
        match settings.sgd {
            Some(sgd) => sgd.step(&mut self.net, gradient, rows, self.batches),
            None => self.adam.apply(
                &mut self.net,
                gradient,
                AdamStep::new(rows, self.adam_rate, self.batches + 1),
            ),
        }
        self.errors.add(errors);
        self.batches += 1;
        self.rows += errors.rows;
    }

    /// Returns whether training must wait for a validation: because one is due, at a pause, or after an overflow.
    pub fn must_validate(&self, settings: &RunSettings) -> bool {
        self.is_validation_due(settings)
            || self.batches >= settings.batch_limit
            || !self.errors.weighted_error.is_finite()
    }

    /// The first validation comes before any training, and the next after a sixteenth of the usual interval. Then
    /// one comes whenever the rows have grown fourfold, until that is further apart than the interval.
    pub fn is_validation_due(&self, settings: &RunSettings) -> bool {
        let usual = settings.validation_interval;
        let rows_at_last = self.rows - self.errors.rows;
        let interval = (3 * rows_at_last).clamp(usual / 16, usual).max(1);
        self.history.is_empty() || self.errors.rows >= interval
    }

    /// Puts a validation's figures together with those of the training before it.
    pub fn report(&self, evaluation: &Evaluation, settings: &RunSettings) -> ValidationReport {
        let trained_rows = self.errors.rows.max(1) as f64;
        ValidationReport {
            batches: self.batches,
            rows: self.rows,
            learning_rate: settings.sgd.map_or(self.adam_rate, |sgd| sgd.rate(self.batches)),
            training_error: self.errors.error / trained_rows,
            training_weighted_error: self.errors.weighted_error / trained_rows,
            training_confusion: self.errors.confusion,
            error: evaluation.error,
            weighted_error: evaluation.weighted_error,
            auc: evaluation.auc,
            cutoff: evaluation.cutoff,
            confusion: evaluation.confusion,
        }
    }

    /// Adds a validation to the history, keeps its net if that is the best, and lowers the step size on a plateau.
    pub fn record(&mut self, ValidatedNet { report, net }: &ValidatedNet, settings: &RunSettings) {
        let rule = settings.cutoff_rule;
        if self.best_report().is_none_or(|best| report.beats(best, settings)) {
            self.best = self.history.len();
            self.best_net = net.clone();
        }

        // A validation gains if it has fewer mistakes than any before, or a clearly lower weighted error.
        let objective = rule.objective(&report.confusion);
        let gains = self.history.iter().all(|earlier| objective < rule.objective(&earlier.confusion))
            || self
                .history
                .iter()
                .all(|earlier| report.weighted_error < 0.995 * earlier.weighted_error - 1e-6);
        if gains {
            self.without_gain = 0;
        } else {
            self.without_gain = self.without_gain.saturating_add(1);
            if self.without_gain.is_multiple_of(PLATEAU) {
                self.adam_rate = (self.adam_rate / 2.0).max(settings.first_adam_rate / MOST_DECAY);
            }
        }
        self.history.push(*report);
        self.errors = TrainingErrors::default();
    }

    pub fn best_report(&self) -> Option<&ValidationReport> {
        self.history.get(self.best)
    }
}

impl TrainingErrors {
    /// Counts one output, and returns the derivative of its error.
    ///
    /// It adds to its row's `difficulty` the mean of its error and its weighted error, or a fifth of that if the score
    /// is beyond its target.
    #[inline]
    pub fn count(&mut self, costs: &Costs, output: ScoredOutput, difficulty: &mut f32) -> f32 {
        let error = costs.error_of(output);
        self.error += f64::from(error.raw);
        self.weighted_error += f64::from(error.weighted);
        self.confusion.count(output.target >= MIDDLE, output.score >= MIDDLE);
        *difficulty += (error.raw + error.weighted) * if error.overshoots { 0.1 } else { 0.5 };
        error.derivative
    }

    pub fn add(&mut self, other: &Self) {
        self.rows += other.rows;
        self.error += other.error;
        self.weighted_error += other.weighted_error;
        self.confusion.add(&other.confusion);
    }
}
