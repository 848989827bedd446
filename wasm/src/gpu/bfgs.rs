//! L-BFGS on WebGPU.

use leveret_core::bfgs::Bfgs;
use leveret_gpu::Gpu;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::events::{Events, EventsEncoding};
use super::{count_or_zero, open_learner};
use crate::js::{Failure, Pieces, Settings, from_js, save_lvr, to_js};

/// Minimizes the loss over the events, puts the model in `trained`, and returns the passes and the loss.
#[wasm_bindgen]
pub async fn minimize(
    model: Option<Vec<u8>>,
    settings: Settings,
    options: JsValue,
    events: Vec<u8>,
    encoding: EventsEncoding,
    trained: Pieces,
) -> Result<JsValue, Failure> {
    let options: MinimizeOptions = from_js(options)?;
    let mut config = settings.to_config()?;
    let default = Bfgs::default();
    let bfgs = Bfgs {
        mem: options.mem.map_or(default.mem, count_or_zero),
        termination: options.termination.unwrap_or(default.termination),
        // The penalty is the search's own, and must not also act on the online pass.
        l2: config.l2.take().unwrap_or(0.0),
    };
    let mut learner = open_learner(model, config)?;
    let gpu = Gpu::new().await?;
    let events = Events::read(&learner, events, encoding)?;
    let mut source = events.source(&learner)?;
    let training = leveret_gpu::minimize(&gpu, &mut learner, bfgs, &mut source, &mut ()).await;
    gpu.device().destroy();
    let training = training?;
    save_lvr(&learner, &trained);
    to_js(&MinimizedReport { passes: training.passes, loss: training.loss() })
}

#[derive(Deserialize)]
struct MinimizeOptions {
    mem: Option<f64>,
    termination: Option<f64>,
}

/// The `Minimized` of `ts/gpu/bfgs.ts`, without the model.
#[derive(Serialize)]
struct MinimizedReport {
    passes: u32,
    loss: Option<f64>,
}
