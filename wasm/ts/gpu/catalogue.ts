/// <reference lib="esnext.disposable" preserve="true" />

import type { GpuCatalogue } from "#bindings/gpu";
import { copyOfModel } from "../shared/bytes.js";
import { attemptAsync, checkNumber } from "../shared/errors.js";
import type { Input } from "../shared/input.js";
import { instantiate, type Runtime } from "../shared/module.js";
import { copyOfRows } from "./input.js";
import { gpuModule } from "./module.js";
import { CallQueue } from "./queue.js";

/** One of a context's best actions. */
export interface Scored {
  /** Its position in the catalogue, from 0. */
  action: number;
  /** Its estimated cost. Lower is better. */
  score: number;
}

/** A bandit's model and a list of actions, kept on WebGPU to be scored for many contexts at once. */
export class Catalogue {
  readonly #queue: CallQueue<GpuCatalogue>;

  private constructor(catalogue: GpuCatalogue) {
    this.#queue = new CallQueue(catalogue);
  }

  /** For a `.lvr` model of `--cb_adf` or `--cb_explore_adf`. Each action is an object or a line, without a label. */
  static async create(model: Uint8Array | ArrayBuffer, actions: Input, runtime?: Runtime): Promise<Catalogue> {
    const file = copyOfModel(model);
    const { bytes, encoding } = copyOfRows(actions);
    const { GpuCatalogue } = await instantiate(gpuModule, runtime);
    return new Catalogue(await attemptAsync(() => GpuCatalogue.create(file, bytes, encoding)));
  }

  /** For each context, which is an object or a line, its `count` best actions in order. Nothing is explored. */
  async top(contexts: Input, count: number): Promise<Scored[][]> {
    const { bytes, encoding } = copyOfRows(contexts);
    checkNumber(count, "count");
    return readBest(await this.#queue.run((catalogue) => catalogue.top(bytes, encoding, count)));
  }

  /** Lets go of the device, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#queue.dispose("catalogue", (catalogue) => catalogue.close());
  }
}

/** The numbers are how many actions each context has, and then each of those with its score, context by context. */
function readBest(numbers: Float64Array): Scored[][] {
  let at = 0;
  const next = () => numbers[at++] as number;
  const length = next();
  const best: Scored[][] = [];
  while (at < numbers.length) best.push(Array.from({ length }, () => ({ action: next(), score: next() })));
  return best;
}
