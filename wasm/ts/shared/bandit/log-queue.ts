import type { BanditOptions } from "./options.js";

/** The most characters of lines that wait for one log. */
const MAX_WAITING = 64 << 20;

/** The lines on their way to a log. One that the log refuses, by throwing or by a promise that rejects, is offered again. */
export class LogQueue {
  readonly #log: ((line: string) => unknown) | undefined;
  #lines: string[] = [];
  /** The lines before this one have been delivered. */
  #next = 0;
  #waiting = 0;
  #lost = 0;
  #isDelivering = false;
  /** What the log last threw, unless it has taken a line since. */
  #failure: { cause: unknown } | undefined;

  constructor(log: BanditOptions["log"]) {
    this.#log = log;
  }

  add(line: string): void {
    if (this.#waiting > MAX_WAITING) {
      this.#lost++;
    } else {
      this.#lines.push(line);
      this.#waiting += line.length;
    }
  }

  /** Gives the log the lines in order, until it throws. A log may call the bandit, and so add more. */
  deliver(): void {
    if (this.#isDelivering || this.#lines.length === 0) return;
    this.#isDelivering = true;
    try {
      for (; this.#next < this.#lines.length; this.#next++) this.#offer(this.#lines[this.#next] as string);
      this.#lines = [];
      this.#next = 0;
    } catch (cause) {
      this.#failure = { cause };
      if (this.#next > 0) this.#lines = this.#lines.slice(this.#next);
      this.#next = 0;
    }
    this.#isDelivering = false;
  }

  throwFailure(): void {
    if (this.#failure) throw this.#failure.cause;
  }

  warnings(): string[] {
    const warnings = [];
    if (this.#failure) warnings.push(`the log has failed, and its lines wait to be written: ${this.#failure.cause}`);
    if (this.#lost)
      warnings.push(`${this.#lost} lines of the log were lost, because too many were waiting to be written`);
    return warnings;
  }

  #offer(line: string): void {
    const log = this.#log;
    const result = log?.(line);
    this.#waiting -= line.length;
    this.#failure = undefined;
    if (!(result instanceof Promise)) return;
    result.catch((cause) => {
      this.#failure = { cause };
      this.add(line);
    });
  }
}
