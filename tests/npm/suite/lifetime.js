import { assert } from "chai";
import { Learner } from "leveret";
import { BANDIT, LESSON, QUESTION, refuses, withMemory } from "./helpers.js";

const PAGE = 1 << 16;

export default {
  async "calls, errors, streams and dropped actions leave the engine's memory as it was"() {
    const { learner, memory } = await withMemory(BANDIT);
    const work = async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        learner.learn(LESSON);
        learner.explain(QUESTION, 0);
        learner.rank({ User: { round } }, learner.prepare([{ Article: { round } }, {}]));
        assert.throws(() => learner.learn({ bad: Number.NaN }));
        await learner.learnStream(LESSON);
      }
      await learner.learnStream(`${LESSON}\n`.repeat(30 * rounds));
      return memory.buffer.byteLength;
    };
    // The buffers reach their full size only with a stream of several pieces.
    const size = await work(1000);
    assert.isAtMost(await work(3000), size + 2 * PAGE);
  },

  async "the largest -b fits, with the optimizer that keeps the most"() {
    const learner = await Learner.create("--coin -b 26");
    learner.learn("1 |x a\n1 |x a");
    assert.isAbove(learner.predict("|x a"), 0);
  },

  async "a learner that runs out of memory says so, and harms no other"() {
    const other = await Learner.create(BANDIT);
    const { learner, memory } = await withMemory(BANDIT);
    memory.grow(2 ** 32 / PAGE - memory.buffer.byteLength / PAGE);
    await refuses(() => learner.learn(`${LESSON}\n`.repeat(100_000)), "crashed", /memory/);
    await refuses(() => learner.save(), "crashed", /memory/);
    assert.equal(other.learn(LESSON).events, 1);
  },

  async "input too large for one call is refused"() {
    const learner = await Learner.create();
    await refuses(() => learner.learn(new Uint8Array(2 ** 28 + 1)), "invalid_input", /learnStream/);
    assert.equal(learner.predict("|x a"), 0);
  },

  async "a disposed learner refuses calls"() {
    const learner = await Learner.create();
    learner[Symbol.dispose]();
    learner[Symbol.dispose]();
    await refuses(() => learner.predict("|x a"), "disposed", /disposed/);
  },

  async "a module that cannot be loaded is an error that names it"() {
    const wasm = new URL("missing.wasm", import.meta.url);
    await refuses(() => Learner.create("", { wasm }), "unavailable", /missing\.wasm/);
  },
};
