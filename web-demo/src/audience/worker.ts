// Four policies serve the same visitors, away from the page's thread.

import { expose } from "comlink";
import { Bandit } from "leveret";
import { type Article, features } from "../articles";
import { newVisit, pick, type Taste } from "./visits";

const bandits = Promise.all([
  // The default policy, told that tastes drift.
  Bandit.create({ flags: "--half_life 1000" }),
  Bandit.create({ flags: "--cb_explore_adf --epsilon 0.1 -q va" }),
]);

/** Plays so many visits. Returns each policy's clicks, and how many decisions the bandits made in what time. */
async function play(visits: number, taste: Taste) {
  const [auto, greedy] = await bandits;
  const clicks = { auto: 0, greedy: 0, random: 0, best: 0 };
  const start = performance.now();
  for (let played = 0; played < visits; played++) {
    const visit = newVisit(taste);
    const offer = { context: { visitor: visit.visitor }, actions: visit.articles.map(features) };
    const serve = (bandit: Bandit) => {
      const { id, index } = bandit.choose(offer);
      const reward = visit.clicks(visit.articles[index] as Article);
      bandit.reward(id, reward);
      return reward;
    };
    clicks.auto += serve(auto);
    clicks.greedy += serve(greedy);
    clicks.random += visit.clicks(pick(visit.articles));
    clicks.best += Math.max(...visit.articles.map(visit.clicks));
  }
  return { clicks, decisions: 2 * visits, milliseconds: performance.now() - start };
}

export type Play = typeof play;
expose(play);
