/**
 * One model from many. It shares its `.wasm` with `leveret/vw`, and only those who call it download that.
 * @module
 */

import "../shared/all.js";

import { copyOfModel, join } from "../shared/bytes.js";
import { attempt, wrongType } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import { vwModule } from "../vw/module.js";

/** What {@link merge} takes besides the models. */
export interface MergeOptions {
  /** A model that all of them started from, whose events then count once. Only a linear one that was merged can be left out. */
  base?: Uint8Array | ArrayBuffer | undefined;
  /** `leveret/vw.wasm`, compiled or as its address, for the runtimes in which the package cannot load it. */
  vwWasm?: Runtime["wasm"];
}

/**
 * Makes one model of several that have learned from different events, such as those of workers or devices. What the default
 * policy's have learned adds up. Of linear ones, each weight counts by how much its model has learned of it.
 *
 * @param models - Saved models with the same learner and features, as `.lvr` or in Vowpal Wabbit's format.
 * @returns A `.lvr` model, for `Bandit.load` or `Learner.load`.
 */
export async function merge(
  models: readonly (Uint8Array | ArrayBuffer)[],
  { base, vwWasm }: MergeOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  if (!Array.isArray(models)) throw wrongType("an array of models", models);
  const copies = models.map(copyOfModel);
  const baseCopy = base && copyOfModel(base);
  const bindings = await instantiate(vwModule, { wasm: vwWasm });
  return join(attempt(() => bindings.merge(copies, baseCopy)));
}
