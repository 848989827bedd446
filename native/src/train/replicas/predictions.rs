//! The replicas' predictions, put back in the order of the input.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex};

use leveret_core::{
    Callback, Error, Event, EventInfo, PassInfo, PredictionFormats, PredictionText, ProgressInfo, Training,
};

use crate::util::sync::lock;

/// One replica's predictions for one group of batches.
pub(super) struct PredictionLog {
    formats: PredictionFormats,
    text: PredictionText,
    entries: Vec<Entry>,
}

/// Where one event's text is in a [`PredictionLog`].
struct Entry {
    /// The event's number in the pass.
    number: u64,
    predictions: Range<usize>,
    raw: Range<usize>,
}

impl PredictionLog {
    pub fn new(formats: PredictionFormats) -> Self {
        Self { formats, text: PredictionText::default(), entries: Vec::new() }
    }

    /// Takes the predictions out, and leaves an empty log.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.formats))
    }
}

/// A replica's callback while it learns a batch whose predictions go to a [`PredictionLog`].
pub(super) struct Recorder<'a> {
    pub log: &'a mut PredictionLog,
    /// The replica's own callback, which is told of the events and not of their text.
    pub inner: &'a mut dyn Callback,
    /// The number in the pass of the batch's first event.
    pub first_number: u64,
}

impl Callback for Recorder<'_> {
    fn wants_prediction(&self, _: &Training, _: &Event) -> bool {
        true
    }

    fn on_event(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        let text = &mut self.log.text;
        let predictions_start = text.predictions.len();
        let raw_start = text.raw.len();
        info.write_text(self.log.formats, text);
        self.log.entries.push(Entry {
            number: self.first_number + info.index_in_batch() as u64,
            predictions: predictions_start..text.predictions.len(),
            raw: raw_start..text.raw.len(),
        });
        self.inner.on_event(info)
    }
}

/// A run's callback, which the first replica shares with whichever has predictions to pass on.
#[derive(Clone)]
pub(super) struct SharedCallback<'a> {
    callback: Arc<Mutex<&'a mut (dyn Callback + Send + 'a)>>,
}

impl<'a> SharedCallback<'a> {
    pub fn new(callback: &'a mut (dyn Callback + Send)) -> Self {
        Self { callback: Arc::new(Mutex::new(callback)) }
    }

    /// Gives the callback the text in the logs of all replicas, in the order of the events.
    pub fn pass_on_in_order(&mut self, logs: &[PredictionLog]) -> Result<(), Error> {
        let mut entries = Vec::new();
        for log in logs {
            entries.extend(log.entries.iter().map(|entry| (entry, &log.text)));
        }
        entries.sort_by_key(|(entry, _)| entry.number);
        let mut merged = PredictionText::default();
        for (entry, text) in entries {
            merged.predictions.extend_from_slice(&text.predictions[entry.predictions.clone()]);
            merged.raw.extend_from_slice(&text.raw[entry.raw.clone()]);
        }
        self.on_predictions(&merged)
    }
}

impl Callback for SharedCallback<'_> {
    fn wants_prediction(&self, training: &Training, event: &Event) -> bool {
        lock(&self.callback).wants_prediction(training, event)
    }

    fn on_event(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        lock(&self.callback).on_event(info)
    }

    fn prediction_formats(&self) -> PredictionFormats {
        lock(&self.callback).prediction_formats()
    }

    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        lock(&self.callback).on_predictions(text)
    }

    fn flush(&mut self) -> Result<(), Error> {
        lock(&self.callback).flush()
    }

    fn on_progress(&mut self, info: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        lock(&self.callback).on_progress(info)
    }

    fn on_pass_end(&mut self, info: &PassInfo) -> Result<ControlFlow<()>, Error> {
        lock(&self.callback).on_pass_end(info)
    }
}
