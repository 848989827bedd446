// What src/net/reports.rs reports.

/** How well a net separates the classes. With several outputs, each output of each row is one decision. */
export interface Figures {
  /** A score is called positive from here up. */
  cutoff: number;
  /** Positives that are called positive. */
  truePositives: number;
  /** Negatives that are called positive. */
  falsePositives: number;
  /** Negatives that are called negative. */
  trueNegatives: number;
  /** Positives that are called negative. */
  falseNegatives: number;
  /** The share of negatives that are called positive. */
  fpr: number;
  /** The share of positives that are called negative. */
  fnr: number;
  /** The area under the ROC curve. */
  auc: number;
  /** A row's mean half squared error. */
  error: number;
  /** The same with costs and sample weights. */
  weightedError: number;
}

/** {@link Figures}, with the curve. */
export interface Evaluation extends Figures {
  /** With several outputs, the share of rows whose highest score is on their highest target. */
  accuracy: number | undefined;
  /** Points of the ROC curve, each a false-positive and a true-positive rate. */
  roc: [number, number][];
}

/** One validation of a run. */
export interface Checkup extends Figures {
  /** The batches that the run has had. */
  batches: number;
  /** The rows in them. */
  rows: number;
  /** The mean weighted error of the rows trained on since the validation before. */
  trainingWeightedError: number;
}

/** What a run has come to. */
export interface NetSummary {
  /** Why it ended. After `diverged` too, the best net is kept. */
  stop: "converged" | "batches" | "paused" | "diverged";
  /** The batches that it has had. */
  batches: number;
  /** The rows in them. */
  rows: number;
  /** The batches that the kept net had had. */
  keptBatches: number;
  /** Whether it went on with the very run that made its first net. */
  resumed: boolean;
  /** Whether no rows could be kept apart, so that the figures flatter the net. */
  validatedOnTrainingRows: boolean;
  /** Every validation. */
  history: Checkup[];
  /** The kept net on the validation rows. */
  evaluation: Evaluation;
}
