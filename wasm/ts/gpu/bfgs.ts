import { copyOfModel, join } from "../shared/bytes.js";
import { attemptAsync } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Options } from "../shared/options.js";
import { readSettings } from "../shared/settings.js";
import { copyOfEvents, type Events } from "./input.js";
import { gpuModule } from "./module.js";

/** The settings of L-BFGS. `wasm` is `leveret/gpu.wasm`. */
export interface MinimizeOptions extends Runtime {
  /** A `.lvr` model to start from. Without one, the first pass is learned online. */
  model?: Uint8Array | ArrayBuffer | undefined;
  /** The past steps from which the curvature is estimated. The default is 15. */
  mem?: number | undefined;
  /** It stops once steps lower the loss by less than this share. The default is 0.001. */
  termination?: number | undefined;
}

/** The result of {@link minimize}. */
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
  const { bytes, encoding } = copyOfEvents(events);
  const flags = readSettings(settings);
  const search = { mem: options.mem, termination: options.termination };
  const first = options.model && copyOfModel(options.model);
  const bindings = await instantiate(gpuModule, options);
  const pieces: Uint8Array[] = [];
  const { passes, loss } = await attemptAsync(() => bindings.minimize(first, flags, search, bytes, encoding, pieces));
  return { model: join(pieces), passes, loss };
}
