// A user's project outside the checkout, with the packed tarball installed.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** A path in the checkout. */
export const checkout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const { version } = JSON.parse(readFileSync(checkout("wasm/package.json")));
export const tarball = checkout(`target/npm/leveret-${version}.tgz`);

export class Project {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "leveret-")));

  /** `files` maps names to contents. */
  constructor(files = {}) {
    process.on("exit", () => rmSync(this.folder, { recursive: true }));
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

  /** The words of the `vw` command, which is installed on first use. */
  vowpalWabbit() {
    const find = "import sys; sys.path.insert(0, sys.argv[1]); import peer; print(*peer.vowpal_wabbit(), sep='\\n')";
    return this.run("python3", "-c", find, checkout("tests/peers")).trim().split("\n");
  }

  /** Adds tests/npm/`name`/, whose imports of packages become paths, because a worker has no import map. */
  addModules(name, modules) {
    cpSync(checkout("node_modules/chai/index.js"), this.path("chai.js"));
    const paths = {
      chai: "../chai.js",
      leveret: "../node_modules/leveret/dist/index.js",
      "leveret/data": "../node_modules/leveret/dist/data.js",
      "leveret/eval": "../node_modules/leveret/dist/eval.js",
      "leveret/gpu": "../node_modules/leveret/dist/gpu.js",
      "leveret/merge": "../node_modules/leveret/dist/merge.js",
      "leveret/net": "../node_modules/leveret/dist/net.js",
      "leveret/vw": "../node_modules/leveret/dist/vw.js",
    };
    for (const module of modules) {
      const source = readFileSync(checkout(`tests/npm/${name}/${module}`), "utf8");
      this.write({
        [`${name}/${module}`]: source.replace(/from "([^"]+)"/g, (_, path) => `from "${paths[path] ?? path}"`),
      });
    }
  }

  import(name) {
    return import(pathToFileURL(this.path(name)));
  }
}
