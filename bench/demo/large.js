// A log of 200 MB. Its lines are padded so that the test is short, unless LEVERET_DEMO_LOG names a log to repeat.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { logOf } from "../../tests/demo/logs.js";
import { browser, scratch, visit } from "../../tests/demo/support.js";

const MEGABYTES = 200;
const { LEVERET_DEMO_LOG } = process.env;

/** The memory that all of Chromium's processes have to themselves, in megabytes. It needs Linux. */
async function memory(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const kilobytes = ({ id }) => Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/)?.[1] ?? 0);
  return processInfo.reduce((sum, process) => sum + kilobytes(process), 0) / 1e3;
}

it(`a log of ${MEGABYTES} MB can be cancelled, and streams through while the page goes on drawing`, (test) =>
  visit("log", async (page) => {
    const piece = LEVERET_DEMO_LOG
      ? readFileSync(LEVERET_DEMO_LOG, "utf8")
      : logOf("vw", 100).replaceAll("visit=", `page=${"x".repeat(10_000)} visit=`);
    const copies = Math.ceil((MEGABYTES * 1e6) / piece.length);
    for (let copy = 0; copy < copies; copy++) appendFileSync(scratch("large.vw"), piece);

    await page.setInputFiles("#file", scratch("large.vw"));
    await page.locator("progress[value]").waitFor();
    await page.click("#cancel");
    await page.getByText("Cancelled").waitFor();
    while (page.workers().length > 0) await page.waitForTimeout(50);
    assert.ok(await page.isHidden("#results"));

    await page.evaluate(() => {
      let last = performance.now();
      globalThis.longestFrame = 0;
      const frame = () => {
        globalThis.longestFrame = Math.max(globalThis.longestFrame, performance.now() - last);
        last = performance.now();
        requestAnimationFrame(frame);
      };
      frame();
    });
    const session = await browser.newBrowserCDPSession();
    const samples = [await memory(session)];
    const shares = new Set();
    await page.getByText("How it is read").click();
    await page.getByRole("button", { name: "Train" }).click();
    while (await page.isVisible("#busy")) {
      samples.push(await memory(session));
      shares.add(await page.getAttribute("progress", "value"));
      await page.waitForTimeout(100);
    }

    const status = await page.textContent("#status");
    const events = copies * piece.match(/^shared/gm).length;
    assert.ok(status.includes(` ${events.toLocaleString("en")} events`), status);
    assert.ok(shares.size > 2, "the page showed the progress as it came");
    const growth = Math.max(...samples) - samples[0];
    const frame = await page.evaluate("longestFrame");
    test.diagnostic(`${status} Memory grew by ${growth.toFixed()} MB; the longest frame took ${frame.toFixed()} ms.`);
    // Much of it is chunks that wait to be collected. Holding the log would add its whole size.
    assert.ok(growth < MEGABYTES * 0.9, `memory grew by ${growth} MB`);
    assert.ok(frame < (1000 * status.match(/([\d.]+) s/)[1]) / 2, `a frame took ${frame} ms`);
  }));
