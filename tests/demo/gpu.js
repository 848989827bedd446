import assert from "node:assert/strict";
import { it } from "node:test";
import { checkAccess, numbers, visit } from "./support.js";

it("the processor and WebGPU end at the same loss, and a software adapter is called so", () =>
  visit("gpu", async (page) => {
    const { vendor, isFallbackAdapter } = await page.evaluate(async () => {
      const { info } = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
      return { vendor: info.vendor, isFallbackAdapter: info.isFallbackAdapter };
    });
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

it("without WebGPU the page says so, and the processor trains alone", () =>
  visit(
    "gpu",
    async (page) => {
      assert.equal(await page.textContent("#adapter"), "This browser offers no WebGPU");
      assert.ok(await page.isVisible("#absent"));
      await page.click("#start");
      await page.getByRole("button", { name: "Stop" }).click();
      await page.getByLabel("1K rows").check();
      await page.click("#start");
      await page.getByText("Done, on the processor alone.").waitFor();
      assert.match((await page.locator("#losses dd").allTextContents()).join(" "), /^0\.\d{4} –$/);
    },
    { prepare: () => delete Navigator.prototype.gpu },
  ));
