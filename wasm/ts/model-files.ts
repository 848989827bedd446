import bind, { type Bindings } from "#bindings/vw";
import { instantiate, type Runtime } from "./module.js";

/** Starts an instance of the module that converts and merges models. */
export function startModelFiles(wasm: Runtime["wasm"]): Promise<Bindings> {
  return instantiate(bind, () => new URL("./vw.wasm", import.meta.url), { wasm });
}
