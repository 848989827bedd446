// Estimates as bars on a common scale.

import type { Estimate, Verdict } from "leveret/eval";
import { h } from "../dom";

const BADGES = { better: "Better", worse: "Worse", cannot_tell: "Cannot tell", withheld: "No verdict" };

/** Returns what draws one of the `estimates` as its interval and its value, with a line at `mark`. */
export function intervalScale(estimates: Estimate[], mark: number): (estimate: Estimate) => HTMLElement {
  const least = Math.min(mark, ...estimates.map(({ low }) => low));
  const most = Math.max(mark, ...estimates.map(({ high }) => high));
  const place = (value: number) => `${(100 * (value - least)) / (most - least || 1)}%`;
  return ({ value, low, high }) => {
    const style = `--low: ${place(low)}; --at: ${place(value)}; --high: ${place(high)}; --mark: ${place(mark)}`;
    return h("div", { className: "interval", style }, h("i", {}));
  };
}

export function drawBadge(verdict: Verdict): HTMLElement {
  return h("b", { className: verdict }, BADGES[verdict]);
}
