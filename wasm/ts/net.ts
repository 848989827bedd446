/**
 * A dense net that is trained on its hardest examples. This entry point has its own `.wasm`, which only those who
 * call it download. Start at {@link Net}, or for a bandit at {@link withNet}.
 * @module
 */

/// <reference lib="esnext.disposable" preserve="true" />

import bind, { type Bindings, type Network } from "#bindings/net";
import { copyOfModel } from "./bytes.js";
import { attempt, fromEngine } from "./errors.js";
import { type Checkup, type Evaluation, type NetSummary, Numbers } from "./figures.js";
import { Held } from "./held.js";
import { instantiate, type Runtime, type Substitute } from "./module.js";
import type { NetOptions } from "./net-options.js";
import type { Matrix, Rows } from "./rows.js";
import { readSettings } from "./settings.js";
import { flatten, readRows } from "./sheet.js";

export type { Checkup, Evaluation, Figures, NetSummary } from "./figures.js";
export type { NetOptions } from "./net-options.js";
export type { Matrix, RowArrays, Rows } from "./rows.js";

/** What a run takes besides its rows and flags. `wasm` is `leveret/net.wasm`. */
export interface TrainingExtras extends Runtime {
  /** Rows to validate on. Without them, a share of the others is kept for that. */
  validation?: Rows | undefined;
  /** Is told of each validation. */
  onProgress?: ((checkup: Checkup) => void) | undefined;
  /** Pauses the run at its next validation. The net that it returns can be resumed. */
  signal?: { readonly aborted: boolean } | undefined;
}

/** The end of a run. */
export interface Trained {
  /** The best net that it found. */
  net: Net;
  /** How it went. */
  summary: NetSummary;
}

/**
 * A feed-forward net with its cutoff. It never changes, and is garbage-collected like any object.
 *
 * @example
 * ```ts
 * const rows = { inputs: [[0, 0], [0, 1], [1, 0], [1, 1]], targets: [0, 1, 1, 0] };
 * const { net } = await Net.train(rows, { dims: [2, 8, 1] });
 * net.predict([0, 1])[0] >= net.cutoff; // true
 * ```
 */
export class Net {
  /** The number of inputs, then each layer's cells. */
  readonly dims: readonly number[];
  /** A score is positive from here up. */
  readonly cutoff: number;
  readonly #held: Held<{ bindings: Bindings; network: Network }>;

  private constructor(bindings: Bindings, network: Network) {
    this.dims = Object.freeze([...network.dims()]);
    this.cutoff = network.cutoff();
    this.#held = new Held({ bindings, network });
  }

  /** Loads a `.lvr`, or BBTools' `.bbnet` as bytes or text. */
  static async load(file: Uint8Array | ArrayBuffer | string, runtime?: Runtime): Promise<Net> {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : copyOfModel(file);
    const bindings = await start(runtime);
    return attempt(() => new Net(bindings, bindings.Network.load(bytes)));
  }

  /**
   * Trains a new net, under typed options or the flags of `leveret net train`. It gives the bytes that the command
   * line does. Other tasks get their turn between validations.
   */
  static train(rows: Rows, settings?: string | NetOptions, extras?: TrainingExtras): Promise<Trained> {
    return run(undefined, rows, settings, extras);
  }

  /** As {@link Net.train}, from this net. With the rows of a paused run, it is that run, as if it had never paused. */
  async trainFurther(rows: Rows, settings?: string | NetOptions, extras?: TrainingExtras): Promise<Trained> {
    return run(this.save(), rows, settings, extras);
  }

  /** The outputs for one row or many, one after another. */
  predict(inputs: Matrix): Float32Array {
    const values = flatten(inputs, this.dims[0]);
    return this.#held.use(({ network }) => network.predict(values));
  }

  /** {@link predict} for rows in any form. */
  score(rows: Rows): Float32Array {
    const hand = readRows(rows);
    return this.#held.use(({ bindings, network }) => network.score(hand(bindings)));
  }

  /** How well the net does: at the cutoff that `settings` ask for, such as `{ fpr: 0.01 }`, or else at its own. */
  evaluate(rows: Rows, settings: string | NetOptions = ""): Evaluation {
    const [hand, configure] = [readRows(rows), readNetSettings(settings)];
    const numbers = this.#held.use(({ bindings, network }) => {
      // Bad options must not leave the rows behind in the instance.
      const options = configure(bindings.NetSettings);
      return network.evaluate(hand(bindings), options);
    });
    return new Numbers(numbers).evaluation();
  }

  /** The net as `.lvr`. With `predictOnly`, it is without the state that an unfinished run resumes from. */
  save({ predictOnly = false }: { predictOnly?: boolean } = {}): Uint8Array<ArrayBuffer> {
    return this.#held.use(({ network }) => network.save(!predictOnly) as Uint8Array<ArrayBuffer>);
  }

  /** The net as BBTools' `.bbnet`. */
  toBbnet(): string {
    return this.#held.use(({ network }) => network.bbnet());
  }

  /** Lets go of the net's memory now, even if something still refers to the net. Later calls throw. */
  [Symbol.dispose](): void {
    this.#held.dispose("net");
  }
}

/**
 * The runtime under which a `Learner` or a `Bandit` takes `--net`. They then run on `leveret/net.wasm`.
 *
 * @example
 * ```ts
 * const learner = await Learner.create("--cb_explore_adf --net 64,32", withNet());
 * ```
 */
export function withNet(runtime?: Runtime): Runtime {
  const substitute: Substitute = { ...runtime, bind, locate };
  return substitute;
}

async function run(
  first: Uint8Array | undefined,
  rows: Rows,
  settings: string | NetOptions = "",
  extras: TrainingExtras = {},
): Promise<Trained> {
  const { validation, onProgress, signal } = extras;
  const [hand, configure] = [readRows(rows), readNetSettings(settings)];
  const handValidation = validation === undefined ? undefined : readRows(validation);
  const bindings = await start(extras);
  const { Course, NetSettings, Network } = bindings;
  const course = attempt(
    () => new Course(first && Network.load(first), hand(bindings), handValidation?.(bindings), configure(NetSettings)),
  );
  let rested = Date.now();
  do {
    // Only the module of `withGpu` has it.
    const onGpu = (course as { advanceOnGpu?(): Promise<Float64Array | undefined> }).advanceOnGpu?.();
    const numbers = onGpu
      ? await onGpu.catch((thrown) => Promise.reject(fromEngine(thrown)))
      : attempt(() => course.advance());
    if (!numbers) break;
    onProgress?.(new Numbers(numbers).checkup());
    if (Date.now() - rested > 50) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = Date.now();
    }
  } while (!signal?.aborted);
  // In an instance of its own, the net does not keep the rows alive.
  const [file, numbers] = attempt(() => [course.net(), course.summary()] as const);
  return { net: await Net.load(file, extras), summary: new Numbers(numbers).summary() };
}

function readNetSettings(settings: string | NetOptions) {
  const dims = typeof settings === "string" ? undefined : settings?.dims;
  return readSettings(Array.isArray(dims) ? { ...(settings as NetOptions), dims: dims.join() } : settings);
}

function locate(): URL {
  return new URL("./net.wasm", import.meta.url);
}

function start(runtime?: Runtime): Promise<Bindings> {
  return instantiate(bind, locate, runtime);
}
