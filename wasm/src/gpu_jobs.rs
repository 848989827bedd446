//! L-BFGS, catalogues and dense vectors on WebGPU. Each opens a device of its own.

use leveret_core::bfgs::Bfgs;
use leveret_core::dense::{Method, Rule, Say};
use leveret_core::{Actions, ConfigError, Input, Learner, Tape, Workspace};
use leveret_gpu::{Average, Catalogue, Error, Gpu, Optimizer, Vector};
use wasm_bindgen::prelude::*;

use crate::gpu::{count, open, read, save};
use crate::{DeviceFailure, Encoding, Options, Pieces};

/// Puts the model in `trained`, and returns the passes and the loss or NaN.
#[wasm_bindgen]
pub async fn minimize(
    model: Option<Vec<u8>>,
    mut options: Options,
    bytes: Vec<u8>,
    encoding: Encoding,
    mem: Option<f64>,
    termination: Option<f64>,
    trained: Pieces,
) -> Result<Vec<f64>, DeviceFailure> {
    let (usual, l2) = (Bfgs::default(), options.0.l2.take().unwrap_or(0.0));
    let settings =
        Bfgs { mem: mem.map_or(usual.mem, count), termination: termination.unwrap_or(usual.termination), l2 };
    let (mut learner, gpu) = (open(model, options)?, Gpu::new().await?);
    let events = read(&learner, bytes, encoding)?;
    let source = events.source(&learner)?;
    let training = leveret_gpu::minimize(&gpu, (&mut learner, settings), source, |_| ()).await;
    gpu.device().destroy();
    let training = training?;
    save(&learner, &trained);
    Ok(vec![training.passes.into(), training.loss().unwrap_or(f64::NAN)])
}

/// A model with its actions on a device.
#[wasm_bindgen]
pub struct Ranker {
    gpu: Gpu,
    learner: Learner,
    catalogue: Catalogue,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu-catalogue.ts")]
impl Ranker {
    pub async fn create(model: Vec<u8>, actions: Vec<u8>, is_text: bool) -> Result<Ranker, DeviceFailure> {
        let (learner, gpu) = (open(Some(model), Options(Default::default()))?, Gpu::new().await?);
        let catalogue = Catalogue::new(&gpu, &learner, &prepare(&learner, actions, is_text)?).await?;
        Ok(Self { gpu, learner, catalogue })
    }

    /// How many each context has, and then each action with its score.
    pub async fn top(
        &mut self,
        contexts: Vec<u8>,
        is_text: bool,
        kept: f64,
    ) -> Result<Vec<f64>, DeviceFailure> {
        let contexts = prepare(&self.learner, contexts, is_text)?;
        let best = self.catalogue.top(&self.learner, &contexts, count(kept)).await?;
        let pairs = best.iter().flatten().flat_map(|scored| [scored.action.into(), scored.score.into()]);
        Ok([best.first().map_or(0, Vec::len) as f64].into_iter().chain(pairs).collect())
    }

    pub fn close(&self) {
        self.gpu.device().destroy();
    }
}

fn prepare(learner: &Learner, bytes: Vec<u8>, is_text: bool) -> Result<Actions, Error> {
    let mut tape = Tape::default();
    tape.bytes = bytes;
    Ok(Workspace::new(learner)
        .prepare(learner, if is_text { Input::Text(&tape.bytes) } else { Input::Values(&tape) })?)
}

/// Weights with their optimizer.
#[wasm_bindgen]
pub struct Descent {
    gpu: Gpu,
    optimizer: Optimizer,
    weights: Vector,
    gradient: Vector,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu-dense.ts")]
impl Descent {
    /// `numbers` are the rate, L1 and L2.
    pub async fn create(
        weights: Vec<f32>,
        method: String,
        numbers: Vec<f32>,
    ) -> Result<Descent, DeviceFailure> {
        let methods = [
            ("sgd", Method::Sgd),
            ("adagrad", Method::ADAGRAD),
            ("adam", Method::ADAM),
            ("ftrl", Method::FTRL),
        ];
        let (Some((_, method)), &[rate, l1, l2]) =
            (methods.into_iter().find(|(name, _)| *name == method), &numbers[..])
        else {
            return Err(
                ConfigError::OutOfRange { flag: "method", range: "sgd, adagrad, adam or ftrl" }.into()
            );
        };
        let gpu = Gpu::new().await?;
        let optimizer = Optimizer::new(&gpu, Rule { method, rate, l1, l2 }, weights.len()).await?;
        let (gradient, weights) =
            (Vector::zeros(&gpu, weights.len()).await?, Vector::upload(&gpu, &weights).await?);
        Ok(Self { gpu, optimizer, weights, gradient })
    }

    pub fn step(&mut self, gradient: &[f32]) -> Result<(), DeviceFailure> {
        self.gradient.write(gradient)?;
        Ok(self.optimizer.step(&self.weights, &self.gradient)?)
    }

    pub async fn weights(&self) -> Result<Vec<f32>, DeviceFailure> {
        Ok(self.weights.read().await?)
    }

    pub fn close(&self) {
        self.gpu.device().destroy();
    }
}

/// An average under way, with room for one model and its says.
#[wasm_bindgen]
pub struct Mean {
    gpu: Gpu,
    average: Average,
    model: [Vector; 2],
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "they are the steps of `average` in ts/gpu-dense.ts")]
impl Mean {
    pub async fn create(len: usize) -> Result<Mean, DeviceFailure> {
        let gpu = Gpu::new().await?;
        let model = [Vector::zeros(&gpu, len).await?, Vector::zeros(&gpu, len).await?];
        Ok(Self { average: Average::new(&gpu, len).await?, model, gpu })
    }

    pub fn add(&mut self, weights: &[f32], share: f32, says: Option<Vec<f32>>) -> Result<(), DeviceFailure> {
        self.model[0].write(weights)?;
        let each = says.map(|says| self.model[1].write(&says)).transpose()?;
        Ok(self
            .average
            .add(&self.model[0], each.map_or(Say::Share(share), |()| Say::Each(&self.model[1])))?)
    }

    pub async fn finish(self) -> Result<Vec<f32>, DeviceFailure> {
        let mean = self.average.mean().read().await;
        self.gpu.device().destroy();
        Ok(mean?)
    }
}
