import { copyOfModel, join } from "./bytes.js";
import { copyOfEvents, type Events } from "./gpu-input.js";
import { awaited, start, substitute } from "./gpu-instance.js";
import type { Runtime } from "./module.js";
import type { Options } from "./options.js";
import { readSettings } from "./settings.js";

/** The settings of L-BFGS. `wasm` is `leveret/gpu.wasm`. */
export interface MinimizeOptions extends Runtime {
  /** A `.lvr` model to start from. Without one, the first pass is learned online. */
  model?: Uint8Array | ArrayBuffer | undefined;
  /** The past steps from which the curvature is estimated. The default is 15. */
  mem?: number | undefined;
  /** It stops once steps lower the loss by less than this share. The default is 0.001. */
  termination?: number | undefined;
}

/** The end of a search. */
export interface Minimized {
  /** A `.lvr` model, for `Learner.load`. */
  model: Uint8Array<ArrayBuffer>;
  /** How many passes it made. */
  passes: number;
  /** The best holdout loss, or under `--holdout_off` the mean loss over all passes. */
  loss: number | undefined;
}

/** Minimizes a regression's loss over all the events with L-BFGS, as `--bfgs --gpu` does, in at most `--passes`. */
export async function minimize(
  events: Events,
  settings: string | Options,
  options: MinimizeOptions = {},
): Promise<Minimized> {
  const [{ bytes, encoding }, configure] = [copyOfEvents(events), readSettings(settings)];
  const [first, { mem, termination }] = [options.model && copyOfModel(options.model), options];
  const { minimize, Encoding, Options } = await start(options);
  const pieces: Uint8Array[] = [];
  const [passes = 0, loss] = await awaited(() =>
    minimize(first, configure(Options), bytes, Encoding[encoding], mem, termination, pieces),
  );
  return { model: join(pieces), passes, loss: Number.isNaN(loss) ? undefined : loss };
}

/**
 * The runtime under which `Net.train` of `leveret/net` trains on WebGPU.
 *
 * @example
 * ```ts
 * const { net } = await Net.train(rows, { batch_size: 1024 }, { ...withGpu(), onProgress });
 * ```
 */
export function withGpu(runtime?: Runtime): Runtime {
  return { ...runtime, ...substitute };
}
