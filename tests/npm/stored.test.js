// The IndexedDB store that the first release wrote, which stored/record.js dumped.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { gunzipSync } from "node:zlib";
import { launch } from "./support/browser.js";
import { places } from "./support/places.js";
import { checkout, Project } from "./support/project.js";

const released = JSON.parse(gunzipSync(readFileSync(checkout("tests/npm/stored/store-0.1.0.json.gz"))));

const project = new Project();
project.addModules("tests/npm/stored");
const browser = await launch();
const { "a page": inPage } = await places(project, browser);
const call = (name, ...args) => inPage("stored/tab.js", name, ...args);

describe("the first release's store", { timeout: 120_000 }, () => {
  after(() => browser.close());

  for (const script of ["index.js", "bandit.js"]) {
    const entryPoint = `/node_modules/leveret/dist/${script}`;

    it(`opens in ${script} with all that it had learned, and its pending decisions can be rewarded`, async () => {
      await call("restore", `old ${script}`, released.database);
      const found = await call("reopen", entryPoint, `old ${script}`, released.ids);
      assert.deepEqual(found.receipts, {
        expiredInCheckpoint: "late",
        expiredInJournal: "late",
        rewardedInCheckpoint: "repeated",
        rewardedInJournal: "repeated",
        pendingInCheckpoint: "learned",
        pendingInJournal: "learned",
      });
      assert.deepEqual([found.pending, found.events], [released.found.pending, released.found.events]);
      assert.equal(found.eventsAfterRewards, Object.keys(released.ids).length);
    });

    it(`holds what ${script} stores for the same calls`, async () => {
      const { ids } = await call("play", entryPoint, `new ${script}`);
      assert.deepEqual(ids, released.ids);
      const found = await call("reopen", entryPoint, `new ${script}`, ids);
      assert.deepEqual([found.pending, found.receipts], [released.found.pending, released.found.receipts]);
      // One decision was learned as silence before the swap, and with its reward after it.
      assert.equal(found.eventsAfterRewards, Object.keys(ids).length + 1);
    });
  }
});
