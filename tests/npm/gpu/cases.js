// leveret/gpu, written once for the processor and for WebGPU. Each case takes the device.

import { assert } from "chai";
import { Learner } from "leveret";
import { Dataset } from "leveret/data";
import { findAdapter, Trainer } from "leveret/gpu";
import { refuses } from "../suite/helpers.js";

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
    const [found, twin] = [await train(device), await train("cpu")];
    assert.deepEqual(found.trainer.adapter, device === "gpu" ? await findAdapter() : undefined);
    assert.isBelow(found.losses[2], 0.7 * found.losses[0]);
    const [learner, other] = [await Learner.load(found.model), await Learner.load(twin.model)];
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

export const run = (name, device) => cases[name](device);
