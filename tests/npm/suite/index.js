// The API's behaviour, written once for Node, a page and a worker.

import bandit from "./bandit.js";
import catalogues from "./catalogues.js";
import datasets from "./datasets.js";
import evaluation from "./evaluation.js";
import learning from "./learning.js";
import lifetime from "./lifetime.js";
import limits from "./limits.js";
import merging from "./merging.js";
import nets from "./nets.js";
import objects from "./objects.js";
import product from "./product.js";
import streams from "./streams.js";

export const cases = {
  ...learning,
  ...objects,
  ...catalogues,
  ...streams,
  ...lifetime,
  ...limits,
  ...merging,
  ...datasets,
  ...evaluation,
  ...bandit,
  ...product,
  ...nets,
};

export const run = (name) => cases[name]();
