import { fromEngine, LeveretError } from "./errors.js";

/** Holds objects that live in one instance of the engine, and refuses calls once that has crashed or been disposed of. */
export class InstanceGuard<T> {
  /** The objects, or the error that every later call throws. */
  #content: T | LeveretError;

  constructor(content: T) {
    this.#content = content;
  }

  /** Calls into the instance. What that throws becomes a `LeveretError`. */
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

  /** Puts what `make` returns in place of the objects. After an error, they are still there. */
  replace(make: (content: T) => T): void {
    this.#content = this.use(make);
  }

  /** Lets go of the instance. `owner` is what later errors call it. */
  dispose(owner: string): void {
    this.#content = new LeveretError("disposed", `the ${owner} was disposed of`);
  }
}
