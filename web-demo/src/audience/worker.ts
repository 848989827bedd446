// A site whose clicks come late, and whose visitors mostly say nothing. A bandit and its rival serve the same visitors.

import { expose } from "comlink";
import { Bandit } from "leveret/bandit";
import type { Article } from "../articles";
import { exponential } from "../random";
import { Thompson } from "./thompson";
import { newVisit, type Taste } from "./visits";

/** In milliseconds of the site's own time: the gap between visits, and the mean wait for a click. */
const VISIT_GAP = 200;
const CLICK_DELAY = 20_000;

let now = Date.now();
let bandit: Bandit | undefined;
const rival = new Thompson();
/** The clicks that have not come yet. */
let coming: { time: number; arrive: () => void }[] = [];

/** Plays so many visits. The clicks are those of the visits outside the holdout, so all four face the same people. */
async function play(visits: number, taste: Taste) {
  bandit ??= await Bandit.create({ holdout: 0.1, clock: () => now });
  const totals = { visits: 0, leveret: 0, rival: 0, unranked: 0, best: 0 };
  for (let played = 0; played < visits; played++) {
    advanceClock();
    const { visitor, articles, clicks } = newVisit(taste);
    const decision = bandit.choose({ context: visitor, actions: articles });
    const rivals = rival.choose(articles);

    // Only clicks are ever reported.
    const time = now + exponential(CLICK_DELAY);
    if (clicks(decision.action)) coming.push({ time, arrive: () => bandit?.reward(decision.id, 1) });
    if (clicks(rivals)) coming.push({ time, arrive: () => rival.click(rivals) });

    if (decision.isHoldout) continue;
    totals.visits++;
    totals.leveret += clicks(decision.action);
    totals.rival += clicks(rivals);
    totals.unranked += clicks(articles[0] as Article);
    totals.best += Math.max(...articles.map(clicks));
  }
  return totals;
}

function advanceClock(): void {
  now += VISIT_GAP;
  for (const click of coming) if (click.time <= now) click.arrive();
  coming = coming.filter((click) => click.time > now);
}

/** What the bandit itself knows of its lift over the holdout. */
function lift() {
  return bandit?.report().lift;
}

const site = { play, lift };
export type Site = typeof site;
expose(site);
