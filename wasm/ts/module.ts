import { LeveretError } from "./errors.js";

/** `WebAssembly.Module`, spelled so that it also resolves in a project without the DOM's types. */
type Compiled = typeof globalThis extends { WebAssembly: { Module: { prototype: infer T } } } ? T : object;

/** Where the engine comes from, for the runtimes in which the package cannot load it by itself. */
export interface Runtime {
  /**
   * The entry point's `.wasm` file, such as `leveret/leveret.wasm`: compiled, for runtimes that forbid compiling,
   * or its address.
   */
  wasm?: Compiled | URL | string | undefined;
}

/** The bindings of one instance. */
interface Bindings {
  default(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

/** A runtime that brings a module of its own, with all the bindings of the one that it replaces. */
export interface Substitute<T = Bindings> extends Runtime {
  bind(): T;
  locate(): URL;
}

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(path: URL): BufferSource };
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/**
 * Starts a fresh instance. Unlike memory inside a shared one, it is collected with its owner, and a trap in it
 * harms no other. `locate` is called only if the module is not given, since some runtimes have no address.
 */
export async function instantiate<T extends Bindings>(bind: () => T, locate: () => URL, runtime?: Runtime): Promise<T> {
  try {
    const source = { bind, locate, ...(runtime as Partial<Substitute<T>>) };
    // Before version 8, Vite's development server moves a package's scripts away from its other files.
    const wasm = runtime?.wasm ?? source.locate().href.replace("/.vite/deps/", "/leveret/dist/");
    const module = wasm instanceof WebAssembly.Module ? wasm : await compileOnce(String(wasm));
    const bindings = source.bind();
    await bindings.default({ module_or_path: module });
    return bindings;
  } catch (cause) {
    // Firefox throws a bare string, or an InternalError, where others throw a RangeError.
    const isFull = cause instanceof RangeError || /out of memory/.test(String(cause));
    throw new LeveretError(isFull ? "out_of_memory" : "unavailable", `the engine could not start: ${cause}`, { cause });
  }
}

function compileOnce(address: string): Promise<WebAssembly.Module> {
  const module = compiled.get(address) ?? compile(address);
  compiled.set(address, module);
  module.catch(() => compiled.delete(address));
  return module;
}

async function compile(address: string): Promise<WebAssembly.Module> {
  // An import of node:fs would trouble bundlers, and pages that have none.
  const { process } = globalThis as { process?: NodeProcess };
  if (address.startsWith("file:") && process?.getBuiltinModule) {
    return WebAssembly.compile(process.getBuiltinModule("node:fs").readFileSync(new URL(address)));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status} for ${address}`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
