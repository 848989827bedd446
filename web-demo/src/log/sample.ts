// A log of the simulated audience, in Vowpal Wabbit's text.

import { newVisit } from "../audience/visits";
import { pick } from "../random";

const EVENTS = 20_000;

/** Its policy shows the first money story half of the time, and otherwise any article. */
export function sampleLog(): File {
  const events = Array.from({ length: EVENTS }, () => {
    const { visitor, articles: offered, clicks } = newVisit("usual");
    // The log has no headlines, so two articles of one topic and length could not be told apart.
    const articles = [...new Map(offered.map((article) => [article.topic + article.length, article])).values()];
    const favourite = articles.find(({ topic }) => topic === "money") ?? articles[0];
    const shown = Math.random() < 0.5 ? favourite : pick(articles);
    const lines = articles.map((article) => {
      const probability = 0.5 / articles.length + (article === favourite ? 0.5 : 0);
      const label = article === shown ? `0:${-clicks(article)}:${probability} ` : "";
      return `${label}|Article topic=${article.topic} length=${article.length}\n`;
    });
    return `shared |Visitor source=${visitor.source} time=${visitor.time} device=${visitor.device}\n${lines.join("")}\n`;
  });
  return new File(events, "sample.vw");
}
