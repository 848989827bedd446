// What names the bindings' types. Those are not shipped, so no public declaration may lead here.

import bind, { type Bindings } from "#bindings/gpu";
import { fromEngine } from "./errors.js";
import { Held } from "./held.js";
import { instantiate, type Runtime } from "./module.js";

/** What makes another entry point run on `gpu.wasm`. */
export const substitute = { bind, locate: () => new URL("./gpu.wasm", import.meta.url) };

/** A fresh instance of `gpu.wasm`. */
export function start(runtime?: Runtime): Promise<Bindings> {
  return instantiate(bind, substitute.locate, runtime);
}

/** {@link attempt} for a call that waits for the device. */
export async function awaited<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (thrown) {
    throw fromEngine(thrown);
  }
}

/** What lives in an instance and takes one call at a time, in the order in which they are made. */
export class Turns<T> {
  readonly #held: Held<T>;
  #last: Promise<unknown> = Promise.resolve();

  constructor(content: T) {
    this.#held = new Held(content);
  }

  take<R>(call: (content: T) => R | Promise<R>): Promise<R> {
    const result = this.#last.then(() => awaited(async () => this.#held.use(call)));
    this.#last = result.catch(() => {});
    return result;
  }

  /** The calls that have been made are answered first. */
  dispose(owner: string, close: (content: T) => void): void {
    this.take((content) => {
      close(content);
      this.#held.dispose(owner);
    }).catch(() => {});
  }
}
