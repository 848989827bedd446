// A headless browser, and a server for its pages.

import { once } from "node:events";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";
import sirv from "sirv";

/** Nothing inline, no `eval`, and nothing from elsewhere. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** The options of a test that drives Chromium through its own protocol. */
export const CHROMIUM_ONLY = { skip: process.env.LEVERET_BROWSER?.includes("firefox") && "it needs Chromium" };

/** The one that `need_browser` of scripts/tools.sh found. */
export function launch() {
  const executablePath = process.env.LEVERET_BROWSER;
  if (executablePath.includes("firefox")) {
    // Tests drive several tabs at once, and a hidden tab's timers would fire once a second.
    const extraPrefsFirefox = {
      "dom.min_background_timeout_value": 0,
      "dom.min_background_timeout_value_without_budget_throttling": 0,
      "dom.timeout.enable_budget_timer_throttling": false,
    };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath,
    protocolTimeout: 600_000,
    args: ["--disable-quic", "--disable-component-update", "--enable-unsafe-webgpu", ...sandbox],
  });
}

/** Serves a folder for as long as the process has other work. `requests` lists the paths asked for. */
export async function serve(folder, headers = {}) {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeaders(
      new Map(Object.entries({ "content-security-policy": POLICY, connection: "close", ...headers })),
    );
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

/** Opens a page, and returns the first thing that it logs. */
export async function firstLog(browser, url) {
  const page = await browser.newPage();
  const logged = new Promise((resolve, reject) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    page.on("pageerror", reject);
  });
  const [text] = await Promise.all([logged, page.goto(url)]);
  await page.close();
  return text;
}
