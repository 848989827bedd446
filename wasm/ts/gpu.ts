/**
 * Training in minibatches, on WebGPU or on the processor. This entry point has its own `.wasm`, which only those who
 * call it download. Start at {@link Trainer}.
 * @module
 */

export { type Adapter, findAdapter } from "./gpu-adapter.js";
export type { Events } from "./gpu-input.js";
export { type Learned, type Prepared, Trainer, type TrainerOptions } from "./gpu-trainer.js";
