// The feed in the hands of a visitor who leaves, double-clicks, opens tabs and loses the network.

import assert from "node:assert/strict";
import { it } from "node:test";
import { openTab, visit } from "./support.js";

const DAY = 86_400_000;
const NOT_FETCHED = /Failed to (load|fetch)|ERR_(FAILED|INTERNET_DISCONNECTED)/;

const firstCard = (page) => page.locator(".card button").first();
const untilLesson = (page, text) => page.locator("#lesson", { hasText: text }).waitFor();

/** Each topic's expected click rate. */
const rates = (page) => page.locator("#shares b").allTextContents();

it("pages that nobody answered teach nothing, even a day later", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    await firstCard(page).click();
    await untilLesson(page, "Learned from 1 page.");
    const before = await rates(page);
    for (const time of ["Evening", "Morning", "Evening", "Morning"]) await page.getByLabel(time).check();
    await page.reload();
    await firstCard(page).waitFor();
    await page.clock.setFixedTime(Date.now() + DAY);
    for (let visits = 0; visits < 2; visits++) {
      await page.reload();
      await firstCard(page).waitFor();
    }
    assert.equal(await page.textContent("#lesson"), "Learned from 1 page.");
    assert.deepEqual(await rates(page), before);
  }));

it("a click counts on a page that has been open for a day", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    await firstCard(page).waitFor();
    for (let days = 1; days <= 3; days++) {
      await page.clock.setFixedTime(Date.now() + days * DAY);
      await firstCard(page).press("Enter");
      await untilLesson(page, `Learned from ${days} page`);
    }
    assert.ok((await rates(page)).some((rate) => Number.parseInt(rate, 10) > 10));
  }));

it("a tab follows what another teaches and resets, and its next click counts", () =>
  visit("feed", async (first) => {
    await first.click("#pause");
    const second = await openTab(first.context(), "feed");
    await second.click("#pause");
    await firstCard(second).click();
    await untilLesson(first, "Learned from 1 page.");
    assert.deepEqual(await rates(first), await rates(second));
    await second.click("#reset");
    await untilLesson(first, "It knows nothing");
    await firstCard(first).click();
    await untilLesson(second, "Learned from 1 page.");
  }));

it("a double click, or a key that is held, answers one page", () =>
  visit("feed", async (page) => {
    await page.click("#pause");
    await firstCard(page).dblclick();
    await page.dblclick("#skip");
    await firstCard(page).focus();
    for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down("Enter");
    assert.equal(await page.textContent("#lesson"), "Learned from 3 pages.");
  }));

it("with site data blocked, the feed says so and works from memory, and Pause works", () =>
  visit(
    "feed",
    async (page) => {
      await page.getByText("the feed forgets when you leave").waitFor();
      await firstCard(page).click();
      await untilLesson(page, "Learned from 1 page.");
      await page.click("#reset");
      await untilLesson(page, "It knows nothing");
      await page.click("#pause");
      assert.equal(await page.textContent("#pace"), "Paused");
      assert.ok(await page.isHidden("#failure"));
    },
    {
      prepare: () => {
        IDBFactory.prototype.open = () => {
          throw new DOMException("denied", "SecurityError");
        };
      },
    },
  ));

it("a paused audience shows no pace, and stands still", () =>
  visit("feed", async (page) => {
    await page.locator("#pace", { hasText: /\d visits/ }).waitFor();
    await page.click("#pause");
    await page.waitForTimeout(1000);
    const paused = await page.innerText("[aria-labelledby=audience-title]");
    await page.waitForTimeout(1000);
    assert.equal(await page.innerText("[aria-labelledby=audience-title]"), paused);
    assert.equal(await page.textContent("#pace"), "Paused");
    await page.getByRole("button", { name: "Resume" }).click();
    await page.locator("#pace", { hasText: /\d visits/ }).waitFor();
  }));

it("each view says when it is offline, and works again afterwards", () =>
  visit(
    "log",
    async (page) => {
      const offline = { hasText: "Check your connection" };
      await page.context().setOffline(true);
      await page.click("#sample");
      await page.locator("#fault", offline).waitFor();
      await page.getByRole("link", { name: "GPU" }).click();
      await page.click("#start");
      await page.locator("#outcome", offline).waitFor();
      await page.getByRole("link", { name: "Feed" }).click();
      await page.locator("#feed-notice", offline).waitFor();
      await page.locator("#audience-notice", offline).waitFor();

      await page.context().setOffline(false);
      await firstCard(page).waitFor();
      await page.locator("#rates dd").first().waitFor();
      assert.equal(await page.locator("[role=alert]:visible").count(), 0);
      await page.getByRole("link", { name: "Your log" }).click();
      await page.click("#sample");
      await page.locator("#results").waitFor();
      assert.equal(await page.locator("[role=alert]:visible").count(), 0);
    },
    { expected: NOT_FETCHED },
  ));
