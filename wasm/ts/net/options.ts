// Generated from core/src/net/options.rs by `cargo run -p leveret-core --example typescript net`.

/** A net's options. Each is the flag of `leveret net train`. */
export interface NetOptions {
  /** The inputs, each hidden layer's cells, and the outputs, as in 10,16,8,1 (default: hidden layers of 64 and 32). */
  dims?: string | readonly number[] | undefined;
  /** For all hidden layers, or with commas for each: sig, tanh, rslog, msig, swish, esig, emsig, bell, linear or relu. The cells of a layer take those of sig+tanh in turn (default swish). */
  activation?: string | undefined;
  /** The same for the outputs (default rslog). */
  output_activation?: string | undefined;
  /** The share of the edges into hidden layers that exist (default 1). */
  density?: number | undefined;
  /** Seeds the weights, the split and the order of the rows (default 0). */
  seed?: number | bigint | undefined;
  /** Choose the cutoff with the fewest false negatives at this false-positive rate. */
  fpr?: number | undefined;
  /** Choose the cutoff with the fewest false positives at this false-negative rate. */
  fnr?: number | undefined;
  /** Choose the cutoff where the false-positive rate is this many times the false-negative rate (default 1). */
  crossover?: number | undefined;
  /** Call a score positive from here up. */
  cutoff?: number | undefined;
  /** Take the rates of --fpr, --fnr and --crossover as shares of all rows, as BBTools does, and not of one class. */
  per_row?: boolean | undefined;
  /** Multiplies the error of a negative that scores above 0.5 less the spread (default 10.5). */
  fp_cost?: number | undefined;
  /** Multiplies the error of a positive that scores below 0.5 plus the spread (default 10.5). */
  fn_cost?: number | undefined;
  /** Is added to the error of such a negative first (default 0). */
  fp_increment?: number | undefined;
  /** Is added to the error of such a positive first (default 0.01). */
  fn_increment?: number | undefined;
  /** How far on the right side of 0.5 a score still counts as wrong (default 0.05). */
  spread?: number | undefined;
  /** Multiplies the error of a score that is beyond its target, on the right side (default 0.2). */
  overshoot_cost?: number | undefined;
  /** Train mostly on the hardest rows, or on all alike (default uniform, or with sgd priority). */
  sampling?: "priority" | "uniform" | undefined;
  /** Repeat the rarer class's training rows until it has this many for each of the other's (default 0.1, or with sgd 0.4). */
  balance?: number | undefined;
  /** Rank the rows in subsets of at least this many (default 60000). */
  subset_size?: number | bigint | undefined;
  /** The share of a subset that counts as its hard end (default 0.2, or with sgd 0.08). */
  hard_fraction?: number | undefined;
  /** The share of positives, the very hardest, that is set aside for a while as unlearnable (default 0.0001). */
  positive_triage?: number | undefined;
  /** The same for negatives (default 0.0005). */
  negative_triage?: number | undefined;
  /** Adam, or plain gradient descent on BBTools' schedule (default adam). */
  optimizer?: "adam" | "sgd" | undefined;
  /** The first step size (default 0.01, or with sgd 0.08) (`-l`). */
  learning_rate?: number | undefined;
  /** Rows in a batch (default 128, or with sgd and priority sampling the whole hard end). */
  batch_size?: number | bigint | undefined;
  /** With sgd, the noise that is added to the weights at first (default 0.003). */
  anneal?: number | undefined;
  /** Train on the inputs as they are, and not scaled to a deviation of 1. */
  raw_inputs?: boolean | undefined;
  /** The share of each class that is kept for validation, unless there is data for that (default 0.1). */
  validation_fraction?: number | undefined;
  /** Stop after this many validations with no gain; 0 never does (default 12, or with sgd 0). */
  patience?: number | bigint | undefined;
  /** Stop when the run has this many batches, which with sgd is also the schedule's length (default 400000). */
  batches?: number | bigint | undefined;
  /** Pause after this many more batches; a .lvr net can be resumed from there. */
  pause_after?: number | bigint | undefined;
  /** Keep the net with the lowest weighted error on the validation rows, or with the lowest rate of mistakes at its cutoff, which takes thousands of rows of each class to tell (default error). */
  best_by?: "error" | "rate" | undefined;
  /** Keep the last net, and not the best. */
  keep_last?: boolean | undefined;
}
