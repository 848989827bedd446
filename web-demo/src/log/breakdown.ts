// For whom the model does better, and which fields it goes by.

import type { Explanation, PolicyFindings, Segment } from "leveret/eval";
import { element, h } from "../dom";
import { digits, percent, signed, whole } from "../numbers";
import { drawBadge, intervalScale } from "./interval";

const LISTED_FIELDS = 6;

/** Shows the gain for each value of one field. It starts with the field that matters most to the model. */
export function showSegments({ segments, explanation }: PolicyFindings): void {
  const picker = element<HTMLSelectElement>("segment-field");
  const fields = [...new Set(segments.map(({ field }) => field))];
  const first = explanation?.preferences.map(({ field }) => ownName(field)).find((field) => fields.includes(field));
  picker.replaceChildren(...fields.map((field) => h("option", { selected: field === first }, field)));
  picker.onchange = () => drawSegments(segments.filter(({ field }) => field === fields[picker.selectedIndex]));
  drawSegments(segments.filter(({ field }) => field === fields[picker.selectedIndex]));
  element("segment-label").hidden = fields.length === 0;
  element("segments-note").textContent = fields.length
    ? "Leveret's gain in mean reward over your policy, with its 95% interval."
    : "The result is split by no field.";
}

function drawSegments(segments: Segment[]): void {
  const drawInterval = intervalScale(
    segments.map(({ gain }) => gain),
    0,
  );
  const rows = segments.map(({ value, events, logged, gain, verdict }) =>
    h(
      "li",
      { style: "--colour: var(--accent)" },
      h("h3", {}, value),
      h("p", {}, h("b", {}, signed(gain.value))),
      drawInterval(gain),
      h(
        "p",
        { className: "note verdict" },
        drawBadge(verdict),
        ` on ${whole(events)} events, where your policy earned ${digits(logged)}`,
      ),
    ),
  );
  element("segments").replaceChildren(...rows);
}

export function showFields({ explanation }: PolicyFindings): void {
  const fields = explanation?.fields.slice(0, LISTED_FIELDS) ?? [];
  const most = fields[0]?.importance || 1;
  const rows = fields.map(({ name, importance }) =>
    h(
      "li",
      { style: `--colour: var(--accent); --share: ${importance / most}` },
      h("span", {}, name.startsWith("action.") ? `the action's ${ownName(name.slice(7))}` : ownName(name)),
      h("b", {}, digits(importance)),
    ),
  );
  element("fields").replaceChildren(...rows);
  element("fields-note").textContent = fields.length
    ? "How far each field moves the expected rewards of a decision's actions apart."
    : "No field has been found to matter yet.";
  element("preferences").replaceChildren(...(explanation?.preferences ?? []).flatMap(drawPreference));
}

function drawPreference({ field, value, actions: [favourite] }: Explanation["preferences"][number]): HTMLElement[] {
  if (!favourite) return [];
  const choice = [", it shows ", h("b", {}, favourite.name), ` ${percent(favourite.share)} of the time.`];
  return [h("li", {}, `When ${ownName(field)} is `, h("b", {}, value), ...choice)];
}

/** A field's name without its namespace in Vowpal Wabbit's text. */
function ownName(field: string): string {
  return field.slice(field.indexOf("^") + 1);
}
