/**
 * Contextual bandits and online learning, with Vowpal Wabbit's flags and data. Start at {@link Bandit}, or
 * for any learner by its flags, at {@link Learner}.
 * @module
 */

export type { Actions } from "./actions.js";
export {
  type Action,
  Bandit,
  type BanditOptions,
  type Counts,
  type Decision,
  type Offer,
  type Receipt,
} from "./bandit.js";
export { type ErrorCode, LeveretError } from "./errors.js";
export type { Input } from "./input.js";
export { Learner, type Outcome } from "./learner.js";
export type { Log } from "./log.js";
export type { Runtime } from "./module.js";
export type { Options } from "./options.js";
export type { Classification, Contribution, Prediction, Ranked, Totals, Training } from "./results.js";
export type { PredictionOf } from "./settings.js";
