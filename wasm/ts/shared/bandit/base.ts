/// <reference lib="esnext.disposable" preserve="true" />

import { copyOfModel } from "../bytes.js";
import { attempt, checkNumber, wrongType } from "../errors.js";
import { InstanceGuard } from "../guard.js";
import { encode } from "../input.js";
import { instantiate, type Runtime, type WasmModule } from "../module.js";
import { readDecision } from "../packed.js";
import type { Contribution, Ranked, Totals } from "../results.js";
import { readSettings } from "../settings.js";
import type { BanditBindings, BanditHandle, BanditSetup } from "./handle.js";
import { type BanditOptions, checkOptions } from "./options.js";
import { Outbox } from "./outbox.js";
import { Store } from "./store.js";
import type { Action, Counts, Decision, Offer, Receipt } from "./types.js";

/** What a bandit is made of. */
export interface BanditParts {
  instance: InstanceGuard<BanditHandle>;
  /** Makes another bandit in the instance, with the same options. */
  open: (model: Uint8Array | undefined) => BanditHandle;
  outbox: Outbox;
  /** Reads the clock. */
  now: () => number;
  seed: bigint | undefined;
  store: Store | undefined;
}

/** Starts an instance of `module` with a bandit in it, and opens its store. Without a `model`, the bandit is new. */
export async function openBandit(
  module: WasmModule<BanditBindings>,
  model: Uint8Array | undefined,
  options: BanditOptions = {},
  runtime?: Runtime,
): Promise<BanditParts> {
  checkOptions(options);
  const { flags = "", store: storeName, clock = Date.now } = options;
  const setup: BanditSetup = {
    settings: readSettings(flags),
    window: options.window,
    defaultReward: options.defaultReward,
    maxPending: options.maxPending,
    maxPendingBytes: options.maxPendingBytes,
  };
  const seed = options.seed === undefined ? undefined : BigInt(options.seed);
  const outbox = new Outbox(options);
  const now = () => checkNumber(clock(), "clock()");

  const { BanditHandle } = await instantiate(module, runtime);
  const open = (file: Uint8Array | undefined) => BanditHandle.open(file, setup, outbox);
  // A closure over `model` would keep its bytes for as long as `open` lives.
  const instance = new InstanceGuard(attempt(open.bind(undefined, model)));
  const store = storeName === undefined ? undefined : new Store(storeName, instance, outbox, now);
  await store?.open();
  return { instance, open, outbox, now, seed, store };
}

/** The calls that the `Bandit` of `leveret` and the `Bandit` of `leveret/bandit` share. */
export abstract class BaseBandit {
  readonly #instance: InstanceGuard<BanditHandle>;
  readonly #open: BanditParts["open"];
  readonly #outbox: Outbox;
  readonly #now: () => number;
  readonly #seed: bigint | undefined;
  readonly #store: Store | undefined;
  #isSeeded = false;

  protected constructor({ instance, open, outbox, now, seed, store }: BanditParts) {
    this.#instance = instance;
    this.#open = open;
    this.#outbox = outbox;
    this.#now = now;
    this.#seed = seed;
    this.#store = store;
  }

