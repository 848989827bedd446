// The tarball, as users' tools meet it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { after, describe, it } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as latestVite from "vite";
import * as olderVite from "vite-7";
import webpack from "webpack";
import { firstLog, launch, serve } from "./support/browser.js";
import { checkout, entryPoints, Project, tarball } from "./support/project.js";

const [, EXAMPLE] = readFileSync(checkout("docs/browser.md"), "utf8").match(/```js\n(.*?)```/s);
const [, PRINTED] = EXAMPLE.match(/console\.log.* \/\/ (.*)/);

/** What the smaller entry point must do with no other module. It prints the same as the manual's example. */
const BANDIT_EXAMPLE = `import { Bandit } from "leveret/bandit";
  const bandit = await Bandit.create();
  const { id } = bandit.choose({ actions: ["a", "b"] });
  console.log(bandit.reward(id, 1) === "learned" ? "${PRINTED}" : "the reward was lost");`;

/** What a page may download, gzipped, to run an example. */
const DOWNLOADS = [
  { entryPoint: "leveret", example: EXAMPLE, module: "leveret.wasm", maxBytes: 355_000 },
  { entryPoint: "leveret/bandit", example: BANDIT_EXAMPLE, module: "bandit.wasm", maxBytes: 237_000 },
];

/** Runs the manual's example in a worker, with `leveret/vw`, and then in the page. */
const APP = {
  "index.html": '<!doctype html><title>App</title><script type="module" src="./main.js"></script>',
  // Vite's server reloads the page if it first meets an entry point in a worker.
  "main.js": `import "leveret/merge";
    import "leveret/vw";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => reportError(new Error(message));
    worker.onmessage = ({ data }) => data === "--cb_adf" ? import("./example.js") : reportError(new Error(data));`,
  "worker.js": `import { Learner } from "leveret";
    import { merge } from "leveret/merge";
    import { loadVw, saveVw } from "leveret/vw";
    Learner.create("--cb_adf").then(saveVw).then((model) => merge([model])).then(loadVw)
      .then(({ flags }) => flags.split(" ")[0], String).then((reply) => postMessage(reply));`,
  "example.js": EXAMPLE,
};

const browser = await launch();

