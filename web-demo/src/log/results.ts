// The estimates with their intervals, and the verdict.

import type { Findings, PolicyFindings } from "leveret/eval";
import { lineChart } from "../chart";
import { checked, element, h } from "../dom";
import { compact, digits, signed } from "../numbers";

// In the order of the findings.
const POLICIES = [
  { label: "Recommended", colour: "--accent", width: 3 },
  { label: "Linear", colour: "--rival" },
  { label: "Your log's own", colour: "--ink", width: 1.5, dash: [5, 5] },
  { label: "Random", colour: "--faint" },
];
const VERDICTS = {
  better: { badge: "Better", title: "The model that this log teaches does better" },
  worse: { badge: "Worse", title: "Your policy did better" },
  cannot_tell: { badge: "Cannot tell", title: "This log cannot tell which is better" },
  withheld: { badge: "No verdict", title: "This log cannot be trusted for a verdict" },
};

const chart = lineChart(element("course"), POLICIES, { x: "Events", y: compact });

export function showFindings({ policies, warnings }: Findings): void {
  const [recommended] = policies as [PolicyFindings];
  element("results").hidden = false;
  element("verdict").textContent = VERDICTS[recommended.verdict ?? "withheld"].title;
  element("measures").textContent = `For Recommended and Linear, this is ${recommended.measures}.`;
  element("warnings").replaceChildren(...warnings.map((warning) => h("p", { className: "notice" }, warning)));
  element("estimator").onchange = () => showEstimates(policies);
  showEstimates(policies);
  // The first few events of a log say little, and would set the scale.
  const courses = policies.map(({ course }) => course.slice(course.length / 50));
  chart.setData([courses[0]?.map(([events]) => events) ?? [], ...courses.map((it) => it.map(([, value]) => value))]);
}

function showEstimates(policies: PolicyFindings[]): void {
  const estimator = checked<"dr" | "snips" | "ips">("estimator");
  const ends = policies.flatMap((policy) => [policy[estimator].low, policy[estimator].high]);
  const least = Math.min(...ends);
  const most = Math.max(...ends);
  const place = (value: number) => `${(100 * (value - least)) / (most - least || 1)}%`;
  const logged = policies.find(({ kind }) => kind === "logging")?.[estimator].value ?? least;

  const rows = policies.map((policy, at) => {
    const { value, low, high } = policy[estimator];
    const places = `--low: ${place(low)}; --at: ${place(value)}; --high: ${place(high)}; --logged: ${place(logged)}`;
    return h(
      "li",
      { style: `--colour: var(${POLICIES[at]?.colour}); ${places}` },
      h("h3", {}, POLICIES[at]?.label ?? policy.name),
      h("p", {}, h("b", {}, digits(value)), h("span", { className: "note" }, ` ${digits(low)} to ${digits(high)}`)),
      h("div", { className: "interval" }, h("i", {})),
      ...drawVerdict(policy),
    );
  });
  element("estimates").replaceChildren(...rows);
}

function drawVerdict({ verdict, gain, moreEvents }: PolicyFindings): HTMLElement[] {
  if (!verdict || !gain) return [];
  const more = moreEvents ? `; about ${compact(moreEvents)} more events would tell` : "";
  const detail =
    verdict === "withheld" ? "" : ` ${signed(gain.low)} to ${signed(gain.high)} against your log's own${more}`;
  return [h("p", { className: "note verdict" }, h("b", { className: verdict }, VERDICTS[verdict].badge), detail)];
}
