// Prints the IndexedDB store that an unpacked package writes, and what that package finds when it opens it again.
// store-0.1.0.json.gz is from commit 4a8670b's `./dev pack`, in Chromium:
//   LEVERET_BROWSER=$(type -P chromium) node record.js RELEASE/target/npm/package | gzip -9n > store-0.1.0.json.gz

import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, serve } from "../support/browser.js";

const folder = mkdtempSync(join(tmpdir(), "leveret-"));
cpSync(process.argv[2], join(folder, "package"), { recursive: true });
cpSync(new URL("tab.js", import.meta.url), join(folder, "tab.js"));
writeFileSync(join(folder, "index.html"), "<!doctype html><title>Leveret</title>");

const { url } = await serve(folder);
const browser = await launch();
const page = await browser.newPage();
await page.goto(url);
const inPage = async (module, name, args) => (await import(module))[name](...args);
const call = (name, ...args) => page.evaluate(inPage, `${url}tab.js`, name, args);

const entryPoint = `${url}package/dist/index.js`;
const { ids, lines } = await call("play", entryPoint, "released");
const database = await call("dump", "released");
const found = await call("reopen", entryPoint, "released", ids);
console.log(JSON.stringify({ ids, lines, database, found }, null, 2));

await browser.close();
rmSync(folder, { recursive: true });
