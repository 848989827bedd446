/**
 * Training and scoring on WebGPU, and minibatches on the processor too. This entry point has its own `.wasm`, which only
 * those who call it download. Start at {@link Trainer}.
 * @module
 */

import "../shared/all.js";

export { type Adapter, findAdapter } from "./adapter.js";
export { type Minimized, type MinimizeOptions, minimize } from "./bfgs.js";
export { Catalogue, type Scored } from "./catalogue.js";
export { average, Optimizer, type Rule } from "./dense.js";
export type { Events } from "./input.js";
export { withGpu } from "./runtime.js";
export { type Learned, type Prepared, Trainer, type TrainerOptions } from "./trainer.js";
