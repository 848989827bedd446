//! A run over a data set: its totals, its passes, and the events held out to judge them.

use alloc::vec::Vec;

use super::{Learner, Report, Scratch};
use crate::batch::{Batch, Event};
use crate::error::Error;
use crate::format::Parsed;

/// Sums over events.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// How many there were.
    pub events: u64,
    /// Their features, with crosses.
    pub terms: u64,
    /// The importance weight of those with a label.
    pub labelled_weight: f64,
    /// The importance weight of the others.
    pub unlabelled_weight: f64,
    /// Weighted loss.
    pub loss: f64,
    /// Weighted regression labels.
    pub targets: f64,
    /// Weighted log loss, under `--probabilities`.
    pub log_loss: f64,
}

impl Totals {
    /// The loss for each unit of weight, if any event had a label.
    pub fn average_loss(&self) -> Option<f64> {
        (self.labelled_weight > 0.0).then(|| self.loss / self.labelled_weight)
    }

    /// The importance weight of all events.
    pub fn weight(&self) -> f64 {
        self.labelled_weight + self.unlabelled_weight
    }

    #[inline]
    pub(super) fn add(&mut self, report: &Report) {
        let weight = f64::from(report.weight);
        self.events = self.events.saturating_add(1);
        self.terms = self.terms.saturating_add(report.terms as u64);
        match report.loss {
            Some(loss) => {
                self.labelled_weight += weight;
                self.loss += f64::from(loss);
                self.targets += f64::from(report.target) * weight;
                self.log_loss += f64::from(report.log_loss);
            }
            None => self.unlabelled_weight += weight,
        }
    }
}

/// Is told of each event of a run, after it was predicted and learned.
pub trait Observer {
    /// What can go wrong in it, or in the run.
    type Error: From<Error>;

    /// The prediction is in `scratch`.
    fn observe(
        &mut self,
        training: &Training,
        learner: &Learner,
        event: &Event,
        report: &Report,
        scratch: &mut Scratch,
    ) -> Result<(), Self::Error>;
}

impl Observer for () {
    type Error = Error;

