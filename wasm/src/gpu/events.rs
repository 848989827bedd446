//! The events that a job on the GPU trains on.

use leveret_core::data::Dataset;
use leveret_core::{Batch, BatchSource, DatasetSource, Error, Learner, ParseStats, Workspace};
use wasm_bindgen::prelude::*;

use crate::js::{Encoding, OwnedInput};

/// An [`Encoding`], or a dataset. `ts/gpu/input.ts` has the same numbers.
#[wasm_bindgen]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventsEncoding {
    /// See [`Encoding::Text`].
    Text = 0,
    /// See [`Encoding::Tape`].
    Tape = 1,
    /// A `.lvd` file.
    Dataset = 2,
}

/// Events that have been read and checked.
pub(super) enum Events {
    Parsed { batch: Batch, stats: ParseStats },
    Dataset(Dataset),
}

impl Events {
    pub fn read(learner: &Learner, bytes: Vec<u8>, encoding: EventsEncoding) -> Result<Self, Error> {
        let input = match encoding {
            EventsEncoding::Dataset => return Ok(Self::Dataset(Dataset::load(&bytes)?)),
            EventsEncoding::Text => OwnedInput::new(bytes, Encoding::Text),
            EventsEncoding::Tape => OwnedInput::new(bytes, Encoding::Tape),
        };
        let mut workspace = Workspace::new(learner);
        let (batch, stats) = workspace.check(learner, input.as_input(), &mut learner.predict_state())?;
        Ok(Self::Parsed { batch: batch.clone(), stats })
    }

    pub fn source<'a>(&'a self, learner: &Learner) -> Result<Box<dyn BatchSource + 'a>, Error> {
        Ok(match self {
            Self::Parsed { batch, stats } => Box::new(batch.source(stats)),
            Self::Dataset(dataset) => Box::new(DatasetSource::new(dataset, learner.config())?),
        })
    }
}
