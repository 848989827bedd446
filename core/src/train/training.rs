//! The state of a run: its sums, the events held out, and the decisions at the end of a pass.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::source::append_input;
use super::tally::{Split, Tally};
use crate::config::Config;
use crate::data::ParseStats;
use crate::learner::{Learner, Report, Totals};
use crate::util::error::Error;

/// What a run has been through, which is also its result.
// Checkpoints store the fields in this order.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Training {
    /// The sums over the events that were not held out.
    pub totals: Totals,
    /// The sums over the events that were held out, in all passes.
    pub holdout: Totals,
    /// The number of passes that are complete.
    pub passes: u32,
    /// The lowest holdout loss of any pass.
    pub best_holdout_loss: Option<f64>,
    /// The lines and skipped events of the pass under way, or of the last one.
    pub input: ParseStats,
    holds_out: bool,
    /// Whether events are only predicted, for a callback to learn from.
    is_passive: bool,
    pass_events: u64,
    is_between_passes: bool,
    /// The sums over the held-out events of the pass under way, or of the last one.
    pass_holdout: Totals,
    passes_since_best: u32,
    /// A snapshot of the learner after its best pass, while an online run may have to go back to it.
    best_model: Vec<u8>,
    #[serde(skip)]
    is_stopped: bool,
}

/// What the held-out events and the flags say of a pass that has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PassVerdict {
    /// Whether events are held out, and show this pass to be the best so far.
    pub is_best: bool,
    /// Whether the holdout loss has not improved for as many passes as `--early_terminate` allows.
    pub has_stopped_improving: bool,
    /// Whether another pass is to be made.
    pub goes_on: bool,
}

impl Training {
    /// Whether some events are only tested on.
    pub fn holds_out(&self) -> bool {
        self.holds_out
    }

    /// The run's figure of merit: the best holdout loss if events are held out, or else the average loss of
    /// predictions made before their labels were learned.
    pub fn loss(&self) -> Option<f64> {
        if self.holds_out { self.best_holdout_loss } else { self.totals.average_loss() }
    }

    /// The number of events in the pass under way, or in the last one.
    #[inline]
    pub fn pass_events(&self) -> u64 {
        self.pass_events
    }

    /// Whether the callback has ended the run before its time.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

/// The steps of a run, for the loops and jobs that drive one.
#[doc(hidden)]
impl Training {
    /// Makes a run that has seen nothing.
    #[inline]
    pub fn new(learner: &Learner) -> Self {
        let config = learner.config();
        let keeps_counters = config.preserve_performance_counters && !config.testonly;
        let has_holdout = config.passes.unwrap_or(1) > 1 || config.holdout_after.unwrap_or(0) > 0;
        Self {
            totals: if keeps_counters { learner.totals } else { Totals::default() },
            holds_out: has_holdout && !config.holdout_off,
            ..Self::default()
        }
    }

    /// Forgets the counts of the pass before, unless this one has begun already.
    #[inline]
    pub fn begin_pass(&mut self) {
        if core::mem::take(&mut self.is_between_passes) {
            self.pass_events = 0;
            self.input = ParseStats::default();
            self.pass_holdout = Totals::default();
        }
    }

    /// Counts what the parser said of a batch, whose events have `lines_before` lines before them.
    #[inline]
    pub fn add_input(&mut self, parsed: ParseStats, lines_before: u64) {
        append_input(&mut self.input, parsed, lines_before);
    }

    /// Counts the sums over many events, which do not count toward [`Self::pass_events`].
    pub fn add_totals(&mut self, totals: &Split<Totals>) {
        self.totals.combine(&totals.learned);
        self.holdout.combine(&totals.held_out);
        self.pass_holdout.combine(&totals.held_out);
    }

    /// Ends a pass, and leaves it to the caller to act on the verdict.
    #[inline]
    pub fn judge_pass(&mut self, config: &Config) -> PassVerdict {
        self.passes += 1;
        self.is_between_passes = true;
        let loss = self.pass_holdout.average_loss();
        let is_better = |loss: f64| self.best_holdout_loss.is_none_or(|best| (loss as f32) < best as f32);
        let is_best = self.holds_out && (self.passes == 1 || loss.is_some_and(is_better));
        if is_best {
            self.best_holdout_loss = loss;
            self.passes_since_best = 0;
        } else {
            self.passes_since_best += 1;
        }
        let has_stopped_improving =
            self.holds_out && self.passes_since_best == config.early_terminate.unwrap_or(3);
        let goes_on = self.passes < config.passes.unwrap_or(1) && !has_stopped_improving;
        PassVerdict { is_best, has_stopped_improving, goes_on }
    }

