/** An action's place in a prediction. */
export interface Ranked {
  /** The action's position in the event, from 0. */
  action: number;
  /** Its estimated cost. Lower is better. */
  score: number;
  /** How likely the policy is to take it. */
  probability: number;
}

/** The prediction of `--oaa` and `--cbify`. */
export interface Classification {
  /** The class, numbered as in the labels. */
  class: number;
  /** For each class in order, its probability under `--probabilities` or `--cbify`, or else its score. */
  scores: number[];
}

/**
 * A learner's answer. Its kind is fixed by the learner's flags.
 *
 * - A regression gives its value, after the link; under `--binary`, -1 or 1.
 * - A bandit gives every action, with the preferred one first, or under `--cb_sample` the one drawn.
 * - `--ccb_explore_adf` and `--slates` give for each slot the actions on offer, with the one drawn first.
 */
export type Prediction = number | Classification | Ranked[] | Ranked[][];

/** What one call learned from. */
export interface Training {
  /** The events of one pass. */
  events: number;
  /**
   * The average loss of predictions made before their labels were learned, or the best holdout loss if events were
   * held out. For a bandit, an estimate of the policy's cost. Undefined if no event had a label.
   */
  loss: number | undefined;
  /** The passes that were made. */
  passes: number;
  /** DSJSON lines that are not to be learned: those marked `_skipLearn`, and rewards without a decision. */
  ignored: number;
  /** Events left out under `--skip_malformed`. */
  malformed: number;
  /** What was wrong with the first of those, and on which line. */
  firstMalformed?: string;
}

/** What a model has learned from, over its whole life. */
export interface Totals {
  /** How many events. */
  events: number;
  /** Their importance weight. */
  weight: number;
  /** Their average loss. Undefined if none had a label. */
  loss: number | undefined;
}

/** One feature's part in a score. */
export interface Contribution {
  /** As `namespace^name`, with `^value` for a string value and `*` between the features of a cross. */
  name: string;
  /** The feature's value. */
  value: number;
  /** The model's weight for it. */
  weight: number;
  /** What it adds to the score: value times weight. */
  effect: number;
}
