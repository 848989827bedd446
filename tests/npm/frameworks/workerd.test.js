// Cloudflare's runtime, which forbids compiling, and random numbers at a worker's top level.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { it } from "node:test";
import { build } from "esbuild";
import { EXPECTED } from "../support/exercise.js";
import { newProject } from "./project.js";

const project = newProject({
  "main.js": `import { Bandit } from "leveret";
    import wasm from "leveret/leveret.wasm";
    import { exercise } from "./exercise.js";

    const bandits = [await Bandit.create(), await Bandit.create({ clock: () => 0 }, { wasm })];
    bandits.push(await Bandit.create({ clock: () => 0 }));

    export default {
      async test() {
        const ids = bandits.map((bandit) => bandit.choose({ actions: ["a", "b"] }).id);
        console.log(\`\${new Set(ids).size} ids; \${await exercise()}\`);
      },
    };`,
});

// Wrangler bundles with esbuild under these conditions, and makes a compiled module of each imported `.wasm` file.
await build({
  absWorkingDir: project.folder,
  entryPoints: ["main.js"],
  outdir: "out",
  bundle: true,
  format: "esm",
  conditions: ["workerd", "worker", "browser"],
  loader: { ".wasm": "copy" },
});
const modules = readdirSync(project.path("out"))
  .filter((name) => name.endsWith(".wasm"))
  .map((name) => `(name = "${name}", wasm = embed "out/${name}")`);

for (const flag of ["no_nodejs_compat", "nodejs_compat"]) {
  it(`bandits that are made at the top level of a worker with ${flag} draw independently`, () => {
    project.write({
      "config.capnp": `using Workerd = import "/workerd/workerd.capnp";
        const config :Workerd.Config = (services = [(name = "main", worker = (
          modules = [(name = "main.js", esModule = embed "out/main.js"), ${modules.join()}],
          compatibilityDate = "2025-10-01",
          compatibilityFlags = ["${flag}"],
        ))]);`,
    });
    assert.equal(project.run("node_modules/.bin/workerd", "test", "config.capnp").trim(), `3 ids; ${EXPECTED}`);
  });
}
