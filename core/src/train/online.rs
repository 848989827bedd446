//! Online learning: a step for each event. This is the hottest loop in the product, so it is generic over its
//! callback, and inlined.

use core::ops::ControlFlow;
use core::task::{Context, Poll, Waker};

use super::callback::{Callback, EventInfo, PredictionText, ProgressInfo};
use super::pass_loop::{TrainingMethod, fit};
use super::source::{BatchSource, DatasetSource, Fetched, Position};
use super::training::{PassVerdict, Training};
use crate::data::{Batch, Dataset, Event, Label, ParseStats};
use crate::learner::{Learner, PredictState, Report, Scratch};
use crate::util::error::Error;

impl Learner {
    /// Learns the events of `source` one at a time, in as many passes as the flags ask for. After an error, the events
    /// before the bad one may have been learned.
    #[inline]
    pub fn fit_online(
        &mut self,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        let mut training = Training::new(self);
        run_to_end(fit(&mut Online { scratch }, self, &mut training, source, callback))?;
        Ok(training)
    }

    /// Learns a batch, in as many passes as the flags ask for. `parsed` is what its parser said. After an error,
    /// nothing is learned.
    #[inline]
    pub fn learn_all(
        &mut self,
        batch: &Batch,
        parsed: &ParseStats,
        callback: &mut impl Callback,
        scratch: &mut Scratch,
    ) -> Result<Training, Error> {
        // One event is checked as it is learned.
        if batch.len() > 1 {
            self.check_all(batch, &mut self.predict_state(), scratch)?;
        }
        self.fit_online(&mut batch.source(parsed), callback, scratch)
    }

    /// Finds the first fault at which learning the batch would stop.
    pub(super) fn check_all(
        &self,
        batch: &Batch,
        state: &mut PredictState,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        if !self.config.skip_malformed {
            for event in batch.events() {
                self.pipeline.check(&event, state, scratch).map_err(|fault| fault.at(event.line))?;
            }
        }
        Ok(())
    }
}

impl Dataset {
    /// [`Learner::fit_online`] on these events. If a label does not suit the learner, nothing is learned.
    #[doc(hidden)]
    pub fn train(
        &self,
        learner: &mut Learner,
        scratch: &mut Scratch,
        callback: &mut impl Callback,
    ) -> Result<Training, Error> {
        learner.fit_online(&mut DatasetSource::new(self, learner.config())?, callback, scratch)
    }
}

/// The events of a batch that one learner is to learn.
#[derive(Debug, Clone, Copy)]
pub struct Selection<'a, F> {
    /// The batch.
    pub batch: &'a Batch,
    /// Where the batch is in its input.
    pub position: Position,
    /// The number of events.
    pub count: usize,
    /// The function from an event's turn, which is below `count`, to its position in the batch.
    pub index_of: F,
}

