// The layout of a bandit's database in IndexedDB: a checkpoint, and a journal of the decisions and rewards since.

/** The object store whose entries are lists of changes, under rising keys. */
export const JOURNAL = "journal";
/** The object store with `checkpoint`, `label`, and `through`, the last key of the journal that the checkpoint includes. */
export const STATE = "state";

/** What is stored beside a checkpoint. Those of release 0.1.0 have none. */
export interface Label {
  /** Tells this checkpoint from any other. Keys cannot, since they start again when the database is cleared. */
  id: number;
  /** Whether it comes from a tab that had neither read a checkpoint nor made a decision. */
  isBlank: boolean;
  /** The flags that were laid over its model. */
  flags: string;
}

/** Opens or makes a database. */
export function openDatabase(name: string): Promise<IDBDatabase> {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore(JOURNAL, { autoIncrement: true });
    opening.result.createObjectStore(STATE);
  };
  return result(opening);
}

/** What a request gives. */
export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Commits a transaction, which then needs no more of the page. */
export function commit(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}
