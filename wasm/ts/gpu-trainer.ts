/// <reference lib="esnext.disposable" preserve="true" />

import type { Bindings, Coach, Resident } from "#bindings/gpu";
import { copyOfModel, join } from "./bytes.js";
import { LeveretError, wrongType } from "./errors.js";
import { type Adapter, findAdapter } from "./gpu-adapter.js";
import { copyOfEvents, type Events } from "./gpu-input.js";
import { awaited, start, Turns } from "./gpu-instance.js";
import type { Runtime } from "./module.js";
import type { Options } from "./options.js";
import { readSettings } from "./settings.js";

/** How to train. `wasm` is `leveret/gpu.wasm`. */
export interface TrainerOptions extends Runtime {
  /** The examples that are scored with the same weights before each step. */
  minibatch: number;
  /**
   * `"cpu"` works everywhere, with the same bits. `"gpu"` takes any adapter, and fails as `unavailable` without
   * one. `"auto"`, the default, takes a hardware GPU if a short race shows that it wins.
   */
  device?: "auto" | "cpu" | "gpu" | undefined;
}

/** Events that are parsed and lie where they are learned, until they or their trainer are disposed of. */
export interface Prepared extends Disposable {
  /** Lets go of their memory. */
  [Symbol.dispose](): void;
}

/** What one call has learned. */
export interface Learned {
  /** How many events there were. */
  events: number;
  /** The mean loss of the predictions made before each step, if any event had a label. */
  loss: number | undefined;
  /** From the start of the first step to the end of the last, without parsing or the copy to the device. */
  seconds: number;
}

/**
 * Trains a linear model, or a bandit's regression, in minibatches. The weights stay on the device until they are
 * saved. Calls may overlap, and are answered in order.
 *
 * @example
 * ```ts
 * const trainer = await Trainer.create("--loss_function logistic -b 20", { minibatch: 4096 });
 * const clicks = await trainer.prepare(text);
 * for (let pass = 0; pass < 10; pass++) console.log((await trainer.learn(clicks)).loss);
 * const learner = await Learner.load(await trainer.save());
 * ```
 */
export class Trainer {
  /** What it trains on, or `undefined` for the processor. */
  readonly adapter: Adapter | undefined;
  readonly #turns: Turns<{ bindings: Bindings; coach: Coach }>;
  readonly #residents = new WeakMap<object, { resident?: Resident }>();

  private constructor(bindings: Bindings, coach: Coach, adapter: Adapter | undefined) {
    this.adapter = adapter;
    this.#turns = new Turns({ bindings, coach });
  }

  /** For a model that knows nothing yet, from a Vowpal Wabbit argument string or from typed options. */
  static create(settings: string | Options, options: TrainerOptions): Promise<Trainer> {
    return Trainer.#open(undefined, settings, options);
  }

  /** Goes on from a `.lvr` model, with `settings` laid over its own. */
  static async load(
    model: Uint8Array | ArrayBuffer,
    options: TrainerOptions,
    settings: string | Options = "",
  ): Promise<Trainer> {
    return Trainer.#open(copyOfModel(model), settings, options);
  }

  static async #open(
    model: Uint8Array | undefined,
    settings: string | Options,
    options: TrainerOptions,
  ): Promise<Trainer> {
    const [configure, { minibatch, device = "auto" }] = [readSettings(settings), { ...options }];
    if (typeof minibatch !== "number") throw wrongType("a number as `minibatch`", minibatch, "invalid_options");
    if (!["auto", "cpu", "gpu"].includes(device)) {
      throw new LeveretError("invalid_options", '`device` must be "auto", "cpu" or "gpu"');
    }
    const [bindings, adapter] = await Promise.all([start(options), device === "cpu" ? undefined : findAdapter()]);
    const onGpu = device === "auto" && adapter?.isSoftware === false ? undefined : device === "gpu";
    const coach = await awaited(() => bindings.Coach.create(model, configure(bindings.Options), minibatch, onGpu));
    return new Trainer(bindings, coach, coach.isOnGpu() ? adapter : undefined);
  }

  /** Parses events and copies them to the device, to be learned any number of times. */
  async prepare(events: Events): Promise<Prepared> {
    const { bytes, encoding } = copyOfEvents(events);
    const resident = await this.#turns.take(({ bindings, coach }) => coach.prepare(bytes, bindings.Encoding[encoding]));
    const kept: { resident?: Resident } = { resident };
    const free = () => {
      kept.resident?.free();
      delete kept.resident;
    };
    const prepared = { [Symbol.dispose]: () => void this.#turns.take(free).catch(() => {}) };
    this.#residents.set(prepared, kept);
    return prepared;
  }

  /** Learns the events once, in order. Their last minibatch may be short. After bad input, none is learned. */
  async learn(events: Prepared | Events): Promise<Learned> {
    const source = this.#residents.get(events as object) ?? copyOfEvents(events);
    return this.#turns.take(async ({ bindings, coach }) => {
      const resident =
        "bytes" in source ? await coach.prepare(source.bytes, bindings.Encoding[source.encoding]) : source.resident;
      if (!resident) throw new LeveretError("disposed", "the prepared events were disposed of");
      try {
        const started = performance.now();
        const [count = 0, loss] = await coach.learn(resident);
        return {
          events: count,
          loss: Number.isNaN(loss) ? undefined : loss,
          seconds: (performance.now() - started) / 1000,
        };
      } finally {
        if ("bytes" in source) resident.free();
      }
    });
  }

  /** Brings the weights back, as a `.lvr` model for `Learner.load`. */
  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#turns.take(async ({ coach }) => {
      await coach.store();
      return join(coach.save());
    });
  }

  /** The model as it was last saved, or at the start. This still works once the device is lost. */
  lastGood(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#turns.take(({ coach }) => join(coach.save()));
  }

  /** Lets go of the device and of all prepared events, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#turns.dispose("trainer", ({ coach }) => coach.close());
  }
}
