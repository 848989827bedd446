// What a browser may do to a tab's storage.

const { add } = IDBObjectStore.prototype;
const { open } = IDBFactory.prototype;
const connections = [];

function openAndNote(...args) {
  const opening = open.apply(this, args);
  opening.addEventListener("success", () => connections.push(opening.result));
  return opening;
}
IDBFactory.prototype.open = openAndNote;

/** Closes the tab's connections with no event, as iOS does in the background. */
export function closeConnections() {
  for (const connection of connections.splice(0)) connection.close();
}

export function deleteStore(store) {
  return new Promise((resolve) => {
    indexedDB.deleteDatabase(`leveret:${store}`).onsuccess = resolve;
  }).then(() => {});
}

export function deny(isDenied) {
  const refuse = () => {
    throw new DOMException("The user denied permission", "SecurityError");
  };
  IDBFactory.prototype.open = isDenied ? refuse : openAndNote;
}

export function failWrites(fails) {
  IDBObjectStore.prototype.add = function (value) {
    const request = add.call(this, value);
    if (fails) request.addEventListener("success", () => this.transaction.abort());
    if (fails) this.transaction.commit = () => {};
    return request;
  };
}

/** Makes a store's database wait for `closeConnections` before it opens, and the tab's long timers short. */
export async function stall(store) {
  await new Promise((resolve) => {
    indexedDB.open(`leveret:${store}`).onsuccess = resolve;
  });
  // The connection above blocks this, and later requests queue behind it.
  deleteStore(store);
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (callback, delay) => setTimeout(callback, Math.min(delay ?? 0, 100));
}

/** Puts bytes that are no model in place of a store's checkpoint. */
export async function damage(store) {
  const opening = indexedDB.open(`leveret:${store}`);
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  const transaction = opening.result.transaction("state", "readwrite");
  transaction.objectStore("state").put(new Uint8Array(100), "checkpoint");
  await new Promise((resolve) => transaction.addEventListener("complete", resolve));
}
