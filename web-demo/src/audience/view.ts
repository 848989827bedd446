// The audience's live curves.

import { Background, messageOf } from "../background";
import { figure, lineChart } from "../chart";
import { element, notify } from "../dom";
import { percent, points, whole } from "../numbers";
import type { Site } from "./worker";

const POLICIES = [
  { key: "leveret", label: "Leveret", colour: "--accent", width: 3 },
  { key: "rival", label: "Thompson", colour: "--rival" },
  { key: "unranked", label: "No bandit", colour: "--faint" },
  { key: "best", label: "Best possible", colour: "--ink", width: 1.5, dash: [5, 5] },
] as const;

/** A step is one point of the curves. It is held to this pace, so that the eye can follow. */
const STEP = { visits: 50, milliseconds: 33 };
/** A rate is the mean of this many steps. */
const SMOOTHED = 24;
/** The chart shows this many steps. */
const SHOWN = 500;
/** Figures that changed at every step could not be read, so they change once in this many. */
const STEPS_PER_READING = 8;

const chart = lineChart(element("race"), POLICIES, { x: "Visits", y: percent, range: [0, 0.5] });
let site: Background<Site> | undefined;
let recent: Awaited<ReturnType<Site["play"]>>[] = [];
let course: { visits: number; rates: number[] }[] = [];
let steps = 0;
let isPaused = false;
let isInSight = false;

element("pause").onclick = () => setPaused(!isPaused);
addEventListener("online", () => element("audience-notice").hidden || setPaused(false));
new IntersectionObserver((changes) => {
  isInSight = changes.at(-1)?.isIntersecting ?? false;
}).observe(element("race"));
run();

async function run(): Promise<never> {
  for (;;) {
    const tick = new Promise((resolve) => setTimeout(resolve, STEP.milliseconds));
    if (!isPaused && isInSight && !document.hidden) await step().catch(fail);
    await tick;
  }
}

async function step(): Promise<void> {
  site ??= new Background(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  const taste = element<HTMLInputElement>("taste").checked ? "changed" : "usual";
  recent = [...recent, await site.run(({ play }) => play(STEP.visits, taste))].slice(-SMOOTHED);
  const sum = (key: keyof (typeof recent)[number]) => recent.reduce((total, played) => total + played[key], 0);
  const rates = POLICIES.map(({ key }) => sum(key) / sum("visits"));
  course = [...course, { visits: ++steps * STEP.visits, rates }].slice(-SHOWN);
  const curves = POLICIES.map((_, at) => course.map(({ rates }) => rates[at]));
  chart.setData([course.map(({ visits }) => visits), ...curves]);

  if (steps % STEPS_PER_READING !== 1) return;
  element("rates").replaceChildren(...POLICIES.map((policy, at) => figure(policy, percent(rates[at] ?? 0))));
  showLift(await site.run(({ lift }) => lift()));
  showVisits();
}

function showLift(lift: ReturnType<Site["lift"]>): void {
  element("lift").textContent =
    lift && Number.isFinite(lift.low)
      ? `${points(lift.value)} clicks in 100 visits (95% interval: ${points(lift.low)} to ${points(lift.high)})`
      : "too few visits to tell";
}

function showVisits(): void {
  element("pace").textContent = isPaused ? "Paused" : `${whole(steps * STEP.visits)} visits`;
}

function setPaused(value: boolean): void {
  isPaused = value;
  element("pause").textContent = isPaused ? "Resume" : "Pause";
  notify("audience-notice");
  showVisits();
}

/** Pauses, so that Resume starts again with a new site. */
function fail(error: unknown): void {
  site?.stop();
  site = undefined;
  recent = [];
  course = [];
  steps = 0;
  setPaused(true);
  notify("audience-notice", messageOf(error));
}
