// How tabs share a bandit. A tab only ever adds to the journal, and replays what the others added. A change that comes
// twice does nothing the second time, so a checkpoint may overlap the journal.

import type { InstanceGuard } from "../guard.js";
import { commit, JOURNAL, type Label, result, STATE } from "./database.js";
import type { BanditHandle } from "./handle.js";

/** The journal is folded into a new checkpoint when it has this many entries or bytes. */
const MAX_ENTRIES = 256;
const MAX_BYTES = 4 << 20;

/** What the database holds that this tab has not replayed. */
interface Unread {
  /** The last key that the stored checkpoint includes. */
  through: number;
  label: Label | undefined;
  /** Whether the database lacks what this tab knows, because it is new or was cleared. */
  isEmpty: boolean;
  /** The stored checkpoint, if this tab must load it. */
  checkpoint: Uint8Array | undefined;
  keys: number[];
  entries: Uint8Array[][];
}

/** The calls that put another model in place. */
export type Replacing = "swap" | "rebase";

/** A model that is to become every tab's. After a reset, nothing that the database holds is kept. */
type Replacement = { isReset: true } | { isReset: false; call: Replacing; model: Uint8Array };

/** One tab's copy of a stored bandit: how far it has read, and what it has yet to write. */
export class Replica {
  /** Why the stored model cannot follow this tab's flags, if it cannot. */
  refusal: string | undefined;
  readonly #instance: InstanceGuard<BanditHandle>;
  readonly #onStored: () => void;
  /** Changes that are not stored yet. */
  #changes: Uint8Array[] = [];
  /** The bytes of the changes that came since all were last stored. */
  #unstoredBytes = 0;
  /** Whether changes were dropped, so that only a new checkpoint can store them. */
  #hasGap = false;
  /** The label of the checkpoint that was last loaded or written. */
  #label: Label | undefined;
  /** The key of the last entry that was replayed, or -1 before the database has been read. */
  #cursor = -1;
  #journalBytes = 0;
  /** Changes on their way into the journal. */
  readonly #writing = new Set<Uint8Array[]>();
  /** The keys of the entries that were written here, and need no replaying. */
  readonly #written = new Set<number>();
  #replacement: Replacement | undefined;

  /** `onStored` is called after each write. */
  constructor(instance: InstanceGuard<BanditHandle>, onStored: () => void) {
    this.#instance = instance;
    this.#onStored = onStored;
  }

  /** Queues a change for the journal. */
  add(change: Uint8Array): void {
    this.#changes.push(change);
    this.#unstoredBytes += change.length;
  }

