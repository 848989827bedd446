//! Training in minibatches, on WebGPU or on the processor.

use leveret_core::minibatch::{self, Trainer};
use leveret_core::parallel::OneThread;
use leveret_core::{ConfigError, Learner};
use leveret_gpu::{AnyBackend, DeviceChoice, Race};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::events::{Events, EventsEncoding};
use super::{count_or_zero, open_learner};
use crate::js::{Failure, Pieces, Settings, from_js, save_lvr, to_js};

/// A learner with the copy of its weights that is being trained.
#[wasm_bindgen]
pub struct GpuTrainer {
    learner: Learner,
    trainer: Trainer<AnyBackend<OneThread>>,
}

/// Events that have been copied to where they are learned.
#[wasm_bindgen]
pub struct PreparedEvents(minibatch::Prepared<AnyBackend<OneThread>>);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu/trainer.ts")]
impl GpuTrainer {
    pub async fn create(
        model: Option<Vec<u8>>,
        settings: Settings,
        options: JsValue,
    ) -> Result<GpuTrainer, Failure> {
        let options: TrainerOptions = from_js(options)?;
        let learner = open_learner(model, settings.to_config()?)?;
        if learner.config().passes.is_some_and(|passes| passes > 1) {
            let range = "1 here; learn prepared events again for more";
            return Err(ConfigError::OutOfRange { flag: "passes", range }.into());
        }
        let size = count_or_zero(options.minibatch);
        let choice = match options.device {
            DeviceOption::Auto => DeviceChoice::Auto,
            DeviceOption::Cpu => DeviceChoice::Cpu,
            DeviceOption::Gpu => DeviceChoice::Gpu,
        };
        let clock = || now() / 1000.0;
        let race = Race { learner: &learner, minibatch: size, threads: OneThread, clock: &clock };
        let backend = AnyBackend::new(choice, race).await?;
        Ok(Self { trainer: Trainer::new(&learner, size, backend)?, learner })
    }

    #[wasm_bindgen(js_name = isOnGpu)]
    pub fn is_on_gpu(&mut self) -> bool {
        self.trainer.backend().adapter().is_some()
    }

    pub async fn prepare(
        &mut self,
        bytes: Vec<u8>,
        encoding: EventsEncoding,
    ) -> Result<PreparedEvents, Failure> {
        let events = Events::read(&self.learner, bytes, encoding)?;
        let mut source = events.source(&self.learner)?;
        Ok(PreparedEvents(self.trainer.load(&self.learner, &mut source).await?))
    }

    pub async fn learn(&mut self, events: &PreparedEvents) -> Result<JsValue, Failure> {
        let totals = self.trainer.learn(&events.0).await?;
        to_js(&LearnedReport { events: totals.events, loss: totals.average_loss() })
    }

    /// Copies the weights from the device into the learner, which is what `save` writes.
    pub async fn store(&mut self) -> Result<(), Failure> {
        Ok(self.trainer.store(&mut self.learner).await?)
    }

    pub fn save(&self) -> Pieces {
        let pieces = Pieces::empty();
        save_lvr(&self.learner, &pieces);
        pieces
    }

    pub fn close(&mut self) {
        if let AnyBackend::Gpu(table) = self.trainer.backend() {
            table.gpu().device().destroy();
        }
    }
}

#[derive(Deserialize)]
struct TrainerOptions {
    minibatch: f64,
    device: DeviceOption,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum DeviceOption {
    Auto,
    Cpu,
    Gpu,
}

/// The `Learned` of `ts/gpu/trainer.ts`, without the time.
#[derive(Serialize)]
struct LearnedReport {
    events: u64,
    loss: Option<f64>,
}

#[wasm_bindgen]
extern "C" {
    /// The time in milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}
