/**
 * Vowpal Wabbit's model files. This entry point has its own `.wasm`, which only those who call it download.
 * @module
 */

import "../shared/all.js";

import { Learner } from "../main/learner.js";
import { copyOfModel, join } from "../shared/bytes.js";
import { attempt } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Options } from "../shared/options.js";
import type { Prediction } from "../shared/results.js";
import { readSettings } from "../shared/settings.js";
import { vwModule } from "./module.js";

/** Where the two modules come from, for the runtimes in which the package cannot load them by itself. */
export interface VwRuntime extends Runtime {
  /** As `wasm`, for `leveret/vw.wasm`. */
  vwWasm?: Runtime["wasm"];
}

/**
 * Loads a model of Vowpal Wabbit 8 or 9 with its learner's state, or a `.lvr` model.
 *
 * @param settings - Laid over the model's own. Vowpal Wabbit's format leaves out the loss function, the penalties
 * and a few other options, so to go on learning give them again, as you would to `vw -i`.
 * @typeParam P - What the model predicts, if you know. It is not checked.
 */
export async function loadVw<P extends Prediction = Prediction>(
  model: Uint8Array | ArrayBuffer,
  settings?: string | Options,
  runtime?: VwRuntime,
): Promise<Learner<P>> {
  const converted = await convert("fromVw", copyOfModel(model), settings ?? "", runtime);
  return Learner.load<P>(converted, settings, runtime);
}

/** The learner's model as it is now, as a file that Vowpal Wabbit 9.11 loads and goes on training. */
export async function saveVw(learner: Learner, runtime?: VwRuntime): Promise<Uint8Array<ArrayBuffer>> {
  return convert("toVw", learner.save(), learner.flags, runtime);
}

async function convert(call: "fromVw" | "toVw", model: Uint8Array, settings: string | Options, runtime?: VwRuntime) {
  const options = readSettings(settings);
  const bindings = await instantiate(vwModule, { wasm: runtime?.vwWasm });
  return join(attempt(() => bindings[call](model, options)));
}