describe("the package", { timeout: 300_000 }, () => {
  after(() => browser.close());

  it("runs the manual's example in Node", () => {
    assert.equal(new Project(APP).run("node", "example.js").trim(), PRINTED);
  });

  for (const { entryPoint, example, module, maxBytes } of DOWNLOADS) {
    it(`runs in a bare module script, in which ${entryPoint} downloads at most ${maxBytes / 1000} KB`, async (test) => {
      const script = example.replace(`"${entryPoint}"`, `"./node_modules/leveret/${entryPoints[entryPoint]}"`);
      const project = new Project({ "index.html": APP["index.html"], "main.js": script });
      const { url, requests } = await serve(project.folder);
      assert.equal(await firstLog(browser, url), PRINTED);

      const files = requests.filter((path) => path.startsWith("/node_modules/"));
      assert.deepEqual(
        files.filter((path) => path.endsWith(".wasm")),
        [`/node_modules/leveret/dist/${module}`],
      );
      const size = files.reduce((sum, path) => sum + gzipSync(project.read(path)).length, 0);
      test.diagnostic(`${entryPoint} is ${size} bytes, gzipped`);
      assert.ok(size <= maxBytes, `${size} bytes`);
    });
  }

  it("gives an app that imports only leveret/bandit no other module", async () => {
    const project = new Project({ "index.html": APP["index.html"], "main.js": BANDIT_EXAMPLE });
    assert.equal(project.run("node", "main.js").trim(), PRINTED);
    await latestVite.build({ root: project.folder, logLevel: "error" });
    const modules = readdirSync(project.path("dist/assets")).filter((name) => name.endsWith(".wasm"));
    assert.match(modules.join(), /^bandit[^,]*$/);
    assert.equal(await firstLog(browser, (await serve(project.path("dist"))).url), PRINTED);
  });

  it("names no folder of the machine that built it", () => {
    const project = new Project();
    const installed = project.path("node_modules/leveret");
    const files = readdirSync(installed, { recursive: true }).filter((name) => /\.(js|map|wasm)$/.test(name));
    assert.ok(files.includes("dist/leveret.wasm"));
    for (const file of files) {
      const content = readFileSync(`${installed}/${file}`, "latin1");
      for (const folder of [checkout(""), `${homedir()}/`, "/registry/src/"]) {
        assert.ok(!content.includes(folder), `${file} names ${folder}`);
      }
    }
  });

  it("has no v128.any_true, which older Safaris miscompute", () => {
    const project = new Project();
    const modules = readdirSync(project.path("node_modules/leveret/dist")).filter((name) => name.endsWith(".wasm"));
    assert.ok(modules.includes("leveret.wasm"));
    for (const module of modules) {
      const text = project.run("wasm-dis", `node_modules/leveret/dist/${module}`);
      assert.ok(text.includes("v128.load") && !text.includes("v128.any_true"), module);
    }
  });

  for (const vite of [latestVite, olderVite]) {
    it(`runs in the build and the development server of Vite ${vite.version}`, async () => {
      const project = new Project(APP);
      const config = { root: project.folder, logLevel: "error" };
      await vite.build(config);
      assert.equal(await firstLog(browser, (await serve(project.path("dist"))).url), PRINTED);

      const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
      try {
        assert.equal(await firstLog(browser, (await server.listen()).resolvedUrls.local[0]), PRINTED);
      } finally {
        await server.close();
      }
    });
  }

  it("runs in webpack's build", async () => {
    const project = new Project({ ...APP, "dist/index.html": APP["index.html"].replace('type="module" ', "") });
    const config = { context: project.folder, entry: "./main.js", output: { path: project.path("dist") } };
    const { compilation } = await promisify(webpack)({ ...config, mode: "production", performance: false });
    assert.deepEqual([...compilation.errors, ...compilation.warnings], []);
    assert.equal(await firstLog(browser, (await serve(project.path("dist"))).url), PRINTED);
  });

  it("takes compiled modules where compiling and fetching are forbidden", () => {
    const project = new Project({
      "edge.js": `import { readdirSync, readFileSync } from "node:fs";
        import { Learner } from "./node_modules/leveret/dist/index.js";
        import { loadVw, saveVw } from "./node_modules/leveret/dist/vw.js";
        const compile = (name) => new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(name))));
        const runtime = { wasm: compile("leveret/leveret.wasm"), vwWasm: compile("leveret/vw.wasm") };
        WebAssembly.compile = WebAssembly.compileStreaming = globalThis.URL = undefined;
        const learner = await loadVw(await saveVw(await Learner.create("-b 5", runtime), runtime), "", runtime);
        console.log(learner.flags, await Learner.create().catch((error) => error.code));`,
    });
    assert.match(project.run("node", "edge.js"), /--bit_precision 5.* unavailable/);
  });

  it("takes a plain path, and a module of another realm", () => {
    const project = new Project({
      "realm.js": `import { readFileSync } from "node:fs";
        import { runInNewContext } from "node:vm";
        import { Learner } from "leveret";
        const path = "node_modules/leveret/dist/leveret.wasm";
        const foreign = runInNewContext("new WebAssembly.Module(bytes)", { bytes: readFileSync(path) });
        for (const wasm of [path, foreign]) console.log((await Learner.create("-b 5", { wasm })).flags);`,
    });
    assert.match(project.run("node", "realm.js"), /^(--bit_precision 5\s*){2}$/);
  });

  it("has types that are exact under each module resolution", () => {
    const project = new Project({ "types.ts": readFileSync(checkout("tests/npm/types.ts")), "example.ts": EXAMPLE });
    project.write({ "required.cts": 'import { Bandit } from "leveret"; Bandit.create().then((it) => it.reset());' });
    assert.equal(project.run("tsc", "--noEmit", "--strict", "--module", "node16", "required.cts"), "");
    for (const module of ["nodenext", "preserve"]) {
      const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module];
      assert.equal(project.run("tsc", ...flags, "types.ts", "example.ts"), "");
    }
  });

  it("passes publint and are-the-types-wrong", () => {
    const project = new Project();
    assert.match(project.run("publint", "run", "--strict", tarball), /All good/);
    const scripts = Object.keys(entryPoints).map((name) => name.replace("leveret", "."));
    project.run("attw", tarball, "--profile", "node16", "--entrypoints", ...scripts);
  });
});
