// leveret/gpu, written once for the processor and for WebGPU. Each case takes the device.

import { assert } from "chai";
import { Learner } from "leveret";
import { Dataset } from "leveret/data";
import { average, Catalogue, findAdapter, minimize, Optimizer, Trainer, withGpu } from "leveret/gpu";
import { Net } from "leveret/net";
import { BANDIT, LESSON, modelOf, refuses } from "../suite/helpers.js";

export const FLAGS = "--loss_function logistic -q ab -b 12";
const row = (at) => `${(at % 7) + (at % 5) > 5 ? 1 : -1} |a u${at % 7} |b v${at % 5} w:${(at % 11) / 4}`;
export const CLICKS = Array.from({ length: 1000 }, (_, at) => row(at)).join("\n");

/** The loss of each of three passes, and the model. */
export async function train(device) {
  const trainer = await Trainer.create(FLAGS, { minibatch: 64, device });
  const prepared = await trainer.prepare(CLICKS);
  const passes = await Promise.all([1, 2, 3].map(() => trainer.learn(prepared)));
  return { trainer, prepared, losses: passes.map(({ loss }) => loss), model: await trainer.save() };
}

export const cases = {
  async "trains a model that a Learner goes on with, as the processor does"(device) {
    const found = await train(device);
    const twin = await train("cpu");
    assert.deepEqual(found.trainer.adapter, device === "gpu" ? await findAdapter() : undefined);
    assert.isBelow(found.losses[2], 0.7 * found.losses[0]);
    const learner = await Learner.load(found.model);
    const other = await Learner.load(twin.model);
    assert.closeTo(found.losses[2], twin.losses[2], 1e-3);
    assert.closeTo(learner.predict(row(3)), other.predict(row(3)), 1e-3);
    assert.equal(learner.totals.events, 3000);
    assert.isBelow(learner.learn(CLICKS).loss, found.losses[2]);
  },

  async "takes text, objects and datasets, and resumes from a model"(device) {
    const options = { minibatch: 2, device };
    const text = "3 | rooms:4\n1 | rooms:1";
    const objects = [
      { _label: 3, rooms: 4 },
      { _label: 1, rooms: 1 },
    ];
    const losses = [];
    for (const events of [text, objects, await Dataset.fromVw(text)]) {
      const first = await Trainer.create("-b 8", options);
      assert.equal((await first.learn(events)).events, 2);
      losses.push((await (await Trainer.load(await first.save(), options)).learn(events)).loss);
    }
    assert.deepEqual(losses, Array(3).fill(losses[0]));
    assert.isBelow(losses[0], 5);
  },

  async "refuses what is wrong, and learns none of it"(device) {
    await refuses(() => Trainer.create("--coin", { minibatch: 8, device }), "invalid_options", /--coin/);
    await refuses(() => Trainer.create("", { minibatch: 1.5, device }), "invalid_options", /--minibatch/);
    await refuses(() => Trainer.create(""), "invalid_options", /minibatch/);
    const { trainer, prepared, model } = await train(device);
    assert.equal((await refuses(() => trainer.learn("1 | a\n1 | a:1,5"), "invalid_input", /1,5/)).line, 2);
    assert.deepEqual(await trainer.save(), model);
    await trainer.learn(prepared);
    assert.deepEqual(await trainer.lastGood(), model);
    prepared[Symbol.dispose]();
    await refuses(() => trainer.learn(prepared), "disposed", /prepared/);
    trainer[Symbol.dispose]();
    await refuses(() => trainer.save(), "disposed", /trainer/);
  },
};

export const gpuCases = {
  async "minimizes with L-BFGS"() {
    const { model, passes } = await minimize(CLICKS, `${FLAGS} --passes 8 --holdout_off --l2 0.1`, { mem: 4 });
    const lossOf = async (bytes) => (await Learner.load(bytes, "-t")).learn(CLICKS).loss;
    assert.equal(passes, 8);
    assert.isBelow(await lossOf(model), 0.5 * (await lossOf(await modelOf(FLAGS, CLICKS))));
  },

  async "picks the best actions for many contexts"() {
    const model = await modelOf(BANDIT, LESSON);
    const catalogue = await Catalogue.create(
      model,
      ["music", "sport", "news"].map((topic) => `|Article ${topic}`).join("\n"),
    );
    const [[best, second], [other]] = await catalogue.top([{ User: { fan: true } }, { User: { new: true } }], 2);
    const [twin] = (await Learner.load(model)).predict("shared |User fan\n|Article sport");
    assert.deepEqual([best.action, second.action, other.action], [1, 0, 1]);
    assert.closeTo(best.score, twin.score, 1e-5);
    await refuses(() => catalogue.top("|User fan", 0), "invalid_options", /from 1 to 512/);
  },

  async "trains a net"() {
    const rows = {
      inputs: [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
      ],
      targets: [0, 1, 1, 0],
    };
    const options = { dims: [2, 8, 1], batches: 10 };
    const { net } = await Net.train(rows, options, withGpu());
    const twin = await Net.train(rows, options);
    assert.closeTo(net.predict([0, 1])[0], twin.net.predict([0, 1])[0], 1e-3);
    await refuses(() => Net.train(rows, "--optimizer sgd", withGpu()), "invalid_options", /--gpu/);
  },

  async "steps and averages a caller's weights"() {
    const optimizer = await Optimizer.create(Float32Array.of(1, 2, 3), { method: "sgd", rate: 0.5, l1: 2 });
    await optimizer.step(Float32Array.of(0, -4, 2));
    assert.deepEqual([...(await optimizer.weights())], [0, 3, 1]);
    await refuses(() => optimizer.step(Float32Array.of(1)), "invalid_input", /length/);
    const models = [
      { weights: Float32Array.of(0, 4), say: 1 },
      { weights: Float32Array.of(4, 8), say: Float32Array.of(3, 0) },
    ];
    assert.deepEqual([...(await average(models))], [3, 4]);
  },
};

export const run = (name, device) => ({ ...cases, ...gpuCases })[name](device);
