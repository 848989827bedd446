// The package and the command line, on the same logs and flags, write the same bytes.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch } from "./support/browser.js";
import { places } from "./support/places.js";
import { PROGRAM, Project, vowpalWabbit, workload } from "./support/project.js";

const FLAGS = {
  decisions: [
    "--auto --half_life 200",
    "--cb_adf -q UA --cb_type ips",
    "--cb_explore_adf -q :: -b 22",
    "--cb_explore_adf -q UA --softmax --lambda 5 --cb_type sm",
    "--cb_explore_adf -q UA --squarecb --elim",
    "--cb_explore_adf -q UA --regcbopt",
    "--cb_explore_adf -q UA --bag 3 --cb_type dr --random_seed 5",
    "--cb_explore_adf --cubic UAA --cover 3 --cb_sample",
  ],
  binary: [
    "-q UV",
    "--loss_function logistic --link logistic --l1 1e-6 --l2 1e-5",
    "--loss_function hinge --sgd --power_t 0.3 --ngram 2 --skips 1",
    "--loss_function quantile --ftrl --hash all --hash_seed 9",
    "--coin --predict_only_model",
    "--passes 5 --decay_learning_rate 0.9",
  ],
  classes: [
    "--auto --cbify 4",
    "--oaa 4 --probabilities --loss_function logistic",
    "--cbify 4 --first 50",
    "--loss_function poisson",
  ],
  numbered: ["--cb 4", "--cb_explore 4 --cb_force_legacy"],
  slots: ["--ccb_explore_adf -q UA -q SA"],
};

const project = new Project();
project.addModules("tests/npm/parity");
const { logs, textOf } = await project.import("parity/logs.js");
const { digest } = await project.import("parity/models.js");
const browser = await launch();
const everywhere = await places(project, browser);

/** Runs the command line, and returns the file that it writes. */
function cli(log, flags, outputFlag, output) {
  project.write({ log });
  project.run(PROGRAM, ...flags.split(" "), "-d", "log", outputFlag, output);
  return project.read(output);
}

async function agree(expected, ...call) {
  for (const [place, callThere] of Object.entries(everywhere)) {
    assert.deepEqual(await callThere("parity/models.js", ...call), expected, `in ${place}`);
  }
}

