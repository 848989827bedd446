//! A net's training, which JavaScript advances one validation at a time.

use leveret_core::Level;
use leveret_core::net::{ReadFor, Samples, Trainer, ValidationReport};
use leveret_core::parallel::OneThread;
use wasm_bindgen::prelude::*;

use super::reports::{CheckupReport, SummaryReport};
use super::{NetHandle, NetRows, read_net_options};
use crate::js::{Failure, Settings, to_js};

/// A run of training. It has an instance to itself, so its rows are leaked, and are freed with that.
#[wasm_bindgen]
pub struct NetTrainingRun {
    trainer: Trainer<'static>,
    #[cfg(feature = "gpu")]
    device: Option<leveret_gpu::DeviceNet<'static>>,
}

#[wasm_bindgen]
impl NetTrainingRun {
    /// Starts from a net, or from nothing.
    #[wasm_bindgen(constructor)]
    pub fn new(
        start: Option<NetHandle>,
        rows: NetRows,
        validation: Option<NetRows>,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        let options = read_net_options(settings)?;
        let samples = leak(match &start {
            Some(start) => rows.read(ReadFor::Net(&start.net))?,
            None => rows.read(ReadFor::NewNet(&options))?,
        });
        let validation = match validation {
            Some(rows) => Some(leak(rows.read(ReadFor::Validation(samples))?)),
            None => None,
        };
        let trainer = match &start {
            Some(start) => Trainer::from_net(&start.net, samples, validation, &options)?,
            None => Trainer::new(samples, validation, &options, Level::baseline())?,
        };
        Ok(Self {
            trainer,
            #[cfg(feature = "gpu")]
            device: None,
        })
    }

    /// Trains up to the next validation and reports that, or gives `undefined` if the run is over.
    pub fn advance(&mut self) -> Result<JsValue, Failure> {
        report_checkup(self.trainer.advance(&mut OneThread)?)
    }

    /// The net that the run has come to, as `.lvr`.
    pub fn net(&self) -> Vec<u8> {
        self.trainer.net().save()
    }

    /// How the run has gone.
    pub fn summary(&self) -> Result<JsValue, Failure> {
        to_js(&SummaryReport::from(&self.trainer))
    }
}

#[cfg(feature = "gpu")]
#[wasm_bindgen]
impl NetTrainingRun {
    /// [`Self::advance`] on WebGPU, which the first call opens.
    #[wasm_bindgen(js_name = advanceOnGpu)]
    pub async fn advance_on_gpu(&mut self) -> Result<JsValue, Failure> {
        let device = match self.device.take() {
            Some(device) => device,
            None => leveret_gpu::DeviceNet::new(&leveret_gpu::Gpu::new().await?, &self.trainer).await?,
        };
        report_checkup(self.trainer.advance_on(self.device.insert(device)).await?)
    }
}

fn leak(samples: Samples) -> &'static Samples {
    Box::leak(Box::new(samples))
}

fn report_checkup(checkup: Option<ValidationReport>) -> Result<JsValue, Failure> {
    to_js(&checkup.as_ref().map(CheckupReport::from))
}
