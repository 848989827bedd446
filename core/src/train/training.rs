//! A run over a data set: its passes, and the events held out to judge them.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Tally;
use crate::config::Config;
use crate::data::ParseStats;
use crate::data::{Batch, Event};
use crate::learner::{Learner, PredictState, Report, Scratch, Totals};
use crate::util::error::Error;

/// Is told of each event of a run, after it was predicted and learned.
pub trait Observer {
    /// What can go wrong in it, or in the run.
    type Error: From<Error>;

    /// Whether it will look at the prediction of `event`, which comes next. If not, the prediction is made only where
    /// the loss depends on it.
    fn wants_prediction(&self, _training: &Training, _event: &Event) -> bool {
        true
    }

    /// The prediction is in `scratch`, if it was wanted.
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

    fn wants_prediction(&self, _: &Training, _: &Event) -> bool {
        false
    }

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
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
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
    pub input: ParseStats,
    holds_out: bool,
    /// Whether events are only predicted, for an observer to learn from.
    is_passive: bool,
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
    pub fn feed<O: Observer + ?Sized>(
        &mut self,
        learner: &mut Learner,
        (batch, mut parsed): (&Batch, ParseStats),
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), O::Error> {
        self.feed_some(learner, (batch, &mut parsed), (batch.len(), |index| index), scratch, observer)?;
        self.input.append(parsed);
        Ok(())
    }

    /// [`Self::feed`] for `count` of the piece's events, whose indices `pick` gives in turn. Once the caller is done
    /// with the piece, it appends `parsed` to [`Self::input`].
    #[inline]
    pub fn feed_some<O: Observer + ?Sized>(
        &mut self,
        learner: &mut Learner,
        (batch, parsed): (&Batch, &mut ParseStats),
        picks: (usize, impl Fn(usize) -> usize),
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), O::Error> {
        self.run::<true, O>(learner, (batch, parsed), picks, scratch, observer)
    }

    /// [`Self::feed`] for what a learner's own parser has read. That has no groups, so their code is not linked, and
    /// its callers keep their `scratch` to themselves.
    pub(super) fn feed_parsed(
        &mut self,
        learner: &mut Learner,
        (batch, mut parsed): (&Batch, ParseStats),
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.run::<false, ()>(learner, (batch, &mut parsed), (batch.len(), |index| index), scratch, &mut ())?;
        self.input.append(parsed);
        Ok(())
    }

    #[inline]
    fn run<const IS_PUBLIC: bool, O: Observer + ?Sized>(
        &mut self,
        learner: &mut Learner,
        (batch, parsed): (&Batch, &mut ParseStats),
        (count, pick): (usize, impl Fn(usize) -> usize),
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), O::Error> {
        /// Far enough ahead for memory to answer.
        const LOOKAHEAD: usize = 2;
        self.begin_piece();
        for turn in 0..count {
            learner.prefetch(batch, pick((turn + LOOKAHEAD).min(count - 1)), scratch);
            // The processor fetches ahead by itself only where one event follows another.
            if turn + 1 < count && pick(turn + 1) != pick(turn) + 1 {
                batch.prefetch(pick(turn + 1));
            }
            let event = batch.event(pick(turn));
            // The last prediction stays in `scratch`, for the caller.
            let is_left = IS_PUBLIC && turn + 1 == count;
            let is_observed = is_left || scratch.audit().is_some() || observer.wants_prediction(self, &event);
            scratch.set_observed(is_observed);
            let report = self.step::<IS_PUBLIC>(learner, &event, scratch);
            scratch.set_observed(true);
            match report {
                Ok(report) => observer.observe(self, learner, &event, &report, scratch)?,
                Err(error) => parsed
                    .skip(error, learner.config.skip_malformed)
                    .map_err(|error| error.after_lines(self.input.lines))?,
            }
        }
        Ok(())
    }

    /// If the piece is the first of a pass, forgets the counts of the pass before.
    pub fn begin_piece(&mut self) {
        if core::mem::take(&mut self.is_between_passes) {
            (self.position, self.input, self.pass_holdout) = Default::default();
        }
    }

    /// Returns whether to make another pass. If the holdout loss has stopped improving, the learner is put
    /// back as it was after its best pass.
    pub fn end_pass(&mut self, learner: &mut Learner) -> Result<bool, Error> {
        let (model, config) = (&mut learner.learned.model, &learner.config);
        let (is_best, goes_on) = self.judge_pass(config);
        if goes_on {
            model.decay_step(config.decay_learning_rate.unwrap_or(1.0));
        } else {
            model.reset_step();
        }
        if config.predict_only_model {
            model.apply_penalties();
        }
        if is_best && goes_on {
            self.best_model = learner.snapshot();
        } else if !is_best && self.has_stopped_improving(config) {
            learner.restore(&self.best_model)?;
        }
        if !goes_on {
            self.best_model = Vec::new();
        }
        Ok(goes_on)
    }

