import { fromEngine, LeveretError } from "./errors.js";

/** What lives in an instance of the engine, for as long as that can be trusted. */
export class Held<T> {
  /** Or why there is none any more. */
  #content: T | LeveretError;

  constructor(content: T) {
    this.#content = content;
  }

  /** Calls into the instance. */
  use<R>(call: (content: T) => R): R {
    if (this.#content instanceof LeveretError) throw this.#content;
    try {
      return call(this.#content);
    } catch (thrown) {
      const error = fromEngine(thrown);
      // A trap may have left the model half updated.
      if (error.code === "crashed") this.#content = new LeveretError(error.code, error.message);
      throw error;
    }
  }

  /** Lets go of the instance. */
  dispose(owner: string): void {
    this.#content = new LeveretError("disposed", `the ${owner} was disposed of`);
  }
}
