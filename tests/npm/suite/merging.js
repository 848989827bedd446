import { assert } from "chai";
import { Learner } from "leveret";
import { merge } from "leveret/merge";
import { BANDIT, LESSON, modelOf, QUESTION, refuses } from "./helpers.js";

export default {
  async "a merged model knows what each of its parts did"() {
    const other = "shared |User critic\n0:-1:0.5 |Article music\n|Article sport\n";
    const learner = await Learner.load(await merge([await modelOf(BANDIT, LESSON), await modelOf(BANDIT, other)]));
    assert.equal(learner.totals.events, 2);
    assert.equal(learner.predict(QUESTION)[0].action, 1);
    assert.equal(learner.predict(QUESTION.replace("fan", "critic"))[0].action, 0);
  },

  async "the events of a common start count once"() {
    const base = await modelOf(BANDIT, LESSON);
    const device = await Learner.load(base);
    device.learn(LESSON);
    const merged = await merge([device.save(), device.save().buffer], { base });
    assert.equal((await Learner.load(merged)).totals.events, 3);
  },

  async "the default policy adds up what devices have learned"() {
    const base = await modelOf("--auto", "shared |User guest\n0:0:0.5 |Article sport\n|Article music\n");
    const teach = async (user, clicks) => {
      const device = await Learner.load(base);
      const first = `shared |User ${user}\n0:${-clicks[0]}:0.5 |Article sport\n|Article music\n\n`;
      const second = `shared |User ${user}\n|Article sport\n0:${-clicks[1]}:0.5 |Article music\n\n`;
      device.learn((first + second).repeat(100));
      return device.save();
    };
    const learner = await Learner.load(
      await merge([await teach("fan", [1, 0]), await teach("critic", [0, 1])], { base }),
    );
    const favourite = (user) => learner.predict(`shared |User ${user}\n|Article sport\n|Article music\n`)[0].action;
    assert.deepEqual([favourite("fan"), favourite("critic"), learner.totals.events], [0, 1, 401]);
  },

  async "merge says which model it cannot take"() {
    const model = await modelOf(BANDIT, LESSON);
    await refuses(() => merge([model, model.slice(0, -1)]), "invalid_file", /^model 1: .*cut short/);
    const narrow = await modelOf(`${BANDIT} -b 10`, LESSON);
    await refuses(() => merge([model, narrow]), "invalid_options", /^model 1: --bit_precision/);
    await refuses(() => merge([]), "invalid_input", /no model/);
    await refuses(() => merge(model), "invalid_input", /an array of models/);
  },
};
