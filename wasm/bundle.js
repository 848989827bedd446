// Writes the package's JavaScript. `bundle.js bindings NAME` wraps one module's glue, and `bundle.js` bundles it all.

import { writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { build } from "esbuild";
import manifest from "./package.json" with { type: "json" };

const [command, moduleName] = process.argv.slice(2);
await (command === "bindings" ? wrapGlue(moduleName) : bundleEntryPoints());

/**
 * wasm-bindgen's glue keeps its one instance in top-level variables. This puts it inside a function, `bind`, so that
 * each call of that serves an instance of its own.
 */
async function wrapGlue(name) {
  const folder = `target/npm/bindings/${name}`;
  await build({
    entryPoints: [`${folder}/glue_bg.js`],
    outfile: `${folder}/bind.js`,
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: "export default function bind() {" },
    footer: { js: "return bindings; }" },
  });
  await writeFile(
    `${folder}/bind.d.ts`,
    `export type * from "./glue.js";
export type Bindings = typeof import("./glue.js");
export default function bind(): Bindings;`,
  );
}

/** The entry point whose types are `types/FOLDER/index.d.ts` is `ts/FOLDER/index.ts`. */
function bundleEntryPoints() {
  const scripts = Object.values(manifest.exports).filter((entry) => entry.types);
  return build({
    entryPoints: scripts.map((entry) => ({
      in: `wasm/ts/${basename(dirname(entry.types))}/index.ts`,
      out: basename(entry.default, ".js"),
    })),
    outdir: "target/npm/package/dist",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    // The manifest says that no file has side effects, which would drop the imports of shared/all.ts.
    ignoreAnnotations: true,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: true,
  });
}
