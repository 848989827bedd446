// The package's JavaScript. `bundle.js bindings NAME` wraps what wasm-bindgen wrote, and `bundle.js` bundles it all.

import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import manifest from "./package.json" with { type: "json" };

/** wasm-bindgen keeps its one instance in top-level variables. Inside a function, each call has its own. */
async function wrapBindings(name) {
  const folder = `target/npm/bindings/${name}`;
  const { imports, exports } = JSON.parse(await readFile(`${folder}/short-names.json`, "utf8"));
  const shortNames = Object.fromEntries([...imports, ...exports].map((names) => names.slice(-2)));
  const glue = await readFile(`${folder}/glue.js`, "utf8");
  await build({
    // wasm-opt has shortened the names that the two sides know each other by, and calls the imports' module "a".
    stdin: { contents: glue.replace('"./glue_bg.js"', '"a"').replace("export { initSync,", "export {") },
    mangleProps: new RegExp(`^(${Object.keys(shortNames).join("|")})$`),
    mangleCache: shortNames,
    outfile: `${folder}/bind.js`,
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: "export default function bind() {" },
    footer: { js: "return bindings; }" },
    // These serve ways of starting that ts/module.ts does not use, and a look at `Response` costs Node 25 ms.
    // Nothing needs a finalizer, since an instance goes with its owner.
    define: {
      Request: "undefined",
      Response: "undefined",
      FinalizationRegistry: "undefined",
      "Symbol.dispose": "null",
    },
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
  const names = scripts.map((script) => basename(script, ".js"));
  // If every entry point reaches all of the main one, that stays in one piece, which compresses best.
  const reachMain = async ({ path }) => ({
    contents: `${await readFile(path, "utf8")}\nimport "./index.js";`,
    loader: "ts",
  });
  const filter = new RegExp(`/(${[...names.filter((name) => name !== "index"), "store"].join("|")})\\.ts$`);
  return build({
    entryPoints: names.map((name) => `wasm/ts/${name}.ts`),
    outdir: "target/npm/package/dist",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    plugins: [{ name: "reach-main", setup: (builder) => builder.onLoad({ filter }, reachMain) }],
    logOverride: { "ignored-bare-import": "silent" },
    mangleProps: /^__(wbg_ptr|wrap|destroy_into_raw)$/,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: true,
  });
}

await (process.argv[2] === "bindings" ? wrapBindings(process.argv[3]) : bundle());
