// The rival: what many teams build first. It finds the articles that do best overall, and ignores who is visiting.

import type { Article } from "../articles";
import { beta } from "../random";

/** An article's counts fade by this with each of its views, so that it follows a change of taste. */
const FADE = 0.995;

/** Thompson sampling, with a beta posterior of each article's click rate. */
export class Thompson {
  readonly #counts = new Map<Article, { views: number; clicks: number }>();

  /** Draws a click rate for each article, and shows the one with the highest. */
  choose(articles: readonly Article[]): Article {
    const draws = articles.map((article) => {
      const { views, clicks } = this.#countsOf(article);
      return beta(1 + clicks, 1 + Math.max(0, views - clicks));
    });
    const article = articles[draws.indexOf(Math.max(...draws))] as Article;
    const counts = this.#countsOf(article);
    counts.views = FADE * counts.views + 1;
    counts.clicks *= FADE;
    return article;
  }

  click(article: Article): void {
    this.#countsOf(article).clicks++;
  }

  #countsOf(article: Article) {
    const counts = this.#counts.get(article) ?? { views: 0, clicks: 0 };
    this.#counts.set(article, counts);
    return counts;
  }
}
