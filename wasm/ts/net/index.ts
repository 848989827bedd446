/**
 * A dense net that classifies rows of numbers. This entry point has its own `.wasm`, which only those who
 * call it download. Start at {@link Net}, or for a bandit at {@link withNet}.
 * @module
 */

import "../shared/all.js";

import type { Runtime, SubstituteRuntime } from "../shared/module.js";
import { netModule } from "./module.js";

export { Net, type Trained, type TrainingExtras } from "./net.js";
export type { NetOptions } from "./options.js";
export type { Checkup, Evaluation, Figures, NetSummary } from "./reports.js";
export type { Matrix, RowArrays, Rows } from "./rows.js";

/**
 * The runtime under which a `Learner` or a `Bandit` takes `--net`. They then run on `leveret/net.wasm`.
 *
 * @example
 * ```ts
 * const learner = await Learner.create("--cb_explore_adf --net 64,32", withNet());
 * ```
 */
export function withNet(runtime?: Runtime): Runtime {
  const substituted: SubstituteRuntime = { ...runtime, substitute: netModule };
  return substituted;
}
