// A bandit in IndexedDB, for any number of tabs. The database holds a checkpoint, and a journal of the decisions and
// rewards since. A tab only ever adds to the journal, and replays what the others added. A change that comes twice
// does nothing the second time, so a checkpoint may overlap the journal.

import { LeveretError } from "./errors.js";
import type { Held } from "./held.js";
import type { Instance } from "./instance.js";

/** The journal is folded into a new checkpoint when it has this many entries or bytes. */
const MAX_ENTRIES = 256;
const MAX_BYTES = 4 << 20;
const JOURNAL = "journal";
const STATE = "state";

export class Store {
  readonly #instance: Held<Instance>;
  readonly #now: () => number;
  /** Has the bandit log the engine's changes, and pass them to {@link add}. */
  readonly #deliver: () => void;
  #database!: IDBDatabase;
  #channel!: BroadcastChannel;
  /** Changes that are not stored yet. */
  #changes: Uint8Array[] = [];
  /** The key of the last entry that was replayed. Below 0, the checkpoint must be loaded first. */
  #cursor = -1;
  #journalBytes = 0;
  /** Changes on their way into the journal. */
  readonly #writing = new Set<Uint8Array[]>();
  /** The keys of the entries that were written here, and need no replaying. */
  readonly #written = new Set<IDBValidKey>();
  /** A model that was swapped in here, until it is stored. */
  #replacement: Uint8Array | undefined;
  #queued: Promise<void> | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #isNoticed = false;
  #isClosed = false;

  constructor(instance: Held<Instance>, now: () => number, deliver: () => void) {
    this.#instance = instance;
    this.#now = now;
    this.#deliver = deliver;
  }

  async open(name: string): Promise<void> {
    try {
      const opening = indexedDB.open(`leveret:${name}`, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore(JOURNAL, { autoIncrement: true });
        opening.result.createObjectStore(STATE);
      };
      this.#database = await result(opening);
      // Otherwise no one could delete the database while this tab is open.
      this.#database.onversionchange = () => this.#database.close();
      this.#channel = new BroadcastChannel(this.#database.name);
      this.#channel.onmessage = () => this.#syncUnwatched();
      await this.sync();
    } catch (cause) {
      if (this.#channel) this.close();
      throw failure(cause);
    }
  }

  add(change: Uint8Array): void {
    this.#changes.push(change);
    this.notice();
  }

  /** Stores the engine's changes before the page can do anything else, such as leave. */
  notice(): void {
    if (this.#isNoticed) return;
    this.#isNoticed = true;
    queueMicrotask(() => {
      this.#isNoticed = false;
      this.#write();
      this.#syncUnwatched();
    });
  }

  replace(model: Uint8Array): void {
    this.#replacement = model;
    this.notice();
  }

  /** Calls that come while one round is under way share the next. */
  sync(): Promise<void> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#round();
    });
    this.#running = this.#queued.catch(() => {});
    return this.#queued;
  }

  close(): void {
    this.#write();
    this.#isClosed = true;
    this.#channel.close();
    this.#database.close();
  }

  #syncUnwatched(): void {
    this.sync().catch((error) => this.#isClosed || reportError(error));
  }

  /** Adds to the journal without reading first, so that it is done even if the page is gone by then. */
  #write(): void {
    if (this.#changes.length === 0 || this.#isClosed) return;
    try {
      const transaction = this.#database.transaction(JOURNAL, "readwrite");
      this.#append(transaction);
      transaction.commit();
    } catch {
      // The changes stay where they were, and the next round reports why.
    }
  }

  /** Moves the engine's changes into the journal, and back again if the transaction fails. */
  #append(transaction: IDBTransaction): IDBRequest<IDBValidKey> {
    const entry = this.#changes;
    const adding = transaction.objectStore(JOURNAL).add(entry);
    this.#changes = [];
    this.#writing.add(entry);
    transaction.addEventListener("complete", () => {
      this.#writing.delete(entry);
      this.#written.add(adding.result);
      if (!this.#isClosed) this.#channel.postMessage(0);
    });
    transaction.addEventListener("abort", () => {
      this.#writing.delete(entry);
      this.#changes = [...entry, ...this.#changes];
    });
    return adding;
  }

  /** Catches up, takes silences, and stores what is new, all while no other tab can. */
  async #round(): Promise<void> {
    try {
      const transaction = this.#database.transaction([JOURNAL, STATE], "readwrite");
      const [journal, state] = [transaction.objectStore(JOURNAL), transaction.objectStore(STATE)];
      // Each read comes before any change to the engine, so that the page never sees it halfway.
      const through: number | undefined = await result(state.get("through"));
      const checkpoint = through !== undefined && through > this.#cursor && (await result(state.get("checkpoint")));
      const unread = IDBKeyRange.lowerBound(Math.max(this.#cursor, through ?? 0), true);
      const [keys, entries] = await Promise.all([result(journal.getAllKeys(unread)), result(journal.getAll(unread))]);

      const replacement = this.#replacement;
      const now = this.#now();
      const own = checkpoint ? [...this.#writing, this.#changes].flat() : [];
      const unseen = entries.filter((_, at) => checkpoint || !this.#written.has(keys[at] as IDBValidKey));
      this.#instance.use((instance) => {
        if (checkpoint) {
          instance.swap(replacement ?? checkpoint);
          instance.live.restore(checkpoint);
        }
        for (const change of [...unseen.flat(), ...own]) instance.live.apply(instance.engine, change);
        instance.live.expire(instance.engine, now);
      });
      try {
        this.#deliver();
      } catch (error) {
        // A log that throws is no reason to store nothing.
        reportError(error);
      }
      if (checkpoint) this.#journalBytes = 0;
      for (const change of entries.flat()) this.#journalBytes += change.length;
      this.#cursor = Math.max(this.#cursor, through ?? 0, (keys.at(-1) as number | undefined) ?? 0);

      const isLong = this.#cursor - (through ?? 0) >= MAX_ENTRIES || this.#journalBytes >= MAX_BYTES;
      let last = this.#cursor;
      if (through === undefined || replacement || isLong) {
        const bytes = this.#instance.use((instance) => instance.checkpoint());
        // A new key is past every other tab's cursor, so they all load this checkpoint.
        last = (await result(this.#append(transaction))) as number;
        state.put(bytes, "checkpoint");
        state.put(last, "through");
        journal.delete(IDBKeyRange.upperBound(last));
        this.#journalBytes = 0;
      } else if (this.#changes.length > 0) {
        this.#append(transaction);
      }
      await completion(transaction);
      this.#cursor = last;
      for (const key of this.#written) if ((key as number) <= last) this.#written.delete(key);
      if (this.#replacement === replacement) this.#replacement = undefined;
    } catch (cause) {
      throw failure(cause);
    }
  }
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function completion(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

function failure(cause: unknown): LeveretError {
  if (cause instanceof LeveretError) return cause;
  return new LeveretError("unavailable", `the bandit's store in IndexedDB failed: ${cause}`, { cause });
}
