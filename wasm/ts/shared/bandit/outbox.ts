import { LogQueue } from "./log-queue.js";
import type { BanditOptions } from "./options.js";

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
  readonly #decisionLog: LogQueue;
  readonly #rewardLog: LogQueue;
  readonly #changes: Uint8Array[] = [];

  constructor({ store, decisionLog, log }: BanditOptions) {
    this.wantsChanges = store !== undefined;
    this.wantsDecidedLines = decisionLog !== undefined;
    this.wantsSettledLines = log !== undefined;
    this.#decisionLog = new LogQueue(decisionLog);
    this.#rewardLog = new LogQueue(log);
  }

  /** Is called by the engine with each change for the journal. */
  addChange(change: Uint8Array): void {
    this.#changes.push(change);
  }

  /** Is called by the engine with the line of a decision that was made. */
  addDecidedLine(line: string): void {
    this.#decisionLog.add(line);
  }

  /** Is called by the engine with the line of a decision that has its reward. */
  addSettledLine(line: string): void {
    this.#rewardLog.add(line);
  }

  /** Empties the outbox, the changes first. It never throws: the lines of a log that does wait for the next delivery. */
  deliver(store: { add(change: Uint8Array): void } | undefined): void {
    if (this.#changes.length > 0) for (const change of this.#changes.splice(0)) store?.add(change);
    this.#decisionLog.deliver();
    this.#rewardLog.deliver();
  }

  /** Throws what a log last threw, if its lines are still waiting. */
  throwFailure(): void {
    this.#decisionLog.throwFailure();
    this.#rewardLog.throwFailure();
  }

  /** What is wrong with the logs now. */
  warnings(): string[] {
    return [...this.#decisionLog.warnings(), ...this.#rewardLog.warnings()];
  }
}
