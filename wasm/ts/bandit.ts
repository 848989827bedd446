/// <reference lib="esnext.disposable" preserve="true" />

import { copyOfModel, join } from "./bytes.js";
import { attempt, LeveretError, number, typeName, wrongType } from "./errors.js";
import { Held } from "./held.js";
import { encode } from "./input.js";
import { Instance, start } from "./instance.js";
import type { Runtime } from "./module.js";
import type { Options } from "./options.js";
import { type Contribution, type Ranked, readPrediction, type Totals } from "./results.js";
import { readSettings } from "./settings.js";
import type { Store } from "./store.js";

/** The settings of a {@link Bandit}. Only the flags are saved with its model. */
export interface BanditOptions {
  /**
   * More flags for `--auto`, such as `--half_life`, or `--cb_explore_adf` with the flags of another policy. They are
   * laid over those of a model that is loaded or swapped in.
   */
  flags?: string | Options;
  /** How many milliseconds a decision waits for its reward. The default is ten minutes. */
  window?: number;
  /** What silence is worth. The default is 0. */
  defaultReward?: number;
  /** How many decisions may wait. Past that, the oldest is taken as silence. The default is 100,000. */
  maxPending?: number;
  /** The same for the memory that they hold, up to 2 GiB. The default is 256 MiB. */
  maxPendingBytes?: number;
  /** Is given each decision with its reward as a line of DSJSON, without a line break, when it is learned. */
  log?: (line: string) => void;
  /** Is given each decision when it is made, for `leveret join --decisions`. */
  decisionLog?: (line: string) => void;
  /**
   * Keeps the model and the pending decisions in IndexedDB under this name, for all the pages and workers that
   * give it. What is stored there takes the place of a new or loaded model.
   */
  store?: string;
  /** Fixes the draws and the ids, for a test. Copies that are live must not share a seed. */
  seed?: number | bigint;
  /** Replaces `Date.now`. */
  clock?: () => number;
}

/** An action: its features as an object, or a bare id. */
export type Action = object | string | number;

/** What to choose among, and for whom. */
export interface Offer<A extends Action = Action> {
  /** What is known of the visitor and the moment. */
  context?: object | undefined;
  /** At least one. */
  actions: readonly A[];
}

/** An action that was chosen. */
export interface Decision<A extends Action = Action> {
  /** What {@link Bandit.reward} takes. It is unique among all bandits. */
  id: string;
  /** The action to take. */
  action: A;
  /** Its position among those offered. */
  index: number;
  /** How likely it was to be chosen. */
  probability: number;
  /** Every action, with the chosen one first. A score is an estimated cost, which is minus the reward. */
  ranking: Ranked[];
}

// In the order of `Receipt` in core/src/live/mod.rs, and of `count` in src/live.rs.
const RECEIPTS = ["learned", "repeated", "late", "unknown"] as const;
const COUNTS = ["pending", "rewarded", "expired", "evicted", "repeated", "late", "unknown"] as const;
/** The byte of a change that is 0 while the decision waits. */
const STATE = 16;
const LIMITS = ["window", "defaultReward", "maxPending", "maxPendingBytes"] as const;
const TYPES: Record<string, string> = { log: "function", decisionLog: "function", clock: "function", store: "string" };

/**
 * What became of a reward.
 *
 * - `learned`: it was joined to its decision.
 * - `repeated`: the decision has had a reward already.
 * - `late`: the decision has been taken as silence.
 * - `unknown`: no such decision was made here, or it was settled too long ago to be remembered.
 */
export type Receipt = (typeof RECEIPTS)[number];

/**
 * The decisions that are `pending` now, and since the bandit was made or loaded, those that were `rewarded`, that
 * `expired` or were `evicted` in silence, and the rewards that were `repeated`, `late` or `unknown`.
 */
export type Counts = Record<(typeof COUNTS)[number], number>;

/**
 * Chooses actions, waits for their rewards, and learns from them.
 *
 * @example
 * ```ts
 * const bandit = await Bandit.create();
 * const decision = bandit.choose({ context: { plan: "pro" }, actions: [{ id: "a" }, { id: "b" }] });
 * bandit.reward(decision.id, 1); // now, or much later
 * ```
 */
