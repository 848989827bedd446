// The feed's cards and controls.

import type { Bandit, Contribution } from "leveret/bandit";
import { type Article, TOPICS } from "../articles";
import { messageOf } from "../background";
import { checked, element, h, notify } from "../dom";
import { percent, points, whole } from "../numbers";
import { answer, type Card, drawPage, openBandit, type Page, rateOf } from "./feed";

/** A field that moves the expected click rate by less than this is not worth a line. */
const LEAST_EFFECT = 0.0005;

/** Tells the other tabs that the stored bandit has changed. */
const tabs = new BroadcastChannel("feed");
let hasStarted = false;
let page: Page;

// These stay in place, so that their bars can slide.
const meters = TOPICS.map((topic) => {
  const value = h("b", {});
  return { topic, value, item: h("li", { style: `--colour: var(--${topic})` }, h("span", {}, topic, " "), value) };
});
element("shares").append(...meters.map(({ item }) => item));

element("retry").onclick = showFeed;
addEventListener("online", () => element("retry").hidden || showFeed());
// A key that is held down would answer pages that nobody has seen.
element("feed").onkeydown = (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
};

/** Starts the feed, unless it has started. */
export function showFeed(): void {
  if (hasStarted) return;
  hasStarted = true;
  element("retry").hidden = true;
  openBandit().then(start, (error) => {
    hasStarted = false;
    notify("feed-notice", messageOf(error));
    element("retry").hidden = false;
  });
}

function start(bandit: Bandit): void {
  element("time").onchange = () => draw(bandit);
  element("skip").onclick = (event) => onAnswer(bandit, event);
  element("reset").onclick = () => {
    bandit.reset();
    publish(bandit);
  };
  tabs.onmessage = () => sync(bandit).then(() => draw(bandit));
  element("feed-buttons").hidden = false;
  draw(bandit);
}

function onAnswer(bandit: Bandit, event: MouseEvent, clicked?: Article): void {
  // The second click of a double click lands on a page that nobody has seen.
  if (event.detail > 1) return;
  const place = page.cards.findIndex(({ article }) => article === clicked);
  answer(bandit, page, clicked);
  publish(bandit);
  element("cards").querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

/** Shows a change here at once, and in the other tabs when it is stored. */
function publish(bandit: Bandit): void {
  draw(bandit);
  sync(bandit).then(() => tabs.postMessage("changed"));
}

/** A store that fails leaves the bandit working from memory, and shows in its warnings. */
async function sync(bandit: Bandit): Promise<void> {
  await bandit.sync().catch(() => showWarning(bandit));
}

function showWarning(bandit: Bandit): void {
  const isStored = !bandit.warnings().some((warning) => warning.includes("works from memory"));
  notify(
    "feed-notice",
    isStored ? "" : "This browser stores nothing for the page, so the feed forgets when you leave.",
  );
}

function draw(bandit: Bandit): void {
  page = drawPage(bandit, { time: checked("time") });
  const pages = bandit.report().decisions;
  element("cards").replaceChildren(...page.cards.map((card) => drawCard(bandit, card, pages > 0)));
  element("lesson").textContent = pages
    ? `Learned from ${whole(pages)} ${pages === 1 ? "page" : "pages"}.`
    : "It knows nothing about you yet.";

  const rates = TOPICS.map((topic) => (pages ? rateOf(bandit, page.context, topic) : 0));
  for (const [at, { value, item }] of meters.entries()) {
    value.textContent = pages ? percent(rates[at] ?? 0) : "?";
    item.style.setProperty("--share", String(rates[at]));
  }
  showWarning(bandit);
}

function drawCard(bandit: Bandit, { article, rate, reasons }: Card, hasLearned: boolean): HTMLElement {
  const { id, topic, length } = article;
  const lines = reasons.flatMap(drawReason).slice(0, 3);
  return h(
    "li",
    { className: `card ${topic}`, style: `--colour: var(--${topic})` },
    h("p", { className: "kind" }, `${topic} · ${length}`),
    h("button", { type: "button", onclick: (event) => onAnswer(bandit, event, article) }, id),
    h("p", { className: "chance" }, h("b", {}, hasLearned ? percent(rate) : "?"), " likely to be clicked"),
    h("ul", { className: "reasons" }, ...(lines.length ? lines : [h("li", {}, "Nothing for or against it yet.")])),
  );
}

/** A line for one field's effect. An effect is on the cost, so its sign is turned. */
function drawReason({ name, effect }: Contribution): HTMLElement[] {
  // A name is such as `action.topic^music`. The constant has no value, and gets no line.
  const [field, value] = name.split("^");
  const label = field === "action.id" ? "headline" : value;
  if (!label || Math.abs(effect) < LEAST_EFFECT) return [];
  return [h("li", {}, h("span", {}, label), h("b", { className: effect < 0 ? "up" : "down" }, points(-effect)))];
}
