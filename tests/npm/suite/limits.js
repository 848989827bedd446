import { assert } from "chai";
import { BANDIT, refuses, withMemory } from "./helpers.js";

const features = Array.from({ length: 1000 }, (_, at) => at).join(" ");

export default {
  async "input past a limit is refused in bounded memory, and the learner works on"() {
    for (const [flags, text, cause] of [
      [BANDIT, "|\n".repeat(9e6), /number of actions/],
      [`${BANDIT} --json`, `{"_multi":[${"{},".repeat(3e6)}{}]}`, /number of actions/],
      ["--ccb_explore_adf", "ccb action |\n".repeat(5000) + "ccb slot |\n".repeat(5000), /slots times actions/],
      ["--json", '{"a":'.repeat(1e6), /nesting/],
      ["--interactions aaaaaaaa", `1 |a ${features}`, /n-grams and crosses/],
      ["--cb 1000000 -b 20", `1:0:1 | ${features}`, /features times actions/],
    ]) {
      const { learner, memory } = await withMemory(flags);
      await refuses(() => learner.learn(text), "invalid_input", cause);
      // An event at the limit of actions needs half of this.
      assert.isBelow(memory.buffer.byteLength, 2 ** 29, flags);
      assert.isAbove(learner.save().length, 0);
    }
  },
};
