import type { Ranked } from "../results.js";

/** An action: its features as an object, or a bare id. */
export type Action = object | string | number;

declare const actionType: unique symbol;

/** Actions from `Bandit.prepare`. They are a copy, serve any bandit, and need no freeing. */
export interface Catalogue<A extends Action = Action> {
  /** How many there are. */
  readonly count: number;
  /** Only `prepare` makes these. */
  readonly [actionType]: A;
}

/** What to choose among, and for whom. */
export interface Offer<A extends Action = Action> {
  /** What is known of the visitor and the moment. */
  context?: object | undefined;
  /** The actions, of which there is at least one. */
  actions: readonly A[] | Catalogue<A>;
  /** An id of your own for the decision. Within the window, the same id gives the same decision again. */
  id?: string | number | bigint | undefined;
  /** Who it is for. A subject is always in the holdout or always out of it. Without one, the id stands for it. */
  subject?: string | number | bigint | undefined;
  /** How many slots to fill, each with another action. The default is 1, and there are no more than actions. */
  count?: number | undefined;
  /** Whether it is logged and learned only if `activate` says that it was shown. */
  deferred?: boolean | undefined;
}

/** The action of one slot. */
export interface Slot<A extends Action = Action> {
  /** The action to take. */
  action: A;
  /** Its position among those offered. */
  index: number;
  /** How likely it was to be chosen, given the slots before it. */
  probability: number;
}

/** What a bandit has chosen. Its own action is that of the first slot. */
export interface Decision<A extends Action = Action> extends Slot<A> {
  /** What `Bandit.reward` takes: the offer's own id, or else one that is unique among all bandits. */
  id: string;
  /** Every action, with the chosen ones first. A score is an estimated cost, which is minus the reward. */
  ranking: Ranked[];
  /** What to show in each slot. No action comes twice. */
  slots: Slot<A>[];
  /** Whether the subject is in the holdout, and so got the actions in the order given. */
  isHoldout: boolean;
}

/** An action's expected reward, with a 95% interval. Only the default policy has one with finite ends. */
export interface RewardEstimate {
  reward: number;
  low: number;
  high: number;
}

/** Some of a bandit's decisions. */
export interface Traffic {
  /** How many there are. */
  decisions: number;
  /** Their mean reward, over all their slots together, or 0 if there are none. */
  reward: number;
}

/** What a bandit has shown and earned. A checkpoint and a store keep the figures, and a model does not. */
export interface BanditReport extends Traffic {
  /** The deferred decisions that were never activated. */
  inactive: number;
  /** The decisions outside the holdout. */
  policy: Traffic;
  /** Those inside. */
  holdout: Traffic;
  /**
   * How much more a decision earns outside the holdout than inside, once there are both. The 95% interval holds however
   * often it is looked at, and is infinite while too little is known. If `low` is above 0, the bandit is better.
   */
  lift: { value: number; low: number; high: number } | undefined;
  /** Each action that was shown outside the holdout, the most often shown first, with its share of the slots. */
  actions: { name: string; shown: number; share: number; reward: number }[];
  /** The fields that bear on the choice in a sample of recent decisions, the most important first. */
  fields: { name: string; importance: number }[];
}

/**
 * What became of a reward.
 *
 * - `learned`: it was joined to its decision.
 * - `repeated`: only the first reward counts, and that has come.
 * - `late`: the decision's window has ended, or it was evicted.
 * - `unknown`: no such decision was made here, or it was settled too long ago to be remembered.
 * - `forwarded`: this connected bandit did not make the decision, and passes the call on to its server.
 */
export type Receipt = "learned" | "repeated" | "late" | "unknown" | "forwarded";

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
