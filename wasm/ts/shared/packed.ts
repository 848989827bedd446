// Predictions and decisions, from the floats that src/js/packed.rs writes.

import type { Prediction, Ranked } from "./results.js";

// The first number of a prediction is its kind. Any other kind is a ranking for each slot.
const VALUE = 0;
const CLASS = 1;
const RANKING = 2;
/** A decision ends with its id, in this many words of 32 bits. */
const ID_WORDS = 4;

/** The prediction that the engine has written as numbers. */
export function readPrediction(numbers: Float64Array): Prediction {
  let at = 0;
  const next = () => numbers[at++] as number;
  const kind = next();
  if (kind === VALUE) return next();
  if (kind === CLASS) return { class: next(), scores: Array.from(numbers.subarray(at)) };
  const slots: Ranked[][] = [];
  while (at < numbers.length) {
    const ranking: Ranked[] = [];
    for (let left = next(); left > 0; left--) ranking.push({ action: next() | 0, score: next(), probability: next() });
    if (kind === RANKING) return ranking;
    slots.push(ranking);
  }
  return slots;
}

/** The decision that the engine has written as numbers. */
export function readDecision(numbers: Float64Array): { id: string; ranking: Ranked[] } {
  let id = "";
  for (const word of numbers.subarray(-ID_WORDS)) id += word.toString(16).padStart(8, "0");
  return { id, ranking: readPrediction(numbers.subarray(0, -ID_WORDS)) as Ranked[] };
}
