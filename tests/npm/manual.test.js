// The first example of each page prints what its comment says, and every stored model still opens.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { checkout, Project } from "./support/project.js";

const stored = (name) => readFileSync(checkout(`tests/stored/${name}`));
const project = new Project({
  "model.lvr": stored("auto.lvr"),
  "api.js": ["", "/data", "/net", "/vw"].map((entry) => `export * from "leveret${entry}";`).join("\n"),
});

for (const page of ["bandit", "data", "evaluation", "features", "moving", "net", "product"]) {
  it(`the example in docs/${page}.md runs`, () => {
    const [, example] = readFileSync(checkout(`docs/${page}.md`), "utf8").match(/```js\n(.*?)```/s);
    project.write({ "example.js": example });
    assert.equal(project.run("node", "example.js").trim(), example.match(/console\.log.* \/\/ (.*)/)?.[1] ?? "");
  });
}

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
