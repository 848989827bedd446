import { JOURNAL, openDatabase, STATE } from "./database.js";

/**
 * One tab's line to a database, and to the other tabs that use it. It opens the database again after a failure, and
 * keeps still while the page is in the back/forward cache, from which a message or a held lock would evict the page.
 */
export class Connection {
  /** It is undefined until it is first used, and after a failure. The browser may have closed it. */
  database: IDBDatabase | undefined;
  readonly #name: string;
  readonly #onNews: () => void;
  #channel: BroadcastChannel | undefined;
  #transaction: IDBTransaction | undefined;
  /** While the page is in the cache, it resolves when the page is back. */
  #restored: Promise<unknown> | undefined;
  #isClosed = false;

  /** `onNews` is called when other tabs may have stored something. */
  constructor(name: string, onNews: () => void) {
    this.#name = name;
    this.#onNews = onNews;
    globalThis.addEventListener?.("pagehide", this.#pause);
  }

  /** Runs `work` while no other tab can. If that fails, nothing is stored, and the next call opens the database anew. */
  async transact(work: (transaction: IDBTransaction) => Promise<void>): Promise<void> {
    try {
      this.#checkOpen();
      const database = this.database ?? (await openDatabase(this.#name));
      this.database = database;
      // Otherwise no one could delete the database while this tab is open.
      database.onversionchange = () => database.close();
      await this.#restored;
      this.#checkOpen();
      this.#channel ??= new BroadcastChannel(this.#name);
      this.#channel.onmessage = this.#onNews;
      this.#transaction = database.transaction([JOURNAL, STATE], "readwrite");
      await work(this.#transaction);
    } catch (error) {
      this.#abort();
      this.database?.close();
      this.database = undefined;
      throw error;
    }
  }

  /** Tells the other tabs that something was stored. */
  announce(): void {
    this.#channel?.postMessage(0);
  }

  /** Closes it for good. */
  close(): void {
    this.#isClosed = true;
    globalThis.removeEventListener?.("pagehide", this.#pause);
    this.#stopListening();
    this.database?.close();
  }

  /** The database stays open, for the rewards that the page's own listeners give as it leaves. */
  readonly #pause = ({ persisted }: PageTransitionEvent): void => {
    if (!persisted) return;
    this.#stopListening();
    this.#abort();
    this.#restored = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true })).then(this.#onNews);
  };

  #checkOpen(): void {
    if (this.#isClosed) throw new Error("it is closed");
  }

  #stopListening(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  #abort(): void {
    try {
      this.#transaction?.abort();
    } catch {
      // It has ended, or is committing.
    }
  }
}
