/// <reference lib="esnext.disposable" preserve="true" />

import type { GpuTrainer, PreparedEvents } from "#bindings/gpu";
import { copyOfModel, join } from "../shared/bytes.js";
import { attemptAsync, LeveretError, wrongType } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Options } from "../shared/options.js";
import { readSettings } from "../shared/settings.js";
import { type Adapter, findAdapter } from "./adapter.js";
import { copyOfEvents, type EncodedEvents, type Events } from "./input.js";
import { gpuModule } from "./module.js";
import { CallQueue } from "./queue.js";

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
  readonly #queue: CallQueue<GpuTrainer>;
  /** The events behind each result of {@link prepare}, which are undefined once it is disposed of. */
  readonly #prepared = new WeakMap<object, { events: PreparedEvents | undefined }>();

  private constructor(trainer: GpuTrainer, adapter: Adapter | undefined) {
    this.adapter = adapter;
    this.#queue = new CallQueue(trainer);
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
    const flags = readSettings(settings);
    const { minibatch, device = "auto" } = { ...options };
    if (typeof minibatch !== "number") throw wrongType("a number as `minibatch`", minibatch, "invalid_options");
    if (!["auto", "cpu", "gpu"].includes(device)) {
      throw new LeveretError("invalid_options", '`device` must be "auto", "cpu" or "gpu"');
    }
    const [bindings, adapter] = await Promise.all([
      instantiate(gpuModule, options),
      device === "cpu" ? undefined : findAdapter(),
    ]);
    // Only a hardware GPU is worth a race.
    const hasHardware = adapter?.isSoftware === false;
    const setup = { minibatch, device: device === "auto" && !hasHardware ? "cpu" : device };
    const trainer = await attemptAsync(() => bindings.GpuTrainer.create(model, flags, setup));
    return new Trainer(trainer, trainer.isOnGpu() ? adapter : undefined);
  }

  /** Parses events and copies them to the device, to be learned any number of times. */
  async prepare(events: Events): Promise<Prepared> {
    const { bytes, encoding } = copyOfEvents(events);
    const kept: { events: PreparedEvents | undefined } = {
      events: await this.#queue.run((trainer) => trainer.prepare(bytes, encoding)),
    };
    const free = () => {
      kept.events?.free();
      kept.events = undefined;
    };
    const prepared = { [Symbol.dispose]: () => void this.#queue.run(free).catch(() => {}) };
    this.#prepared.set(prepared, kept);
    return prepared;
  }

  /** Learns the events once, in order. Their last minibatch may be short. After bad input, none is learned. */
  async learn(events: Prepared | Events): Promise<Learned> {
    const kept = this.#prepared.get(events as object);
    if (kept) return this.#queue.run((trainer) => learnPrepared(trainer, kept.events));
    const encoded = copyOfEvents(events);
    return this.#queue.run((trainer) => learnOnce(trainer, encoded));
  }

  /** Brings the weights back, as a `.lvr` model for `Learner.load`. */
  save(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#queue.run(async (trainer) => {
      await trainer.store();
      return join(trainer.save());
    });
  }

  /** The model as it was last saved, or at the start. This still works once the device is lost. */
  lastGood(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#queue.run((trainer) => join(trainer.save()));
  }

  /** Lets go of the device and of all prepared events, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#queue.dispose("trainer", (trainer) => trainer.close());
  }
}

async function learnOnce(trainer: GpuTrainer, { bytes, encoding }: EncodedEvents): Promise<Learned> {
  const events = await trainer.prepare(bytes, encoding);
  try {
    return await learnPrepared(trainer, events);
  } finally {
    events.free();
  }
}

async function learnPrepared(trainer: GpuTrainer, events: PreparedEvents | undefined): Promise<Learned> {
  if (!events) throw new LeveretError("disposed", "the prepared events were disposed of");
  const started = performance.now();
  const learned: Omit<Learned, "seconds"> = await trainer.learn(events);
  return { ...learned, seconds: (performance.now() - started) / 1000 };
}
