// The bindings' types are not shipped, so no public declaration may lead here.

import bind, { type Bindings } from "#bindings/vw";
import file from "#files/vw";
import type { WasmModule } from "../shared/module.js";

/** The module that converts and merges models. */
export const vwModule: WasmModule<Bindings> = { bind, file, option: "vwWasm" };
