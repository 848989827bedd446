// Shows the view that the address names. A view downloads its engine only when it needs it.

import "./audience/view";
import "./log/view";
import { element, notify } from "./dom";
import { showFeed } from "./feed/view";
import { showRace } from "./gpu/view";

const VIEWS = ["feed", "log", "gpu"];

function route(): void {
  const name = VIEWS.find((view) => location.hash === `#${view}`) ?? "feed";
  for (const view of document.querySelectorAll<HTMLElement>("[data-view]")) view.hidden = view.dataset.view !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  notify("failure");
  if (name === "feed") showFeed();
  if (name === "gpu") showRace();
}

/** Each view reports the failures that it expects. This is for any other. */
function showFailure(cause: unknown): void {
  notify("failure", `Something went wrong. Reload the page to start again. (${cause})`);
}

addEventListener("error", ({ error }) => error && showFailure(error));
addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
addEventListener("hashchange", route);
route();
// Until now, the controls would have done nothing.
element("views").inert = false;
