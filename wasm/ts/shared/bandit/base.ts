/// <reference lib="esnext.disposable" preserve="true" />

import { copyOfModel } from "../bytes.js";
import { attempt, checkNumber, LeveretError, typeName, wrongType } from "../errors.js";
import { InstanceGuard } from "../guard.js";
import { instantiate, type Runtime, type WasmModule } from "../module.js";
import { readDecision } from "../packed.js";
import type { Contribution, Totals } from "../results.js";
import { readSettings } from "../settings.js";
import type { Client } from "./client.js";
import type { BanditBindings, BanditHandle, BanditSetup } from "./handle.js";
import { encodeOffer, prepare, textOf } from "./offer.js";
import { type BanditOptions, checkOptions } from "./options.js";
import { Outbox } from "./outbox.js";
import { Store } from "./store.js";
import type { Action, BanditReport, Catalogue, Counts, Decision, Offer, Receipt, RewardEstimate } from "./types.js";

/** What a bandit is made of. */
export interface BanditParts {
  instance: InstanceGuard<BanditHandle>;
  /** Makes another bandit in the instance, with the same options. */
  open: (model: Uint8Array | undefined) => BanditHandle;
  setup: BanditSetup;
  outbox: Outbox;
  /** Reads the clock. */
  now: () => number;
  seed: bigint | undefined;
  store: Store | undefined;
  client?: Client;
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
    rewards: options.rewards,
    holdout: options.holdout,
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
  return { instance, open, setup, outbox, now, seed, store };
}

/** The calls that the `Bandit` of `leveret` and the `Bandit` of `leveret/bandit` share. */
export abstract class BaseBandit {
  readonly #instance: InstanceGuard<BanditHandle>;
  readonly #open: BanditParts["open"];
  readonly #outbox: Outbox;
  readonly #now: () => number;
  readonly #seed: bigint | undefined;
  readonly #store: Store | undefined;
  readonly #client: Client | undefined;
  #isSeeded = false;

  protected constructor({ instance, open, outbox, now, seed, store, client }: BanditParts) {
    this.#instance = instance;
    this.#open = open;
    this.#outbox = outbox;
    this.#now = now;
    this.#seed = seed;
    this.#store = store;
    this.#client = client;
  }

  /** Draws an action for the context, or one for each slot, and starts to wait for the rewards. */
  choose<A extends Action>(offer: Offer<A>): Decision<A> {
    const now = this.#now();
    const { count = 1, deferred = false } = offer ?? {};
    checkNumber(count, "count");
    if (typeof deferred !== "boolean") throw wrongType("true or false as `deferred`", deferred);
    const { request, actions, id, subject } = encodeOffer(offer);
    return readDecision(
      this.#change((bandit) => bandit.choose(request, id, subject, count, deferred, now)),
      actions,
      id,
    );
  }

  /** Copies actions once, to be offered for any number of contexts. */
  prepare<A extends Action>(actions: readonly A[]): Catalogue<A> {
    return prepare(actions);
  }

  /**
   * Takes a decision's reward, where more is better, or that of one `slot`, counted from 0. It must come within the window,
   * and is not learned before the decisions that were made earlier.
   */
  reward(id: string | number | bigint, reward: number, options: { slot?: number | undefined } = {}): Receipt {
    const text = idOf(id);
    checkNumber(reward, "reward");
    if (typeName(options) !== "Object" || Object.keys(options).some((key) => key !== "slot")) {
      throw wrongType("`{ slot }` after the reward", options);
    }
    const slot = checkNumber(options.slot ?? 0, "slot");
    const now = this.#now();
    return this.#change((bandit) => bandit.reward(text, slot, reward, now));
  }

  /** Says that a deferred decision was shown, so that it is logged and learned. The receipt is `repeated` if that is known. */
  activate(id: string | number | bigint): Receipt {
    const text = idOf(id);
    const now = this.#now();
    return this.#change((bandit) => bandit.activate(text, now));
  }

  /** Each action's expected reward in the first slot, with a 95% interval under the default policy. It decides nothing. */
  estimate(offer: Offer): RewardEstimate[] {
    const { request } = encodeOffer(offer);
    return this.#instance.use((bandit) => bandit.estimate(request));
  }

  /**
   * What is behind the score of the action at `index`, with what moves it most first. It decides nothing. The effects add up
   * to the score, which is minus the expected reward.
   */
  explain(offer: Offer, index: number): Contribution[] {
    checkNumber(index, "index");
    const { request } = encodeOffer(offer);
    return this.#instance.use((bandit) => bandit.explain(request, index));
  }

