//! Training in minibatches, on WebGPU or on the processor. `ts/gpu.ts` makes one call at a time.

use leveret_core::data::Dataset;
use leveret_core::minibatch::{self, Trainer};
use leveret_core::parallel::OneThread;
use leveret_core::{ConfigError, Input, Learner, Level, Tape, Workspace};
use leveret_gpu::{Choice, Error, Processor};
use wasm_bindgen::prelude::*;

use crate::{Failure, Options, Pieces};

/// An error of the engine or of the device.
#[derive(Debug)]
pub struct DeviceFailure(Error);

impl<E: Into<Error>> From<E> for DeviceFailure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<DeviceFailure> for JsValue {
    fn from(DeviceFailure(error): DeviceFailure) -> Self {
        Failure::from(error).into()
    }
}

/// A learner with the copy of its weights that is being trained.
#[wasm_bindgen]
pub struct Coach {
    learner: Learner,
    trainer: Trainer<Processor<OneThread>>,
}

/// Events where they are learned.
#[wasm_bindgen]
pub struct Resident(minibatch::Prepared<Processor<OneThread>>);

/// What some bytes are.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Encoding {
    Text,
    Tape,
    Dataset,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu.ts")]
impl Coach {
    pub async fn create(
        model: Option<Vec<u8>>,
        options: Options,
        size: f64,
        on_gpu: Option<bool>,
    ) -> Result<Coach, DeviceFailure> {
        let learner = open(model, options)?;
        if learner.config().passes.is_some_and(|passes| passes > 1) {
            return Err(ConfigError::OutOfRange {
                flag: "passes",
                range: "1 here; learn prepared events again for more",
            }
            .into());
        }
        let size = count(size);
        let choice = on_gpu.map_or(Choice::Auto, |on_gpu| if on_gpu { Choice::Gpu } else { Choice::Cpu });
        let processor = Processor::choose(choice, (&learner, size), OneThread, &|| now() / 1000.0).await?;
        Ok(Self { trainer: Trainer::new(&learner, size, processor)?, learner })
    }

    #[wasm_bindgen(js_name = isOnGpu)]
    pub fn is_on_gpu(&mut self) -> bool {
        self.trainer.backend().adapter().is_some()
    }

    pub async fn prepare(&mut self, bytes: Vec<u8>, encoding: Encoding) -> Result<Resident, DeviceFailure> {
        let Self { learner, trainer } = self;
        let dataset = read(learner, bytes, encoding)?;
        Ok(Resident(trainer.prepare::<Error>(learner, dataset.source(learner)?).await?))
    }

    /// The events, and their mean loss or NaN.
    pub async fn learn(&mut self, events: &Resident) -> Result<Vec<f64>, DeviceFailure> {
        let totals = self.trainer.learn(&events.0).await?;
        Ok(vec![totals.events as f64, totals.average_loss().unwrap_or(f64::NAN)])
    }

    pub async fn store(&mut self) -> Result<(), DeviceFailure> {
        Ok(self.trainer.store(&mut self.learner).await?)
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::new();
        save(&self.learner, &pieces);
        pieces
    }

    /// A browser would otherwise keep the device's memory until it next collects garbage.
    pub fn close(&mut self) {
        if let Processor::Gpu(table) = self.trainer.backend() {
            table.gpu().device().destroy();
        }
    }
}

pub(crate) fn open(model: Option<Vec<u8>>, options: Options) -> Result<Learner, Error> {
    match model {
        Some(model) => Learner::load(&model, &options.0, Level::baseline()),
        None => Learner::new(options.0, Level::baseline()),
    }
}

pub(crate) fn save(learner: &Learner, pieces: &Pieces) {
    learner.save_lvr(&learner.predict_state(), &mut |piece| pieces.push(piece.into()));
}

/// What is not a whole number becomes 0, which is out of every count's range.
pub(crate) fn count(number: f64) -> usize {
    if number.fract() == 0.0 { number as usize } else { 0 }
}

/// Events that have been read.
pub(crate) enum Events {
    ParseStats(leveret_core::Batch, leveret_core::ParseStats),
    Dataset(Dataset),
}

pub(crate) fn read(learner: &Learner, bytes: Vec<u8>, encoding: Encoding) -> Result<Events, Error> {
    let (mut tape, mut workspace) = (Tape::default(), Workspace::new(learner));
    tape.bytes = bytes;
    let input = match encoding {
        Encoding::Dataset => return Ok(Events::Dataset(Dataset::load(&tape.bytes)?)),
        Encoding::Text => Input::Text(&tape.bytes),
        Encoding::Tape => Input::Values(&tape),
    };
    let (batch, parsed) = workspace.check(learner, input, &mut learner.predict_state())?;
    Ok(Events::ParseStats(batch.clone(), parsed))
}

impl Events {
    pub(crate) fn source<'a>(
        &'a self,
        learner: &Learner,
    ) -> Result<Box<dyn minibatch::Source<Error> + 'a>, Error> {
        Ok(match self {
            Self::ParseStats(batch, parsed) => Box::new(batch.source(parsed)),
            Self::Dataset(dataset) => Box::new(dataset.source(learner.config())?),
        })
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}
