import type { Ranked } from "../results.js";

/** An action: its features as an object, or a bare id. */
export type Action = object | string | number;

/** What to choose among, and for whom. */
export interface Offer<A extends Action = Action> {
  /** What is known of the visitor and the moment. */
  context?: object | undefined;
  /** The actions, of which there is at least one. */
  actions: readonly A[];
}

/** An action that was chosen. */
export interface Decision<A extends Action = Action> {
  /** What `Bandit.reward` takes. It is unique among all bandits. */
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

/**
 * What became of a reward.
 *
 * - `learned`: it was joined to its decision.
 * - `repeated`: the decision has had a reward already.
 * - `late`: the decision has had the default reward, because its window ended or it was evicted.
 * - `unknown`: no such decision was made here, or it was settled too long ago to be remembered.
 */
export type Receipt = "learned" | "repeated" | "late" | "unknown";

/** What a bandit has done since it was made or loaded. */
export type Counts = {
  /** Decisions that are waiting for a reward now. */
  pending: number;
  /** Decisions whose reward came in time. */
  rewarded: number;
  /** Decisions whose window ended without a reward. */
  expired: number;
  /** Decisions that got the default reward early, to make room. Many of these mean that rewards are being lost. */
  evicted: number;
  /** Rewards whose receipt was `repeated`. */
  repeated: number;
  /** Rewards whose receipt was `late`. */
  late: number;
  /** Rewards whose receipt was `unknown`. */
  unknown: number;
};
