import { attemptAsync } from "../shared/errors.js";
import { InstanceGuard } from "../shared/guard.js";

/** Holds objects that live in an instance, and gives them one call at a time, in the order in which those are made. */
export class CallQueue<T> {
  readonly #guard: InstanceGuard<T>;
  /** Resolves when the last call so far has ended, in whichever way. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(content: T) {
    this.#guard = new InstanceGuard(content);
  }

  /** Makes a call once those before it have ended. */
  run<R>(call: (content: T) => R | Promise<R>): Promise<R> {
    const result = this.#last.then(() => attemptAsync(() => this.#guard.use(call)));
    this.#last = result.catch(() => {});
    return result;
  }

  /** Calls `close` and lets go of the instance, once the calls so far are answered. */
  dispose(owner: string, close: (content: T) => void): void {
    this.run((content) => {
      close(content);
      this.#guard.dispose(owner);
    }).catch(() => {});
  }
}
