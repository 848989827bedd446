// What the page shows of its code, and how it looks on a narrow phone, in the dark and in forced colours.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { checkout } from "../npm/support/project.js";
import { visit } from "./support.js";

async function teach(page) {
  await page.click("#pause");
  for (let clicks = 0; clicks < 6; clicks++) await page.locator(".card button").first().press("Enter");
}

it("each line of code on the page is a line of the code that runs", () =>
  visit("feed", async (page) => {
    const samples = await page.locator(".hero pre").all();
    assert.equal(samples.length, 3);
    for (const sample of samples) {
      const source = readFileSync(checkout(`web-demo/src/${await sample.getAttribute("data-source")}`), "utf8");
      const lines = source.split("\n").map((line) => line.trim());
      for (const line of (await sample.textContent()).split("\n")) assert.ok(lines.includes(line), line);
    }
  }));

it("the chosen segment stands out from its panel, in the light, in the dark and in forced colours", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    for (const media of [{ colorScheme: "light" }, { colorScheme: "dark" }, { forcedColors: "active" }]) {
      await page.emulateMedia(media);
      const [panel, chosen, group] = await page.evaluate(() =>
        ["#feed", "#time label:has(:checked)", "#time"].map((selector) => {
          const [red, green, blue] = getComputedStyle(document.querySelector(selector)).backgroundColor.match(/\d+/g);
          return 0.2 * red + 0.7 * green + 0.1 * blue;
        }),
      );
      assert.ok(Math.abs(chosen - panel) > 100 && Math.abs(group - panel) < 50, JSON.stringify(media));
    }
  }));

it("in forced colours, the switch and the bars still show their state", () =>
  visit(
    "feed",
    async (page) => {
      await teach(page);
      const toggle = page.getByRole("switch");
      const off = await toggle.screenshot();
      await toggle.evaluate((input) => input.click());
      assert.ok(!off.equals(await toggle.screenshot()));

      const fill = (locator, part) => locator.evaluate((it, part) => getComputedStyle(it, part).backgroundImage, part);
      assert.match(await fill(page.locator("#shares li").first(), "::after"), /gradient/);
      await page.getByRole("link", { name: "Your log" }).click();
      await page.click("#sample");
      assert.match(await fill(page.locator("#estimates .interval").first()), /gradient/);
    },
    { forcedColors: "active" },
  ));

it("at 320 pixels, no name is cut or runs out of its box", () =>
  visit(
    "feed",
    async (page) => {
      await page.locator("#race").scrollIntoViewIfNeeded();
      await page.locator("#rates dd").first().waitFor();
      await teach(page);
      assert.ok((await page.locator(".reasons b").count()) > 0);
      const cut = await page
        .locator(".card, .card *, #shares li, #rates dt, #time label, nav a")
        .evaluateAll((all) =>
          all
            .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0 && it.localName !== "button")
            .map((it) => it.outerHTML),
        );
      assert.deepEqual(cut, []);
    },
    { viewport: { width: 320, height: 640 } },
  ));
