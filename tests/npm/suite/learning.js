import { assert } from "chai";
import { Learner } from "leveret";
import { loadVw, saveVw } from "leveret/vw";
import { BANDIT, LESSON, modelOf, QUESTION, refuses } from "./helpers.js";

const draws = (learner) => Array.from({ length: 40 }, () => learner.predict(QUESTION)[0].action);

export default {
  async "a bandit ranks the rewarded action first, with scores and probabilities"() {
    const learner = await Learner.create(`${BANDIT} --epsilon 0.5`);
    assert.deepEqual(learner.learn(LESSON), { events: 1, loss: -1, passes: 1, ignored: 0, malformed: 0 });
    const [best, other] = learner.predict(QUESTION);
    assert.include(best, { action: 1, probability: 0.75 });
    assert.include(other, { action: 0, probability: 0.25 });
    assert.isBelow(best.score, other.score);
    assert.deepEqual(learner.totals, { events: 1, loss: -1, weight: 1 });
  },

  async "regressions, classifiers and slots each predict in their own shape"() {
    const regression = await Learner.create();
    regression.learn("3 |x a\n1 |x b\n".repeat(100));
    assert.closeTo(regression.predict("|x b"), 1, 0.01);

    const classifier = await Learner.create("--oaa 3 --probabilities --loss_function logistic");
    classifier.learn("1 |x a\n2 |x b\n3 |x c\n".repeat(50));
    const prediction = classifier.predict("|x b");
    assert.equal(prediction.class, 2);
    assert.deepEqual(prediction.scores.map(Math.round), [0, 1, 0]);

    const slots = await Learner.create("--ccb_explore_adf");
    const [first, second] = slots.predict({ _multi: [{ a: 1 }, { b: 1 }, { c: 1 }], _slots: [{}, {}] });
    assert.lengthOf(first, 3);
    assert.sameMembers(
      [first[0], ...second].map(({ action }) => action),
      [0, 1, 2],
    );
  },

  async "typed options mean what the flags mean"() {
    const options = { cb_explore_adf: true, quadratic: ["UA", "AA"], epsilon: 1e-7, cb_type: "dr", softmax: false };
    const flags = "--cb_explore_adf -q UA -q AA --epsilon 1e-7 --cb_type dr --random_seed 18446744073709551615";
    const model = await modelOf({ ...options, random_seed: 2n ** 64n - 1n, l2: undefined }, LESSON);
    assert.deepEqual(model, await modelOf(flags, LESSON));
    assert.equal((await Learner.create({ cb_adf: true, quadratic: "UA" })).flags, "--cb_adf --quadratic UA");
  },

  async "bad options are refused by name"() {
    await refuses(() => Learner.create("--lda 10"), "invalid_options", /--lda/);
    await refuses(() => Learner.create({ epsilom: 0.1 }), "invalid_options", /epsilom/);
    await refuses(() => Learner.create({ learning_rate: Number.NaN }), "invalid_options", /learning_rate NaN/);
    await refuses(() => Learner.create(7), "invalid_options", /not Number/);
    await refuses(() => Learner.create("-b 27"), "invalid_options", /from 1 to 26/);
  },

  async "a bad event names its line, and nothing of its call is learned"() {
    const learner = await Learner.create(BANDIT);
    const before = learner.save();
    const error = await refuses(() => learner.learn(`${LESSON}\n0:1:7 |Article x`), "invalid_input", /probability/);
    assert.equal(error.line, 5);
    await refuses(() => learner.learn(""), "invalid_input", /empty/);
    await refuses(() => learner.predict(`${QUESTION}\n${QUESTION}`), "invalid_input", /second event/);
    for (const input of [undefined, null, 7, () => {}]) {
      await refuses(() => learner.learn(input), "invalid_input", /expected text/);
    }
    assert.deepEqual(learner.save(), before);
    learner.learn(LESSON);
    assert.deepEqual(learner.save(), await modelOf(BANDIT, LESSON));
  },

  async "a log that is larger than the model is also learned whole or not at all"() {
    const flags = `${BANDIT} -b 10 --bag 2 --l2 1e-6`;
    const learner = await Learner.create(flags);
    const twin = await Learner.create(flags);
    const log = `${LESSON}\n`.repeat(30_000);
    learner.learn(LESSON);
    assert.equal((await refuses(() => learner.learn(`${log}oops`), "invalid_input", /oops/)).line, 120_001);
    assert.equal(learner.learn(log).events, 30_000);
    for (let event = 0; event <= 30_000; event++) twin.learn(LESSON);
    assert.deepEqual(learner.save(), twin.save());
  },

  async "damaged text is learned or refused, and never stops the engine"() {
    const learner = await Learner.create(`${BANDIT} -b 10`);
    const outcomes = new Set();
    for (let at = 0; at < LESSON.length; at++) {
      for (const mark of ["", "|", ":", "\n", "\0", "-", "e99", "\ud800", "é", "nan", "9".repeat(900)]) {
        try {
          outcomes.add(typeof learner.learn(LESSON.slice(0, at) + mark + LESSON.slice(at + 1)));
        } catch (error) {
          outcomes.add(error.code);
        }
      }
    }
    assert.sameMembers([...outcomes], ["object", "invalid_input"]);
  },

  async "--skip_malformed counts what it skips"() {
    const training = (await Learner.create("--skip_malformed")).learn("1 |x a\noops\n2 |x b");
    assert.include(training, { events: 2, malformed: 1 });
    assert.match(training.firstMalformed, /^line 2: `oops`/);
  },

  async "saving, loading and going on equals never stopping"() {
    const saved = await modelOf(BANDIT, LESSON);
    const loading = Learner.load(saved.buffer);
    saved.fill(0);
    const learner = await loading;
    learner.learn(LESSON);
    assert.deepEqual(learner.save(), await modelOf(BANDIT, `${LESSON}\n${LESSON}`));
    const greedy = await Learner.load(learner.save(), { epsilon: 0 });
    assert.equal(greedy.predict(QUESTION)[0].probability, 1);
  },

  async "a damaged model is refused"() {
    const model = await modelOf(BANDIT, LESSON);
    await refuses(() => Learner.load(model.subarray(0, -1)), "invalid_file", /cut short/);
    await refuses(() => Learner.load(model.with(30, ~model[30])), "invalid_file", /checksum/);
    await refuses(() => Learner.load("model.lvr"), "invalid_file", /not String/);
    await refuses(() => Learner.load(model, "-b 20"), "invalid_options", /bit_precision/);
  },

  async "Vowpal Wabbit's model files go through leveret/vw alone"() {
    const learner = await Learner.load(await modelOf(BANDIT, LESSON));
    const file = await saveVw(learner);
    assert.deepEqual((await loadVw(file)).predict(QUESTION), learner.predict(QUESTION));
    await refuses(() => Learner.load(file), "invalid_file", /leveret\/vw/);
    await refuses(() => loadVw(file.subarray(0, 40)), "invalid_file", /cut short/);
  },

  async "draws follow --random_seed and reseed, and go on across a save"() {
    const create = (seed) => Learner.create(`${BANDIT} --cb_sample --random_seed ${seed}`);
    const [learner, twin, other] = await Promise.all([7, 7, 8].map(create));
    const first = draws(learner);
    assert.includeMembers(first, [0, 1]);
    assert.deepEqual(draws(twin), first);
    assert.notDeepEqual(draws(other), first);
    assert.deepEqual(draws(await Learner.load(learner.save())), draws(learner));
    other.reseed(7);
    assert.deepEqual(draws(other), first);
    await refuses(() => other.reseed(0.5), "invalid_input", /whole number/);
  },

  async "explain names the features that make up a score"() {
    const learner = await Learner.load(await modelOf(BANDIT, `${LESSON}\n0:1:0.5 |Article music`));
    const terms = learner.explain(QUESTION, 1);
    const names = ["User^fan", "Article^sport", "User^fan*Article^sport", "Constant"];
    assert.sameMembers(
      terms.map(({ name }) => name),
      names,
    );
    const sizes = terms.map(({ effect }) => Math.abs(effect));
    assert.deepEqual(
      sizes,
      sizes.toSorted((a, b) => b - a),
    );
    const { score } = learner.predict(QUESTION).find(({ action }) => action === 1);
    assert.closeTo(
      terms.reduce((sum, { value, weight }) => sum + value * weight, 0),
      score,
      1e-6,
    );
    assert.deepEqual(learner.explain({ User: { fan: 1 }, _multi: [{}, { Article: { sport: 1 } }] }, 1), terms);
    await refuses(() => learner.explain(QUESTION, 2), "invalid_input", /no such action/);
    await refuses(() => learner.explain(QUESTION, 0.5), "invalid_input", /`choice`/);
  },

  async "warnings say why a learner cannot learn"() {
    const learner = await Learner.create("--cb_explore_adf");
    assert.isEmpty(learner.warnings());
    learner.learn(LESSON);
    assert.match(learner.warnings()[0], /add -q UA/);
  },
};
