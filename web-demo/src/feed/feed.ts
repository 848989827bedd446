// A feed that learns from its reader. This is all the Leveret that it takes.

import { Bandit, type Contribution } from "leveret/bandit";
import { ARTICLES, type Article, type Topic } from "../articles";
import { sample } from "../random";

/** How many of the articles are fresh enough to offer on any one page. */
const ON_OFFER = 18;

export interface Context {
  time: string;
}

export interface Page {
  /** The id of the bandit's decision. */
  id: string;
  context: Context;
  cards: Card[];
}

export interface Card {
  article: Article;
  /** The click rate that is expected of it in the first place. */
  rate: number;
  reasons: Contribution[];
}

/** With a `store`, the bandit lives in IndexedDB: it survives a reload, and all tabs share it. */
export async function openBandit(): Promise<Bandit> {
  const bandit = await Bandit.create({ store: "articles" });
  return bandit;
}

/** Fills six cards. The decision is deferred, so a page that nobody answers teaches nothing. */
export function drawPage(bandit: Bandit, context: Context, actions = sample(ARTICLES, ON_OFFER)): Page {
  const offer = { context, actions };
  const page = bandit.choose({ ...offer, count: 6, deferred: true });
  const estimates = bandit.estimate(offer);
  const cards = page.slots.map(({ action, index }) => {
    const reasons = bandit.explain(offer, index);
    return { article: action, rate: estimates[index]?.reward ?? 0, reasons };
  });
  return { id: page.id, context, cards };
}

/** Says that the reader has seen a page, and which of its articles they clicked, if any. */
export function answer(bandit: Bandit, page: Page, clicked?: Article): void {
  const receipt = bandit.activate(page.id);
  // The page has outlived its window, or a reset in another tab. A new decision among the same cards takes the answer.
  const articles = page.cards.map(({ article }) => article);
  const { id, cards } = receipt === "learned" ? page : drawPage(bandit, page.context, articles);
  for (const [slot, { article }] of cards.entries()) {
    bandit.reward(id, article === clicked ? 1 : 0, { slot });
  }
}

/** The click rate that is expected of a topic's articles. */
export function rateOf(bandit: Bandit, context: Context, topic: Topic): number {
  const estimates = bandit.estimate({ context, actions: ARTICLES.filter((article) => article.topic === topic) });
  return estimates.reduce((sum, { reward }) => sum + reward, 0) / estimates.length;
}
