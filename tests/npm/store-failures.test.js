// A bandit whose storage is closed, cleared, denied or full.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { CHROMIUM_ONLY, launch } from "./support/browser.js";
import { Project } from "./support/project.js";
import { newSite } from "./support/tabs.js";

const browser = await launch();
const { newTab, openTab } = await newSite(browser);
after(() => browser.close());

const eventsOf = async (tab) => (await tab("get", "totals")).events;
const warningsOf = async (tab) => (await tab("call", "warnings")).join("\n");

describe("a store whose connection is closed", { timeout: 120_000 }, () => {
  it("opens it again, and reads what came meanwhile", async () => {
    const tab = await openTab("closed");
    const other = await openTab("closed");
    await tab("play", "news", 3);
    await tab.fault("closeConnections");
    await other("play", "news", 4);
    await other("call", "sync");
    await tab("play", "news", 5);
    assert.equal(await eventsOf(tab), 12);
    assert.equal(await eventsOf(other), 12);
    assert.equal(await warningsOf(tab), "");
  });

  it("writes what it knows again after the site's data is cleared", CHROMIUM_ONLY, async () => {
    const site = await newSite(browser);
    const tab = await site.openTab("cleared", { window: 0 });
    await tab("ignore", 5);
    await tab("call", "sync");
    const protocol = await tab.page.createCDPSession();
    await protocol.send("Storage.clearDataForOrigin", { origin: new URL(site.url).origin, storageTypes: "all" });
    await tab("ignore", 5);
    assert.equal((await tab("get", "lines")).length, 10);
    assert.equal(await eventsOf(await site.openTab("cleared")), 10);
  });

  it("keeps two tabs in step after the database is deleted, though its keys start again", async () => {
    const tabs = [await openTab("deleted"), await openTab("deleted")];
    await tabs[0]("play", "news", 30);
    const { id } = await tabs[0]("choose", "news");
    for (const tab of tabs) await tab("call", "sync");
    await tabs[0].fault("deleteStore", "deleted");
    assert.equal(await tabs[1]("call", "reward", id, 1), "learned");
    await Promise.all(tabs.map((tab) => tab("play", "news", 5)));
    for (const tab of tabs) await tab("call", "sync");
    for (const tab of [...tabs, await openTab("deleted")]) assert.equal(await eventsOf(tab), 41);
  });

  it("loses nothing to a new page that finds the database empty", async () => {
    const old = await openTab("raced");
    await old("play", "news", 10);
    await old("call", "sync");
    await old.fault("deleteStore", "raced");
    const fresh = await openTab("raced");
    await fresh("play", "news", 3);
    await fresh("call", "sync");
    for (const tab of [old, fresh, await openTab("raced")]) assert.equal(await eventsOf(tab), 13);
  });
});

describe("a store that fails", { timeout: 120_000 }, () => {
  it("works from memory when storage is denied, and stores it all when it is allowed", async () => {
    const tab = await newTab();
    await tab.fault("deny", true);
    await tab("open", "denied", { window: 0 });
    await tab("ignore", 20);
    assert.equal((await tab("peek", "lines")).length, 20);
    assert.match(await warningsOf(tab), /denied permission.*from memory/);
    await assert.rejects(tab("call", "sync"), /IndexedDB/);

    await tab.fault("deny", false);
    const visits = await tab("untilWell");
    await tab("call", "sync");
    assert.equal(await eventsOf(await openTab("denied")), 20 + visits);
  });

  it("adds what it learned alone to what was stored before", async () => {
    const earlier = await openTab("joined");
    await earlier("play", "news", 5);
    await earlier("call", "sync");
    const tab = await newTab();
    await tab.fault("deny", true);
    await tab("open", "joined", {});
    await tab("call", "reward", (await tab("choose", "news")).id, 1);
    await tab.fault("deny", false);
    assert.equal(await eventsOf(tab), 6);
    assert.equal(await eventsOf(earlier), 6);
  });

  it("reports a write that fails, and makes it later", async () => {
    const tab = await openTab("failed");
    await tab.fault("failWrites", true);
    await tab("call", "reward", (await tab("choose", "news")).id, 1);
    await assert.rejects(tab("call", "sync"), /IndexedDB/);
    assert.match(await warningsOf(tab), /from memory/);
    await tab.fault("failWrites", false);
    await tab("call", "sync");
    assert.equal(await warningsOf(tab), "");
    assert.equal(await eventsOf(await openTab("failed")), 1);
  });

  it("stores even the changes that it had no room to keep", async () => {
    const tab = await openTab("gap", { window: 0 });
    await tab.fault("deny", true);
    await tab.fault("closeConnections");
    await tab("ignore", 30, "x".repeat(200_000));
    assert.equal((await tab("peek", "counts")).expired, 30);
    await tab.fault("deny", false);
    await tab("call", "sync");
    assert.equal(await eventsOf(await openTab("gap")), 30);
  });

  it("starts, and ends windows, when the disk is full", CHROMIUM_ONLY, async () => {
    const site = await newSite(browser);
    const tab = await site.newTab();
    const protocol = await tab.page.createCDPSession();
    await protocol.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1 });
    await tab("open", "full", { window: 0 });
    await tab("ignore", 20);
    assert.match(await warningsOf(tab), /Quota.*from memory/);
    assert.equal((await tab("peek", "counts")).expired, 20);
  });

  it("does not wait for ever for a database that gives no answer", async () => {
    const tab = await newTab();
    await tab.fault("stall", "stalled");
    await tab("open", "stalled", { window: 0 });
    await tab("ignore", 3);
    assert.match(await warningsOf(tab), /no answer/);
    assert.equal((await tab("peek", "counts")).expired, 3);
    await tab.fault("closeConnections");
    await tab("call", "sync");
    assert.equal(await eventsOf(await openTab("stalled")), 3);
  });

  it("leaves a checkpoint that it cannot read as it is, until it is reset", async () => {
    await (await openTab("damaged")).fault("damage", "damaged");
    const tab = await openTab("damaged");
    await tab("ignore", 3);
    assert.match(await warningsOf(tab), /\.lvr.*from memory/);
    assert.match(await warningsOf(await openTab("damaged")), /from memory/);
    await tab("call", "reset");
    await tab("call", "sync");
    assert.equal(await warningsOf(await openTab("damaged")), "");
  });

  it("holds a bounded amount of memory where there is no IndexedDB", () => {
    const project = new Project({
      "main.js": `import { Bandit } from "leveret";
        const bandit = await Bandit.create({ store: "node", maxPending: 10 });
        const offer = { context: { _note: "x".repeat(100_000) }, actions: ["a", "b"] };
        for (let visit = 0; visit < 1000; visit++) await bandit.choose(offer);
        // The second collection waits for the first one's buffers to be freed.
        gc();
        gc();
        const { arrayBuffers } = process.memoryUsage();
        console.log(JSON.stringify({ arrayBuffers, pending: bandit.counts.pending, warnings: bandit.warnings() }));`,
    });
    const { arrayBuffers, pending, warnings } = JSON.parse(project.run("node", "--expose-gc", "main.js"));
    assert.equal(pending, 10);
    assert.match(warnings.join(), /indexedDB is not defined.*from memory/);
    // The changes came to 200 MB.
    assert.ok(arrayBuffers < 20e6, `${arrayBuffers} bytes`);
  });
});
