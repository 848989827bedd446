// The bindings' types are not shipped, so no public declaration may lead here.

import bind, { type Bindings } from "#bindings/leveret";
import file from "#files/leveret";
import type { WasmModule } from "../shared/module.js";

/** The main entry point's module. */
export const mainModule: WasmModule<Bindings> = { bind, file };
