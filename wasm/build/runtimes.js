// The package has a set of scripts for each kind of runtime. They differ only in how they find a `.wasm` file.

import { readFileSync } from "node:fs";

/** The folder of each set in the package, and the code that defines `locate` of `WasmFile` for a module's name. */
export const RUNTIMES = {
  // Bundlers know this form of `new URL`. Before version 8, Vite's server moves a package's scripts away from its files.
  dist: (name) => `const locate = () =>
    new URL("./${name}.wasm", import.meta.url).href.replace("/.vite/deps/", "/leveret/dist/");`,

  // Bundlers for Node leave other files behind, so the module is inside the script.
  node: (name) => `import { Buffer } from "node:buffer";
    let compiled;
    const locate = () => (compiled ??= new WebAssembly.Module(Buffer.from("${base64Of(name)}", "base64")));`,

  commonjs: (name) => `const locate = () => __dirname + "/../dist/${name}.wasm";`,

  // These two forbid compiling, and import a compiled module instead.
  workerd: (name) => `import compiled from "../dist/${name}.wasm";
    const locate = () => compiled;`,
  "edge-light": (name) => `import compiled from "../dist/${name}.wasm?module";
    const locate = () => compiled;`,
};

/** What `exports` has for an entry point, given its script's name and its types' path. The first match wins. */
export function conditionsOf(script, types) {
  const node = `./node/${script}`;
  return {
    types: { require: types.replace("./", "./commonjs/"), default: types },
    workerd: `./workerd/${script}`,
    "edge-light": `./edge-light/${script}`,
    // Whatever can load ES modules gets them, even for `require`, so that a program has one copy of each class.
    node: { import: node, module: node, "module-sync": node },
    module: `./dist/${script}`,
    require: `./commonjs/${script}`,
    default: `./dist/${script}`,
  };
}

function base64Of(name) {
  return readFileSync(`target/npm/bindings/${name}/optimized.wasm`, "base64");
}
