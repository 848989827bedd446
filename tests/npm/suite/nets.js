import { assert } from "chai";
import { Bandit, Learner } from "leveret";
import { Dataset } from "leveret/data";
import { Net, withNet } from "leveret/net";
import { LESSON, QUESTION, refuses } from "./helpers.js";

// BBTools 39.91 gave the figures that the tests expect of this net and these rows.
const BBNET = "##bbnet\n#layers 3\n#dims 2 2 1\nC3 TANH 0.1 1 -1\nC4 SIG 0 0.5 0\nC5 RSLOG -0.2 0.8 1.5\n";
const TSV = "1\t0\t1\n0\t1\t0\n0.5\t0.5\t0\n0.2\t0.9\t1\n";

const inputs = Array.from({ length: 400 }, (_, at) => [(at % 20) / 10 - 1, Math.floor(at / 20) / 10 - 1]);
const circle = { inputs, targets: inputs.map(([x, y]) => Number(Math.hypot(x, y) < 0.7)) };
const SHORT = { dims: [2, 8, 1], batches: 300 };

export default {
  async "a net scores as BBTools does, from rows in any form"() {
    const net = await Net.load(BBNET);
    const scores = net.score(TSV);
    for (const [row, score] of [0.864613, -0.022777, 0.544066, 0.146547].entries())
      assert.closeTo(scores[row], score, 1e-5);
    assert.deepEqual(net.predict([Float64Array.of(1, 0), [0, 1]]), scores.slice(0, 2));
    assert.deepEqual(net.predict([0.5, 0.5, 0.2, 0.9]), scores.slice(2));
    const { weightedError, fpr, auc, roc } = net.evaluate(TSV);
    assert.closeTo(weightedError, 1.373067, 1e-5);
    assert.deepEqual([fpr, auc, roc.at(-1), net.evaluate(TSV, { fpr: 0 }).falsePositives], [0.5, 0.75, [1, 1], 0]);
    assert.deepEqual((await Net.load(net.toBbnet())).save(), net.save());
  },

  async "arrays, TSV and a dataset train the same net"() {
    const { net, summary } = await Net.train(circle, SHORT);
    assert.isAbove(summary.evaluation.auc, 0.98);
    assert.deepEqual([net.dims, net.cutoff, summary.stop], [[2, 8, 1], summary.evaluation.cutoff, "batches"]);
    const lines = inputs.map((row, at) => [...row, circle.targets[at]].join("\t")).join("\n");
    const flat = { inputs: Float32Array.from(inputs.flat()), width: 2, targets: Uint8Array.from(circle.targets) };
    for (const rows of [lines, flat, await Dataset.fromCsv(`x\ty\tlabel\n${lines}`)]) {
      assert.deepEqual((await Net.train(rows, "--dims 2,8,1 --batches 300")).net.score(rows), net.score(circle));
    }
  },

  async "a run that a signal pauses resumes exactly"() {
    const pause = new AbortController();
    const onProgress = ({ batches }) => batches > 50 && pause.abort();
    const paused = await Net.train(circle, SHORT, { onProgress, signal: pause.signal });
    const { net, summary } = await paused.net.trainFurther(circle);
    assert.deepEqual([paused.summary.stop, summary.resumed, summary.history.at(-1).batches], ["paused", true, 300]);
    assert.deepEqual(net.save(), (await Net.train(circle, SHORT)).net.save());
    assert.isBelow(net.save({ predictOnly: true }).length, 300);
  },

  async "a net names what is wrong, and works afterwards"() {
    const net = await Net.load(BBNET);
    await refuses(() => net.predict([[1, 2], [3]]), "invalid_input", /line 2: wrong number of columns/);
    await refuses(() => net.predict([1, Number.NaN]), "invalid_input", /input 2.*NaN/);
    await refuses(() => net.predict([1, null]), "invalid_input", /a number in row 1, column 2/);
    await refuses(() => Net.train({ inputs, targets: inputs.map(() => 1) }), "invalid_input", /single class/);
    await refuses(() => Net.train({ inputs: [1, 2], targets: [0, 1] }), "invalid_input", /width/);
    await refuses(() => Net.train(circle, { dim: "2,1" }), "invalid_options", /`dim`/);
    await refuses(() => Net.load(net.save().slice(0, -9)), "invalid_file", /cut short/);
    await refuses(() => Learner.load(net.save()), "invalid_file", /not a learner's model/);
    assert.equal((await Net.train(circle, "-l 1e30")).summary.stop, "diverged");
    assert.lengthOf(net.predict([1, 0]), 1);
    net[Symbol.dispose]();
    await refuses(() => net.predict([1, 0]), "disposed", /net/);
  },

  async "a bandit with a net keeps its past events in a checkpoint alone"() {
    const bandit = await Bandit.create({ flags: "--cb_explore_adf --net 8" }, withNet());
    bandit.reward(bandit.choose({ context: { age: 41 }, actions: [{ id: "a" }, { id: "b" }] }).id, 1);
    const hasReplay = (file) => new TextDecoder().decode(file).includes("RPLY");
    assert.deepEqual([bandit.save(), bandit.checkpoint()].map(hasReplay), [false, true]);
    assert.deepEqual((await Bandit.load(bandit.save(), {}, withNet())).save(), bandit.save());
  },

  async "a learner takes --net under withNet alone"() {
    const flags = "--cb_explore_adf --net 8";
    await refuses(() => Learner.create(flags), "invalid_options", /leveret\/net/);
    const learner = await Learner.create(flags, withNet());
    learner.learn(`${LESSON}\nshared |User fan\n0:0:0.5 |Article music\n|Article sport\n\n`.repeat(20));
    assert.equal((await Learner.load(learner.save(), "", withNet())).predict(QUESTION)[0].action, 1);
    await refuses(() => Learner.load(learner.save()), "invalid_options", /leveret\/net/);
  },
};
