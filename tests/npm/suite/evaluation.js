import { assert } from "chai";
import { Learner } from "leveret";
import { detect, evaluate, train } from "leveret/eval";
import { BANDIT, LESSON, modelOf, refuses } from "./helpers.js";

/** Fans click on sport one time in two, and never on music. */
const event = (at) => {
  const [music, sport] = at % 2 ? ["", `0:${at % 4 === 1 ? -1 : 0}:0.5 `] : ["0:0:0.5 ", ""];
  return `shared |User fan visit:${at + 1}\n${music}|Article music\n${sport}|Article sport\n\n`;
};
const LOG = Array.from({ length: 400 }, (_, at) => event(at)).join("");

async function taught(lessons) {
  const learner = await Learner.create(BANDIT);
  learner.learn(lessons);
  return learner;
}

export default {
  async "judges models and flags on a stream"() {
    const options = { models: { next: await taught(LESSON) }, policies: { fresh: { cb_adf: true } } };
    const findings = await evaluate(new Blob([LOG]).stream(), { ...options, settings: "--epsilon 0" });
    const [next, , logging] = findings.policies;
    assert.deepEqual(
      findings.policies.map(({ name, verdict }) => [name, verdict]),
      Object.entries({ next: "better", fresh: "better", logging: null, uniform: "cannot_tell" }),
    );
    assert.deepEqual([next.ips.value, next.effectiveEvents, logging.dr.value, findings.events], [0.5, 200, 0.25, 400]);
  },

  async "withholds the verdict on a model that learned the log"() {
    const { policies, warnings } = await evaluate(LOG, { models: { mine: (await taught(LOG)).save() } });
    assert.deepEqual([policies[0].verdict, policies[0].doubts[0].code], ["withheld", "trained_on_log"]);
    assert.match(warnings[0], /^mine: the model was trained on events of this log/);
  },

  async "evaluates a table"() {
    const csv = { action: "banner", reward: "click", probability: "p", firstAction: 0 };
    const { policies } = await evaluate("banner;click;p\n0;1;0,25\n1;0;0,75\n", { csv, settings: "--cb 2" });
    assert.equal(policies[1].ips.value, 1);
  },

  async "trains the policies that it judges, and says how far it has come"() {
    const { format, options } = await detect(new Blob([LOG]));
    const steps = [];
    const { findings, models } = await train(LOG.repeat(3), { ...options, onProgress: (step) => steps.push(step) });
    assert.deepEqual([format, findings], ["vw", await evaluate(LOG.repeat(3), options)]);
    assert.deepEqual(models.auto, await modelOf("--auto", LOG.repeat(3)));
    assert.deepEqual(models.linear, await modelOf(BANDIT, LOG.repeat(3)));
    assert.deepEqual([steps.length, steps.at(-1).bytes], [2, 3 * LOG.length]);
    await refuses(() => train(LOG), "invalid_options", /an object of options/);
    await refuses(() => train(LOG, { ...options, models: {} }), "invalid_options", /`models` is not an option/);
  },

  async "detects a table's roles, or takes them as given"() {
    const table = "Banners\nplan;Variant;Click;p\npro;red;1;0,25\nfree;blue;0;0,75\n";
    const { format, columns, actions, options } = await detect(table);
    assert.deepEqual([format, columns], ["csv", ["plan", "Variant", "Click", "p"]]);
    assert.deepInclude(options.csv, { action: "Variant", reward: "Click", probability: "p" });
    assert.deepEqual(actions, ["red", "blue"]);
    assert.equal((await train(table, options)).findings.events, 2);
    const corrected = await detect(table, { csv: { action: "plan", reward: "click", probability: "p" } });
    assert.deepEqual(corrected.actions, ["pro", "free"]);
    await refuses(() => detect(table, { columns: [] }), "invalid_options", /`columns` is not an option/);
  },

  async "names what cannot be evaluated"() {
    const error = await refuses(() => evaluate(`${LOG}0:1:7 |a\n`), "invalid_input", /probability/);
    assert.equal(error.line, 1601);
    await refuses(() => evaluate(LOG, { models: { old: new Uint8Array(9) } }), "invalid_file", /^old: this is not/);
    await refuses(() => evaluate(LOG, { policies: { odd: "--oaa 3" } }), "invalid_options", /^odd cannot be/);
    await refuses(() => evaluate(LOG, { model: {} }), "invalid_options", /`model` is not an option/);
    await refuses(() => evaluate(LOG, { models: [] }), "invalid_options", /models by name, not Array/);
    await refuses(() => evaluate(7), "invalid_input", /a log of text or bytes/);
  },
};
