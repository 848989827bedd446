// The feed's cards and controls.

import type { Contribution } from "leveret";
import { TOPICS } from "../articles";
import { checked, element, h } from "../dom";
import { finePercent, percent, whole } from "../numbers";
import { type Card, cardsLearned, drawPage, forget, learn } from "./feed";

let cards: Card[] = [];

// These stay in place, so that their bars can slide.
const meters = TOPICS.map((topic) => {
  const value = h("b", {});
  return { topic, value, item: h("li", { style: `--colour: var(--${topic})` }, h("span", {}, topic, " "), value) };
});
element("shares").append(...meters.map(({ item }) => item));

element("time").onchange = () => show();
element("skip").onclick = () => answer();
element("reset").onclick = () => forget().then(() => show());
show();

function answer(clicked?: Card): void {
  const place = cards.indexOf(clicked as Card);
  learn(cards, clicked);
  show();
  element("cards").querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

function show(): void {
  const page = drawPage({ time: checked("time") });
  cards = page.cards;
  element("cards").replaceChildren(...cards.map(drawCard));
  for (const { topic, value, item } of meters) {
    const share = page.shares.get(topic) ?? 0;
    value.textContent = percent(share);
    item.style.setProperty("--share", String(share));
  }
  const seen = cardsLearned();
  element("lesson").textContent = seen ? `Learned from ${whole(seen)} cards.` : "It knows nothing about you yet.";
}

function drawCard(card: Card): HTMLElement {
  const { title, topic, length } = card.article;
  const reasons = card.reasons.filter(({ effect }) => Math.abs(effect) >= 0.0005).slice(0, 3);
  return h(
    "li",
    { className: `card ${topic}`, style: `--colour: var(--${topic})` },
    h("p", { className: "kind" }, `${topic} · ${length}`),
    h("button", { type: "button", onclick: () => answer(card) }, title),
    h("p", { className: "chance" }, h("b", {}, finePercent(card.probability)), " chance"),
    h(
      "ul",
      { className: "reasons" },
      ...(reasons.length ? reasons.map(drawReason) : [h("li", {}, "Nothing for or against it yet.")]),
    ),
  );
}

/** `visitor^time^morning*article^topic^food` reads `morning × food`. An effect is a cost, so its sign is turned. */
function drawReason({ name, effect }: Contribution): HTMLElement {
  const words = name.split("*").map((feature) => feature.split("^").at(-1));
  const size = `${effect < 0 ? "+" : "−"}${Math.abs(effect).toFixed(3)}`;
  return h("li", {}, h("span", {}, words.join(" × ")), h("b", { className: effect < 0 ? "up" : "down" }, size));
}
