// The form that shows how a log is read, and lets the visitor correct it. A run reads all its settings from here.

import type { Detected, TrainOptions } from "leveret/eval";
import { element, h } from "../dom";
import type { Reading } from "./worker";

type Table = NonNullable<Reading["csv"]>;

/** The roles that only one column can have. */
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
/** The result is split by this many fields, unless the visitor ticks others. Each one makes the verdicts stricter. */
const SPLITS = 6;
/** The most actions that are listed by name. */
const LISTED_ACTIONS = 40;

const input = (id: string) => element<HTMLInputElement>(id);
const selects = () => [...element("columns").querySelectorAll("select")];
const splits = () => [...element("splits").querySelectorAll("input")];

/** Clears the form for a new file, which starts with these lines. */
export function resetForm(preview: string[]): void {
  element<HTMLFormElement>("settings").reset();
  element("splits").replaceChildren();
  element("preview").replaceChildren(...preview.map((line) => h("span", {}, `${line}\n`)));
}

/** Shows a table's columns with the roles that were guessed for them. */
export function showColumns({ columns, options: { csv } }: Detected): void {
  element("table").hidden = !csv;
  element("columns").replaceChildren(...columns.map((column) => drawColumn(column, csv ?? {})));
}

/** Shows what follows from the roles: the actions, the fields and the flags. */
export function showDetected({ format, actions, fields, options }: Detected): void {
  // A misspelled action counts as one more, which only the visitor can tell.
  const names = actions.slice(0, LISTED_ACTIONS).join(", ");
  element("actions").textContent = actions.length ? `${actions.length} actions: ${names}` : "";

  const ticks = new Map(splits().map(({ name, checked }) => [name, checked]));
  const drawSplit = (name: string, at: number) =>
    h("label", {}, h("input", { type: "checkbox", name, checked: ticks.get(name) ?? at < SPLITS }), name);
  element("splits").replaceChildren(...fields.map(drawSplit));
  element("split-by").hidden = fields.length === 0;

  element("dates-label").hidden = format === "vw";
  element("linear-label").hidden = format === "csv";
  input("auto").placeholder = options.policies.auto;
  input("linear").placeholder = options.policies.linear;
  input("input-flags").placeholder = options.settings;
}

export function readHeaderLine(): number | undefined {
  const field = input("header-line");
  return field.value && field.validity.valid ? field.valueAsNumber : undefined;
}

export function readReading(): Reading {
  if (element("table").hidden) return {};
  const withRole = (role: string) => selects().flatMap(({ name, value }) => (value === role ? [name] : []));
  const roles = Object.fromEntries(ROLES.map((role) => [role, withRole(role)[0]]));
  const decimal = (input("decimal").value || undefined) as Table["decimal"];
  const csv = { ...roles, categorical: withRole("categorical"), ignore: withRole("ignore"), decimal };
  return { headerLine: readHeaderLine(), csv };
}

export function readOptions(): TrainOptions {
  const { csv } = readReading();
  const flags = (id: string) => input(id).value.trim() || input(id).placeholder;
  const auto = `${flags("auto")} ${input("dates").value}`;
  return {
    // A linear policy is for those who come from Vowpal Wabbit. It would need a table's dates and prices encoded.
    policies: csv ? { auto } : { auto, linear: flags("linear") },
    settings: `${flags("input-flags")} ${input("skip-malformed").checked ? "--skip_malformed" : ""}`,
    csv,
    completeLog: input("complete").checked,
    by: splits().flatMap(({ name, checked }) => (checked ? [name] : [])),
  };
}

/** What the visitor must still say of a table, if anything. */
export function missingRoles({ csv }: Reading): string | undefined {
  if (!csv) return undefined;
  if (csv.action && csv.group) return "Choose either “Action taken” or “Decision id”, and not both.";
  const missing = [
    !csv.action && !csv.group && LABELS.action,
    !csv.reward && LABELS.reward,
    !csv.probability && LABELS.probability,
  ].filter(Boolean);
  if (missing.length === 0) return undefined;
  const why = csv.probability ? "" : " Without the probability of each action, a log cannot judge another policy.";
  return `Choose the column for ${missing.map((label) => `“${label}”`).join(" and for ")}.${why}`;
}

/** Only one column can have each role, so another that had it is left out. */
export function keepRolesApart(changed: HTMLSelectElement): void {
  if (!ROLES.some((role) => role === changed.value)) return;
  for (const select of selects()) {
    if (select !== changed && select.value === changed.value) select.value = "ignore";
  }
}

/** No column starts as a category, since the default policy reads dates and prices by itself. */
function drawColumn(name: string, csv: Table): HTMLElement {
  const role = ROLES.find((it) => csv[it] === name) ?? (csv.ignore?.includes(name) ? "ignore" : "feature");
  const choices = Object.entries(LABELS).map(([value, label]) =>
    h("option", { value, selected: value === role }, label),
  );
  return h("label", {}, name, h("select", { name }, ...choices));
}
