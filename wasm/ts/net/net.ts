/// <reference lib="esnext.disposable" preserve="true" />

import type { Bindings, NetHandle, NetTrainingRun } from "#bindings/net";
import { copyOfModel } from "../shared/bytes.js";
import { attempt, attemptAsync } from "../shared/errors.js";
import { InstanceGuard } from "../shared/guard.js";
import { instantiate, type Runtime } from "../shared/module.js";
import { readSettings, type Settings } from "../shared/settings.js";
import { netModule } from "./module.js";
import type { NetOptions } from "./options.js";
import { flatten, readRows } from "./read-rows.js";
import type { Checkup, Evaluation, NetSummary } from "./reports.js";
import type { Matrix, Rows } from "./rows.js";

/** Training lets other tasks run at the first validation after this many milliseconds. */
const LONGEST_TURN = 50;

/** What a run takes besides its rows and flags. `wasm` is `leveret/net.wasm`. */
export interface TrainingExtras extends Runtime {
  /** Rows to validate on. Without them, a share of the others is kept for that. */
  validation?: Rows | undefined;
  /** Is told of each validation. */
  onProgress?: ((checkup: Checkup) => void) | undefined;
  /** Pauses the run at its next validation. The net that it returns can be resumed. */
  signal?: { readonly aborted: boolean } | undefined;
}

/** The result of a run. */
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
  readonly #instance: InstanceGuard<{ bindings: Bindings; handle: NetHandle }>;

  private constructor(bindings: Bindings, handle: NetHandle) {
    this.dims = Object.freeze([...handle.dims()]);
    this.cutoff = handle.cutoff();
    this.#instance = new InstanceGuard({ bindings, handle });
  }

  /** Loads a `.lvr`, or BBTools' `.bbnet` as bytes or text. */
  static async load(file: Uint8Array | ArrayBuffer | string, runtime?: Runtime): Promise<Net> {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : copyOfModel(file);
    const bindings = await instantiate(netModule, runtime);
    return attempt(() => new Net(bindings, bindings.NetHandle.load(bytes)));
  }

  /**
   * Trains a new net, under typed options or the flags of `leveret net train`. It gives the bytes that the command
   * line does. Other tasks get their turn between validations.
   */
  static train(rows: Rows, settings?: string | NetOptions, extras?: TrainingExtras): Promise<Trained> {
    return train(undefined, rows, settings, extras);
  }

  /** As {@link Net.train}, from this net. With the rows of a paused run, it is that run, as if it had never paused. */
  async trainFurther(rows: Rows, settings?: string | NetOptions, extras?: TrainingExtras): Promise<Trained> {
    return train(this.save(), rows, settings, extras);
  }

  /** The outputs for one row or many, one after another. */
  predict(inputs: Matrix): Float32Array {
    const values = flatten(inputs, this.dims[0]);
    return this.#instance.use(({ handle }) => handle.predict(values));
  }

  /** {@link predict} for rows in any form. */
  score(rows: Rows): Float32Array {
    const giveRows = readRows(rows);
    return this.#instance.use(({ bindings, handle }) => handle.score(giveRows(bindings)));
  }

  /** How well the net does: at the cutoff that `settings` ask for, such as `{ fpr: 0.01 }`, or else at its own. */
  evaluate(rows: Rows, settings: string | NetOptions = ""): Evaluation {
    const giveRows = readRows(rows);
    const options = readNetSettings(settings);
    return this.#instance.use(({ bindings, handle }) => handle.evaluate(giveRows(bindings), options));
  }

  /** The net as `.lvr`. With `predictOnly`, it is without the state that an unfinished run resumes from. */
  save({ predictOnly = false }: { predictOnly?: boolean } = {}): Uint8Array<ArrayBuffer> {
    const file = this.#instance.use(({ handle }) => (predictOnly ? handle.saveWithoutRun() : handle.save()));
    return file as Uint8Array<ArrayBuffer>;
  }

  /** The net as BBTools' `.bbnet`. */
  toBbnet(): string {
    return this.#instance.use(({ handle }) => handle.toBbnet());
  }

  /** Lets go of the net's memory now, even if something still refers to the net. Later calls throw. */
  [Symbol.dispose](): void {
    this.#instance.dispose("net");
  }
}

/** Trains from the net in the file `first`, or from nothing. */
async function train(
  first: Uint8Array | undefined,
  rows: Rows,
  settings: string | NetOptions = "",
  extras: TrainingExtras = {},
): Promise<Trained> {
  const { validation, onProgress, signal } = extras;
  const giveRows = readRows(rows);
  const options = readNetSettings(settings);
  const giveValidation = validation === undefined ? undefined : readRows(validation);
  const bindings = await instantiate(netModule, extras);
  const run = attempt(() => {
    const start = first && bindings.NetHandle.load(first);
    return new bindings.NetTrainingRun(start, giveRows(bindings), giveValidation?.(bindings), options);
  });

  let turnStarted = Date.now();
  do {
    const checkup = await advance(run);
    if (!checkup) break;
    onProgress?.(checkup);
    if (Date.now() - turnStarted > LONGEST_TURN) {
      await new Promise((resolve) => setTimeout(resolve));
      turnStarted = Date.now();
    }
  } while (!signal?.aborted);

  const file = attempt(() => run.net());
  const summary: NetSummary = attempt(() => run.summary());
  // In an instance of its own, the net does not keep the rows alive.
  return { net: await Net.load(file, extras), summary };
}

/** Trains up to the next validation. Only the module of `withGpu` has `advanceOnGpu`. */
function advance(run: NetTrainingRun & { advanceOnGpu?(): Promise<Checkup> }): Promise<Checkup | undefined> {
  return attemptAsync(() => (run.advanceOnGpu ? run.advanceOnGpu() : run.advance()));
}

/** `dims` is one option with commas, and not a list of options. */
function readNetSettings(settings: string | NetOptions): Settings {
  const dims = typeof settings === "string" ? undefined : settings?.dims;
  return readSettings(Array.isArray(dims) ? { ...(settings as NetOptions), dims: dims.join() } : settings);
}