export class Bandit {
  readonly #instance: Held<Instance>;
  readonly #clock: () => number;
  /** Where the engine leaves its changes, and who is to get them. */
  readonly #changes: Uint8Array[];
  readonly #unlogged: Uint8Array[] = [];
  #log: ((change: Uint8Array) => void) | undefined;
  #store: Store | undefined;

  private constructor(instance: Instance, clock: () => number, changes: Uint8Array[]) {
    this.#instance = new Held(instance);
    this.#clock = clock;
    this.#changes = changes;
  }

  /** A bandit that knows nothing yet, with the recommended policy unless `flags` ask for another. */
  static create(options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return Bandit.#start(undefined, options, runtime);
  }

  /** Loads what {@link save} or {@link checkpoint} gave, or any `.lvr` model that explores among actions. */
  static async load(model: Uint8Array | ArrayBuffer, options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return Bandit.#start(copyOfModel(model), options, runtime);
  }

  static async #start(model: Uint8Array | undefined, options: BanditOptions = {}, runtime?: Runtime): Promise<Bandit> {
    checkOptions(options);
    const { flags = "", log, decisionLog, store, clock = Date.now } = options;
    const configure = readSettings(flags);
    const seed = BigInt(options.seed ?? (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint));
    const limits = [options.window, options.defaultReward, options.maxPending, options.maxPendingBytes] as const;
    const [changes, isShared] = [[], store !== undefined];