#[doc(hidden)]
impl Training {
    /// Learns one pass of `source` online. It breaks if the callback does.
    #[inline]
    pub fn learn_pass(
        &mut self,
        learner: &mut Learner,
        source: &mut (impl BatchSource + ?Sized),
        scratch: &mut Scratch,
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error> {
        loop {
            let fetched = source.advance();
            // The callback is asked before the batch or its error counts. What stops the run may have stopped the
            // writer of its pipe too, in the middle of an event.
            if callback.on_progress(&ProgressInfo::new(self, source.position()))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            match fetched? {
                Fetched::Batch(parsed) => {
                    if self.passes == 0 && self.pass_events() == 0 {
                        source.advise_memory(learner);
                    }
                    self.add_input(parsed, source.position().lines_before);
                    self.learn_batch(learner, source.batch(), source.position(), scratch, callback)?;
                }
                Fetched::Pending => {}
                Fetched::End => return Ok(ControlFlow::Continue(())),
            }
        }
    }

    /// Learns some of the events of a batch, in the pass under way.
    #[inline]
    pub fn learn_selection(
        &mut self,
        learner: &mut Learner,
        selection: Selection<impl Fn(usize) -> usize>,
        scratch: &mut Scratch,
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<(), Error> {
        /// The events by which loading the weights is ahead, which is far enough for memory to answer.
        const LOOKAHEAD: usize = 2;
        let Selection { batch, position, count, index_of } = selection;
        if self.passes == 0 {
            learner.look_at(batch);
            learner.inspector.count_unlabelled(batch, position.lines_before, count < batch.len());
        }
        let formats = callback.prediction_formats();
        let predicts_all = formats.any() || scratch.audit().is_some();
        let mut text = PredictionText::default();
        for turn in 0..count {
            let index = index_of(turn);
            learner.prefetch(batch, index_of((turn + LOOKAHEAD).min(count - 1)), scratch);
            // The processor fetches ahead by itself only where one event follows another.
            if turn + 1 < count && index_of(turn + 1) != index + 1 {
                batch.prefetch(index_of(turn + 1));
            }
            let event = batch.event(index);
            if matches!(event.label, Label::SaveRequest) {
                self.pass_on_save_request(learner, &event, position, callback)?;
                continue;
            }
            let is_predicted = predicts_all || callback.wants_prediction(self, &event);
            scratch.set_observed(is_predicted);
            let report = self.learn_event(learner, &event, scratch);
            scratch.set_observed(true);
            let report = match report {
                Ok(report) => report,
                Err(error) => {
                    self.input
                        .skip(error.after_lines(position.lines_before), learner.config.skip_malformed)?;
                    continue;
                }
            };
            let mut info = EventInfo {
                training: self,
                event: &event,
                learner,
                report: &report,
                scratch,
                is_predicted,
                batch,
                index_in_batch: index,
                lines_before: position.lines_before,
            };
            callback.on_event(&mut info)?;
            if formats.any() {
                text.predictions.clear();
                text.raw.clear();
                info.write_text(formats, &mut text);
                callback.on_predictions(&text)?;
            }
        }
        // Whichever replica's model is saved must know every action.
        if count < batch.len() && batch.notes.names_actions && !learner.config.testonly {
            for event in batch.events() {
                let added = learner.conventions.catalogue.add(&event.actions.get(0));
                added.map_err(|fault| fault.at(position.lines_before + event.line))?;
            }
        }
        if position.is_pipe {
            callback.flush()?;
        }
        Ok(())
    }
}

impl Training {
    /// Learns all the events of a batch, in the pass under way.
    #[inline]
    pub(super) fn learn_batch(
        &mut self,
        learner: &mut Learner,
        batch: &Batch,
        position: Position,
        scratch: &mut Scratch,
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<(), Error> {
        let all = Selection { batch, position, count: batch.len(), index_of: |turn| turn };
        self.learn_selection(learner, all, scratch, callback)
    }

    /// Has the callback save the model. A request that it refuses is a malformed line.
    #[cold]
    fn pass_on_save_request(
        &mut self,
        learner: &Learner,
        request: &Event,
        position: Position,
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<(), Error> {
        let name = request.tag().get("save_".len()..).unwrap_or_default();
        match callback.on_save_request(learner, name) {
            Err(Error::Input { fault, .. }) => {
                self.input.skip(fault.at(position.lines_before + request.line), learner.config.skip_malformed)
            }
            result => result,
        }
    }

    /// Learns the next event, or only predicts it if it is held out, and counts it.
    #[inline]
    fn learn_event(
        &mut self,
        learner: &mut Learner,
        event: &Event,
        scratch: &mut Scratch,
    ) -> Result<Report, Error> {
        let is_held_out = self.is_held_out(learner, self.pass_events());
        let is_group = !event.actions.row_headers().is_empty();
        let report = if is_group && is_held_out {
            learner.test_group(event, scratch)?
        } else if is_group {
            learner.learn_group(event, scratch)?
        } else if is_held_out || self.is_passive() {
            learner.test(event, scratch)?
        } else {
            learner.learn(event, scratch)?
        };
        if is_held_out && report.loss.is_some() {
            self.add_held_out(&report);
            // Held-out events pick the model too, and the sketch's runs must be those of the log.
            if !learner.config.testonly {
                learner.sketch.add(event);
            }
        } else {
            self.add_learned(&report);
        }
        Ok(report)
    }
}

struct Online<'a> {
    scratch: &'a mut Scratch,
}

impl TrainingMethod for Online<'_> {
    const TRAINS_IN_PLACE: bool = true;

    #[inline]
    async fn run_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        source: &mut (impl BatchSource + ?Sized),
        callback: &mut (impl Callback + ?Sized),
    ) -> Result<ControlFlow<()>, Error> {
        training.learn_pass(learner, source, self.scratch, callback)
    }

    #[inline]
    async fn end_pass(
        &mut self,
        learner: &mut Learner,
        training: &mut Training,
        verdict: PassVerdict,
    ) -> Result<bool, Error> {
        training.apply_verdict(learner, verdict)?;
        Ok(verdict.goes_on)
    }

    async fn stop(&mut self, _: &mut Learner) -> Result<(), Error> {
        Ok(())
    }
}

/// Runs a future that never waits, as that of online learning does not. The first poll ends it.
#[inline]
fn run_to_end<T>(future: impl Future<Output = T>) -> T {
    let mut future = core::pin::pin!(future);
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
