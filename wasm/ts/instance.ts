// What names the bindings' types. Those are not shipped, so no public declaration may lead here.

import bind, { type Bindings, type Engine, type Live } from "#bindings/leveret";
import { join } from "./bytes.js";
import { instantiate, type Runtime } from "./module.js";

/** A fresh instance of the main entry point's engine. */
export function start(runtime?: Runtime): Promise<Bindings> {
  return instantiate(bind, () => new URL("./leveret.wasm", import.meta.url), runtime);
}

/** A model and its pending decisions, in one instance of the engine. */
export class Instance {
  readonly live: Live;
  engine: Engine;
  readonly #open: (model?: Uint8Array) => Engine;

  constructor(live: Live, open: (model?: Uint8Array) => Engine, model?: Uint8Array) {
    this.live = live;
    this.engine = open(model);
    this.#open = open;
  }

  swap(model: Uint8Array): void {
    const old = this.engine;
    this.engine = this.#open(model);
    old.free();
  }

  checkpoint(): Uint8Array {
    return this.live.checkpoint(join(this.engine.save()));
  }
}
