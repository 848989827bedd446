// Logs the milliseconds from the module's last byte to the first prediction, in a fresh page or process.

import { Learner } from "leveret";

const asked = performance.now();
(await Learner.create("--cb_explore_adf -q UA")).predict({ User: { plan: "pro" }, _multi: [{ Article: { a: 1 } }] });
const ready = performance.now();
// The browser records the download a moment after it ends. In Node, reading the file counts too.
await new Promise((resolve) => setTimeout(resolve, 100));
const download = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(".wasm"));
console.log(String(ready - (download?.responseEnd ?? asked)));
