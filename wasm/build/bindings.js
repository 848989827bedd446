// Adapts what wasm-bindgen wrote. `bindings.js module` rewrites a module's text on its way from standard input to
// standard output, and `bindings.js glue FOLDER` wraps the script in a folder.

import { readFile, writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { transform } from "esbuild";

const [command, folder] = process.argv.slice(2);
if (command === "module") process.stdout.write(replaceAnyTrue(await text(process.stdin)));
else await wrapGlue();

/**
 * On ARM, the optimizing compiler of Safari 16.4 to about 17 lets `v128.any_true` overwrite its operand (WebKit's bug
 * 258302). Only code that has run hot is wrong, so a test at the start would pass. This calls "not all lanes are 0"
 * in its place, which wasm-opt inlines.
 */
function replaceAnyTrue(module) {
  const replacement = `(func $any_true (param v128) (result i32)
    (i32.eqz (i32x4.all_true (i32x4.eq (local.get 0) (v128.const i64x2 0 0)))))`;
  const body = module.slice(0, module.lastIndexOf(")")).replaceAll("(v128.any_true\n", "(call $any_true\n");
  return `${body}${replacement})`;
}

/**
 * The glue keeps its one instance in top-level variables. This puts it inside a function, `bind`, so that each call of
 * that serves an instance of its own.
 */
async function wrapGlue() {
  // esbuild gathers the exports in one last statement.
  const { code } = await transform(await readFile(`${folder}/glue_bg.js`), { format: "esm" });
  const body = code.replace(/^export \{/m, "return {");
  await writeFile(`${folder}/bind.js`, `export default function bind() {\n${body}}\n`);
  await writeFile(
    `${folder}/bind.d.ts`,
    `export type * from "./glue.js";
export type Bindings = typeof import("./glue.js");
export default function bind(): Bindings;`,
  );
}
