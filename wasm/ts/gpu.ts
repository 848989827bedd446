/**
 * Training and scoring on WebGPU, and minibatches on the processor too. This entry point has its own `.wasm`, which only those who
 * call it download. Start at {@link Trainer}.
 * @module
 */

export { type Adapter, findAdapter } from "./gpu-adapter.js";
export { Catalogue, type Scored } from "./gpu-catalogue.js";
export { average, Optimizer, type Rule } from "./gpu-dense.js";
export type { Events } from "./gpu-input.js";
export { type Minimized, type MinimizeOptions, minimize, withGpu } from "./gpu-jobs.js";
export { type Learned, type Prepared, Trainer, type TrainerOptions } from "./gpu-trainer.js";
