// The net beside what only Node can run: the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { checkout, PROGRAM, Project } from "./support/project.js";

const project = new Project({ "api.js": 'export * from "leveret"; export * from "leveret/net";' });
const { Learner, Net, withNet } = await project.import("api.js");
const leveret = (words) => project.run(PROGRAM, ...words.split(" "));

describe("leveret/net", () => {
  it("trains the bytes that the command line does", async () => {
    const row = (at) => [Math.sin(at), Math.cos(7 * at), at % 13, Number(Math.sin(at) * Math.cos(7 * at) > 0.3)];
    const rows = Array.from({ length: 2000 }, (_, at) => row(at).join("\t")).join("\n");
    project.write({ "rows.tsv": rows });
    const all = "sig+tanh+rslog+msig+swish+esig+emsig+bell+linear+relu";
    for (const flags of [`--dims 3,70,50,1 --activation ${all} --batch_size 300`, "--dims 3,9,1 --optimizer sgd"]) {
      leveret(`net train -d rows.tsv ${flags} --batches 600 --threads 3 -f net.lvr`);
      assert.deepEqual((await Net.train(rows, `${flags} --batches 600`)).net.save(), project.read("net.lvr"));
    }
  });

  it("learns the bandit that the command line does", async () => {
    const flags = "--cb_explore_adf --net 16,8 -q UA";
    const log = checkout("examples/news.vw");
    leveret(`${flags} -d ${log} -f bandit.lvr`);
    const learner = await Learner.create(flags, withNet());
    learner.learn(readFileSync(log));
    assert.deepEqual(learner.save(), project.read("bandit.lvr"));
  });
});
