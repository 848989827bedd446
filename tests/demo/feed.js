import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAccess, numbers, visit } from "./support.js";

const rateOf = async (page, topic) => (await numbers(page, `#shares li:has-text('${topic}')`))[0];

it("the feed learns a topic from clicks and keys, says why, keeps it over a reload, and forgets it", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    await page.getByText("It knows nothing about you yet").waitFor();
    assert.equal(await page.locator(".card").count(), 6);
    let pages = 0;
    for (let clicks = 0; clicks < 12; pages++) {
      const card = page.locator(".card.music button").first();
      if ((await card.count()) === 0) await page.locator("#skip").press("Enter");
      else if (++clicks % 4 === 1) await card.click();
      else await card.press("Enter");
    }
    assert.equal(await page.locator(".card :focus").count(), 1);
    assert.equal(await page.textContent("#lesson"), `Learned from ${pages} pages.`);
    const music = await rateOf(page, "music");
    assert.ok(music > 1.3 * (await rateOf(page, "sport")), await page.innerText("#shares"));
    while ((await page.locator(".card.music").count()) === 0) {
      await page.reload();
      await page.locator(".card").first().waitFor();
    }
    assert.match(await page.locator(".card.music").first().innerText(), /% likely to be clicked.*music\s*\+\d/s);
    await checkAccess(page);

    await page.reload();
    await page.getByText(`Learned from ${pages} pages.`).waitFor();
    assert.equal(await rateOf(page, "music"), music);

    await page.click("#reset");
    await page.getByText("It knows nothing about you yet").waitFor();
    await page.reload();
    await page.getByText("It knows nothing about you yet").waitFor();
  }));

it("the default policy beats its rival on late clicks, shows a lift, and recovers when the taste changes", () =>
  visit("feed", async (page) => {
    const untilRates = async (condition) => {
      while (!condition(...(await numbers(page, "#rates dd")))) await page.waitForTimeout(100);
    };
    const hasLearned = (leveret, rival, unranked, best) => leveret > 0.85 * best && leveret > rival && rival > unranked;
    await untilRates(hasLearned);
    await page.locator("#lift", { hasText: /^\+\d.*interval: \+\d/ }).waitFor();
    await page.getByRole("switch").press("Space");
    await untilRates((leveret, _rival, _unranked, best) => leveret < 0.75 * best);
    await untilRates(hasLearned);
  }));
