// `#files/NAME` is how the package finds `NAME.wasm`. wasm/build/runtimes.js writes it, once for each kind of runtime.

declare module "#files/*" {
  const file: import("./module.js").WasmFile;
  export default file;
}
