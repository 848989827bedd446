// A feed that learns from its reader. This is all the Leveret that it takes.

import { Bandit, type Contribution } from "leveret";
import { ARTICLES, type Article, features, TOPICS, type Topic } from "../articles";

// The default, `--auto`, commits to its best guess, which would fill every card with one topic. Softmax keeps a mix,
// and its scores can be explained. `-q va` crosses the visitor with the article; the last two flags drop the terms
// that all cards share.
const FLAGS = "--cb_explore_adf --softmax --lambda 12 -l 0.06 --power_t 0 -q va --noconstant --ignore_linear v";
const CARDS = 6;
const DAY = 24 * 60 * 60 * 1000;

export interface Card {
  id: string;
  article: Article;
  /** Its chance of this place, among the articles that were left. */
  probability: number;
  reasons: Contribution[];
}

// With a `store`, it lives in IndexedDB: it survives a reload, and all tabs share it.
const bandit = await Bandit.create({ flags: FLAGS, store: "feed", window: DAY });

/** Draws a page of cards, and works out each topic's chance of the first. */
export function drawPage(visitor: object): { cards: Card[]; shares: Map<Topic, number> } {
  const left = [...ARTICLES];
  const shares = new Map(TOPICS.map((topic) => [topic, 0]));
  const cards = Array.from({ length: CARDS }, (_, place) => {
    const offer = { context: { visitor }, actions: left.map(features) };
    const { id, index, probability, ranking } = bandit.choose(offer);
    if (place === 0) {
      for (const ranked of ranking) {
        const { topic } = left[ranked.action] as Article;
        shares.set(topic, (shares.get(topic) ?? 0) + ranked.probability);
      }
    }
    const [article] = left.splice(index, 1) as [Article];
    return { id, article, probability, reasons: bandit.explain(offer, index) };
  });
  return { cards, shares };
}

/** The card that was clicked earns 1, and the others 0. */
export function learn(cards: readonly Card[], clicked?: Card): void {
  for (const card of cards) if (card !== clicked) bandit.reward(card.id, 0);
  if (clicked) bandit.reward(clicked.id, 1);
}

/** How many cards it has learned from, on this visit and earlier ones. */
export function cardsLearned(): number {
  return bandit.totals.events;
}

/** Starts again from a model that knows nothing, in every tab. */
export async function forget(): Promise<void> {
  const blank = await Bandit.create({ flags: FLAGS });
  // Otherwise the cards that still wait for a click would teach the new model.
  bandit.finish();
  bandit.swap(blank.save());
  await bandit.sync();
}
