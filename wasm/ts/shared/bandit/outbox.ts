import type { BanditOptions } from "./options.js";

type Log = BanditOptions["log"];

/**
 * Holds what the engine puts out during a call: changes for the store, and lines for the logs. They are delivered
 * after the call, so that a log may call the bandit.
 */
export class Outbox {
  /** Whether there is a store. With one, the engine ends windows only in `expire` and `finish`. */
  readonly wantsChanges: boolean;
  /** Whether there is a `decisionLog`. */
  readonly wantsDecidedLines: boolean;
  /** Whether there is a `log`. */
  readonly wantsSettledLines: boolean;
  readonly #decisionLog: Log;
  readonly #rewardLog: Log;
  readonly #changes: Uint8Array[] = [];
  readonly #lines: { log: Log; line: string }[] = [];

  constructor({ store, decisionLog, log }: BanditOptions) {
    this.wantsChanges = store !== undefined;
    this.wantsDecidedLines = decisionLog !== undefined;
    this.wantsSettledLines = log !== undefined;
    this.#decisionLog = decisionLog;
    this.#rewardLog = log;
  }

  /** Is called by the engine with each change for the journal. */
  addChange(change: Uint8Array): void {
    this.#changes.push(change);
  }

  /** Is called by the engine with the line of a decision that was made. */
  addDecidedLine(line: string): void {
    this.#lines.push({ log: this.#decisionLog, line });
  }

  /** Is called by the engine with the line of a decision that has its reward. */
  addSettledLine(line: string): void {
    this.#lines.push({ log: this.#rewardLog, line });
  }

  /** Empties the outbox, the changes first. If a log throws, the later lines wait for the next delivery. */
  deliver(store: { add(change: Uint8Array): void } | undefined): void {
    for (const change of this.#changes.splice(0)) store?.add(change);
    for (let next = this.#lines.shift(); next; next = this.#lines.shift()) {
      const { log, line } = next;
      log?.(line);
    }
  }
}
