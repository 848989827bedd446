// A store that a later version of the app opens with other flags, and its reset.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch } from "./support/browser.js";
import { newSite } from "./support/tabs.js";

const LINEAR = "--cb_explore_adf";
const REFUSED = /cannot follow the new flags until reset/;

/** The earlier flags, the later ones, what the model's flags must then have and lack, and whether that is all. */
const CHANGES = [
  { from: "--epsilon 0.2", to: "--epsilon 0.1", has: /--epsilon 0.1/, follows: true },
  { from: "--half_life 1000 --epsilon 0.2", to: "", lacks: /half_life|epsilon/, follows: true },
  { from: `${LINEAR} -q ab --noconstant`, to: LINEAR, lacks: /quadratic|noconstant/, follows: true },
  { from: `${LINEAR} --softmax --lambda 5`, to: `${LINEAR} --squarecb`, has: /squarecb/, follows: true },
  { from: "--auto -b 18", to: "", has: /--auto/, follows: true },
  { from: "-b 10", to: "-b 12 --epsilon 0.1", has: /--epsilon 0.1.*--bit_precision 10/, follows: false },
  { from: "-b 10", to: "", has: /--bit_precision 10/, follows: false },
  { from: "", to: LINEAR, has: /--auto/, follows: false },
  { from: "", to: `${LINEAR} -q ab`, has: /--auto/, follows: false },
  { from: `${LINEAR} -q ab`, to: "", has: /--quadratic ab/, follows: false },
  { from: `${LINEAR} --bag 3`, to: LINEAR, has: /--bag 3/, follows: false },
];

const browser = await launch();
const { openTab } = await newSite(browser);
after(() => browser.close());

/** Those about the store. A linear policy also warns that nothing is crossed with this context. */
const warningsOf = async (tab) => (await tab("call", "warnings")).filter((text) => text.includes("store")).join("\n");

/** Leaves a store that has learned from five events, and returns the id of its pending decision. */
async function visit(store, flags) {
  const tab = await openTab(store, { flags });
  await tab("play", "news", 5);
  const { id } = await tab("choose", "news");
  await tab("call", "sync");
  await tab.page.close();
  return id;
}

describe("a store under new flags", { timeout: 180_000 }, () => {
  for (const { from, to, has = /./, lacks = /^$/, follows } of CHANGES) {
    it(`${follows ? "follows" : "says that it cannot follow"} a change from "${from}" to "${to}"`, async () => {
      const store = `${from} to ${to}`;
      const id = await visit(store, from);
      const tab = await openTab(store, { flags: to });
      assert.match(await tab("flags"), has);
      assert.doesNotMatch(await tab("flags"), lacks);
      assert.match(await warningsOf(tab), follows ? /^$/ : REFUSED);
      assert.equal(await tab("call", "reward", id, 1), "learned");
      assert.equal((await tab("get", "totals")).events, 6);
      await tab.page.close();
    });
  }

  it("goes on saying so after a new checkpoint, and follows after a reset", async () => {
    await visit("warned", LINEAR);
    const tab = await openTab("warned");
    await tab("play", "news", 300);
    assert.match(await warningsOf(await openTab("warned")), REFUSED);
    await tab("call", "reset");
    assert.match(await tab("flags"), /--auto/);
    for (const each of [tab, await openTab("warned")]) assert.equal(await warningsOf(each), "");
  });

  it("keeps the flags of a model that was swapped in", async () => {
    const earlier = await openTab("swapped", { flags: "--epsilon 0.2" });
    await earlier("swap", `${LINEAR} -q ab`);
    await earlier("call", "sync");
    const tab = await openTab("swapped", { flags: "--epsilon 0.1" });
    assert.match(await tab("flags"), /--epsilon 0.1 --quadratic ab/);
    assert.equal(await warningsOf(tab), "");
  });

  it("works from memory under leveret/bandit, which cannot run the stored policy, until it is reset", async () => {
    await visit("small", LINEAR);
    const tab = await openTab("small", { isSmall: true });
    assert.match(await warningsOf(tab), /from memory/);
    await tab("call", "reset");
    assert.match(await tab("flags"), /--auto/);
    assert.equal(await warningsOf(tab), "");
  });
});

describe("a reset", { timeout: 120_000 }, () => {
  it("forgets the model and the decisions in every tab, and keeps what comes after it", async () => {
    const id = await visit("reset", "");
    const tabs = [await openTab("reset"), await openTab("reset")];
    await tabs[0]("call", "reset");
    await tabs[0]("play", "news", 2);
    for (const tab of [...tabs, await openTab("reset")]) {
      assert.equal((await tab("get", "totals")).events, 2);
      assert.equal(await tab("call", "reward", id, 1), "unknown");
    }
  });

  it("is not undone by a tab that was cut off", async () => {
    await visit("cut off", "");
    const sleeper = await openTab("cut off");
    await sleeper.fault("deleteStore", "cut off");
    await sleeper.fault("deny", true);
    const tab = await openTab("cut off");
    await tab("call", "reset");
    await tab("call", "sync");
    await sleeper.fault("deny", false);
    assert.equal((await sleeper("get", "totals")).events, 0);
  });
});
