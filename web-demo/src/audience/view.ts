// The audience's live curves.

import { lineChart } from "../chart";
import { connect } from "../connect";
import { element, figure } from "../dom";
import { percent, whole } from "../numbers";
import type { Play } from "./worker";

const POLICIES = [
  { key: "auto", label: "Leveret", colour: "--accent", width: 3 },
  { key: "greedy", label: "ε-greedy", colour: "--rival" },
  { key: "random", label: "Random", colour: "--faint" },
  { key: "best", label: "Best possible", colour: "--ink", width: 1.5, dash: [5, 5] },
] as const;

/** A step is one point of the curves. It is held to this pace, so that the eye can follow. */
const STEP = { visits: 50, milliseconds: 33 };
/** A rate is the mean of this many steps. */
const SMOOTHED = 24;
/** The chart shows this many steps. */
const SHOWN = 500;

const play = connect<Play>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
const chart = lineChart(element("race"), POLICIES, { x: "Visits", y: percent, range: [0, 0.5] });
const recent: (Awaited<ReturnType<Play>> & { ended: number })[] = [];
const points: { visits: number; rates: number[] }[] = [];
let isPaused = false;
let isInSight = false;

element("pause").onclick = () => {
  isPaused = !isPaused;
  element("pause").textContent = isPaused ? "Resume" : "Pause";
};
new IntersectionObserver((changes) => {
  isInSight = changes.at(-1)?.isIntersecting ?? false;
}).observe(element("race"));
run();

async function run(): Promise<never> {
  for (;;) {
    const tick = new Promise((resolve) => setTimeout(resolve, STEP.milliseconds));
    if (!isPaused && isInSight && !document.hidden) await step();
    await tick;
  }
}

async function step(): Promise<void> {
  const played = await play(STEP.visits, element<HTMLInputElement>("taste").checked ? "changed" : "usual");
  recent.push({ ...played, ended: performance.now() });
  if (recent.length > SMOOTHED) recent.shift();
  const sum = (of: (step: typeof played) => number) => recent.reduce((total, step) => total + of(step), 0);

  const rates = POLICIES.map(({ key }) => sum(({ clicks }) => clicks[key]) / (recent.length * STEP.visits));
  points.push({ visits: (points.at(-1)?.visits ?? 0) + STEP.visits, rates });
  if (points.length > SHOWN) points.shift();
  const curves = POLICIES.map((_, at) => points.map(({ rates }) => rates[at]));
  chart.setData([points.map(({ visits }) => visits), ...curves]);

  // Figures that changed at every step could not be read.
  if ((points.at(-1)?.visits ?? 0) % (8 * STEP.visits) !== STEP.visits) return;
  element("rates").replaceChildren(...POLICIES.map((it, at) => figure(it.label, percent(rates[at] ?? 0), it.colour)));
  const seconds = (performance.now() - (recent[0]?.ended ?? 0)) / 1000;
  const each = (1000 * sum((it) => it.milliseconds)) / sum((it) => it.decisions);
  const pace = (sum((it) => it.decisions) - played.decisions) / seconds;
  if (recent.length > 1) element("pace").textContent = `${whole(pace)} decisions a second, ${whole(each)} µs each`;
}
