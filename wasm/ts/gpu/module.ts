// The bindings' types are not shipped, so no public declaration may lead here.

import bind, { type Bindings } from "#bindings/gpu";
import file from "#files/gpu";
import type { WasmModule } from "../shared/module.js";

/** The module for WebGPU, which also has the bindings that train a net. */
export const gpuModule: WasmModule<Bindings> = { bind, file };