    fn observe(
        &mut self,
        _: &Training,
        _: &Learner,
        _: &Event,
        _: &Report,
        _: &mut Scratch,
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// One run. [`Self::feed`] it all the data, and do so again for as long as [`Self::end_pass`] asks.
#[derive(Debug, Clone, Default)]
pub struct Training {
    /// Of the events that were not held out.
    pub totals: Totals,
    /// Of the events that were, in all passes.
    pub holdout: Totals,
    /// Passes completed.
    pub passes: u32,
    /// The lowest holdout loss of any pass.
    pub best_holdout_loss: Option<f64>,
    /// The lines and skipped events of the pass under way, or of the last one.
    pub input: Parsed,
    holds_out: bool,
    position: u64,
    is_between_passes: bool,
    pass_holdout: Totals,
    passes_since_best: u32,
    best_model: Vec<u8>,
}

impl Training {
    /// A run that has seen nothing.
    pub fn new(learner: &Learner) -> Self {
        let config = learner.config();
        Self {
            totals: if config.preserve_performance_counters && !config.testonly {
                learner.totals
            } else {
                Totals::default()
            },
            holds_out: !config.holdout_off
                && (config.passes.unwrap_or(1) > 1 || config.holdout_after.unwrap_or(0) > 0),
            ..Self::default()
        }
    }

    /// Whether some events are only tested on.
    pub fn holds_out(&self) -> bool {
        self.holds_out
    }

    /// The run's figure of merit: the best holdout loss if events are held out, or else the average loss of
    /// predictions made before their labels were learned.
    pub fn loss(&self) -> Option<f64> {
        if self.holds_out { self.best_holdout_loss } else { self.totals.average_loss() }
    }

    /// The events of the pass under way, or of the last one.
    pub fn pass_events(&self) -> u64 {
        self.position
    }

    /// Learns the next piece of the data. `parsed` is what its parser said; errors count lines from the first piece.
    pub fn feed<O: Observer>(
        &mut self,
        learner: &mut Learner,
        (batch, mut parsed): (&Batch, Parsed),
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), O::Error> {
        /// Far enough ahead for memory to answer.
        const LOOKAHEAD: usize = 2;
        if core::mem::take(&mut self.is_between_passes) {
            (self.position, self.input) = (0, Parsed::default());
        }
        for (index, event) in batch.events().enumerate() {
            learner.prefetch(batch, index + LOOKAHEAD, scratch);
            match self.step(learner, &event, scratch) {
                Ok(report) => observer.observe(self, learner, &event, &report, scratch)?,
                Err(error) if learner.config.skip_malformed => {
                    parsed.malformed += 1;
                    parsed.first_malformed.get_or_insert(error);
                }
                Err(error) => return Err(error.after_lines(self.input.lines).into()),
            }
        }
        self.input.append(parsed);
        Ok(())
    }

    /// Returns whether to make another pass. If the holdout loss has stopped improving, the learner is put
    /// back as it was after its best pass.
    pub fn end_pass(&mut self, learner: &mut Learner) -> Result<bool, Error> {
        let (weights, config) = (&mut learner.model.weights, &learner.config);
        self.passes += 1;
        self.is_between_passes = true;
        let mut goes_on = self.passes < config.passes.unwrap_or(1);
        weights.decay = if goes_on { weights.decay * config.decay_learning_rate.unwrap_or(1.0) } else { 1.0 };
        if config.predict_only_model {
            weights.settle();
        }
        if !self.holds_out {
            return Ok(goes_on);
        }
        let loss = core::mem::take(&mut self.pass_holdout).average_loss();
        if self.passes == 1
            || loss.is_some_and(|loss| self.best_holdout_loss.is_none_or(|best| (loss as f32) < best as f32))
        {
            (self.best_holdout_loss, self.passes_since_best) = (loss, 0);
            self.best_model = if goes_on { learner.snapshot() } else { Vec::new() };
        } else {
            self.passes_since_best += 1;
        }
        if self.passes_since_best == learner.config.early_terminate.unwrap_or(3) {
            goes_on = false;
            if self.passes_since_best > 0 {
                learner.restore(&self.best_model)?;
            }
        }
        if !goes_on {
            (self.best_model, learner.model.weights.decay) = (Vec::new(), 1.0);
        }
        Ok(goes_on)
    }

    #[inline]
    fn step(&mut self, learner: &mut Learner, event: &Event, scratch: &mut Scratch) -> Result<Report, Error> {
        let is_held_out = self.holds_out
            && match learner.config.holdout_after {
                // Vowpal Wabbit counts events of several lines from 0, and others from 1.
                Some(after @ 1..) => self.position + u64::from(!learner.task().is_multiline()) > after,
                _ => (self.position + 1).is_multiple_of(learner.config.holdout_period.unwrap_or(10)),
            };
        let report = match is_held_out {
            _ if !event.actions.grades().is_empty() => learner.rank_group(event, !is_held_out, scratch),
            true => learner.test(event, scratch),
            false => learner.learn(event, scratch),
        }?;
        self.position += 1;
        if is_held_out && report.loss.is_some() {
            self.holdout.add(&report);
            self.pass_holdout.add(&report);
        } else {
            self.totals.add(&report);
        }
        Ok(report)
    }
}

impl Learner {
    /// Learns a whole data set, in as many passes as the flags ask for. After an error, nothing is learned.
    pub fn learn_all(
        &mut self,
        batch: &Batch,
        parsed: &Parsed,
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        if batch.len() > 1 && !self.config.skip_malformed {
            let mut state = self.state;
            for event in batch.events() {
                self.plan.check(&event, &mut state, scratch).map_err(|fault| fault.at(event.line))?;
            }
        }
        let mut training = Training::new(self);
        loop {
            training.feed(self, (batch, parsed.clone()), scratch, &mut ())?;
            if !training.end_pass(self)? {
                return Ok(training);
            }
        }
    }
}
