// A page with a store in the back/forward cache.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { CHROMIUM_ONLY, launch } from "./support/browser.js";
import { newSite } from "./support/tabs.js";

const browser = await launch();
const { url, openTab } = await newSite(browser);
after(() => browser.close());

/** Goes back, and checks that the page comes from the cache, with the bandit that it had. */
async function goBack(tab) {
  await tab.page.goBack();
  const reasons = () => JSON.stringify(performance.getEntriesByType("navigation")[0].notRestoredReasons);
  assert.ok(await tab("isOpen"), await tab.page.evaluate(reasons));
}

describe("a page that is left and come back to", { timeout: 120_000, ...CHROMIUM_ONLY }, () => {
  it("is restored each time, and learns the next page's rewards without being asked", async () => {
    const tab = await openTab("back");
    for (let visits = 1; visits <= 3; visits++) {
      const { id } = await tab("choose", "news");
      await tab("call", "sync");
      await tab.page.goto(`${url}next.html`);
      await tab("open", "back", {});
      assert.equal(await tab("call", "reward", id, 1), "learned");
      await tab("call", "sync");
      await goBack(tab);
      await tab("until", visits);
      assert.equal(await tab("call", "reward", id, 1), "repeated");
    }
    const other = await openTab("back");
    await other("play", "news", 1);
    await tab("until", 4);
  });

  it("is restored if it leaves in the middle of a write", async () => {
    const tab = await openTab("hasty");
    await Promise.all([tab.page.waitForNavigation(), tab("chooseAndGo", `${url}next.html`)]);
    await tab("open", "hasty", {});
    assert.equal(await tab("call", "reward", await tab.page.evaluate(() => sessionStorage.id), 1), "learned");
    await tab("call", "sync");
    await goBack(tab);
    await tab("until", 1);
    await tab("call", "sync");
    assert.deepEqual(await tab("call", "warnings"), []);
  });

  it("stores a reward that it gives as it leaves", async () => {
    const tab = await openTab("leaving");
    await tab("rewardOnLeaving", (await tab("choose", "news")).id);
    await tab("call", "sync");
    await tab.page.goto(`${url}next.html`);
    await tab("open", "leaving", {});
    assert.equal((await tab("get", "totals")).events, 1);
    await goBack(tab);
  });
});
