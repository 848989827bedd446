// The bindings of src/bandit.rs, which several modules have. Times are milliseconds since 1970.

import type { Contribution, Totals } from "../results.js";
import type { Settings } from "../settings.js";
import type { Outbox } from "./outbox.js";
import type { BanditReport, Counts, Receipt, RewardEstimate } from "./types.js";

/** What a module needs in order to run a bandit. */
export interface BanditBindings {
  BanditHandle: {
    /** Loads a model or a checkpoint, or makes a new model if there is none. */
    open(model: Uint8Array | undefined, setup: BanditSetup, outbox: Outbox): BanditHandle;
  };
}

/** The options that the engine acts on. A limit that is undefined has its default. */
export interface BanditSetup {
  settings: Settings;
  window: number | undefined;
  defaultReward: number | undefined;
  rewards: string | undefined;
  holdout: number | undefined;
  maxPending: number | undefined;
  maxPendingBytes: number | undefined;
}

/** A bandit inside an instance. A request is a tape that holds a context, and then an array of actions. */
export interface BanditHandle {
  /** Seeds the draws and the ids. It must come before the first decision or reward. */
  reseed(seed: bigint): void;
  /** Makes a decision, and returns it as packed floats. */
  choose(
    request: Uint8Array,
    id: string | undefined,
    subject: string | undefined,
    count: number,
    isDeferred: boolean,
    now: number,
  ): Float64Array;
  /** Takes the reward of a decision's slot, and learns it in its turn. */
  reward(id: string, slot: number, reward: number, now: number): Receipt;
  /** Says that a deferred decision was shown. */
  activate(id: string, now: number): Receipt;
  /** The expected reward of each of the request's actions. */
  estimate(request: Uint8Array): RewardEstimate[];
  /** Learns what is due, and settles each decision whose window has ended, or for which there is no room. */
  expire(now: number): void;
  /** Ends every decision's window. */
  finish(): void;
  /** The features behind the score of the request's action at `index`. */
  explain(request: Uint8Array, index: number): Contribution[];
  /** The model alone. */
  save(): Uint8Array;
  /** Replaces the model, and keeps the pending decisions. */
  swap(model: Uint8Array): void;
  /** `swap` for a model that is first taught the latest decisions. It returns false for the model that is in place. */
  rebase(model: Uint8Array): boolean;
  /**
   * `swap` for a model that was stored while `givenFlags` were `earlierFlags`. If it cannot follow the change of flags,
   * this returns why.
   */
  swapStored(checkpoint: Uint8Array, earlierFlags: string): string | undefined;
  /** The flags that are laid over every model. */
  givenFlags(): string;
  /** The model with the pending decisions. */
  checkpoint(): Uint8Array;
  /** Replaces the pending decisions with a checkpoint's, and keeps the model. */
  restore(checkpoint: Uint8Array): void;
  /** Makes a change from the journal. A second time, it does nothing. */
  apply(change: Uint8Array): void;
  /** Has it queue its events for a server, as the client of this number, and learn nothing itself. */
  connect(client: bigint): void;
  /** Takes the holdout and the rules of waiting of `setup`. */
  configure(setup: BanditSetup): void;
  /** Whether events wait for the server. */
  hasEvents(): boolean;
  /** The batch to send, which stays the same until `acknowledge` or `discard`. */
  batch(now: number): Uint8Array;
  /** Notes that the batch is stored, but for the `unknown` calls. Returns whether events from up to `until` still wait. */
  acknowledge(unknown: Uint32Array, until: number, now: number): boolean;
  /** Gives up a batch that the server will never take. */
  discard(): void;
  /** What has become of decisions and rewards. */
  counts(): Counts;
  /** What has been shown and earned. */
  report(): BanditReport;
  /** Why it may not be learning. */
  warnings(): string[];
  /** What the model has learned from. */
  totals(): Totals;
  /** Gives its memory back to the instance. */
  free(): void;
}
