//! The callback of a run, and what it is told.

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicBool, Ordering};

use super::source::Position;
use super::training::Training;
use crate::data::{Batch, Event};
use crate::learner::{Learner, PlacedEvent, Prediction, Report, Scratch};
use crate::model::Audit;
use crate::util::error::{Error, Fault};

/// Follows a run, and can stop it. Every method does nothing by default, and `()` is the callback with no other.
///
/// [`ControlFlow::Break`] stops the run, which then returns `Ok` with what has been learned so far. An error ends the
/// run with that error.
pub trait Callback {
    /// Whether [`Self::on_event`] will look at the prediction of `event`, which comes next. If not, the prediction is
    /// made only where the loss depends on it.
    #[inline]
    fn wants_prediction(&self, _training: &Training, _event: &Event) -> bool {
        false
    }

    /// Is told of an event that has been predicted and, unless it is held out, learned. Minibatches and a GPU's passes
    /// show no single event, and of several replicas only the first does.
    #[inline]
    fn on_event(&mut self, _info: &mut EventInfo) -> Result<(), Error> {
        Ok(())
    }

    /// Which forms of text [`Self::on_predictions`] wants. The answer must not change during a run.
    #[inline]
    fn prediction_formats(&self) -> PredictionFormats {
        PredictionFormats::default()
    }

    /// Takes the predictions of the next events as text. They come in the order of the input, from all replicas.
    #[inline]
    fn on_predictions(&mut self, _text: &PredictionText) -> Result<(), Error> {
        Ok(())
    }

    /// Passes on what it has buffered. A run that reads a pipe calls this before it waits for more, since the writer of
    /// the pipe may be waiting for the answers.
    #[inline]
    fn flush(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Is told how far the run has come: before each batch of events, at the end of the data, and ten times a second
    /// while a pipe that has sent its first bytes is silent.
    #[inline]
    fn on_progress(&mut self, _info: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        Ok(ControlFlow::Continue(()))
    }

    /// Is told that a pass has ended.
    #[inline]
    fn on_pass_end(&mut self, _info: &PassInfo) -> Result<ControlFlow<()>, Error> {
        Ok(ControlFlow::Continue(()))
    }

    /// Saves the model, as a line of the input asks: under `name`, or if that is empty where the run saves it.
    #[doc(hidden)]
    fn on_save_request(&mut self, _learner: &Learner, _name: &[u8]) -> Result<(), Error> {
        Err(Fault::SaveRequest.into())
    }

    /// Is told that a cluster has lost a node, and will go back to its last checkpoint once that has rejoined.
    fn on_rejoin(&mut self, _loss: &Error) {}
}

impl Callback for () {}

/// Stops the run once another thread has set the flag.
impl Callback for &AtomicBool {
    fn on_progress(&mut self, _: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        Ok(if self.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

/// An event of a run, with what the learner has made of it.
#[derive(Debug)]
pub struct EventInfo<'a> {
    /// The run, with this event counted.
    pub training: &'a Training,
    /// The event.
    pub event: &'a Event<'a>,
    pub(super) learner: &'a Learner,
    pub(super) report: &'a Report,
    pub(super) scratch: &'a mut Scratch,
    /// Whether `scratch` has the event's prediction.
    pub(super) is_predicted: bool,
    pub(super) batch: &'a Batch,
    pub(super) index_in_batch: usize,
    pub(super) lines_before: u64,
}

impl EventInfo<'_> {
    /// The prediction that was made before the event was learned, if [`Callback::wants_prediction`] asked for it.
    #[inline]
    pub fn prediction(&self) -> Option<&Prediction> {
        self.is_predicted.then(|| self.scratch.prediction())
    }

    /// The weighted loss of that prediction, if the event has a label.
    #[inline]
    pub fn loss(&self) -> Option<f32> {
        self.report.loss
    }

    /// The number of the event's features, with crosses.
    #[inline]
    pub fn terms(&self) -> usize {
        self.report.terms
    }

    /// Whether the event is only tested on.
    #[inline]
    pub fn is_held_out(&self) -> bool {
        self.training.is_held_out(self.learner, self.training.pass_events().saturating_sub(1))
    }

    /// The audit of the run, if it has one.
    #[doc(hidden)]
    #[inline]
    pub fn audit(&mut self) -> Option<&mut Audit> {
        self.scratch.audit()
    }

    /// The event's position in its batch.
    #[doc(hidden)]
    pub fn index_in_batch(&self) -> usize {
        self.index_in_batch
    }

    /// Appends the prediction, which must have been asked for, in these `formats`.
    #[doc(hidden)]
    #[inline]
    pub fn write_text(&self, formats: PredictionFormats, text: &mut PredictionText) {
        if formats.predictions {
            let placed =
                PlacedEvent { event: self.event, batch: self.batch, lines_before: self.lines_before };
            self.learner.write_prediction_in_form(placed, self.scratch, &mut text.predictions);
        }
        if formats.raw {
            self.learner.write_raw_prediction(self.event, self.scratch, &mut text.raw);
        }
    }
}

/// The forms in which a callback wants the predictions of a run as text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PredictionFormats {
    /// Whether it wants them as `-p` writes them.
    pub predictions: bool,
    /// Whether it wants the scores, as `-r` writes them.
    pub raw: bool,
}

impl PredictionFormats {
    /// Whether any form is wanted.
    #[inline]
    pub fn any(self) -> bool {
        self.predictions || self.raw
    }
}

/// The predictions of consecutive events as text. A form that was not asked for is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PredictionText {
    /// The lines that `-p` writes.
    pub predictions: Vec<u8>,
    /// The lines that `-r` writes.
    pub raw: Vec<u8>,
}

/// How far a run has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ProgressInfo<'a> {
    /// The run so far.
    pub training: &'a Training,
    /// The bytes of the input that have been read in this pass. It is 0 for a dataset in memory.
    pub bytes_read: u64,
    /// The length of the input in bytes, if that is known.
    pub length: Option<u64>,
}

impl<'a> ProgressInfo<'a> {
    #[doc(hidden)]
    #[inline]
    pub fn new(training: &'a Training, position: Position) -> Self {
        Self { training, bytes_read: position.bytes_read, length: position.length }
    }
}

/// A run at the end of a pass.
#[derive(Debug, Clone, Copy)]
pub struct PassInfo<'a> {
    /// The run, with this pass counted.
    pub training: &'a Training,
    learner: Option<&'a Learner>,
}

impl<'a> PassInfo<'a> {
    /// `learner` is given if it has the weights that the run has come to.
    #[doc(hidden)]
    #[inline]
    pub fn new(training: &'a Training, learner: Option<&'a Learner>) -> Self {
        Self { training, learner }
    }

    /// The model that the run goes on from, as `.lvr`. Under L-BFGS it has the weights that are to be tried next.
    /// There is none in minibatches or on a GPU, where the weights are apart from the learner until the end.
    pub fn save(&self) -> Option<Vec<u8>> {
        self.learner.map(Learner::save)
    }

    /// The learner whose model [`Self::save`] gives.
    #[doc(hidden)]
    pub fn engine(&self) -> Option<&'a Learner> {
        self.learner
    }
}
