// The tutorial, as a reader would follow it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { it } from "node:test";
import { checkout, PROGRAM, Project } from "./support/project.js";

const tutorial = readFileSync(checkout("docs/tutorial.md"), "utf8");
const blocks = (language) =>
  [...tutorial.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, it]) => it);

/** The shop's visitors are random, so figures differ from run to run, and with them the width of a column. */
const wording = (text) => text.replace(/\d[\d.]*/g, "N").replace(/ +/g, " ");

it("the tutorial's commands print what it shows, and the estimate comes true", () => {
  const project = new Project({ "shop.mjs": blocks("js")[0] });
  let transcript = "";
  for (const step of blocks("console").join("").split(/^\$ /m).slice(1)) {
    const [command, ...shown] = step.split("\n");
    const printed = project.run("sh", "-c", `PATH="$0:$PATH"; ${command} 2>&1`, dirname(PROGRAM));
    assert.equal(wording(printed), wording(shown.join("\n")), command);
    transcript += printed;
  }
  const estimate = Number([...transcript.matchAll(/^model\.lvr +([\d.]+)/gm)].at(-1)[1]);
  const rate = transcript.match(/wednesday: (\d+)/)[1] / 5000;
  // Five standard errors of their difference.
  assert.ok(Math.abs(estimate - rate) < 0.07 && rate > 0.15, transcript);
  assert.ok(project.read("report.html").length > 0);
});
