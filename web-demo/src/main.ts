// Shows the view that the address names. Each is downloaded when it is first shown.

import { element } from "./dom";

const VIEWS: Record<string, () => Promise<unknown>> = {
  feed: () => Promise.all([import("./feed/view"), import("./audience/view")]),
  log: () => import("./log/view"),
  gpu: () => import("./gpu/view"),
};

async function route(): Promise<void> {
  const name = Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? "feed";
  for (const view of document.querySelectorAll<HTMLElement>("[data-view]")) view.hidden = view.dataset.view !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  await VIEWS[name]?.();
  // A view is inert until its script has come, since its controls would do nothing.
  document.querySelector(`[data-view=${name}]`)?.removeAttribute("inert");
}

function showFailure(cause: unknown): void {
  Object.assign(element("failure"), { hidden: false, textContent: `The demo has stopped. ${cause}` });
}

addEventListener("error", ({ error }) => error && showFailure(error));
addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
addEventListener("hashchange", route);
route();