    /// Ends a pass of online learning, and returns whether to make another.
    pub fn end_pass(&mut self, learner: &mut Learner) -> Result<bool, Error> {
        let verdict = self.judge_pass(&learner.config);
        self.apply_verdict(learner, verdict)?;
        Ok(verdict.goes_on)
    }

    /// Ends the run where it is, at the callback's wish.
    pub fn stop(&mut self, learner: &mut Learner) {
        self.is_stopped = true;
        self.best_model = Vec::new();
        learner.learned.model.reset_step();
    }

    /// The run's sums so far.
    pub fn tally(&self) -> Tally {
        Tally {
            totals: self.totals,
            holdout: self.holdout,
            pass_holdout: self.pass_holdout,
            pass_events: self.pass_events,
            pass_malformed: self.input.malformed,
            pass_passed_over: self.input.passed_over,
        }
    }

    /// Takes `tally` for its sums, and returns those that it had.
    pub fn replace_tally(&mut self, tally: &Tally) -> Tally {
        let own = self.tally();
        self.totals = tally.totals;
        self.holdout = tally.holdout;
        self.pass_holdout = tally.pass_holdout;
        self.pass_events = tally.pass_events;
        self.input.malformed = tally.pass_malformed;
        self.input.passed_over = tally.pass_passed_over;
        own
    }

    /// A copy of the run, less the model that it keeps to go back to.
    #[must_use]
    pub fn without_model(&self) -> Self {
        Self { best_model: Vec::new(), input: self.input.clone(), ..*self }
    }

    /// The run as it goes on with a learner that only predicts, for a callback to learn from the events that are
    /// not held out. The holdout loss of the passes before does not count in it.
    #[must_use]
    pub fn passive(&self) -> Self {
        Self { is_passive: true, best_holdout_loss: None, passes_since_best: 0, ..self.without_model() }
    }

    /// Puts `learner` back to a [`Learner::snapshot`] that was taken when this run was as it is.
    pub fn resume(&self, learner: &mut Learner, snapshot: &[u8]) -> Result<(), Error> {
        learner.restore(snapshot)?;
        let rate = learner.config.decay_learning_rate.unwrap_or(1.0);
        for _ in 0..self.passes {
            learner.learned.model.decay_step(rate);
        }
        Ok(())
    }
}

impl Training {
    /// Acts on the verdict on a pass of online learning. It decays the step size, keeps the best model, and puts that
    /// back once the holdout loss has stopped improving.
    #[inline]
    pub(super) fn apply_verdict(&mut self, learner: &mut Learner, verdict: PassVerdict) -> Result<(), Error> {
        let model = &mut learner.learned.model;
        if verdict.goes_on {
            model.decay_step(learner.config.decay_learning_rate.unwrap_or(1.0));
        } else {
            model.reset_step();
        }
        if learner.config.predict_only_model {
            model.apply_penalties();
        }
        if verdict.is_best && verdict.goes_on {
            self.best_model = learner.snapshot();
        } else if !verdict.is_best && verdict.has_stopped_improving {
            learner.restore(&self.best_model)?;
        }
        if !verdict.goes_on {
            self.best_model = Vec::new();
        }
        Ok(())
    }

    /// Whether the event that has this `number` in a pass, from 0, is held out.
    #[inline]
    pub(super) fn is_held_out(&self, learner: &Learner, number: u64) -> bool {
        self.holds_out
            && match learner.config.holdout_after {
                // Vowpal Wabbit counts events of several lines from 0, and others from 1.
                Some(after @ 1..) => number + u64::from(!learner.task().is_multiline()) > after,
                _ => (number + 1).is_multiple_of(learner.config.holdout_period.unwrap_or(10)),
            }
    }

    #[inline]
    pub(super) fn is_passive(&self) -> bool {
        self.is_passive
    }

    #[inline]
    pub(super) fn add_learned(&mut self, report: &Report) {
        self.pass_events += 1;
        self.totals.add(report);
    }

    #[inline]
    pub(super) fn add_held_out(&mut self, report: &Report) {
        self.pass_events += 1;
        self.holdout.add(report);
        self.pass_holdout.add(report);
    }

    /// Takes the counts of a pass from a reader that has kept its own.
    pub(super) fn set_pass_input(&mut self, events: u64, input: ParseStats) {
        self.pass_events = events;
        self.input = input;
    }
}
