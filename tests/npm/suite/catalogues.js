import { assert } from "chai";
import { Learner } from "leveret";
import { BANDIT, LESSON, modelOf, QUESTION, refuses } from "./helpers.js";

const FAN = { User: { fan: true } };
const articles = () => [{ Article: { music: true } }, { Article: { sport: true } }];

export default {
  async "prepared actions learn and rank as whole events do"() {
    const learner = await Learner.create(BANDIT);
    const source = articles();
    const actions = learner.prepare(source);
    source.pop();
    assert.equal(actions.count, 2);
    learner.learnOutcome(FAN, actions, { action: 1, cost: -1, probability: 0.5 });
    assert.deepEqual(learner.save(), await modelOf(BANDIT, LESSON));
    assert.deepEqual(learner.rank(FAN, actions), learner.predict(QUESTION));
    const lines = learner.prepare("|Article music\n|Article sport");
    assert.deepEqual(learner.rank("|User fan", lines), learner.predict(QUESTION));
  },

  async "prepared actions serve any learner, however many others were prepared since"() {
    const actions = (await Learner.create(BANDIT)).prepare(articles());
    const learner = await Learner.load(await modelOf(`${BANDIT} --hash_seed 5`, LESSON));
    assert.deepEqual(learner.rank(FAN, actions), learner.predict(QUESTION));
    for (let id = 0; id < 100; id++) learner.prepare({ Article: { id } });
    assert.deepEqual(learner.rank(FAN, actions), learner.predict(QUESTION));
  },

  async "bad actions and outcomes are refused, and teach nothing"() {
    const learner = await Learner.create(BANDIT);
    const before = learner.save();
    const actions = learner.prepare(articles());
    await refuses(() => learner.prepare([]), "invalid_input", /no action/);
    await refuses(() => learner.rank(FAN, articles()), "invalid_input", /from prepare/);
    await refuses(() => learner.rank([FAN, FAN], actions), "invalid_input", /one line or one object/);
    const outcome = { action: 1, cost: -1, probability: 0.5 };
    for (const [field, values] of Object.entries({
      action: [2, -1, 0.5, Number.NaN, "1"],
      cost: [Number.NaN, null, undefined],
      probability: [0, 1.5],
    })) {
      for (const value of values) {
        const learn = () => learner.learnOutcome(FAN, actions, { ...outcome, [field]: value });
        await refuses(learn, "invalid_input", new RegExp(field));
      }
    }
    assert.deepEqual(learner.save(), before);
  },
};