describe("the package equals the command line", () => {
  after(() => browser.close());

  for (const [log, flagSets] of Object.entries(FLAGS)) {
    for (const flags of flagSets) {
      it(`${flags}, from text, objects and a stream`, async () => {
        const model = await digest(cli(textOf(log), flags, "-f", "model.lvr"));
        // `--auto` infers more from objects than their text says, so it is compared on their JSON.
        const json = () => logs[log].map(({ object }) => JSON.stringify(object)).join("\n");
        const objects = flags.includes("--auto")
          ? await digest(cli(json(), `${flags} --json`, "-f", "model.lvr"))
          : model;
        await agree({ text: model, objects, stream: model }, "train", log, flags);
      });

      // That format cannot hold it.
      if (flags.includes("--auto")) continue;
      it(`${flags}, through Vowpal Wabbit's model format`, async () => {
        const file = await digest(cli(textOf(log), flags, "-f", "model.vw"));
        const resumed = await digest(cli(textOf(log), `${flags} -i model.vw`, "-f", "model.lvr"));
        await agree([file, resumed], "throughVw", log, flags);
      });
    }
  }

  it("in merging", async () => {
    const flags = "--cb_explore_adf -q UA --squarecb";
    cli(textOf("decisions"), flags, "-f", "once.lvr");
    cli(textOf("decisions"), "-i once.lvr", "-f", "twice.lvr");
    project.run(PROGRAM, "merge", "once.lvr", "twice.lvr", "-f", "merged.lvr");
    await agree(await digest(project.read("merged.lvr")), "merged", "decisions", flags);
  });

  it("and Vowpal Wabbit, on a Bandit's log", async () => {
    const { Bandit } = await project.import("node_modules/leveret/dist/index.js");
    const lines = [];
    const bandit = await Bandit.create({ seed: 1, log: (line) => lines.push(line) });
    for (let visit = 0; visit < 100; visit++) {
      const User = { name: `é "${visit % 3}"`, age: visit / 77, new: visit % 2 === 0, none: null };
      const context = { User, Tags: ["a b", `_${visit % 5}`], Bits: [true, false, 0.5] };
      const { id, index } = bandit.choose({ context, actions: [{ Item: { id: "a" } }, { Item: { id: "b" } }] });
      bandit.reward(id, index === visit % 2 ? visit / 99 : 0);
    }
    // A bandit leaves out of its saved model the number that has had only one value.
    const replayed = await Bandit.load(cli(lines.join("\n"), "--auto --dsjson", "-f", "model.lvr"));
    assert.deepEqual(replayed.save(), bandit.save());

    const flags = "--cb_adf --rank_all --dsjson --chain_hash -q UI -q TI -q BI";
    project.run(...vowpalWabbit(), ...flags.split(" "), "-d", "log", "-p", "theirs");
    const figuresOf = (bytes) =>
      new TextDecoder()
        .decode(bytes)
        .trim()
        .split(/[\s,:]+/);
    const ours = figuresOf(cli(lines.join("\n"), flags, "-p", "ours"));
    const theirs = figuresOf(project.read("theirs"));
    assert.equal(theirs.length, 400);
    for (const [at, figure] of ours.entries()) assert.ok(Math.abs(figure - theirs[at]) < 1e-4, `figure ${at}`);
  });

  it("and Vowpal Wabbit, on a Bandit's log of slots", async () => {
    const { Bandit } = await project.import("node_modules/leveret/dist/index.js");
    const lines = [];
    const bandit = await Bandit.create({ seed: 1, log: (line) => lines.push(line) });
    const actions = ["a", "b", "c", "d"].map((id) => ({ Item: { id } }));
    for (let visit = 0; visit < 50; visit++) {
      const { id, slots } = bandit.choose({ context: { User: { name: `n${visit % 3}` } }, actions, count: 2 });
      for (const [slot, { index }] of slots.entries()) bandit.reward(id, index === visit % 3 ? 1 : 0, { slot });
    }
    const flags = "--ccb_explore_adf --dsjson --chain_hash -q UI";
    const figuresOf = (bytes) => new TextDecoder().decode(bytes).match(/[\d.e-]+/g);
    const ours = figuresOf(cli(lines.join("\n"), flags, "-p", "ours"));
    project.run(...vowpalWabbit(), ...flags.split(" "), "-d", "log", "-p", "theirs");
    const theirs = figuresOf(project.read("theirs"));
    assert.deepEqual([ours.length, theirs.length], [700, 700]);
    for (const [at, figure] of ours.entries()) assert.ok(Math.abs(figure - theirs[at]) < 1e-4, `figure ${at}`);
  });

  it("in the model that leveret/bandit learns, and that its log teaches", async () => {
    const log = await everywhere.Node("parity/models.js", "playDefaultBandit");
    const model = await digest(cli(log.lines.join("\n"), "--auto --dsjson", "-f", "model.lvr"));
    await agree({ lines: log.lines, model }, "playDefaultBandit");
  });

  it("on DSJSON, as bytes and as objects", async () => {
    const text = workload("news-dsjson", "--events", "200");
    const flags = workload("news-dsjson", "--flags").trim();
    const model = await digest(cli(text, flags, "-f", "model.lvr"));
    await agree([model, model], "trainOnDsjson", text, flags);
  });

  for (const [log, sampler] of Object.entries({
    decisions: "--cb_explore_adf --cb_sample",
    slots: "--ccb_explore_adf",
  })) {
    it(`in the draws of ${sampler}`, async () => {
      const flags = `${sampler} --random_seed 3 -t`;
      const printed = new TextDecoder().decode(cli(textOf(log), flags, "-p", "predictions"));
      await agree(
        printed
          .trim()
          .split("\n\n")
          .map((event) => Number.parseInt(event, 10)),
        "draws",
        log,
        flags,
      );
    });
  }
});