    const { Engine, Live, Options } = await start(runtime);
    const open = (model?: Uint8Array) => {
      const settings = configure(Options);
      if (!model) settings.suitBandit();
      const engine = model ? Engine.load(model, settings) : Engine.create(settings);
      try {
        engine.checkServesBandit();
        return engine;
      } catch (error) {
        engine.free();
        throw error;
      }
    };
    const bandit = attempt(() => {
      const live = Live.create(seed, ...limits, log || decisionLog || isShared ? changes : undefined, isShared);
      if (model) live.restore(model);
      return new Bandit(new Instance(live, open, model), clock, changes);
    });
    if (log || decisionLog) {
      const { lineOf } = await import("./lines.js");
      bandit.#log = (change) => (change[STATE] ? log : decisionLog)?.(lineOf(change));
    }
    if (store !== undefined) {
      const { Store } = await import("./store.js");
      bandit.#store = new Store(
        bandit.#instance,
        () => bandit.#now(),
        () => bandit.#deliver(),
      );
      await bandit.#store.open(store);
    }
    return bandit;
  }

  /**
   * Draws one of the actions for the context, and starts to wait for its reward. Each is an object as for
   * {@link Input}. In an error, line 1 is the context, and the actions follow.
   */
  choose<A extends Action>(offer: Offer<A>): Decision<A> {
    const [now, bytes] = [this.#now(), encodeOffer(offer)];
    const numbers = this.#change(({ live, engine }) => live.choose(engine, bytes, now));
    const ranking = readPrediction(numbers.subarray(0, -4)) as Ranked[];
    let id = "";
    for (const word of numbers.subarray(-4)) id += word.toString(16).padStart(8, "0");
    const { action: index, probability } = ranking[0] as Ranked;
    return { id, action: offer.actions[index] as A, index, probability, ranking };
  }

  /**
   * The features behind the score of the action at `index`, those that move it most first. It decides nothing.
   * `--auto` and `--net` are refused, since their scores are not sums of named weights.
   */
  explain(offer: Offer, index: number): Contribution[] {
    const [position, bytes] = [number(index, "index"), encodeOffer(offer)];
    return this.#instance.use(({ engine }) => engine.explain(bytes, false, true, position) as Contribution[]);
  }

  /** Learns a decision's reward, where more is better. Only the first that comes within the window is learned. */
  reward(id: string, reward: number): Receipt {
    if (typeof id !== "string") throw wrongType("a decision's `id`", id);
    const [value, now] = [number(reward, "reward"), this.#now()];
    return RECEIPTS[this.#change(({ live, engine }) => live.reward(engine, id, value, now))] as Receipt;
  }

  /**
   * Learns the default reward of each decision whose window has ended. `choose` and `reward` do so as they go, so
   * only a bandit that lies idle needs this. With a `store`, it takes effect by the next {@link sync}.
   */
  expire(): void {
    const now = this.#now();
    if (this.#store) this.#store.notice();
    else this.#change(({ live, engine }) => live.expire(engine, now));
  }

  /**
   * Ends every decision's window now, with a `store` other tabs' too. Call it before stopping for good, or the log
   * lacks the last silences.
   */
  finish(): void {
    this.#change(({ live, engine }) => live.expire(engine, Number.POSITIVE_INFINITY));
  }

  /** With a `store`, waits until all that happened here is stored, and all that was stored elsewhere is learned. */
  async sync(): Promise<void> {
    await this.#store?.sync();
  }

  /** The model as `.lvr`, without the pending decisions. */
  save(): Uint8Array<ArrayBuffer> {
    // Only the engine of leveret/net keeps past events in a model, and so has a call that leaves them out.
    const save = (engine: Instance["engine"] & { saveAlone?(): Uint8Array[] }) => engine.saveAlone?.() ?? engine.save();
    return join(this.#instance.use(({ engine }) => save(engine)));
  }

  /** The model with the pending decisions, which hold users' contexts. */
  checkpoint(): Uint8Array<ArrayBuffer> {
    return this.#instance.use((instance) => instance.checkpoint()) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Puts another model in place, with a `store` in every tab. The pending decisions stay, and their rewards teach the
   * new model. After an error, the old one is still there.
   */
  swap(model: Uint8Array | ArrayBuffer): void {
    const bytes = copyOfModel(model);
    this.#instance.use((instance) => instance.swap(bytes));
    this.#store?.replace(bytes);
  }

  /** What has become of decisions and rewards. */
  get counts(): Counts {
    return this.#instance.use(
      ({ live }) => Object.fromEntries(COUNTS.map((name, at) => [name, live.count(at)])) as Counts,
    );
  }

  /** What the model has learned from, over all its runs. */
  get totals(): Totals {
    return this.#instance.use(({ engine }) => engine.totals() as Totals);
  }

  /** Lets go of the bandit's memory and its store. Later calls throw. Without a `store`, it need not be called. */
  [Symbol.dispose](): void {
    this.#store?.close();
    this.#instance.dispose("bandit");
  }

  #now(): number {
    return number(this.#clock(), "clock()");
  }

  #change<T>(call: (instance: Instance) => T): T {
    try {
      return this.#instance.use(call);
    } finally {
      this.#deliver();
    }
  }

  /** Outside the engine, so that a log may call the bandit. If one throws, the later lines wait for the next call. */
  #deliver(): void {
    for (const change of this.#changes.splice(0)) {
      this.#store?.add(change);
      if (this.#log) this.#unlogged.push(change);
    }
    while (this.#unlogged.length > 0) this.#log?.(this.#unlogged.shift() as Uint8Array);
  }
}

function encodeOffer(offer: Offer): Uint8Array {
  const actions = offer?.actions;
  if (!Array.isArray(actions)) throw wrongType("an array as `actions`", actions);
  const rows = actions.map((id) => (typeof id === "string" || typeof id === "number" ? { id } : id));
  return encode([offer.context ?? {}, rows]).bytes;
}

/** A mistyped or misspelled option would otherwise leave its default in force. */
function checkOptions(options: BanditOptions): void {
  if (typeName(options) !== "Object") throw wrongType("an object of options", options, "invalid_options");
  for (const [name, value] of Object.entries(options)) {
    const isValid = (LIMITS as readonly string[]).includes(name)
      ? typeof value === "number" && value >= (name === "defaultReward" ? -Number.MAX_VALUE : 0)
      : name === "seed"
        ? typeof value === "bigint" || Number.isInteger(value)
        : name === "flags" || typeof value === TYPES[name];
    if (!isValid && value !== undefined) {
      throw new LeveretError("invalid_options", `\`${name}\` is not an option of a Bandit, or cannot be ${value}`);
    }
  }
}
