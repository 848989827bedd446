// The package's JavaScript. `bundle.js bindings NAME` wraps what wasm-bindgen wrote, and `bundle.js` bundles it all.

import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import manifest from "./package.json" with { type: "json" };

/** wasm-bindgen keeps its one instance in top-level variables. Inside a function, each call has its own. */
async function wrapBindings(name) {
  const folder = `target/npm/bindings/${name}`;
  await build({
    entryPoints: [`${folder}/glue.js`],
    outfile: `${folder}/bind.js`,
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: "export default function bind() {" },
    footer: { js: "return bindings; }" },
    // These serve ways of starting that ts/module.ts does not use, and a look at `Response` costs Node 25 ms.
    define: { Request: "undefined", Response: "undefined" },
    minifySyntax: true,
    drop: ["console"],
  });
  await writeFile(
    `${folder}/bind.d.ts`,
    `export type * from "./glue.js";
export type Bindings = typeof import("./glue.js");
export default function bind(): Bindings;`,
  );
}

function bundle() {
  const scripts = Object.values(manifest.exports).flatMap((entry) => entry.default ?? []);
  return build({
    entryPoints: scripts.map((script) => `wasm/ts/${basename(script, ".js")}.ts`),
    outdir: "target/npm/package/dist",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: true,
  });
}

await (process.argv[2] === "bindings" ? wrapBindings(process.argv[3]) : bundle());
