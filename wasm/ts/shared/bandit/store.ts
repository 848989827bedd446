// When a bandit and its database in IndexedDB are brought into step, and how the bandit goes on while they cannot be.

import { LeveretError } from "../errors.js";
import type { InstanceGuard } from "../guard.js";
import { Connection } from "./connection.js";
import type { BanditHandle } from "./handle.js";
import type { Outbox } from "./outbox.js";
import { type Replacing, Replica } from "./replica.js";

/** A round that has taken this many milliseconds counts as a failure until it ends. */
const PATIENCE = 10_000;

/** Keeps a bandit in IndexedDB, for any number of tabs. */
export class Store {
  readonly #instance: InstanceGuard<BanditHandle>;
  readonly #outbox: Outbox;
  readonly #now: () => number;
  readonly #connection: Connection;
  readonly #replica: Replica;
  /** The round that waits for the one under way. */
  #queued: Promise<void> | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #isScheduled = false;
  #isClosed = false;
  /** Why the last round failed, if it did. */
  #failure: LeveretError | undefined;
  /** The rounds that have failed in a row. Each makes the bandit wait one more change before it tries again. */
  #failures = 0;
  #changesToSkip = 0;
  #onFailure: (() => void) | undefined;

  constructor(name: string, instance: InstanceGuard<BanditHandle>, outbox: Outbox, now: () => number) {
    this.#instance = instance;
    this.#outbox = outbox;
    this.#now = now;
    this.#connection = new Connection(`leveret:${name}`, () => this.scheduleSync());
    this.#replica = new Replica(instance, () => this.#connection.announce());
  }

  /** Takes what the database holds in place of the bandit's model. It also resolves if that fails. */
  open(): Promise<void> {
    return new Promise((resolve) => {
      this.#onFailure = resolve;
      this.sync().then(resolve, resolve);
    });
  }

  /** Queues a change for the journal. */
  add(change: Uint8Array): void {
    this.#replica.add(change);
    this.scheduleSync();
  }

  /** Makes a model that was put in place here, by this call, every tab's. */
  replace(call: Replacing, model: Uint8Array): void {
    this.#replica.replace(call, model);
    this.#changesToSkip = 0;
    this.scheduleSync();
  }

  /** Makes the bandit, which was just reset, every tab's. */
  reset(): void {
    this.#replica.reset();
    this.#changesToSkip = 0;
    this.scheduleSync();
  }

  /** Stores the engine's changes before the page can do anything else, such as leave. */
  scheduleSync(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      if (this.#failure) this.#goOnAlone();
      else this.#write();
      this.#isScheduled = false;
      // A failure shows in the warnings.
      if (this.#changesToSkip-- <= 0) this.sync().catch(() => {});
    });
  }

  /** Runs a round. Calls that come while one is under way share the next. */
  sync(): Promise<void> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#round();
    });
    this.#running = this.#queued.catch(() => {});
    return this.#queued;
  }

  /** What is wrong with the store now. */
  warnings(): string[] {
    const { refusal } = this.#replica;
    const warnings = [];
    if (this.#failure) warnings.push(`${this.#failure.message}; the bandit works from memory`);
    if (refusal) warnings.push(`the stored model cannot follow the new flags until reset() is called: ${refusal}`);
    return warnings;
  }

  /** Stores the last changes, and closes the database. */
  close(): void {
    if (!this.#failure) this.#write();
    this.#isClosed = true;
    this.#connection.close();
  }

  #write(): void {
    const { database } = this.#connection;
    try {
      if (database) this.#replica.write(database);
    } catch {
      // The changes stay where they were, for the next round.
    }
  }

  /** Catches up, ends the windows that are due, and stores what is new, all while no other tab can. */
  async #round(): Promise<void> {
    const exchange = () =>
      this.#connection.transact((transaction) => this.#replica.exchange(transaction, () => this.#expire()));
    const timer = setTimeout(() => this.#fail("it gives no answer", Infinity), PATIENCE);
    try {
      // The browser may have closed the database since the last round, and a second try opens it again.
      await (this.#connection.database ? exchange().catch(exchange) : exchange());
      // Changes that came while it was recovering have not been written.
      if (this.#failure) this.scheduleSync();
      this.#failure = undefined;
      this.#failures = 0;
      this.#changesToSkip = 0;
    } catch (cause) {
      this.#fail(cause, this.#failures++);
      this.#goOnAlone();
      throw this.#failure;
    } finally {
      clearTimeout(timer);
    }
  }

  #fail(cause: unknown, changesToSkip: number): void {
    this.#changesToSkip = changesToSkip;
    this.#failure = new LeveretError("unavailable", `the store in IndexedDB failed: ${cause}`, { cause });
    this.#onFailure?.();
  }

  /** Ends windows without hearing from the other tabs. Otherwise no silence would be logged, and none evicted. */
  #goOnAlone(): void {
    if (this.#isClosed) return;
    this.#expire();
    this.#replica.trim();
  }

  #expire(): void {
    try {
      const now = this.#now();
      this.#instance.use((bandit) => bandit.expire(now));
    } catch (error) {
      // No call is there to throw it, and a clock that throws is no reason to store nothing.
      (globalThis.reportError ?? console.error)(error);
    }
    this.#outbox.deliver(this.#replica);
  }
}
