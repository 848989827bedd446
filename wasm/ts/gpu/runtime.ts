import type { Runtime, SubstituteRuntime } from "../shared/module.js";
import { gpuModule } from "./module.js";

/**
 * The runtime under which `Net.train` of `leveret/net` trains on WebGPU.
 *
 * @example
 * ```ts
 * const { net } = await Net.train(rows, { batch_size: 1024 }, { ...withGpu(), onProgress });
 * ```
 */
export function withGpu(runtime?: Runtime): Runtime {
  const substituted: SubstituteRuntime = { ...runtime, substitute: gpuModule };
  return substituted;
}
