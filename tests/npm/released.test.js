// The files that the first release wrote still open.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { checkout, Project } from "./support/project.js";

const stored = (name) => readFileSync(checkout(`tests/stored/${name}`));
const project = new Project({
  "api.js": ["", "/data", "/net", "/vw"].map((entry) => `export * from "leveret${entry}";`).join("\n"),
});

it("the first release's files open", async () => {
  const { Bandit, Dataset, Learner, loadVw, Net } = await project.import("api.js");
  for (const learner of [await Learner.load(stored("bandit.lvr")), await loadVw(stored("bandit.model"))]) {
    assert.equal(learner.predict("shared |User plan=pro visits:12\n|Article music\n|Article sport").length, 2);
    assert.equal(learner.totals.events, 3);
  }
  assert.equal((await Bandit.load(stored("checkpoint.lvr"))).counts.pending, 1);
  assert.equal((await Dataset.load(stored("decisions.lvd"))).length, 3);
  const [score] = (await Net.load(stored("net.lvr"))).predict([0, 1]);
  assert.ok(Math.abs(score - Number.parseFloat(stored("net.lvr.expected"))) < 1e-4);
});
