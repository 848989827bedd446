// Generated from core/src/config/options.rs by `cargo run -p leveret-core --example typescript`.

/** A learner's options. Each is the Vowpal Wabbit flag of that name. */
export interface Options {
  /** The recommended policy, which needs no other flag; also with --cbify or --cb_explore. */
  auto?: boolean | undefined;
  /** With --auto, let an event count half as much after this many more (default: never forget). */
  half_life?: number | bigint | undefined;
  /** Choose among actions that have features, with a probability for each. */
  cb_explore_adf?: boolean | undefined;
  /** Choose the best of actions that have features, without exploring. */
  cb_adf?: boolean | undefined;
  /** With --cb_adf, predict every action's score and not only the best action. */
  rank_all?: boolean | undefined;
  /** Choose among this many numbered actions, with a probability for each. */
  cb_explore?: number | bigint | undefined;
  /** Choose the best of this many numbered actions, without exploring. */
  cb?: number | bigint | undefined;
  /** Play a bandit on multiclass data with this many classes. */
  cbify?: number | bigint | undefined;
  /** With --cbify, the cost of the right class (default 0). */
  loss0?: number | undefined;
  /** With --cbify, the cost of a wrong class (default 1). */
  loss1?: number | undefined;
  /** Fill several slots with distinct actions, each slot with its own cost. */
  ccb_explore_adf?: boolean | undefined;
  /** With --ccb_explore_adf, report the loss of all slots and not only the first. */
  all_slots_loss?: boolean | undefined;
  /** Fill several slots, each from its own actions, with one cost for them all. */
  slates?: boolean | undefined;
  /** How a logged cost becomes regression targets (default mtr). */
  cb_type?: "mtr" | "ips" | "dr" | "dm" | "sm" | undefined;
  /** Raise logged probabilities to at least this when weighting. */
  clip_p?: number | undefined;
  /** Give --cb, --cb_explore and --cbify a model for each action, as Vowpal Wabbit 8 did. */
  cb_force_legacy?: boolean | undefined;
  /** With --cb, estimate the loss of the action that each label starts with. */
  eval?: boolean | undefined;
  /** Model the costs with a net that has these hidden layers, such as 64,32. */
  net?: string | undefined;
  /** The share of probability that is spread over all actions (default 0.05; 0.01 under --auto; 0 beside another policy). */
  epsilon?: number | undefined;
  /** Give a tie to the first of the best actions. */
  first_only?: boolean | undefined;
  /** Make probabilities a softmax of the scores. */
  softmax?: boolean | undefined;
  /** With --softmax, the inverse temperature (default 1). */
  lambda?: number | undefined;
  /** Make probabilities fall with each action's gap to the best (SquareCB). */
  squarecb?: boolean | undefined;
  /** With --squarecb, how greedy it is (default 10). */
  gamma_scale?: number | undefined;
  /** With --squarecb, the power of the event count by which greed grows (default 0.5). */
  gamma_exponent?: number | undefined;
  /** With --squarecb, drop the actions that cannot be the best. */
  elim?: boolean | undefined;
  /** Choose evenly among the actions that may be the best (RegCB). */
  regcb?: boolean | undefined;
  /** Choose the action whose cost may be the lowest (optimistic RegCB). */
  regcbopt?: boolean | undefined;
  /** How wide the cost ranges of --regcb (default 0.1) and --elim (default 0.001) are. */
  mellowness?: number | undefined;
  /** The lowest possible cost, for --regcb and --elim (default 0). */
  cb_min_cost?: number | undefined;
  /** The highest possible cost, for --regcb and --elim (default 1). */
  cb_max_cost?: number | undefined;
  /** Choose evenly for this many events, then greedily. */
  first?: number | bigint | undefined;
  /** Let this many bootstrapped models vote. */
  bag?: number | bigint | undefined;
  /** With --bag, train the first model on every event once. */
  greedify?: boolean | undefined;
  /** Let this many models vote, each trained to differ from those before it. */
  cover?: number | bigint | undefined;
  /** With --cover, the reward for differing (default 1). */
  psi?: number | undefined;
  /** With --cover, give nothing to the actions that no model votes for. */
  nounif?: boolean | undefined;
  /** Draw an action by its probability, and list it first. */
  cb_sample?: boolean | undefined;
  /** Seeds sampling and bagging (default 0). */
  random_seed?: number | bigint | undefined;
  /** What to minimize (default squared). */
  loss_function?: "squared" | "classic" | "logistic" | "hinge" | "quantile" | "expectile" | "poisson" | undefined;
  /** With quantile loss, the quantile (default 0.5). */
  quantile_tau?: number | undefined;
  /** With expectile loss, the expectile, above 0 and at most 0.5. */
  expectile_q?: number | undefined;
  /** With logistic loss, the label of a sure negative (default -1). */
  logistic_min?: number | undefined;
  /** With logistic loss, the label of a sure positive (default 1). */
  logistic_max?: number | undefined;
  /** What turns a score into the prediction (default identity). */
  link?: "identity" | "logistic" | "glf1" | "poisson" | undefined;
  /** Predict -1 or 1, and report the error rate. */
  binary?: boolean | undefined;
  /** Predict one of this many classes, one against all. */
  oaa?: number | bigint | undefined;
  /** With --oaa, predict each class's probability. */
  probabilities?: boolean | undefined;
  /** With --oaa, predict each class's score. */
  scores?: boolean | undefined;
  /** With --oaa, the first class, 0 or 1 (default: found from the labels). */
  indexing?: number | bigint | undefined;
  /** With --oaa or --cbify, the words that stand for the classes, such as cat,dog,hare. */
  named_labels?: string | undefined;
  /** The lowest score (default: the lowest label so far). */
  min_prediction?: number | undefined;
  /** The highest score (default: the highest label so far). */
  max_prediction?: number | undefined;
  /** Use a table of 2^N weights (default 18) (`-b`). */
  bit_precision?: number | bigint | undefined;
  /** Cross two namespaces, named by their first letters; `:` stands for any (`-q`). */
  quadratic?: string | readonly string[] | undefined;
  /** Cross three namespaces. */
  cubic?: string | readonly string[] | undefined;
  /** Cross any number of namespaces. */
  interactions?: string | readonly string[] | undefined;
  /** Cross a namespace with itself in both orders. */
  permutations?: boolean | undefined;
  /** Keep crosses that differ only in the order of their namespaces. */
  leave_duplicate_interactions?: boolean | undefined;
  /** Replace two namespaces, each a vector behind an anchor of 1, with their element-wise product. */
  interact?: string | undefined;
  /** Leave out the bias feature. */
  noconstant?: boolean | undefined;
  /** Leave out these namespaces. */
  ignore?: string | readonly string[] | undefined;
  /** Use these namespaces in crosses only. */
  ignore_linear?: string | readonly string[] | undefined;
  /** Leave out all namespaces but these. */
  keep?: string | readonly string[] | undefined;
  /** Move namespaces into another, as N:=ab; `:` stands for all but the default one. */
  redefine?: string | readonly string[] | undefined;
  /** Add the starts and ends of a text's words: +2a,-3 is two bytes from each start in a, and three from each end in the default namespace. */
  affix?: string | undefined;
  /** Add runs of up to N features, in all namespaces (N) or in one (aN). */
  ngram?: string | readonly string[] | undefined;
  /** Let n-grams skip up to N features, in all namespaces (N) or in one (aN). */
  skips?: string | readonly string[] | undefined;
  /** Whether names that are whole numbers are hashed too (default strings: they are not). */
  hash?: "strings" | "all" | undefined;
  /** Seeds the hash (default 0). */
  hash_seed?: number | bigint | undefined;
  /** The step size (default 0.5, or 10 for a rule that is not both adaptive and normalized) (`-l`). */
  learning_rate?: number | undefined;
  /** The power by which steps shrink (default 0.5). */
  power_t?: number | undefined;
  /** Shrink steps as if this much had been learned already. */
  initial_t?: number | undefined;
  /** Multiply the step size by this after each pass (default 1). */
  decay_learning_rate?: number | undefined;
  /** Plain gradient descent, to which the next three flags add (default: all three). */
  sgd?: boolean | undefined;
  /** Give each weight its own shrinking step. */
  adaptive?: boolean | undefined;
  /** Make steps independent of each feature's scale. */
  normalized?: boolean | undefined;
  /** Never step past the label, however large the importance weight. */
  invariant?: boolean | undefined;
  /** Follow the regularized leader (FTRL-Proximal). */
  ftrl?: boolean | undefined;
  /** Coin betting, which needs no step size. */
  coin?: boolean | undefined;
  /** The step size of --ftrl (default 0.5), or the first stake of --coin (default 4). */
  ftrl_alpha?: number | undefined;
  /** Damps the early steps of --ftrl and --coin (default 1). */
  ftrl_beta?: number | undefined;
  /** The L1 penalty, which drives weights to 0. */
  l1?: number | undefined;
  /** The L2 penalty. */
  l2?: number | undefined;
  /** Start every weight at this. */
  initial_weight?: number | undefined;
  /** Start the bias at this (`-C`). */
  constant?: number | undefined;
  /** Predict and report the loss, but do not learn (`-t`). */
  testonly?: boolean | undefined;
  /** Go through the data this many times (default 1). */
  passes?: number | bigint | undefined;
  /** With several passes, learn from every event and hold none out. */
  holdout_off?: boolean | undefined;
  /** With several passes, hold out one event in this many (default 10). */
  holdout_period?: number | bigint | undefined;
  /** Hold out all events after this many. */
  holdout_after?: number | bigint | undefined;
  /** Stop after this many passes with no better holdout loss, and keep the best model (default 3). */
  early_terminate?: number | bigint | undefined;
  /** Count loss and events on from the loaded model's totals. */
  preserve_performance_counters?: boolean | undefined;
  /** Read Vowpal Wabbit's JSON, an object a line. */
  json?: boolean | undefined;
  /** Read decision logs in DSJSON, as Azure Personalizer wrote them. */
  dsjson?: boolean | undefined;
  /** Hash JSON's {"k": "v"} as the text k:v, and not as kv. */
  chain_hash?: boolean | undefined;
  /** With --auto, read objects, JSON and tables as Vowpal Wabbit does, and infer no types. */
  vw_features?: boolean | undefined;
  /** With --auto, read 01/02/2024 as the first of February. */
  day_first?: boolean | undefined;
  /** With --auto, read 01/02/2024 as the second of January. */
  month_first?: boolean | undefined;
  /** Skip and count malformed events instead of stopping at the first. */
  skip_malformed?: boolean | undefined;
  /** Save the weights without what further training needs. */
  predict_only_model?: boolean | undefined;
  /** A name to store in the model. */
  id?: string | undefined;
}
