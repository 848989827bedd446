/** How well a net parts the classes. With several outputs, each output of each row is one decision. */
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

const STOPS = ["converged", "batches", "paused", "diverged"] as const;

/** What a run has come to. */
export interface NetSummary {
  /** Why it ended. After `diverged` too, the best net is kept. */
  stop: (typeof STOPS)[number];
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

/** Hands out the numbers that `src/net.rs` wrote. */
export class Numbers {
  readonly #numbers: Float64Array;
  #at = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  checkup(): Checkup {
    return { ...this.#figures(), batches: this.#next(), rows: this.#next(), trainingWeightedError: this.#next() };
  }

  evaluation(): Evaluation {
    const [figures, accuracy] = [this.#figures(), this.#next()];
    const length = (this.#numbers.length - this.#at) / 2;
    const roc = Array.from({ length }, (): [number, number] => [this.#next(), this.#next()]);
    return { ...figures, accuracy: Number.isNaN(accuracy) ? undefined : accuracy, roc };
  }

  summary(): NetSummary {
    const stop = STOPS[this.#next()] ?? "paused";
    const counts = { batches: this.#next(), rows: this.#next(), keptBatches: this.#next() };
    const length = this.#next();
    const flags = { resumed: this.#next() === 1, validatedOnTrainingRows: this.#next() === 1 };
    return {
      stop,
      ...counts,
      ...flags,
      history: Array.from({ length }, () => this.checkup()),
      evaluation: this.evaluation(),
    };
  }

  #figures(): Figures {
    const [cutoff, truePositives, falsePositives] = [this.#next(), this.#next(), this.#next()];
    const [trueNegatives, falseNegatives] = [this.#next(), this.#next()];
    const fpr = falsePositives / (falsePositives + trueNegatives);
    const fnr = falseNegatives / (falseNegatives + truePositives);
    const errors = { auc: this.#next(), error: this.#next(), weightedError: this.#next() };
    return { cutoff, truePositives, falsePositives, trueNegatives, falseNegatives, fpr, fnr, ...errors };
  }

  #next(): number {
    return this.#numbers[this.#at++] ?? Number.NaN;
  }
}
