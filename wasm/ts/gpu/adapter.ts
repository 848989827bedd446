/** What WebGPU runs on. */
export interface Adapter {
  /** As much of its name as the browser gives away. */
  readonly name: string;
  /** Whether it is the processor in disguise, whose speed says nothing of a GPU's. */
  readonly isSoftware: boolean;
}

interface WebGpu {
  requestAdapter(options: object): Promise<{
    info?: { vendor: string; architecture: string; description: string; isFallbackAdapter?: boolean };
  } | null>;
}

/** The adapter that `device: "gpu"` takes, or `undefined` where there is no WebGPU. It downloads nothing. */
export async function findAdapter(): Promise<Adapter | undefined> {
  const gpu = (globalThis as { navigator?: { gpu?: WebGpu } }).navigator?.gpu;
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  if (!adapter) return undefined;
  const { vendor = "", architecture = "", description = "", isFallbackAdapter = false } = adapter.info ?? {};
  const name = description || `${vendor} ${architecture}`.trim() || "an unnamed adapter";
  return { name, isSoftware: isFallbackAdapter || /swiftshader|llvmpipe/i.test(name) };
}
