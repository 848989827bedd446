//! Scoring a catalogue of actions on WebGPU.

use leveret_core::{Actions, Config, Error, Learner, Level, Workspace};
use leveret_gpu::{Catalogue, Gpu};
use wasm_bindgen::prelude::*;

use super::count_or_zero;
use crate::js::{Encoding, Failure, OwnedInput};

/// A model with its actions on a device.
#[wasm_bindgen]
pub struct GpuCatalogue {
    gpu: Gpu,
    learner: Learner,
    catalogue: Catalogue,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu/catalogue.ts")]
impl GpuCatalogue {
    pub async fn create(
        model: Vec<u8>,
        actions: Vec<u8>,
        encoding: Encoding,
    ) -> Result<GpuCatalogue, Failure> {
        let learner = Learner::load(&model, &Config::default(), Level::baseline())?;
        let gpu = Gpu::new().await?;
        let actions = hash_rows(&learner, &OwnedInput::new(actions, encoding))?;
        let catalogue = Catalogue::new(&gpu, &learner, &actions).await?;
        Ok(Self { gpu, learner, catalogue })
    }

    /// Returns how many actions each context has, and then each of those with its score, context by context.
    pub async fn top(
        &mut self,
        contexts: Vec<u8>,
        encoding: Encoding,
        count: f64,
    ) -> Result<Vec<f64>, Failure> {
        let contexts = hash_rows(&self.learner, &OwnedInput::new(contexts, encoding))?;
        let best = self.catalogue.top(&self.learner, &contexts, count_or_zero(count)).await?;
        let mut numbers = vec![best.first().map_or(0, Vec::len) as f64];
        for scored in best.iter().flatten() {
            numbers.extend_from_slice(&[scored.action.into(), scored.score.into()]);
        }
        Ok(numbers)
    }

    pub fn close(&self) {
        self.gpu.device().destroy();
    }
}

fn hash_rows(learner: &Learner, rows: &OwnedInput) -> Result<Actions, Error> {
    Workspace::new(learner).prepare(learner, rows.as_input())
}
