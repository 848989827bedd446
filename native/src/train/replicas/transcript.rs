//! The replicas' predictions, put back in the order of the input.

use std::ops::Range;

use leveret_core::{Event, Learner, Scratch};

use crate::Error;
use crate::io::Output;

/// Where the predictions of all replicas go. The caller commits the files.
#[derive(Default)]
pub struct Transcript {
    /// As for `-p`.
    pub predictions: Option<Output>,
    /// As for `-r`.
    pub raw: Option<Output>,
}

/// One replica's, for one parcel.
#[derive(Default)]
pub(super) struct Lines {
    texts: [Option<Vec<u8>>; 2],
    /// Each event's number, and its part of each text.
    events: Vec<(u64, [Range<usize>; 2])>,
}

impl Transcript {
    pub(super) fn is_wanted(&self) -> bool {
        self.predictions.is_some() || self.raw.is_some()
    }

    pub(super) fn lines(&self) -> Lines {
        Lines {
            texts: [&self.predictions, &self.raw].map(|output| output.as_ref().map(|_| Vec::new())),
            events: Vec::new(),
        }
    }

    pub(super) fn write(&mut self, replicas: &[Lines], flushes: bool) -> Result<(), Error> {
        let mut events: Vec<_> =
            replicas.iter().flat_map(|lines| lines.events.iter().map(move |event| (event, lines))).collect();
        events.sort_by_key(|((number, _), _)| *number);
        for (kind, output) in [&mut self.predictions, &mut self.raw].into_iter().enumerate() {
            let Some(output) = output else { continue };
            for ((_, parts), lines) in &events {
                lines.texts[kind].iter().try_for_each(|text| output.write(&text[parts[kind].clone()]))?;
            }
            if flushes {
                output.flush()?;
            }
        }
        Ok(())
    }
}

impl Lines {
    /// Adds the prediction of the event that is in `scratch`.
    pub fn add(&mut self, number: u64, learner: &Learner, event: &Event, scratch: &Scratch) {
        let mut writers = [Learner::write_prediction, Learner::write_raw_prediction].into_iter();
        let parts = self.texts.each_mut().map(|text| {
            writers.next().zip(text.as_mut()).map_or(0..0, |(write, text)| {
                let start = text.len();
                write(learner, event, scratch, text);
                start..text.len()
            })
        });
        self.events.push((number, parts));
    }

    pub fn take(&mut self) -> Self {
        let texts = self.texts.each_mut().map(|text| text.as_mut().map(std::mem::take));
        Self { texts, events: std::mem::take(&mut self.events) }
    }
}
