// What src/eval.rs reports.

import type { CsvOptions } from "../shared/tables.js";

/** What an evaluation found. Rewards are minus costs. */
export interface Findings {
  /** The models, then the policies, the targets, `logging` and `uniform`. */
  policies: PolicyFindings[];
  /** Why a model or policy has no verdict, and what else looks wrong. */
  warnings: string[];
  /** The events that the estimates rest on. */
  events: number;
  /** Of several candidates, the name of the one whose gain is highest, unless all their verdicts are withheld. */
  best: string | null;
}

/** What one policy would have earned for each event of the log. */
export interface PolicyFindings {
  /** The name that it was given, or `logging` or `uniform`. */
  name: string;
  /** A saved model, flags that learned the log, either under `exploreEval`, a target, the log's policy, or even odds. */
  kind: "trained" | "progressive" | "replayed" | "target" | "logging" | "uniform";
  /** The question that its figures answer, in words. */
  measures: string;
  /** Inverse propensity scoring. */
  ips: Estimate;
  /** The same, divided by the mean weight. */
  snips: Estimate;
  /** Doubly robust. */
  dr: Estimate;
  /**
   * Its reward less the logging policy's, paired by event. The logging policy has none. The intervals of several
   * candidates are widened, so that all of them hold together.
   */
  gain: Estimate | null;
  /** What the gain comes to. The logging policy has none. */
  verdict: Verdict | null;
  /** Under `cannot_tell`, about how many more events would show a gain or loss of this size four times in five. */
  moreEvents: number | null;
  /** A candidate's place by its gain, from 1, unless its verdict is withheld. */
  rank: number | null;
  /** Why the verdict is withheld. */
  doubts: Doubt[];
  /** The number of the policy's own events that would tell as much as the log does. */
  effectiveEvents: number;
  /** The mean importance weight, which is near 1 if the log covers the policy's choices. */
  meanWeight: number;
  /** The doubly robust estimate after so many events, at up to 128 points of the log. */
  course: [events: number, value: number][];
  /** A candidate's gain in each part of the log that `by` asks for, and in each slot. */
  segments: Segment[];
  /** Under `explain`, what a model makes of the log, or the actions that the logging policy took. */
  explanation: Explanation | null;
}

/** How a policy does in one part of the log. */
export interface Segment {
  /** The field by which the log is split, or `slot`. */
  field: string;
  /** One of its values, a band of them, or a slot's number from 0. */
  value: string;
  /** The number of events that have it. */
  events: number;
  /** Their mean reward under the logging policy. */
  logged: number;
  /** The policy's reward less that. */
  gain: Estimate;
  /** It allows for the number of segments, so it can take more than an interval above 0. */
  verdict: Verdict;
}

/** What a model makes of a log. */
export interface Explanation {
  /** The number of events that it rests on, which are a sample of a long log. */
  events: number;
  /** The fields that bear on the choice, each with how far it moves the actions' expected rewards apart. */
  fields: { name: string; importance: number }[];
  /** The actions that get most traffic. */
  actions: ActionShare[];
  /** The same for each common value of the context's most important fields, with the share of events that have it. */
  preferences: { field: string; value: string; share: number; actions: ActionShare[] }[];
}

/** An action's part of the traffic. */
export interface ActionShare {
  /** Its name, its `id`, or else its first feature. */
  name: string;
  /** Its mean probability. */
  share: number;
  /** The reward that is expected of it where it is taken. */
  reward: number;
}

/** A mean reward with its 95% interval. */
export interface Estimate {
  /** The estimate itself. */
  value: number;
  /** The interval's lower end. */
  low: number;
  /** Its upper end. */
  high: number;
}

/** How a policy compares with the one that made the log. Under `withheld`, its estimates cannot be trusted. */
export type Verdict = "better" | "worse" | "cannot_tell" | "withheld";

/** A reason not to trust a policy's estimates. */
export interface Doubt {
  /** These names stay the same from release to release. */
  code:
    | "no_exploration"
    | "only_rewarded"
    | "constant_reward"
    | "apprentice_mode"
    | "poor_overlap"
    | "wrong_probabilities"
    | "trained_on_log";
  /** The reason in words, with what to do about it. */
  message: string;
}

/** What the start of a log shows. */
export interface Detected {
  /** Vowpal Wabbit's text or one of its two kinds of JSON, or a table. */
  format: "vw" | "json" | "dsjson" | "csv";
  /** The names in a table's header. */
  columns: string[];
  /** The actions that a table names in its first rows. Later ones are found as they come. */
  actions: string[];
  /** The fields of the context whose values vary and repeat, so that they suit the option `by`. */
  fields: string[];
  /** What `train` and `evaluate` take. */
  options: {
    /** The flags for input. */
    settings: string;
    /** A table's roles. Guessed ones may be wrong or missing, so show them to whoever knows the log. */
    csv: Omit<CsvOptions, "settings"> | undefined;
    /** The recommended policy, and a linear one whose model Vowpal Wabbit can load. */
    policies: { auto: string; linear: string };
  };
}
