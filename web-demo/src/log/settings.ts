// The form that shows how a log is read, and lets the visitor correct it.

import type { Detected } from "leveret/eval";
import { element, h } from "../dom";
import type { Options } from "./worker";

const ROLES = ["action", "reward", "probability", "group"] as const;
const LABELS = {
  feature: "Feature",
  categorical: "Category",
  ignore: "Leave out",
  action: "Action taken",
  reward: "Reward",
  probability: "Probability",
  group: "Decision id",
};

const field = (id: string) => element<HTMLInputElement>(id);
let detectedCsv: Options["csv"];

export function showSettings(detected: Detected, preview: string): void {
  const { columns, options } = detected;
  const { csv, settings } = options;
  element("preview").textContent = preview;
  element("table").hidden = !csv;
  element("columns").replaceChildren(...columns.map((column) => drawColumn(column, csv ?? {})));
  field("input-flags").value = settings;
  showPolicies(detected);
}

/** A table's roles settle its actions and the flags. */
export function showPolicies({ actions: names, options: { csv, policies } }: Detected): void {
  detectedCsv = csv;
  // A misspelled action counts as one more, which only the visitor can tell.
  element("actions").textContent = names.length ? `${names.length} actions: ${names.slice(0, 40).join(", ")}` : "";
  field("auto").value = policies.auto;
  field("linear").value = policies.linear;
}

export function readSettings(): Options {
  const policies = { auto: field("auto").value, linear: field("linear").value };
  return { policies, settings: field("input-flags").value, csv: detectedCsv };
}

export function readRoles(): Options["csv"] {
  const selects = [...element("columns").querySelectorAll("select")];
  const all = (role: string) => selects.filter(({ value }) => value === role).map(({ name }) => name);
  const roles = Object.fromEntries(ROLES.map((role) => [role, all(role)[0]]));
  return { ...roles, categorical: all("categorical"), ignore: all("ignore") };
}

/** Only one column can have each role, so another that had it is left out. */
export function keepRolesApart(changed: HTMLSelectElement): void {
  if (!ROLES.some((role) => role === changed.value)) return;
  for (const select of element("columns").querySelectorAll("select")) {
    if (select !== changed && select.value === changed.value) select.value = "ignore";
  }
}

function drawColumn(name: string, csv: NonNullable<Options["csv"]>): HTMLElement {
  const role =
    ROLES.find((it) => csv[it] === name) ?? (["categorical", "ignore"] as const).find((it) => csv[it]?.includes(name));
  const choices = Object.entries(LABELS).map(([value, label]) =>
    h("option", { value, selected: value === role }, label),
  );
  return h("label", {}, name, h("select", { name }, ...choices));
}
