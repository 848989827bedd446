// A user's project outside the checkout, with the packed tarball installed.

import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** A path in the checkout. */
export const checkout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** The command line to compare with. */
export const PROGRAM = process.env.LEVERET ?? checkout("target/release/leveret");

const { version, exports } = JSON.parse(readFileSync(checkout("wasm/package.json")));
export const tarball = checkout(`target/npm/leveret-${version}.tgz`);

/** The script of each entry point, such as `./dist/data.js` for `leveret/data`. */
export const entryPoints = Object.fromEntries(
  Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([path, target]) => [path.replace(".", "leveret"), target.default]),
);

/** Runs a Python module of the checkout, and returns what it prints. */
function python(module, ...args) {
  return execFileSync("python3", ["-m", module, ...args], { cwd: checkout(""), encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** A benchmark's log, or under `--flags` the flags that go with it. */
export const workload = (name, ...args) => python("bench.workloads.logs", name, ...args);

/** The words of the `vw` command, which is installed on first use. */
export const vowpalWabbit = () => python("bench.support.vw").trim().split("\n");

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true });
});

export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "leveret-")));

  /** `files` maps names to contents. */
  constructor(files = {}) {
    folders.push(this.folder);
    this.write({ "package.json": '{ "private": true, "type": "module" }', ...files });
    this.run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
  }

  path(name) {
    return join(this.folder, name);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  read(name) {
    return new Uint8Array(readFileSync(this.path(name)));
  }

  /** Returns what the program prints, and throws if it fails. */
  run(program, ...args) {
    try {
      return execFileSync(program, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
    } catch (cause) {
      throw new Error(`${cause.message}\n${cause.stdout}`);
    }
  }

  /**
   * Adds the scripts in a folder of the checkout, under the last part of its name. Their imports of packages become
   * paths, because a worker has no import map.
   */
  addModules(folder) {
    cpSync(checkout("node_modules/chai/index.js"), this.path("chai.js"));
    const paths = { chai: "../chai.js" };
    for (const [name, script] of Object.entries(entryPoints)) paths[name] = join("../node_modules/leveret", script);
    for (const module of readdirSync(checkout(folder)).filter((name) => name.endsWith(".js"))) {
      const source = readFileSync(checkout(`${folder}/${module}`), "utf8");
      const resolved = source.replace(/from "([^"]+)"/g, (_, path) => `from "${paths[path] ?? path}"`);
      this.write({ [`${basename(folder)}/${module}`]: resolved });
    }
  }

  import(name) {
    return import(pathToFileURL(this.path(name)));
  }
}
