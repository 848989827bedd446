// The tarball in bundles for Node, in CommonJS and in a service worker. frameworks/ has the tests that are slow to install.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { after, describe, it } from "node:test";
import { build } from "esbuild";
import { firstLog, launch, serve } from "./support/browser.js";
import { EXERCISE, EXPECTED } from "./support/exercise.js";
import { checkout, Project } from "./support/project.js";

const browser = await launch();
after(() => browser.close());

/** Bundles a project's main.js, and checks that esbuild has no complaint. */
async function bundle(project, outfile, options) {
  const paths = { absWorkingDir: project.folder, entryPoints: ["main.js"], outfile };
  const { warnings } = await build({ ...paths, bundle: true, logLevel: "silent", ...options });
  assert.deepEqual(warnings, []);
}

describe("in Node", { timeout: 120_000 }, () => {
  for (const [format, outfile] of Object.entries({ esm: "out/main.mjs", cjs: "out/main.cjs" })) {
    it(`esbuild's bundle as ${format} runs with no other file`, async () => {
      const main = 'import { exercise } from "./exercise.js"; exercise().then(console.log);';
      const project = new Project({ "exercise.js": EXERCISE, "main.js": main });
      await bundle(project, outfile, { platform: "node", format });
      rmSync(project.path("node_modules"), { recursive: true });
      assert.equal(project.run("node", outfile).trim(), EXPECTED);
    });
  }

  it("a bundle has only the modules that it uses", async () => {
    const project = new Project({ "main.js": 'import { Bandit } from "leveret/bandit"; await Bandit.create();' });
    await bundle(project, "out.mjs", { platform: "node", format: "esm" });
    assert.ok(project.read("out.mjs").length < 2 * project.read("node_modules/leveret/dist/bandit.wasm").length);
  });

  it("`require` works where it cannot load ES modules, with one copy of each class", () => {
    const project = new Project({
      "main.cjs": `const { Learner } = require("leveret");
        const { loadVw, saveVw } = require("leveret/vw");
        Learner.create().then(saveVw).then(loadVw).then((learner) => console.log(learner instanceof Learner));`,
    });
    const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
    assert.equal(project.run("node", ...flags, "main.cjs").trim(), "true");
  });

  it("an install from git has the tarball's conditions", () => {
    const ofCheckout = JSON.stringify(JSON.parse(readFileSync(checkout("package.json"))).exports);
    const { exports } = JSON.parse(readFileSync(checkout("target/npm/package/package.json")));
    const found = JSON.parse(ofCheckout.replaceAll("target/npm/package/", ""));
    assert.equal(JSON.stringify(found["."]), JSON.stringify(exports["."]));
    assert.equal(JSON.stringify(found["./*"]).replaceAll("*", "data"), JSON.stringify(exports["./data"]));
  });
});

describe("in a service worker", { timeout: 120_000 }, () => {
  /** Answers a message with what a second bandit finds in the store of a first, and the length of that one's log. */
  const worker = (entryPoint, runtime) => `import { Bandit } from "${entryPoint}";
    async function run() {
      const lines = [];
      const bandit = await Bandit.create({ store: "worker", log: (line) => lines.push(line) }, ${runtime});
      bandit.reward(bandit.choose({ actions: ["a", "b"] }).id, 1);
      await bandit.sync();
      const { totals } = await Bandit.create({ store: "worker" }, ${runtime});
      return totals.events + " stored, " + lines.length + " logged";
    }
    onmessage = (event) => event.waitUntil(run().catch(String).then((reply) => event.source.postMessage(reply)));`;

  async function ask(project, type) {
    project.write({
      "index.html": '<!doctype html><title>App</title><script type="module" src="./page.js"></script>',
      "page.js": `const { serviceWorker } = navigator;
        serviceWorker.onmessage = ({ data }) => console.log(data);
        await serviceWorker.register("worker.js", { type: "${type}" });
        (await serviceWorker.ready).active.postMessage(0);`,
    });
    return firstLog(browser, (await serve(project.folder)).url);
  }

  it("a module has a store and a log", async () => {
    const project = new Project({ "worker.js": worker("./node_modules/leveret/dist/index.js", "undefined") });
    assert.equal(await ask(project, "module"), "1 stored, 1 logged");
  });

  it("a classic script, which cannot find the module, is told what to add", async () => {
    const project = new Project({ "main.js": worker("leveret/bandit", "undefined") });
    project.write({ "bandit.wasm": project.read("node_modules/leveret/dist/bandit.wasm") });
    const options = { format: "iife", logOverride: { "empty-import-meta": "silent" } };
    await bundle(project, "worker.js", options);
    const error = await ask(project, "classic");
    assert.match(error, /leveret\/bandit\.wasm.*pass \{.*\}$/);

    project.write({ "main.js": worker("leveret/bandit", error.match(/\{.*\}$/)[0]) });
    await bundle(project, "worker.js", options);
    assert.equal(await ask(project, "classic"), "1 stored, 1 logged");
  });
});
