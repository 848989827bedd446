// Evaluation beside the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { checkout, Project } from "./support/project.js";

const project = new Project({ "api.js": 'export * from "leveret/eval";' });
const { evaluate } = await project.import("api.js");

describe("leveret/eval", () => {
  it("finds what the command line finds, to the last bit", async () => {
    const leveret = (...words) => project.run(checkout("target/release/leveret"), ...words);
    const log = checkout("examples/news.vw");
    const flags = "--cb_explore_adf --squarecb -q UA";
    leveret("--cb_explore_adf", "-q", "VA", "-d", log, "-f", "model.lvr", "--quiet");
    const printed = leveret("eval", "-d", log, "-i", "model.lvr", "--policy", flags, "--format", "json");
    const options = { models: { "model.lvr": project.read("model.lvr") }, policies: { [flags]: flags } };
    const found = JSON.stringify(await evaluate(readFileSync(log), options));
    const inSnakeCase = found.replace(/"([a-z]+)(Events|Weight)":/g, (_, a, b) => `"${a}_${b.toLowerCase()}":`);
    assert.deepEqual(JSON.parse(inSnakeCase), JSON.parse(printed));
  });
});
