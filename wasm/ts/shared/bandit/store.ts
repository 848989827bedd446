// A bandit in IndexedDB, for any number of tabs. The database holds a checkpoint, and a journal of the decisions and
// rewards since. A tab only ever adds to the journal, and replays what the others added. A change that comes twice
// does nothing the second time, so a checkpoint may overlap the journal.

import "../all.js";
import { LeveretError } from "../errors.js";
import type { InstanceGuard } from "../guard.js";
import type { BanditHandle } from "./handle.js";
import type { Outbox } from "./outbox.js";

/** The journal is folded into a new checkpoint when it has this many entries or bytes. */
const MAX_ENTRIES = 256;
const MAX_BYTES = 4 << 20;
/** The object store whose entries are lists of changes, under rising keys. */
const JOURNAL = "journal";
/** The object store with `checkpoint`, and `through`, which is the last key of the journal that it includes. */
const STATE = "state";

/** What the database holds that this tab has not replayed. */
interface Unread {
  /** The last key that the stored checkpoint includes, or `undefined` in a new database. */
  through: number | undefined;
  /** The stored checkpoint, if it is past this tab's cursor. */
  checkpoint: Uint8Array | undefined;
  keys: number[];
  entries: Uint8Array[][];
}

/** One tab's connection to a bandit's database. */
export class Store {
  readonly #instance: InstanceGuard<BanditHandle>;
  readonly #now: () => number;
  readonly #outbox: Outbox;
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
  readonly #written = new Set<number>();
  /** A model that was swapped in here, until it is stored. */
  #replacement: Uint8Array | undefined;
  /** The round that waits for the one under way. */
  #queued: Promise<void> | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #isScheduled = false;
  #isClosed = false;

  constructor(instance: InstanceGuard<BanditHandle>, outbox: Outbox, now: () => number) {
    this.#instance = instance;
    this.#now = now;
    this.#outbox = outbox;
  }

  /** Opens or makes the database, and takes what it holds in place of the bandit's model. */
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
      this.#channel.onmessage = () => this.#syncInBackground();
      await this.sync();
    } catch (cause) {
      if (this.#channel) this.close();
      throw failure(cause);
    }
  }

  /** Queues a change for the journal. */
  add(change: Uint8Array): void {
    this.#changes.push(change);
    this.scheduleSync();
  }

  /** Stores the engine's changes before the page can do anything else, such as leave. */
  scheduleSync(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      this.#write();
      this.#syncInBackground();
    });
  }

  /** Queues a model that was swapped in here, to become every tab's. */
  replace(model: Uint8Array): void {
    this.#replacement = model;
    this.scheduleSync();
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

  /** Stores the last changes, and closes the database. */
  close(): void {
    this.#write();
    this.#isClosed = true;
    this.#channel.close();
    this.#database.close();
  }

  #syncInBackground(): void {
    this.sync().catch((error) => {
      if (!this.#isClosed) reportError(error);
    });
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
      this.#written.add(adding.result as number);
      if (!this.#isClosed) this.#channel.postMessage(0);
    });
    transaction.addEventListener("abort", () => {
      this.#writing.delete(entry);
      this.#changes = [...entry, ...this.#changes];
    });
    return adding;
  }

  /** Catches up, ends the windows that are due, and stores what is new, all while no other tab can. */
  async #round(): Promise<void> {
    try {
      const transaction = this.#database.transaction([JOURNAL, STATE], "readwrite");
      // Each read comes before any change to the engine, so that the page never sees it halfway.
      const unread = await this.#readUnread(transaction);
      const replacement = this.#replacement;
      this.#replay(unread, replacement);

      const isLong = this.#cursor - (unread.through ?? 0) >= MAX_ENTRIES || this.#journalBytes >= MAX_BYTES;
      let last = this.#cursor;
      if (unread.through === undefined || replacement || isLong) {
        last = await this.#foldJournal(transaction);
      } else if (this.#changes.length > 0) {
        this.#append(transaction);
      }
      await completion(transaction);

      this.#cursor = last;
      for (const key of this.#written) {
        if (key <= last) this.#written.delete(key);
      }
      if (this.#replacement === replacement) this.#replacement = undefined;
    } catch (cause) {
      throw failure(cause);
    }
  }

  async #readUnread(transaction: IDBTransaction): Promise<Unread> {
    const journal = transaction.objectStore(JOURNAL);
    const state = transaction.objectStore(STATE);
    const through: number | undefined = await result(state.get("through"));
    const isBehind = through !== undefined && through > this.#cursor;
    const checkpoint = isBehind ? await result(state.get("checkpoint")) : undefined;
    const range = IDBKeyRange.lowerBound(Math.max(this.#cursor, through ?? 0), true);
    const [keys, entries] = await Promise.all([result(journal.getAllKeys(range)), result(journal.getAll(range))]);
    return { through, checkpoint, keys: keys as number[], entries };
  }

  /** Brings the engine up to date, and moves the cursor past what was read. */
  #replay({ through, checkpoint, keys, entries }: Unread, replacement: Uint8Array | undefined): void {
    const now = this.#now();
    // A checkpoint undoes this tab's own changes, so those are then made again too.
    const changes = checkpoint
      ? [...entries, ...this.#writing, this.#changes].flat()
      : entries.filter((_, at) => !this.#written.has(keys[at] as number)).flat();
    this.#instance.use((bandit) => {
      if (checkpoint) {
        if (!replacement) bandit.swap(checkpoint);
        bandit.restore(checkpoint);
        // A replacement comes after the decisions, since it lacks the silences that the checkpoint's model has learned.
        if (replacement) bandit.swap(replacement);
      }
      for (const change of changes) bandit.apply(change);
      bandit.expire(now);
    });
    try {
      this.#outbox.deliver(this);
    } catch (error) {
      // A log that throws is no reason to store nothing.
      reportError(error);
    }
    if (checkpoint) this.#journalBytes = 0;
    for (const change of entries.flat()) this.#journalBytes += change.length;
    this.#cursor = Math.max(this.#cursor, through ?? 0, keys.at(-1) ?? 0);
  }

  /** Replaces the journal with a new checkpoint, and returns the last key that it includes. */
  async #foldJournal(transaction: IDBTransaction): Promise<number> {
    const checkpoint = this.#instance.use((bandit) => bandit.checkpoint());
    // A new key is past every other tab's cursor, so they all load this checkpoint.
    const last = (await result(this.#append(transaction))) as number;
    transaction.objectStore(STATE).put(checkpoint, "checkpoint");
    transaction.objectStore(STATE).put(last, "through");
    transaction.objectStore(JOURNAL).delete(IDBKeyRange.upperBound(last));
    this.#journalBytes = 0;
    return last;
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
