import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAccess, numbers, visit } from "./support.js";

const shareOfMusic = async (page) => (await numbers(page, "#shares li:has-text('music')"))[0];

it("the feed learns a topic from clicks and keys, keeps it over a reload, and forgets it", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    assert.equal(await shareOfMusic(page), 17);
    for (let clicks = 0; clicks < 6; ) {
      const card = page.locator(".card.music button").first();
      if ((await card.count()) === 0) await page.click("#skip");
      else if (++clicks % 2) await card.click();
      else await card.press("Enter");
    }
    assert.equal(await page.locator(".card :focus").count(), 1);
    const learned = await shareOfMusic(page);
    assert.ok(learned > 30, `${learned}%`);
    while ((await page.locator(".card.music").count()) === 0) await page.click("#skip");
    assert.match(await page.locator(".card.music").first().innerText(), /% chance.*music\s*\+0\.\d+/s);
    await checkAccess(page);

    const shareBefore = await shareOfMusic(page);
    const [cardsBefore] = await numbers(page, "#lesson");
    await page.reload();
    await page.locator(".card").first().waitFor();
    // The six cards that the reload left unclicked may have been learned as silence.
    const [cardsAfter] = await numbers(page, "#lesson");
    assert.ok(cardsAfter >= cardsBefore && cardsAfter <= cardsBefore + 6, `${cardsBefore}, then ${cardsAfter}`);
    const shareAfter = await shareOfMusic(page);
    assert.ok(shareAfter > 30 && Math.abs(shareAfter - shareBefore) < 20, `${shareBefore}%, then ${shareAfter}%`);

    await page.click("#reset");
    await page.getByText("It knows nothing about you yet").waitFor();
    await page.reload();
    await page.locator(".card").first().waitFor();
    assert.equal(await shareOfMusic(page), 17);
  }));

it("the recommended policy nears the best on the audience, falls when its taste changes, and recovers", () =>
  visit("feed", async (page) => {
    const untilRates = async (condition) => {
      while (!condition(...(await numbers(page, "#rates dd")))) await page.waitForTimeout(100);
    };
    const hasLearned = (auto, greedy, random, best) => auto > 0.9 * best && auto > greedy && greedy > 1.5 * random;
    await page.getByText("decisions a second").waitFor();
    await untilRates(hasLearned);
    await page.getByRole("switch").press("Space");
    await untilRates((auto, _greedy, _random, best) => auto < 0.8 * best);
    await untilRates(hasLearned);
  }));
