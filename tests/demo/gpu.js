import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAccess, numbers, visit } from "./support.js";

it("the processor and WebGPU end at the same loss, and a software adapter is called so", () =>
  visit("gpu", async (page) => {
    const { vendor, isFallbackAdapter } = await page.evaluate(async () => {
      const { info } = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
      return { vendor: info.vendor, isFallbackAdapter: info.isFallbackAdapter };
    });
    await page.locator("#start").waitFor();
    assert.match(await page.textContent("#adapter"), new RegExp(`^WebGPU adapter: .*${vendor}`, "i"));
    assert.equal(await page.isVisible("#software"), isFallbackAdapter);
    await page.getByLabel("1K rows").check();
    await page.getByRole("button", { name: "Start the race" }).press("Enter");
    await page.getByRole("button", { name: "Start the race" }).waitFor();
    assert.match(await page.textContent("#outcome"), /times the speed of/);
    const [cpu, gpu] = await numbers(page, "#losses dd");
    // A model that knows nothing has a loss of 0.693, and the page shows four decimals.
    assert.ok(cpu < 0.5 && Math.abs(cpu - gpu) < 2e-4, `${cpu} and ${gpu}`);
    assert.ok((await numbers(page, "#speeds dd")).every((speed) => speed > 0));
    await checkAccess(page);
  }));

it("a race that is stopped leaves nothing in the next, and its size cannot change under it", () =>
  visit("gpu", async (page) => {
    for (let tries = 0; tries < 3; tries++) {
      await page.getByLabel("100K").check();
      await page.click("#start");
      await page.getByText("Training on the processor").waitFor();
      assert.ok(await page.getByLabel("1K rows").isDisabled());
      // The page is kept busy while passes arrive, so that they are still queued when the next race starts.
      await page.evaluate(() => {
        for (const end = performance.now() + 500; performance.now() < end; );
        document.getElementById("start").click();
        document.getElementById("start").click();
      });
      await page.waitForTimeout(20);
      assert.equal(await page.innerText("#outcome"), "Making the data…");
      assert.deepEqual(await page.locator("#losses dd").allTextContents(), ["–", "–"]);
      await page.getByRole("button", { name: "Stop" }).click();
    }
    await page.getByLabel("1K rows").check();
    await page.click("#start");
    await page.getByText("times the speed of").waitFor();
    await page.getByLabel("500K").check();
    assert.match(await page.textContent("#outcome"), /^On 1,000 rows/);
  }));
