import { LeveretError } from "./errors.js";

/** `WebAssembly.Module`, spelled so that it also resolves in a project without the DOM's types. */
type Compiled = typeof globalThis extends { WebAssembly: { Module: { prototype: infer T } } } ? T : object;

/** Where the engine comes from, for the runtimes in which the package cannot load it by itself. */
export interface Runtime {
  /**
   * The entry point's `.wasm` file, such as `leveret/leveret.wasm`: compiled, for runtimes that forbid compiling,
   * or its address, or in Node its path.
   */
  wasm?: Compiled | URL | string | undefined;
}

/** One of the package's `.wasm` files. */
export interface WasmFile {
  /** Such as `leveret.wasm`. */
  name: string;
  /** Its address, or its compiled module. It is asked for only if the module is not given. */
  locate(): Compiled | string;
}

/** Such a file with its glue. */
export interface WasmModule<Bindings> {
  file: WasmFile;
  /** Makes the glue for one instance. */
  bind(): Bindings;
  /** The option by which the caller gives the file, if that is not `wasm`. */
  option?: string;
}

/** A runtime that runs an entry point on another module, which has all the bindings of the one that it replaces. */
export interface SubstituteRuntime<Bindings = unknown> extends Runtime {
  substitute?: WasmModule<Bindings>;
}

/** What wasm-bindgen's glue exports besides the bindings: the module's imports, and a way to give it the instance. */
type Glue = WebAssembly.ModuleImports & { __wbg_set_wasm(exports: WebAssembly.Exports): void };

interface NodeProcess {
  versions: { node?: string };
  getBuiltinModule(name: "node:fs"): { readFileSync(path: URL | string): BufferSource };
}

/** Node's file system, if there is one. An import of it would trouble bundlers, and pages that have none. */
function nodeFiles() {
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  // Next.js's edge runtime has a `process` whose functions throw.
  return process?.versions?.node ? process.getBuiltinModule?.("node:fs") : undefined;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/**
 * Starts a fresh instance. Unlike memory inside a shared one, it is collected with its owner, and a trap in it
 * harms no other.
 */
export async function instantiate<Bindings>(usual: WasmModule<Bindings>, runtime?: Runtime): Promise<Bindings> {
  const { file, bind, option = "wasm" } = (runtime as SubstituteRuntime<Bindings> | undefined)?.substitute ?? usual;
  try {
    const wasm = runtime?.wasm ?? file.locate();
    // Unlike `instanceof`, this knows the objects of another realm.
    const isAddress = typeof wasm === "string" || "href" in wasm;
    const module = isAddress ? await compileOnce(String(wasm)) : wasm;
    const glue = bind() as Bindings & Glue;
    const imports = { "./glue_bg.js": glue };
    // Node can deadlock if all that it waits for is WebAssembly, so there nothing is left to the background.
    const { exports } = nodeFiles()
      ? new WebAssembly.Instance(module, imports)
      : await WebAssembly.instantiate(module, imports);
    glue.__wbg_set_wasm(exports);
    (exports.__wbindgen_start as () => void)();
    return glue;
  } catch (cause) {
    // Firefox throws a bare string, or an InternalError, where others throw a RangeError.
    const isFull = cause instanceof RangeError || /out of memory/.test(String(cause));
    const advice = `. If a bundler left leveret/${file.name} behind, serve it and pass { ${option}: "/${file.name}" }`;
    const message = `the engine could not start: ${cause}${isFull || runtime?.wasm ? "" : advice}`;
    throw new LeveretError(isFull ? "out_of_memory" : "unavailable", message, { cause });
  }
}

function compileOnce(address: string): Promise<WebAssembly.Module> {
  const module = compiled.get(address) ?? compile(address);
  compiled.set(address, module);
  module.catch(() => compiled.delete(address));
  return module;
}

async function compile(address: string): Promise<WebAssembly.Module> {
  const files = nodeFiles();
  if (files && !/^(https?|data|blob):/.test(address)) {
    return new WebAssembly.Module(files.readFileSync(address.startsWith("file:") ? new URL(address) : address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status} for ${address}`);
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