  /**
   * Draws one of the actions for the context, and starts to wait for its reward. Each is an object as for
   * a `Learner`. In an error, line 1 is the context, and the actions follow.
   */
  choose<A extends Action>(offer: Offer<A>): Decision<A> {
    if (!this.#isSeeded) this.#seedDraws();
    const now = this.#now();
    const request = encodeOffer(offer);
    const { id, ranking } = readDecision(this.#change((bandit) => bandit.choose(request, now)));
    const { action: index, probability } = ranking[0] as Ranked;
    return { id, action: offer.actions[index] as A, index, probability, ranking };
  }

  /**
   * The features behind the score of the action at `index`, those that move it most first. It decides nothing.
   * `--auto` and `--net` are refused, since their scores are not sums of named weights.
   */
  explain(offer: Offer, index: number): Contribution[] {
    checkNumber(index, "index");
    const request = encodeOffer(offer);
    return this.#instance.use((bandit) => bandit.explain(request, index));
  }

  /**
   * Takes a decision's reward, where more is better. Only the first that comes within the window is learned, and
   * not before the decisions that were made earlier.
   */
  reward(id: string, reward: number): Receipt {
    if (typeof id !== "string") throw wrongType("a decision's `id`", id);
    checkNumber(reward, "reward");
    const now = this.#now();
    return this.#change((bandit) => bandit.reward(id, reward, now));
  }

  /**
   * Learns the silences that are due, and ends the windows that have run out. `choose` and `reward` do so as they go,
   * so only a bandit that lies idle needs this. With a `store`, it takes effect by the next {@link sync}.
   */
  expire(): void {
    const now = this.#now();
    if (this.#store) this.#store.scheduleSync();
    else this.#change((bandit) => bandit.expire(now));
  }

  /**
   * Ends every decision's window now, with a `store` other tabs' too, and learns them all. Call it before stopping for
   * good, or the log lacks the last decisions that got no reward, and the model the rewards that wait behind them.
   */
  finish(): void {
    this.#change((bandit) => bandit.finish());
  }

  /**
   * With a `store`, waits until all that happened here is stored, and all that was stored elsewhere is known. It rejects
   * if the store fails.
   */
  async sync(): Promise<void> {
    await this.#store?.sync();
  }

  /** The model as `.lvr`, without the pending decisions. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#instance.use((bandit) => bandit.save()) as Uint8Array<ArrayBuffer>;
  }

  /** The model with the pending decisions and the rewards that wait their turn, which hold users' contexts. */
  checkpoint(): Uint8Array<ArrayBuffer> {
    return this.#instance.use((bandit) => bandit.checkpoint()) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Puts another model in place, with a `store` in every tab. The pending decisions stay, and their rewards teach the
   * new model. After an error, the old one is still there.
   */
  swap(model: Uint8Array | ArrayBuffer): void {
    const bytes = copyOfModel(model);
    this.#instance.use((bandit) => bandit.swap(bytes));
    this.#store?.swap(bytes);
  }

  /**
   * Forgets what was learned and the pending decisions, with a `store` in every tab. It starts again as `load` would
   * from `model`, or without one as `create` would, under this bandit's flags.
   */
  reset(model?: Uint8Array | ArrayBuffer): void {
    const bytes = model === undefined ? undefined : copyOfModel(model);
    this.#instance.replace((old) => {
      const fresh = this.#open(bytes);
      old.free();
      return fresh;
    });
    this.#isSeeded = false;
    this.#store?.reset();
  }

  /** What has become of decisions and rewards. */
  get counts(): Counts {
    return this.#instance.use((bandit) => bandit.counts());
  }

  /**
   * Why it may not be learning: actions that cannot be told apart, a field that never repeats, features that a loaded
   * model has never seen, rewards that never come or come late, evictions, or a `store` that fails or cannot follow the
   * flags. It is empty if all is well.
   */
  warnings(): string[] {
    return this.#instance.use((bandit) => bandit.warnings()).concat(this.#store?.warnings() ?? []);
  }

  /** What the model has learned from, over all its runs. */
  get totals(): Totals {
    return this.#instance.use((bandit) => bandit.totals());
  }

  /** Lets go of the bandit's memory and its store. Later calls throw. Without a `store`, it need not be called. */
  [Symbol.dispose](): void {
    this.#store?.close();
    this.#instance.dispose("bandit");
  }

  /** It waits for the first decision, since Cloudflare's workers have no random numbers at their top level. */
  #seedDraws(): void {
    const seed = this.#seed ?? (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint);
    this.#instance.use((bandit) => bandit.reseed(seed));
    this.#isSeeded = true;
  }

  /** Makes a call that may put something in the outbox, and delivers that even if the call fails. */
  #change<T>(call: (bandit: BanditHandle) => T): T {
    try {
      return this.#instance.use(call);
    } finally {
      this.#outbox.deliver(this.#store);
    }
  }
}

/** The request for an offer. An action that is a string or a number stands for `{ id: it }`. */
function encodeOffer(offer: Offer): Uint8Array {
  const actions = offer?.actions;
  if (!Array.isArray(actions)) throw wrongType("an array as `actions`", actions);
  const rows = actions.map((id) => (typeof id === "string" || typeof id === "number" ? { id } : id));
  return encode([offer.context ?? {}, rows]).bytes;
}
