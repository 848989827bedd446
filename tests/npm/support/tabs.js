// The tabs of a site whose pages run the modules in tests/npm/store.

import { serve } from "./browser.js";
import { Project } from "./project.js";

const PAGE = "<!doctype html><title>Leveret</title>";
const project = new Project({ "index.html": PAGE, "next.html": PAGE });
project.addModules("tests/npm/store");

/** Serves the site at an origin, and so with storage, of its own. */
export async function newSite(browser) {
  // The server's usual `no-store` would keep pages out of the back/forward cache.
  const { url } = await serve(project.folder, { "cache-control": "no-cache" });

  /** A new tab, as a function that calls an export of tab.js. Its `fault` calls one of faults.js. */
  async function newTab() {
    const page = await browser.newPage();
    await page.goto(url);
    const inPage = async (module, name, args) => (await import(module))[name](...args);
    const tab = (name, ...args) => page.evaluate(inPage, `${url}store/tab.js`, name, args);
    const fault = (name, ...args) => page.evaluate(inPage, `${url}store/faults.js`, name, args);
    // The module must be there before the first connection is.
    await fault("closeConnections");
    return Object.assign(tab, { page, fault });
  }

  /** A new tab with its bandit open. */
  async function openTab(store, options = {}) {
    const tab = await newTab();
    await tab("open", store, options);
    return tab;
  }

  return { url, newTab, openTab };
}
