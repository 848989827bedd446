/// <reference lib="esnext.disposable" preserve="true" />

import type { Ranker } from "#bindings/gpu";
import { copyOfModel } from "./bytes.js";
import { number } from "./errors.js";
import { copyOfRows } from "./gpu-input.js";
import { awaited, start, Turns } from "./gpu-instance.js";
import type { Input } from "./input.js";
import type { Runtime } from "./module.js";

/** One of a context's best actions. */
export interface Scored {
  /** Its position in the catalogue, from 0. */
  action: number;
  /** Its estimated cost. Lower is better. */
  score: number;
}

/** A bandit's model and a list of actions, kept on WebGPU to be scored for many contexts at once. */
export class Catalogue {
  readonly #turns: Turns<Ranker>;

  private constructor(ranker: Ranker) {
    this.#turns = new Turns(ranker);
  }

  /** For a `.lvr` model of `--cb_adf` or `--cb_explore_adf`. Each action is an object or a line, without a label. */
  static async create(model: Uint8Array | ArrayBuffer, actions: Input, runtime?: Runtime): Promise<Catalogue> {
    const [file, { bytes, isText }] = [copyOfModel(model), copyOfRows(actions)];
    const { Ranker } = await start(runtime);
    return new Catalogue(await awaited(() => Ranker.create(file, bytes, isText)));
  }

  /** For each context, which is an object or a line, its `count` best actions in order. Nothing is explored. */
  async top(contexts: Input, count: number): Promise<Scored[][]> {
    const [{ bytes, isText }, wanted] = [copyOfRows(contexts), number(count, "count")];
    const numbers = await this.#turns.take((ranker) => ranker.top(bytes, isText, wanted));
    const kept = numbers[0] as number;
    const scored = (at: number) => ({ action: numbers[1 + 2 * at] as number, score: numbers[2 + 2 * at] as number });
    const bestOf = (_: unknown, context: number) =>
      Array.from({ length: kept }, (_, place) => scored(context * kept + place));
    return Array.from({ length: (numbers.length - 1) / (2 * kept) }, bestOf);
  }

  /** Lets go of the device, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#turns.dispose("catalogue", (ranker) => ranker.close());
  }
}
