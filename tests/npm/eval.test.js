// Evaluation beside the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { checkout, PROGRAM, Project } from "./support/project.js";

const project = new Project({ "api.js": 'export * from "leveret/eval";' });
const { evaluate } = await project.import("api.js");

const leveret = (...words) => project.run(PROGRAM, ...words);

/** Findings with the keys that the command line gives them. */
function inSnakeCase(findings) {
  const text = JSON.stringify(findings).replace(
    /"([a-z]+)(Events|Weight)":/g,
    (_, a, b) => `"${a}_${b.toLowerCase()}":`,
  );
  return JSON.parse(text);
}

describe("leveret/eval", () => {
  const log = checkout("examples/news.vw");
  const flags = "--cb_explore_adf --squarecb -q UA";

  it("finds what the command line finds, to the last bit", async () => {
    leveret("--cb_explore_adf", "-q", "VA", "-d", log, "-f", "model.lvr", "--quiet");
    const printed = leveret("eval", "-d", log, "-i", "model.lvr", "--policy", flags, "--format", "json");
    const options = { models: { "model.lvr": project.read("model.lvr") }, policies: { [flags]: flags } };
    assert.deepEqual(inSnakeCase(await evaluate(readFileSync(log), options)), JSON.parse(printed));
  });

  it("replays a log as the command line does", async () => {
    const printed = leveret("eval", "-d", log, "--policy", flags, "--explore_eval", "--format", "json");
    const found = await evaluate(readFileSync(log), { policies: { [flags]: flags }, exploreEval: true });
    assert.equal(found.policies[0].kind, "replayed");
    assert.deepEqual(inSnakeCase(found), JSON.parse(printed));
  });

  it("gives segments, judges a policy that is not ours, and explains a model", async () => {
    const rows = ["pro,boots,1", "pro,socks,0", "free,boots,0", "free,socks,1"].map((row) => `${row},0.5,boots\n`);
    const { policies } = await evaluate(`plan,item,click,p,rule\n${rows.join("").repeat(200)}`, {
      policies: { auto: "--auto" },
      csv: { action: "item", reward: "click", probability: "p" },
      by: "plan",
      targetAction: "rule",
      explain: true,
    });
    const [auto, rule] = policies;
    const verdicts = Object.fromEntries(rule.segments.map((segment) => [segment.value, segment.verdict]));
    assert.deepEqual(verdicts, { pro: "better", free: "worse" });
    const preference = auto.explanation.preferences.find(({ value }) => value === "free");
    assert.equal(preference.actions[0].name, "socks");
  });
});
