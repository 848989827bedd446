/**
 * Contextual bandits and online learning, with Vowpal Wabbit's flags and data. Start at {@link Bandit}, or
 * for any learner by its flags, at {@link Learner}.
 * @module
 */

import "../shared/all.js";

export type { BanditOptions, ConnectOptions } from "../shared/bandit/options.js";
export type * from "../shared/bandit/types.js";
export { type ErrorCode, LeveretError } from "../shared/errors.js";
export type { Input } from "../shared/input.js";
export type { Log } from "../shared/log.js";
export type { Runtime } from "../shared/module.js";
export type { Options } from "../shared/options.js";
export type { Classification, Contribution, Prediction, Ranked, Totals, Training } from "../shared/results.js";
export type { PredictionOf } from "../shared/settings.js";
export type { Actions } from "./actions.js";
export { Bandit } from "./bandit.js";
export { Learner, type Outcome } from "./learner.js";
