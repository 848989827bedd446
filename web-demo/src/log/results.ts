// The estimates with their intervals, and the verdict.

import type { Findings, PolicyFindings } from "leveret/eval";
import { type Curve, figure, lineChart } from "../chart";
import { checked, element, h } from "../dom";
import { compact, digits, signed } from "../numbers";
import { inFormsWords } from "./advice";
import { showFields, showSegments } from "./breakdown";
import { drawBadge, intervalScale } from "./interval";

/** By the policies' names in the findings. */
const CURVES: Record<string, Curve> = {
  auto: { label: "Leveret", colour: "--accent", width: 3 },
  linear: { label: "Linear", colour: "--rival" },
  logging: { label: "Your policy", colour: "--ink", width: 1.5, dash: [5, 5] },
  uniform: { label: "Random", colour: "--faint" },
};
const TITLES = {
  better: "The model that this log teaches does better",
  worse: "Your policy did better",
  cannot_tell: "This log cannot tell which is better",
  withheld: "This log cannot be trusted for a verdict",
};

const chart = lineChart(element("course"), Object.values(CURVES), { x: "Events", y: compact });
const curveOf = ({ name }: PolicyFindings) => CURVES[name] as Curve;

export function showFindings({ policies, warnings }: Findings): void {
  const [own] = policies as [PolicyFindings];
  element("results").hidden = false;
  element("verdict").textContent = TITLES[own.verdict ?? "withheld"];
  element("measures").textContent = `For a policy that learns, this is ${own.measures}.`;
  element("warnings").replaceChildren(...warnings.map(drawWarning));
  element("estimator").onchange = () => showEstimates(policies);
  showEstimates(policies);
  showCourses(policies);
  showSegments(own);
  showFields(own);
}

/** A warning about one policy starts with that policy's name. */
function drawWarning(warning: string): HTMLElement {
  const text = inFormsWords(warning).replace(/^\w+(?=:)/, (name) => CURVES[name]?.label ?? name);
  return h("p", { className: "notice" }, text);
}

function showEstimates(policies: PolicyFindings[]): void {
  const estimator = checked<"dr" | "snips" | "ips">("estimator");
  const logged = policies.find(({ kind }) => kind === "logging")?.[estimator].value ?? 0;
  const drawInterval = intervalScale(
    policies.map((policy) => policy[estimator]),
    logged,
  );
  const rows = policies.map((policy) => {
    const { value, low, high } = policy[estimator];
    return h(
      "li",
      { style: `--colour: var(${curveOf(policy).colour})` },
      h("h3", {}, curveOf(policy).label),
      h("p", {}, h("b", {}, digits(value)), h("span", { className: "note" }, ` ${digits(low)} to ${digits(high)}`)),
      drawInterval(policy[estimator]),
      ...drawVerdict(policy),
    );
  });
  element("estimates").replaceChildren(...rows);
}

function drawVerdict({ verdict, gain, moreEvents }: PolicyFindings): HTMLElement[] {
  if (!verdict || !gain) return [];
  const more = moreEvents ? `; about ${compact(moreEvents)} more events would tell` : "";
  const detail =
    verdict === "withheld" ? "" : ` ${signed(gain.low)} to ${signed(gain.high)} against your policy${more}`;
  return [h("p", { className: "note verdict" }, drawBadge(verdict), detail)];
}

function showCourses(policies: PolicyFindings[]): void {
  // The first few events of a log say little, and would set the scale.
  const courseOf = (name: string) => {
    const course = policies.find((policy) => policy.name === name)?.course ?? [];
    return course.slice(course.length / 50);
  };
  const events = courseOf("auto").map(([events]) => events);
  const values = Object.keys(CURVES).map((name) => events.map((_, at) => courseOf(name)[at]?.[1] ?? null));
  chart.setData([events, ...values]);
  element("legend").replaceChildren(...policies.map((policy) => figure(curveOf(policy), digits(policy.dr.value))));
}
