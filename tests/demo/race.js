import assert from "node:assert/strict";
import { it } from "node:test";
import { visit } from "./support.js";

it("without WebGPU the page says so, and the processor trains alone", () =>
  visit(
    "gpu",
    async (page) => {
      await page.getByText("This browser offers no WebGPU").waitFor();
      assert.ok(await page.isVisible("#absent"));
      await page.click("#start");
      await page.getByRole("button", { name: "Stop" }).click();
      await page.getByLabel("1K rows").check();
      await page.click("#start");
      await page.getByText("On 1,000 rows, the processor trained alone.").waitFor();
      assert.match((await page.locator("#losses dd").allTextContents()).join(" "), /^0\.\d{4} –$/);
    },
    { prepare: () => delete Navigator.prototype.gpu },
  ));
