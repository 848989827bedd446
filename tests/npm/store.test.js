// A bandit in IndexedDB, shared by the tabs of one browser.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, serve } from "./support/browser.js";
import { Project } from "./support/project.js";

const TAB = `import { Bandit, Learner } from "./node_modules/leveret/dist/index.js";
  export const lines = [];
  export let bandit;
  export async function open(store, { now, ...options } = {}) {
    if (now) options.clock = () => now;
    bandit = await Bandit.create({ store, log: (line) => lines.push(JSON.parse(line)), ...options });
  }
  export const call = (method, ...args) => bandit[method](...args);
  export const get = async (name) => (await bandit.sync(), name === "lines" ? lines : bandit[name]);
  export const choose = (likes) => bandit.choose({ context: { likes }, actions: ["music", "sport", "news"] });
  export async function play(likes, visits) {
    for (let visit = 0; visit < visits; visit++) {
      const { id, action } = choose(likes);
      if (visit % 3) await new Promise((resolve) => setTimeout(resolve));
      if (bandit.reward(id, Number(action === likes)) !== "learned") throw new Error("a reward was lost");
      if (visit % 7 === 0) await bandit.sync();
    }
  }
  export function rewardAndLeave(id) {
    bandit.reward(id, 1);
    location.reload();
  }
  export const swap = async (flags) => bandit.swap((await Learner.create(flags)).save());
  export const flags = async () => (await bandit.sync(), (await Learner.load(bandit.save())).flags);
  export const until = async (events) => {
    while (bandit.totals.events < events) await new Promise((resolve) => setTimeout(resolve, 10));
  };
  export function failWrites(fails) {
    const { prototype } = IDBObjectStore;
    const add = (prototype.realAdd ??= prototype.add);
    prototype.add = function (value) {
      const request = add.call(this, value);
      if (fails) request.addEventListener("success", () => this.transaction.abort());
      if (fails) this.transaction.commit = () => {};
      return request;
    };
  }`;

const project = new Project({ "index.html": "<!doctype html><title>Leveret</title>", "tab.js": TAB });
const { url, requests } = await serve(project.folder);
const browser = await launch();

/** A new tab with its bandit open, as a function that calls an export of the module above. */
async function openTab(store, options = {}) {
  const page = await browser.newPage();
  await page.goto(url);
  const inPage = async (module, name, args) => (await import(module))[name](...args);
  const tab = (name, ...args) => page.evaluate(inPage, `${url}tab.js`, name, args);
  await tab("open", store, options);
  return Object.assign(tab, { page });
}

describe("a bandit with a store", { timeout: 120_000 }, () => {
  after(() => browser.close());

  it("is the only one that downloads the code for it", async () => {
    const isLoaded = () => requests.some((path) => path.includes("store"));
    const page = await browser.newPage();
    await page.goto(url);
    await page.evaluate(async (module) => (await import(module)).open(), `${url}tab.js`);
    assert.ok(!isLoaded());
    await openTab("download");
    assert.ok(isLoaded());
  });

  it("loses nothing that two tabs learn at once, through several checkpoints", async () => {
    const tabs = await Promise.all([openTab("both"), openTab("both")]);
    await Promise.all([tabs[0]("play", "music", 400), tabs[1]("play", "sport", 400)]);
    await Promise.all(tabs.map((tab) => tab("call", "sync")));
    const allTabs = [...tabs, await openTab("both")];
    for (const tab of allTabs) assert.equal((await tab("get", "totals")).events, 800);
    for (const tab of allTabs) {
      for (const [best, likes] of ["music", "sport"].entries()) {
        const { ranking } = await tab("choose", likes);
        assert.ok(ranking.find(({ action }) => action === best).probability > 0.9);
      }
    }
    for (const tab of tabs) assert.equal((await tab("get", "lines")).length, 400);
  });

  it("takes a reward once, on any page, even one that is leaving", async () => {
    const first = await openTab("pages");
    const second = await openTab("pages");
    const { id } = await first("choose", "news");
    await first("call", "sync");
    await first.page.close();
    const third = await openTab("pages");
    await Promise.all([third.page.waitForNavigation(), third("rewardAndLeave", id).catch(() => {})]);
    await third("open", "pages", {});
    assert.equal(await third("call", "reward", id, 1), "repeated");
    assert.equal((await second("get", "totals")).events, 1);
    await third("play", "news", 2);
    await second("until", 3);
  });

  it("keeps a reward that waits its turn, in the journal and in a checkpoint", async () => {
    const first = await openTab("held");
    const { id } = await first("choose", "news");
    const rewardNext = async () => first("call", "reward", (await first("choose", "news")).id, 0);
    await rewardNext();
    // A swap folds the journal into a new checkpoint.
    await first("swap", "--cb_explore_adf");
    await first("call", "sync");
    await rewardNext();
    assert.equal((await first("get", "totals")).events, 0);
    await first.page.close();

    const second = await openTab("held");
    assert.equal(await second("call", "reward", id, 1), "learned");
    assert.equal((await second("get", "totals")).events, 3);
  });

  it("corrects a learned silence in every tab, but not in a model that lacks it", async () => {
    // When a silence is learned depends on the clock, so that is stopped.
    const options = { now: Date.now() };
    const tabs = [await openTab("corrected", options), await openTab("corrected", options)];
    const [one, other] = tabs;
    const silent = [await one("choose", "news"), await one("choose", "news")];
    await one("call", "reward", (await one("choose", "news")).id, 1);
    await one("call", "reward", silent[0].id, 1);
    for (const tab of tabs) assert.equal((await tab("get", "totals")).events, 3);

    await other("swap", "--cb_explore_adf");
    await other("call", "sync");
    await one("call", "sync");
    await one("call", "reward", silent[1].id, 1);
    for (const tab of tabs) assert.equal((await tab("get", "totals")).events, 1);
  });

  it("logs a silence in one tab alone", async () => {
    const tabs = [await openTab("silence", { window: 0 }), await openTab("silence", { window: 0 })];
    for (const tab of [...tabs, ...tabs]) await tab("choose", "news");
    for (const tab of tabs) await tab("call", "sync");
    const lines = (await Promise.all(tabs.map((tab) => tab("get", "lines")))).flat();
    assert.deepEqual([lines.length, new Set(lines.map((line) => line.EventId)).size], [4, 4]);
    for (const tab of tabs) assert.equal((await tab("get", "totals")).events, 4);
  });

  it("swaps the model in every tab", async () => {
    const one = await openTab("swap");
    const other = await openTab("swap");
    const { id } = await other("choose", "news");
    await one("swap", "--cb_explore_adf --epsilon 0.5");
    await one("call", "sync");
    assert.match(await other("flags"), /--epsilon 0.5/);
    assert.equal(await other("call", "reward", id, 1), "learned");
  });

  it("reports a write that fails, and makes it later", async () => {
    const tab = await openTab("full");
    await tab("failWrites", true);
    await tab("call", "reward", (await tab("choose", "news")).id, 1);
    await assert.rejects(tab("call", "sync"), /IndexedDB/);
    await tab("failWrites", false);
    await tab("call", "sync");
    assert.equal((await (await openTab("full"))("get", "totals")).events, 1);
  });

  it("is refused where there is no IndexedDB", async () => {
    const { Bandit } = await project.import("node_modules/leveret/dist/index.js");
    await assert.rejects(Bandit.create({ store: "node" }), { code: "unavailable" });
  });
});
