// The bindings' types are not shipped, so no public declaration may lead here.

import bind, { type Bindings } from "#bindings/net";
import file from "#files/net";
import type { WasmModule } from "../shared/module.js";

/** The module with the net, which also has all of the main entry point's bindings. */
export const netModule: WasmModule<Bindings> = { bind, file };
