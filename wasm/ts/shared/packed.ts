// Predictions and decisions, from the floats that src/js/packed.rs writes.

import type { Action, Decision, Slot } from "./bandit/types.js";
import type { Prediction, Ranked } from "./results.js";

// The first number of a prediction is its kind. Any other kind is a ranking for each slot.
const VALUE = 0;
const CLASS = 1;
const RANKING = 2;
/** A decision starts with its id, in this many words of 32 bits. */
const ID_WORDS = 4;

/** The prediction that the engine has written as numbers, from `at` on. */
export function readPrediction(numbers: Float64Array, at = 0): Prediction {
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

/** Four hexadecimal digits. A number of 32 bits would be spelled as a float, which is many times slower. */
const hex = (bits: number) => bits.toString(16).padStart(4, "0");

/** The decision among `actions` that the engine has written as numbers. `ownId` is the caller's, if it gave one. */
export function readDecision<A extends Action>(
  numbers: Float64Array,
  actions: readonly A[],
  ownId?: string,
): Decision<A> {
  let id = "";
  for (let at = 0; at < ID_WORDS; at++) {
    const word = numbers[at] as number;
    id += hex(word >>> 16) + hex(word & 0xffff);
  }
  const count = numbers[ID_WORDS + 1] as number;
  const ranking = readPrediction(numbers, ID_WORDS + 2 + count) as Ranked[];
  const slots: Slot<A>[] = [];
  for (let slot = 0; slot < count; slot++) {
    const index = (ranking[slot] as Ranked).action;
    slots.push({ action: actions[index] as A, index, probability: numbers[ID_WORDS + 2 + slot] as number });
  }
  const { action, index, probability } = slots[0] as Slot<A>;
  return { id: ownId ?? id, action, index, probability, ranking, slots, isHoldout: numbers[ID_WORDS] === 1 };
}
