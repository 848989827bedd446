// The built demo in a browser. Every visit fails its test on a console error or a request to another origin.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";
import { serve } from "../npm/support/browser.js";
import { checkout } from "../npm/support/project.js";

/** Milliseconds for one visit. */
const PATIENCE = 180_000;

const folder = mkdtempSync(join(tmpdir(), "leveret-demo-"));
/** A path for a file that lasts as long as the tests. */
export const scratch = (name) => join(folder, name);

// From a subfolder, as many hosts would serve it, and with no policy but the page's own.
const site = await serve(checkout("web-demo"), { "content-security-policy": "" });
const executablePath = process.env.LEVERET_BROWSER;
const isFirefox = executablePath.includes("firefox");
// This channel drives a stock Firefox. Playwright 1.65 and later send it a command that Firefox 157 lacks.
export const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu", "--disable-quic"] }));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens a view in a fresh profile, and hands its page to `use`. `prepare` runs in the page before its scripts, and
 * `before` is given the profile first. Console errors that match `expected` are no faults.
 */
export async function visit(view, use, { prepare, before, expected = /$^/, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (thrown) => faults.push(thrown.error().stack));
  context.on(
    "request",
    (request) => request.url().replace("blob:", "").startsWith(site.url) || faults.push(request.url()),
  );
  context.setDefaultTimeout(PATIENCE);
  try {
    if (prepare) await context.addInitScript(prepare);
    await before?.(context);
    const page = await openTab(context, view);
    const late = setTimeout(() => context.close(), PATIENCE);
    await use(page).finally(() => clearTimeout(late));
    assert.deepEqual(
      faults.filter((fault) => !expected.test(fault)),
      [],
    );
  } finally {
    await context.close();
  }
}

export async function openTab(context, view) {
  const page = await context.newPage();
  await page.goto(`${site.url}dist/#${view}`);
  await page.locator("main:not([inert])").waitFor();
  return page;
}

/** Chooses a file in the view of logs, and waits until the page has done what it does by itself. */
export async function give(page, name, content) {
  writeFileSync(scratch(name), content);
  await page.setInputFiles("#file", scratch(name));
  await page.locator("#job-title", { hasText: name }).waitFor();
  await page.locator("#busy").waitFor({ state: "hidden" });
}

/** Presses Train, and waits for the result or the fault. */
export async function train(page) {
  await page.getByRole("button", { name: "Train" }).click();
  await page.locator("#busy").waitFor({ state: "hidden" });
}

/** Presses the button with this label, saves the file that it offers as a scratch one, and returns its name. */
export async function download(page, label) {
  const button = page.getByRole("button", { name: label });
  if (!isFirefox) {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    await file.saveAs(scratch(file.suggestedFilename()));
    return file.suggestedFilename();
  }
  // Playwright sees no download of a blob in Firefox, so this takes the blob from the link.
  const file = await button.evaluate(async (button) => {
    const blob = new Promise((resolve) => Object.assign(URL, { createObjectURL: resolve }));
    const link = Promise.withResolvers();
    HTMLAnchorElement.prototype.click = function () {
      link.resolve(this.download);
    };
    button.click();
    return { name: await link.promise, base64: (await (await blob).bytes()).toBase64() };
  });
  writeFileSync(scratch(file.name), file.base64, "base64");
  return file.name;
}

/** Drops files, given as their texts by name. */
export async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
}

/** Fails if axe finds anything serious, or the page scrolls sideways, on a desktop in light or a phone in dark. */
export async function checkAccess(page) {
  await page.evaluate(axe.source);
  for (const [width, colorScheme] of [
    [320, "dark"],
    [1280, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    // Firefox's protocol cannot change the colour scheme.
    if (!isFirefox) await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
      [],
    );
    assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width);
  }
}

/** The first number in each matching element's text. */
export async function numbers(page, selector) {
  const texts = await page.locator(selector).allTextContents();
  return texts.map((text) => Number(text.match(/[\d,.]+/)[0].replaceAll(",", "")));
}