    /// Ends a pass and leaves the learner to the caller. Returns whether held-out events show this pass to be the
    /// best so far, and whether to make another.
    pub fn judge_pass(&mut self, config: &Config) -> (bool, bool) {
        self.passes += 1;
        self.is_between_passes = true;
        let loss = self.pass_holdout.average_loss();
        let is_better = |loss: f64| self.best_holdout_loss.is_none_or(|best| (loss as f32) < best as f32);
        let is_best = self.holds_out && (self.passes == 1 || loss.is_some_and(is_better));
        if is_best {
            (self.best_holdout_loss, self.passes_since_best) = (loss, 0);
        } else {
            self.passes_since_best += 1;
        }
        (is_best, self.passes < config.passes.unwrap_or(1) && !self.has_stopped_improving(config))
    }

    /// The run's sums so far.
    pub fn tally(&self) -> Tally {
        let counts = [self.position, self.input.malformed, self.input.passed_over];
        Tally { totals: self.totals, holdout: self.holdout, pass_holdout: self.pass_holdout, counts }
    }

    /// Takes `tally` for its sums, and returns those that it had.
    pub fn replace_tally(&mut self, tally: &Tally) -> Tally {
        let own = self.tally();
        (self.totals, self.holdout, self.pass_holdout) = (tally.totals, tally.holdout, tally.pass_holdout);
        [self.position, self.input.malformed, self.input.passed_over] = tally.counts;
        own
    }

    /// A copy, less the model that it keeps to go back to.
    #[must_use]
    pub fn without_model(&self) -> Self {
        Self { best_model: Vec::new(), input: self.input.clone(), ..*self }
    }

    /// The run as it goes on with a learner that only predicts, for an observer to learn from the events that are
    /// not held out. The holdout loss of the passes before no longer counts.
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

    /// Whether the event that was observed last is held out.
    pub fn held_out_last(&self, learner: &Learner) -> bool {
        self.is_held_out(learner, self.position.saturating_sub(1))
    }

    pub(crate) fn has_stopped_improving(&self, config: &Config) -> bool {
        self.holds_out && self.passes_since_best == config.early_terminate.unwrap_or(3)
    }

    #[inline]
    pub(crate) fn is_held_out(&self, learner: &Learner, position: u64) -> bool {
        self.holds_out
            && match learner.config.holdout_after {
                // Vowpal Wabbit counts events of several lines from 0, and others from 1.
                Some(after @ 1..) => position + u64::from(!learner.task().is_multiline()) > after,
                _ => (position + 1).is_multiple_of(learner.config.holdout_period.unwrap_or(10)),
            }
    }

    #[inline]
    fn step<const GROUPS: bool>(
        &mut self,
        learner: &mut Learner,
        event: &Event,
        scratch: &mut Scratch,
    ) -> Result<Report, Error> {
        let is_held_out = self.is_held_out(learner, self.position);
        let report = match is_held_out || self.is_passive {
            _ if GROUPS && !event.actions.grades().is_empty() => {
                if is_held_out {
                    learner.test_group(event, scratch)
                } else {
                    learner.learn_group(event, scratch)
                }
            }
            true => learner.test(event, scratch),
            false => learner.learn(event, scratch),
        }?;
        self.position += 1;
        if is_held_out && report.loss.is_some() {
            self.holdout.add(&report);
            self.pass_holdout.add(&report);
            // Held-out events pick the model too, and the sketch's runs must be those of the log.
            if !learner.config.testonly {
                learner.sketch.add(event);
            }
        } else {
            self.totals.add(&report);
        }
        Ok(report)
    }
}

impl Learner {
    /// The first fault at which learning the batch would stop.
    pub(super) fn check_all(
        &self,
        batch: &Batch,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        for event in batch.events().filter(|_| !self.config.skip_malformed) {
            self.pipeline.check(&event, state, scratch).map_err(|fault| fault.at(event.line))?;
        }
        Ok(())
    }

    /// Learns a whole data set, in as many passes as the flags ask for. After an error, nothing is learned.
    pub fn learn_all(
        &mut self,
        batch: &Batch,
        parsed: &ParseStats,
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        self.learn_by(
            |training, learner, piece, scratch| training.feed(learner, piece, scratch, &mut ()),
            (batch, parsed.clone()),
            scratch,
        )
    }

    pub(super) fn learn_by(
        &mut self,
        feed: impl Fn(&mut Training, &mut Self, (&Batch, ParseStats), &mut Scratch) -> Result<(), Error>,
        (batch, mut parsed): (&Batch, ParseStats),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        if batch.len() > 1 {
            self.check_all(batch, &mut self.predict_state(), scratch)?;
        }
        let mut training = Training::new(self);
        loop {
            // What was wrong with the first malformed event goes from each pass to the next.
            let first_malformed = parsed.first_malformed.take().or(training.input.first_malformed.take());
            feed(&mut training, self, (batch, ParseStats { first_malformed, ..parsed }), scratch)?;
            if !training.end_pass(self)? {
                return Ok(training);
            }
        }
    }
}
