// What a page does with the stored database: make it, dump it, write it back, and open it.

/** The time at which `play` starts. Decisions wait for ten minutes. */
const START = Date.UTC(2027, 0, 15, 8);
const MINUTE = 60_000;
const END = START + 14 * MINUTE;
const TOPICS = ["music", "sport", "news"];

const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/**
 * Leaves a store whose checkpoint and journal both hold rewarded, expired and pending decisions. Returns their ids by
 * what became of them, and the log.
 */
export async function play(entryPoint, store) {
  const { Bandit } = await import(entryPoint);
  let now = START;
  const lines = [];
  const log = (line) => lines.push(line);
  const bandit = await Bandit.create({ store, flags: "-b 10", seed: 16, clock: () => now, log, decisionLog: log });
  const choose = (likes) => bandit.choose({ context: { user: { likes, visits: 12, rate: 0.25 } }, actions: TOPICS }).id;
  const ids = {};

  ids.expiredInCheckpoint = choose("news");
  ids.rewardedInCheckpoint = choose("music");
  bandit.reward(ids.rewardedInCheckpoint, 1);
  now = START + 3 * MINUTE;
  ids.expiredInJournal = choose("sport");
  now = START + 11 * MINUTE;
  ids.rewardedInJournal = choose("sport");
  ids.pendingInCheckpoint = choose("music");
  await bandit.sync();
  // A swap folds the journal into a new checkpoint.
  bandit.swap(bandit.save());
  await bandit.sync();

  bandit.reward(ids.rewardedInJournal, 0.5);
  await bandit.sync();
  now = END;
  ids.pendingInJournal = choose("news");
  await bandit.sync();
  bandit[Symbol.dispose]();
  return { ids, lines };
}

/** Opens the store, and returns what the bandit holds, the receipt of a reward for each id, and its events after those. */
export async function reopen(entryPoint, store, ids) {
  const { Bandit } = await import(entryPoint);
  const bandit = await Bandit.create({ store, clock: () => END });
  const found = { pending: bandit.counts.pending, events: bandit.totals.events };
  const receipts = Object.fromEntries(Object.entries(ids).map(([name, id]) => [name, bandit.reward(id, 1)]));
  const eventsAfterRewards = bandit.totals.events;
  bandit[Symbol.dispose]();
  return { ...found, receipts, eventsAfterRewards };
}

/** The database's raw content, with bytes as base64. */
export async function dump(store) {
  const database = await result(indexedDB.open(`leveret:${store}`));
  const objectStores = [];
  for (const name of database.objectStoreNames) {
    const objects = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([result(objects.getAllKeys()), result(objects.getAll())]);
    const records = keys.map((key, at) => ({ key, value: mapBytes(values[at], toBase64) }));
    objectStores.push({ name, autoIncrement: objects.autoIncrement, records });
  }
  database.close();
  return { version: database.version, objectStores };
}

/** Makes a database from what `dump` gave, without the package. */
export async function restore(store, { version, objectStores }) {
  const opening = indexedDB.open(`leveret:${store}`, version);
  opening.onupgradeneeded = () => {
    for (const { name, autoIncrement, records } of objectStores) {
      const objects = opening.result.createObjectStore(name, { autoIncrement });
      for (const { key, value } of records) objects.put(mapBytes(value, fromBase64), key);
    }
  };
  (await result(opening)).close();
}

/** A stored value is a number, a label, bytes, or a list of bytes. */
function mapBytes(value, convert) {
  if (typeof value === "number" || value.constructor === Object) return value;
  return Array.isArray(value) ? value.map(convert) : convert(value);
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
