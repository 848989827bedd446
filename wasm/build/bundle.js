// Writes the package's scripts and its manifest.

import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { build, transform } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { conditionsOf, RUNTIMES } from "./runtimes.js";

const PACKAGE = "target/npm/package";

await writePackage();

/** Writes each runtime's scripts, and the manifest that leads to them. It needs the types. */
async function writePackage() {
  for (const runtime of Object.keys(RUNTIMES)) await bundleEntryPoints(runtime);
  await convertToCommonJs(`${PACKAGE}/commonjs`);

  const exports = { ...manifest.exports };
  for (const [path, entry] of Object.entries(exports)) {
    if (entry.types) exports[path] = conditionsOf(basename(entry.default), entry.types);
  }
  const files = [...new Set([...Object.keys(RUNTIMES), ...manifest.files])];
  await writeFile(`${PACKAGE}/package.json`, `${JSON.stringify({ ...manifest, exports, files }, null, 2)}\n`);
}

/** The entry point whose types are `types/FOLDER/index.d.ts` is `ts/FOLDER/index.ts`. */
function bundleEntryPoints(runtime) {
  const scripts = Object.values(manifest.exports).filter((entry) => entry.types);
  const isDownloaded = runtime === "dist";
  return build({
    entryPoints: scripts.map((entry) => ({
      in: `wasm/ts/${basename(dirname(entry.types))}/index.ts`,
      out: basename(entry.default, ".js"),
    })),
    outdir: `${PACKAGE}/${runtime}`,
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    // The manifest says that no file has side effects, which would drop the imports of shared/all.ts.
    ignoreAnnotations: true,
    external: ["node:buffer"],
    plugins: [filesPlugin(runtime)],
    format: "esm",
    target: "es2022",
    minify: isDownloaded,
    sourcemap: isDownloaded,
  });
}

/** Supplies the modules that ts/shared/files.d.ts declares. */
function filesPlugin(runtime) {
  return {
    name: "files",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^#files\// }, ({ path }) => ({ path: basename(path), namespace: "files" }));
      onResolve({ filter: /\.wasm/, namespace: "files" }, () => ({ external: true }));
      onLoad({ filter: /./, namespace: "files" }, ({ path: name }) => ({
        contents: `${RUNTIMES[runtime](name)} export default { name: "${name}.wasm", locate };`,
      }));
    },
  };
}

/** esbuild splits only ES modules, and entry points must share their classes. So each script is converted by itself. */
async function convertToCommonJs(folder) {
  // Jest's jsdom hides these two globals.
  const banner = `"use strict";
const { TextDecoder, TextEncoder } = globalThis.TextEncoder ? globalThis : process.getBuiltinModule("node:util");`;
  for (const name of await readdir(folder)) {
    const source = await readFile(`${folder}/${name}`, "utf8");
    const { code } = await transform(source, { format: "cjs", banner: source.includes("new Text") ? banner : "" });
    await writeFile(`${folder}/${name}`, code);
  }
  await cp(`${PACKAGE}/types`, `${folder}/types`, { recursive: true });
  await writeFile(`${folder}/package.json`, '{ "type": "commonjs" }\n');
}
