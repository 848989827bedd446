//! Dense vectors on WebGPU: steps of an optimizer, and weighted averages.

use leveret_core::ConfigError;
use leveret_core::dense::{Method, Say, UpdateRule};
use leveret_gpu::{Average, Gpu, Optimizer, Vector};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::js::{Failure, from_js};

/// Weights with their optimizer.
#[wasm_bindgen]
pub struct GpuOptimizer {
    gpu: Gpu,
    optimizer: Optimizer,
    weights: Vector,
    gradient: Vector,
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented where it is public, in ts/gpu/dense.ts")]
impl GpuOptimizer {
    pub async fn create(weights: Vec<f32>, rule: JsValue) -> Result<GpuOptimizer, Failure> {
        let rule = from_js::<RuleOptions>(rule)?.to_rule()?;
        let gpu = Gpu::new().await?;
        let optimizer = Optimizer::new(&gpu, rule, weights.len()).await?;
        let gradient = Vector::zeros(&gpu, weights.len()).await?;
        let weights = Vector::upload(&gpu, &weights).await?;
        Ok(Self { gpu, optimizer, weights, gradient })
    }

    pub fn step(&mut self, gradient: &[f32]) -> Result<(), Failure> {
        self.gradient.write(gradient)?;
        Ok(self.optimizer.step(&self.weights, &self.gradient)?)
    }

    pub async fn weights(&self) -> Result<Vec<f32>, Failure> {
        Ok(self.weights.read().await?)
    }

    pub fn close(&self) {
        self.gpu.device().destroy();
    }
}

/// The `Rule` of `ts/gpu/dense.ts`.
#[derive(Deserialize)]
struct RuleOptions {
    method: String,
    rate: f32,
    l1: f32,
    l2: f32,
}

impl RuleOptions {
    fn to_rule(&self) -> Result<UpdateRule, ConfigError> {
        let method = match self.method.as_str() {
            "sgd" => Method::Sgd,
            "adagrad" => Method::ADAGRAD,
            "adam" => Method::ADAM,
            "ftrl" => Method::FTRL,
            _ => return Err(ConfigError::OutOfRange { flag: "method", range: "sgd, adagrad, adam or ftrl" }),
        };
        Ok(UpdateRule { method, rate: self.rate, l1: self.l1, l2: self.l2 })
    }
}

/// A weighted average under way, with room on the device for the model that is being added.
#[wasm_bindgen]
pub struct GpuAverage {
    gpu: Gpu,
    average: Average,
    weights: Vector,
    shares: Vector,
}

#[wasm_bindgen]
impl GpuAverage {
    /// Starts an average of models that have `len` weights each.
    pub async fn create(len: usize) -> Result<GpuAverage, Failure> {
        let gpu = Gpu::new().await?;
        let weights = Vector::zeros(&gpu, len).await?;
        let shares = Vector::zeros(&gpu, len).await?;
        Ok(Self { average: Average::new(&gpu, len).await?, weights, shares, gpu })
    }

    /// Adds a model whose weights all count alike.
    #[wasm_bindgen(js_name = addWithShare)]
    pub fn add_with_share(&mut self, weights: &[f32], share: f32) -> Result<(), Failure> {
        self.weights.write(weights)?;
        Ok(self.average.add(&self.weights, Say::Share(share))?)
    }

    /// Adds a model with a share for each of its weights.
    #[wasm_bindgen(js_name = addWithShares)]
    pub fn add_with_shares(&mut self, weights: &[f32], shares: &[f32]) -> Result<(), Failure> {
        self.weights.write(weights)?;
        self.shares.write(shares)?;
        Ok(self.average.add(&self.weights, Say::Each(&self.shares))?)
    }

    /// Returns the average, and destroys the device.
    pub async fn finish(self) -> Result<Vec<f32>, Failure> {
        let mean = self.average.mean().read().await;
        self.gpu.device().destroy();
        Ok(mean?)
    }
}
