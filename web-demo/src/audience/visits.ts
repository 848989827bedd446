// Simulated visitors, whose taste no policy is told.

import { ARTICLES, type Article } from "../articles";
import { pick, sample } from "../random";

/** The topic or the length that each kind of visitor prefers. */
const TASTES = {
  usual: {
    search: "money",
    email: "science",
    social: "food",
    direct: "sport",
    morning: "money",
    evening: "music",
    phone: "short",
    desktop: "long",
  },
  changed: {
    search: "travel",
    email: "food",
    social: "music",
    direct: "science",
    morning: "sport",
    evening: "travel",
    phone: "long",
    desktop: "short",
  },
};
const ON_OFFER = 8;

export type Taste = keyof typeof TASTES;

export function newVisit(taste: Taste) {
  const visitor = {
    source: pick(["search", "email", "social", "direct"] as const),
    time: pick(["morning", "evening"] as const),
    device: pick(["phone", "desktop"] as const),
  };
  const likes = TASTES[taste];
  const chance = ({ topic, length }: Article) =>
    0.02 +
    (topic === likes[visitor.source] ? 0.35 : 0) +
    (topic === likes[visitor.time] ? 0.15 : 0) +
    (length === likes[visitor.device] ? 0.08 : 0);
  // One draw serves every article, so that luck favours no policy over another.
  const mood = Math.random();
  return {
    visitor,
    articles: sample(ARTICLES, ON_OFFER),
    clicks: (article: Article) => Number(mood < chance(article)),
  };
}
