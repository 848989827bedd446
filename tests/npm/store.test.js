// A bandit in IndexedDB, shared by the tabs of one browser.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch } from "./support/browser.js";
import { newSite } from "./support/tabs.js";

const browser = await launch();
const { openTab } = await newSite(browser);

describe("a bandit with a store", { timeout: 120_000 }, () => {
  after(() => browser.close());

  it("loses nothing that two tabs learn at once, through several checkpoints", async () => {
    const tabs = await Promise.all([openTab("both"), openTab("both")]);
    await Promise.all([tabs[0]("play", "music", 400), tabs[1]("play", "sport", 400)]);
    await Promise.all(tabs.map((tab) => tab("call", "sync")));
    const allTabs = [...tabs, await openTab("both")];
    for (const tab of allTabs) assert.equal((await tab("get", "totals")).events, 800);
    for (const tab of allTabs) {
      for (const [best, likes] of ["music", "sport"].entries()) {
        const { ranking } = await tab("choose", likes);
        // A score is a cost. Unlike a probability, it does not move when the bandit tries another action again.
        assert.ok(ranking.find(({ action }) => action === best).score < -0.8);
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

  it("adds up the rewards that several tabs give a decision of their own id, and logs it once", async () => {
    const tabs = [await openTab("funnel", { rewards: "sum" }), await openTab("funnel", { rewards: "sum" })];
    const offer = { id: "order", actions: ["a", "b", "c"], count: 2, deferred: true };
    const page = await tabs[0]("call", "choose", offer);
    for (const tab of tabs) await tab("call", "sync");
    assert.deepEqual(await tabs[1]("call", "choose", { ...offer, deferred: false }), page);
    await Promise.all(tabs.map((tab, at) => tab("call", "reward", "order", 10 ** at, { slot: 1 })));
    for (const tab of [...tabs, ...tabs]) await tab("call", "sync");
    await tabs[0]("call", "finish");
    const lines = [...(await tabs[0]("get", "lines")), ...(await tabs[1]("get", "lines"))];
    assert.deepEqual(
      lines.map((line) => line._outcomes[1]._label_cost),
      [-11],
    );
    assert.equal((await (await openTab("funnel", { rewards: "sum" }))("call", "report")).reward, 11);
  });

  it("keeps what it has learned through a rebase on a later page, in every tab", async () => {
    const first = await openTab("rebased");
    await first("play", "news", 300);
    await first("call", "sync");
    const later = await openTab("rebased");
    await later("rebase", "--auto -b 12");
    await later("call", "sync");
    for (const tab of [first, later, await openTab("rebased")]) {
      assert.match(await tab("flags"), /--bit_precision 12/);
      assert.equal((await tab("get", "totals")).events, 300);
    }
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
    // Each tab learns the silences first. One that heard of both rewards at once would expect a longer delay.
    for (const tab of tabs) assert.equal((await tab("get", "totals")).events, 3);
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
});