  /**
   * Learns the silences that are due, and ends the windows that have run out. `choose` and `reward` do a little of that each,
   * so only a bandit that lies idle needs this. With a `store`, it takes effect by the next {@link sync}. It throws if a log does.
   */
  expire(): void {
    const now = this.#now();
    if (this.#store) this.#store.scheduleSync();
    else this.#instance.use((bandit) => bandit.expire(now));
    this.#outbox.deliver(this.#store);
    this.#outbox.throwFailure();
  }

  /**
   * Ends every decision's window now, with a `store` other tabs' too, and learns them all. Call it before stopping for
   * good, or the log lacks the last decisions that got no reward, and the model the rewards that wait behind them. It
   * throws if a log does.
   */
  finish(): void {
    this.#change((bandit) => bandit.finish());
    this.#outbox.throwFailure();
  }

  /**
   * With a `store`, waits until all that happened here is stored, and all that was stored elsewhere is known. When connected,
   * sends all that happened here, and takes the server's model. It rejects if the store or the server fails.
   */
  async sync(): Promise<void> {
    await this.#client?.sync();
    await this.#store?.sync();
  }

  /** The model as `.lvr`, without the pending decisions or any single visitor's values. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#instance.use((bandit) => bandit.save()) as Uint8Array<ArrayBuffer>;
  }

  /** The model with the report's figures and the decisions that are still needed, which hold users' contexts. */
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
    this.#store?.replace("swap", bytes);
  }

  /**
   * {@link swap} for a newer model that is first taught this bandit's latest decisions, of which it keeps up to 4,096. The
   * model that the bandit already stands on changes nothing, so a page may call this each time that it loads.
   */
  rebase(model: Uint8Array | ArrayBuffer): void {
    const bytes = copyOfModel(model);
    if (this.#instance.use((bandit) => bandit.rebase(bytes))) this.#store?.replace("rebase", bytes);
  }

  /**
   * Forgets what was learned and the pending decisions, with a `store` in every tab. It starts again as `load` would
   * from `model`, or without one as `create` would, under this bandit's flags. A bandit that sends its events to a
   * server has learned nothing itself, and refuses this.
   */
  reset(model?: Uint8Array | ArrayBuffer): void {
    if (this.#client?.uploads) throw new LeveretError("invalid_input", "a connected bandit is reset on its server");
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

  /** What has been shown and earned, the lift over the holdout, and the fields that matter. */
  report(): BanditReport {
    return this.#instance.use((bandit) => bandit.report());
  }

  /**
   * Why it may not be learning: actions that cannot be told apart, a field that never repeats, features that a loaded
   * model has never seen, rewards that never come or come late, evictions, a log or a server that fails, or a `store` that
   * fails or cannot follow the flags. It is empty if all is well.
   */
  warnings(): string[] {
    return this.#instance
      .use((bandit) => bandit.warnings())
      .concat(this.#outbox.warnings(), this.#store?.warnings() ?? [], this.#client?.warnings() ?? []);
  }

  /** What the model has learned from, over all its runs. */
  get totals(): Totals {
    return this.#instance.use((bandit) => bandit.totals());
  }

  /** Lets go of the bandit's memory, its store and its server. Later calls throw. Without those two, it need not be called. */
  [Symbol.dispose](): void {
    this.#client?.close();
    this.#store?.close();
    this.#instance.dispose("bandit");
  }

  /** It waits for the first call that changes something, since Cloudflare's workers have no random numbers at their top level. */
  #seedDraws(): void {
    const seed = this.#seed ?? randomSeed();
    this.#instance.use((bandit) => bandit.reseed(seed));
    this.#isSeeded = true;
  }

  /** Makes a call that may put something in the outbox, and delivers that even if the call fails. */
  #change<T>(call: (bandit: BanditHandle) => T): T {
    if (!this.#isSeeded) this.#seedDraws();
    try {
      return this.#instance.use(call);
    } finally {
      this.#outbox.deliver(this.#store);
      this.#client?.scheduleSend();
    }
  }
}

/** 64 bits of the system's entropy. */
export function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] as bigint;
}

function idOf(id: unknown): string {
  const text = textOf(id, "a decision's `id`");
  if (text === undefined) throw wrongType("a decision's `id`", id);
  return text;
}