  /** Bounds the queue while it cannot be stored. The engine has made the changes, so its checkpoint has them. */
  trim(): void {
    if (this.#unstoredBytes < MAX_BYTES) return;
    this.#changes = [];
    this.#unstoredBytes = 0;
    this.#hasGap = true;
  }

  /** Notes that a model was put in place here. */
  replace(call: Replacing, model: Uint8Array): void {
    const earlier = this.#replacement;
    // What a swap has forgotten stays forgotten.
    this.#replacement = earlier?.isReset
      ? { isReset: true }
      : { isReset: false, call: earlier?.call === "swap" ? "swap" : call, model };
    this.refusal = undefined;
  }

  /** Notes that the bandit was reset here. */
  reset(): void {
    this.#replacement = { isReset: true };
    this.refusal = undefined;
    this.#changes = [];
    this.#writing.clear();
  }

  /** Adds to the journal without reading first, so that it is done even if the page is gone by then. */
  write(database: IDBDatabase): void {
    if (this.#changes.length === 0) return;
    const transaction = database.transaction(JOURNAL, "readwrite");
    this.#append(transaction);
    transaction.commit();
  }

  /** Catches up, calls `expire`, and stores what is new. */
  async exchange(transaction: IDBTransaction, expire: () => void): Promise<void> {
    const earlier = this.#replacement;
    // Each read comes before any change to the engine, so that the page never sees it halfway.
    const unread = await this.#readUnread(transaction);
    const replacement = this.#replacement;
    // Writes from before a reset may be queued behind this transaction, so the reset waits for the next.
    if (replacement?.isReset && replacement !== earlier) return;
    const isBlank = this.#cursor < 0 && unread.isEmpty && this.#unstoredBytes === 0 && !this.#hasGap && !replacement;
    if (!replacement?.isReset) this.#replay(unread, replacement);
    expire();

    const isLong = this.#cursor - unread.through >= MAX_ENTRIES || this.#journalBytes >= MAX_BYTES;
    if (unread.isEmpty || replacement || isLong || this.#hasGap) {
      await this.#foldJournal(transaction, isBlank);
    } else {
      if (this.#changes.length > 0) this.#append(transaction);
      await commit(transaction);
    }
    for (const key of this.#written) {
      if (key <= this.#cursor) this.#written.delete(key);
    }
    if (this.#replacement === replacement) this.#replacement = undefined;
    if (this.#changes.length === 0) this.#unstoredBytes = 0;
  }

  async #readUnread(transaction: IDBTransaction): Promise<Unread> {
    const journal = transaction.objectStore(JOURNAL);
    const state = transaction.objectStore(STATE);
    const [through = 0, label]: [number | undefined, Label | undefined] = await Promise.all([
      result(state.get("through")),
      result(state.get("label")),
    ]);
    const isKnown = through > 0 && through <= this.#cursor && label?.id === this.#label?.id;
    // After the database is cleared, a page that knows nothing may be the first to write to it.
    const isEmpty = through === 0 || (!isKnown && this.#cursor >= 0 && label?.isBlank === true);
    if (!isKnown) this.#written.clear();
    const range = IDBKeyRange.lowerBound(isKnown ? this.#cursor : through, true);
    const [checkpoint, keys, entries] = await Promise.all([
      isKnown || isEmpty ? undefined : result(state.get("checkpoint")),
      result(journal.getAllKeys(range)),
      result(journal.getAll(range)),
    ]);
    return { through, label, isEmpty, checkpoint, keys: keys as number[], entries };
  }

  /** Brings the engine up to date, and moves the cursor past what was read. */
  #replay(
    { through, label, checkpoint, keys, entries }: Unread,
    replacement: (Replacement & { isReset: false }) | undefined,
  ): void {
    // A checkpoint undoes this tab's own changes, so those are then made again too.
    const changes = checkpoint
      ? [...entries, ...this.#writing, this.#changes].flat()
      : entries.filter((_, at) => !this.#written.has(keys[at] as number)).flat();
    this.#instance.use((bandit) => {
      if (checkpoint) {
        if (replacement?.call !== "swap") this.refusal = bandit.swapStored(checkpoint, label?.flags ?? "");
        bandit.restore(checkpoint);
        // A replacement comes after the decisions, since it lacks the silences that the checkpoint's model has learned.
        if (replacement) bandit[replacement.call](replacement.model);
      }
      for (const change of changes) bandit.apply(change);
    });
    if (checkpoint) this.#startFrom(through, label);
    for (const change of entries.flat()) this.#journalBytes += change.length;
    this.#cursor = keys.at(-1) ?? Math.max(this.#cursor, 0);
  }

  /** Replaces the journal with a new checkpoint. */
  async #foldJournal(transaction: IDBTransaction, isBlank: boolean): Promise<void> {
    const checkpoint = this.#instance.use((bandit) => bandit.checkpoint());
    const flags = this.refusal ? (this.#label?.flags ?? "") : this.#instance.use((bandit) => bandit.givenFlags());
    const label = { id: Math.random(), isBlank, flags };
    const hadGap = this.#hasGap;
    this.#hasGap = false;
    try {
      // A new key is past every other tab's cursor, so they all load this checkpoint.
      const last = (await result(this.#append(transaction))) as number;
      const state = transaction.objectStore(STATE);
      state.put(checkpoint, "checkpoint");
      state.put(last, "through");
      state.put(label, "label");
      transaction.objectStore(JOURNAL).delete(IDBKeyRange.upperBound(last));
      await commit(transaction);
      this.#startFrom(last, label);
    } catch (error) {
      this.#hasGap ||= hadGap;
      throw error;
    }
  }

  #startFrom(through: number, label: Label | undefined): void {
    this.#cursor = through;
    this.#label = label;
    this.#journalBytes = 0;
  }

  /** Moves the queued changes into the journal, and back again if the transaction fails. */
  #append(transaction: IDBTransaction): IDBRequest<IDBValidKey> {
    const entry = this.#changes;
    const adding = transaction.objectStore(JOURNAL).add(entry);
    this.#changes = [];
    this.#writing.add(entry);
    transaction.addEventListener("complete", () => {
      this.#writing.delete(entry);
      this.#written.add(adding.result as number);
      this.#onStored();
    });
    transaction.addEventListener("abort", () => {
      if (this.#writing.delete(entry)) this.#changes = [...entry, ...this.#changes];
    });
    return adding;
  }
}
