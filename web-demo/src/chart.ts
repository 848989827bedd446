// A line chart that follows its element's size and the page's colours.

import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { h } from "./dom";
import { compact } from "./numbers";

/** Ticks fall on 1, 2 or 5 times a power of ten. */
const STEPS = Array.from({ length: 14 }, (_, power) => [1, 2, 5].map((it) => Number(`${it}e${power - 3}`))).flat();

export interface Curve {
  label: string;
  /** A custom property of style.css. */
  colour: string;
  dash?: readonly number[];
  width?: number;
}

interface Axes {
  x: string;
  y: (value: number) => string;
  range?: [low: number, high: number];
}

/** Give it data with `setData([xs, ...ys])`. */
export function lineChart(target: HTMLElement, curves: readonly Curve[], { x, y, range }: Axes): uPlot {
  const paint = (colour: string) => () => getComputedStyle(target).getPropertyValue(colour);
  const font = `12px ${getComputedStyle(target).fontFamily}`;
  const axis = { font, stroke: paint("--faint"), ticks: { show: false }, grid: { stroke: paint("--line"), width: 1 } };
  const line = ({ colour, dash = [], width = 2 }: Curve) => ({
    stroke: paint(colour),
    dash: [...dash],
    width,
    points: { show: false },
  });
  const options: uPlot.Options = {
    width: 0,
    height: 0,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    // A chart with one point or none still shows its axes.
    scales: {
      x: { time: false, range: (_, low, high) => (low < high ? [low, high] : [0, high ?? 1]) },
      y: range ? { range } : {},
    },
    axes: [
      {
        ...axis,
        label: x,
        labelFont: font,
        labelSize: 18,
        size: 26,
        space: 50,
        incrs: STEPS,
        values: (_, at) => at.map(compact),
      },
      { ...axis, size: 46, space: 44, values: (_, at) => at.map(y) },
    ],
    series: [{}, ...curves.map(line)],
  };
  const chart = new uPlot(options, [[], ...curves.map(() => [])], target);
  new ResizeObserver(() => chart.setSize({ width: target.clientWidth, height: target.clientHeight })).observe(target);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart.redraw());
  return chart;
}

/** A curve's entry in a `<dl class="figures">`, which is the chart's legend. */
export function figure({ label, colour, dash }: Curve, value: string): HTMLElement {
  const style = `--colour: var(${colour}); --stroke: ${dash ? "dashed" : "solid"}`;
  return h("div", { style }, h("dt", {}, label), h("dd", {}, value));
}
