// Work that runs away from the page's thread.

import { type Remote, wrap } from "comlink";

/** What to tell a visitor whose browser could not fetch a script or a `.wasm` file. */
export const NOT_DOWNLOADED = "A part of the demo could not be downloaded. Check your connection, and try again.";

/** A worker, whose exposed functions are called through Comlink. */
export class Background<T> {
  readonly #worker: Worker;
  readonly #remote: Remote<T>;
  /** Rejects the call that is under way. */
  #reject: ((error: Error) => void) | undefined;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#remote = wrap<T>(worker);
    // A worker whose script did not load never answers.
    worker.onerror = (event) => {
      event.preventDefault();
      this.#reject?.(new Error(event.message ?? NOT_DOWNLOADED));
    };
  }

  /** Runs a job on the worker's functions. It never settles if the worker is stopped first. */
  run<R>(job: (remote: Remote<T>) => Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      job(this.#remote).then(resolve, reject);
    });
  }

  /** Ends the worker at once, and frees its memory. */
  stop(): void {
    this.#worker.terminate();
  }
}

/** An error's message, in the page's words if it is about a download. A worker's errors lose their codes on the way. */
export function messageOf(error: unknown): string {
  const { message } = error as Error;
  return message.startsWith("the engine could not start") && message.includes(".wasm") ? NOT_DOWNLOADED : message;
}
