import { assert } from "chai";
import { Bandit, Learner } from "leveret";
import * as smaller from "leveret/bandit";
import { modelOf, refuses } from "./helpers.js";

const ACTIONS = [
  { id: "a", topic: "sport" },
  { id: "b", topic: "music" },
];
const REQUEST = { context: { user: { secret: "context" } }, actions: ACTIONS };

/** Visitors like the topic of their plan. Returns the share of the last hundred that got it. */
function play(bandit, spell = (context) => context) {
  let hits = 0;
  for (let visit = 0; visit < 300; visit++) {
    const likes = visit % 3 ? "sport" : "music";
    const context = spell({ likes, visits: visit % 7, tags: ["a b", "_c"], rate: visit / 301 });
    const { id, action } = bandit.choose({ context, actions: ACTIONS });
    assert.equal(bandit.reward(id, Number(action.topic === likes)), "learned");
    if (visit >= 200 && action.topic === likes) hits++;
  }
  return hits / 100;
}

export default {
  async "a reset starts again from nothing or from a model, and one that fails changes nothing"() {
    const bandit = await Bandit.create();
    const choose = () => bandit.choose({ actions: ["a", "b"] }).id;
    bandit.reward(choose(), 1);
    const model = bandit.save();
    const id = choose();
    await refuses(() => bandit.reset(new Uint8Array(100)), "invalid_file", /lvr/);
    assert.deepEqual([bandit.totals.events, bandit.counts.pending], [1, 1]);
    bandit.reset();
    assert.deepEqual([bandit.totals.events, bandit.reward(id, 1)], [0, "unknown"]);
    bandit.reset(model);
    bandit.reward(choose(), 1);
    assert.equal(bandit.totals.events, 2);
  },

  async "it tells bigints and the hours of dates apart, and says why it may not be learning"() {
    const bandit = await smaller.Bandit.create({ seed: 1 });
    const actions = [2n ** 60n, 2n ** 60n + 1n].map((post) => ({ post }));
    let hits = 0;
    for (let visit = 0; visit < 400; visit++) {
      const at = new Date(Date.UTC(2027, 0, 1 + (visit >> 1), 12 * (visit % 2), visit % 60));
      const { id, index } = bandit.choose({ context: { at, trace: `t${visit}` }, actions });
      bandit.reward(id, Number(index === visit % 2));
      if (visit >= 300 && index === visit % 2) hits++;
    }
    assert.isAbove(hits, 90);
    assert.deepEqual(bandit.warnings(), ["no value of `trace` has come twice, so nothing can be learned from it"]);
  },

  async "a bandit learns with no flags, whatever the order of keys, and its log teaches the same model"() {
    const lines = [];
    const bandit = await Bandit.create({ seed: 1, log: (line) => lines.push(line) });
    assert.isAbove(play(bandit), 0.95);
    assert.deepEqual(await modelOf("--auto --dsjson", lines.join("\n")), bandit.save());

    const other = await Bandit.create({ seed: 1 });
    play(other, (context) => Object.fromEntries(Object.entries(context).reverse()));
    assert.deepEqual(other.save(), bandit.save());
  },

  async "leveret/bandit gives the log, the model and the checkpoint of the main entry point, and loads its files"() {
    const runs = [];
    for (const type of [Bandit, smaller.Bandit]) {
      const lines = [];
      const log = (line) => lines.push(line);
      const bandit = await type.create({ flags: "--half_life 200", seed: 1, clock: () => 0, log, decisionLog: log });
      play(bandit);
      const pending = bandit.choose(REQUEST);
      runs.push({ lines, pending, model: bandit.save(), checkpoint: bandit.checkpoint(), counts: bandit.counts });
    }
    const [main, small] = runs;
    assert.lengthOf(main.lines, 601);
    assert.deepEqual(small, main);

    const loaded = await smaller.Bandit.load(main.checkpoint, { clock: () => 0 });
    assert.deepEqual(loaded.save(), main.model);
    assert.equal(loaded.reward(main.pending.id, 1), "learned");
  },

  async "leveret/bandit refuses other policies and their models, and goes on"() {
    const flags = "--cb_explore_adf --epsilon 0.2";
    const model = (await Bandit.create({ flags })).save();
    const bandit = await smaller.Bandit.create();
    const { id } = bandit.choose(REQUEST);
    for (const call of [
      () => smaller.Bandit.create({ flags }),
      () => smaller.Bandit.load(model),
      () => bandit.swap(model),
    ]) {
      assert.instanceOf(await refuses(call, "invalid_options", /--auto/), smaller.LeveretError);
    }
    assert.equal(bandit.reward(id, 1), "learned");
  },

  async "a log may call its bandit, and one that throws loses no line and fails no decision"() {
    const lines = [];
    let isFull = true;
    const log = (line) => {
      if (isFull) throw new RangeError("the disk is full");
      lines.push([JSON.parse(line).EventId, bandit.counts.pending]);
    };
    const bandit = await Bandit.create({ log, decisionLog: () => log("{}") });
    const ids = [bandit.choose(REQUEST).id, bandit.choose(REQUEST).id];
    assert.equal(bandit.reward(ids[0], 1), "learned");
    assert.match(bandit.warnings().join(), /the log has failed.*the disk is full/);
    assert.throws(() => bandit.finish(), RangeError);
    isFull = false;
    bandit.expire();
    assert.deepEqual(lines.slice(2), [
      [ids[0], 0],
      [ids[1], 0],
    ]);
    assert.deepEqual(bandit.warnings(), []);
  },

  async "a line whose promise rejects is offered again"() {
    const offered = [];
    const log = async (line) => {
      if (offered.push(line) === 1) throw new Error("offline");
    };
    const bandit = await Bandit.create({ log });
    bandit.reward(bandit.choose(REQUEST).id, 1);
    await new Promise((resolve) => setTimeout(resolve));
    assert.match(bandit.warnings().join(), /offline/);
    bandit.finish();
    assert.deepEqual(offered, [offered[0], offered[0]]);
  },

  async "a decision names its action and its probability, and copies of a bandit draw apart"() {
    const model = (await Bandit.create()).save();
    const [one, other] = await Promise.all([Bandit.load(model), Bandit.load(model)]);
    const draws = [one, other].map((bandit) => Array.from({ length: 64 }, () => bandit.choose({ actions: ["x", 7] })));
    for (const { action, index, probability, ranking } of draws.flat()) {
      assert.deepEqual([action, ranking[0].action, ranking.length], [["x", 7][index], index, 2]);
      assert.closeTo(probability, 0.5, 1e-6);
    }
    assert.notDeepEqual(...draws.map((decisions) => decisions.map(({ index }) => index)));
    assert.equal(new Set(draws.flat().map(({ id }) => id)).size, 128);
  },

  async "an explanation names the features, adds up to the score, and decides nothing"() {
    const bandit = await Bandit.create({ flags: "--cb_explore_adf -q ::", seed: 1 });
    play(bandit);
    const offer = { context: { likes: "music" }, actions: [...ACTIONS, "c"] };
    for (const { action, score } of bandit.choose(offer).ranking) {
      const terms = bandit.explain(offer, action);
      const sum = terms.reduce((sum, { effect }) => sum + effect, 0);
      assert.closeTo(sum, score, 1e-5);
      assert.isTrue(terms.some(({ name }) => name.endsWith(`id^${"abc"[action]}`)));
    }
    assert.equal(bandit.counts.pending, 1);
    await refuses(() => bandit.explain(offer, 3), "invalid_input", /no such action/);
  },

  async "a reward is learned once, and silence or eviction is the default reward"() {
    let now = Date.UTC(2030, 0, 31);
    const joined = [];
    const made = [];
    const log = (line) => joined.push(JSON.parse(line));
    const decisionLog = (line) => made.push(JSON.parse(line));
    const options = { window: 1000, defaultReward: -2, maxPending: 3, clock: () => now, log, decisionLog };
    const bandit = await Bandit.create(options);
    const [evicted, rewarded, silent, last] = [1, 2, 3, 4].map(() => bandit.choose(REQUEST).id);
    const receipts = [evicted, rewarded, rewarded, "other"].map((id) => bandit.reward(id, 1));
    assert.deepEqual(receipts, ["late", "learned", "repeated", "unknown"]);
    now += 1000;
    assert.equal(bandit.reward(silent, 1), "late");
    assert.deepEqual(bandit.counts, {
      pending: 0,
      rewarded: 1,
      expired: 2,
      evicted: 1,
      repeated: 1,
      late: 2,
      unknown: 1,
    });
    assert.deepEqual(
      joined.map((line) => [line.EventId, line._label_cost]),
      [evicted, rewarded, silent, last].map((id) => [id, id === rewarded ? -1 : 2]),
    );
    assert.deepEqual(
      made,
      joined.map(({ _label_cost, ...decision }) => decision),
    );
    assert.deepEqual(
      [made[0].Timestamp, made[0].c],
      ["2030-01-31T00:00:00.000Z", { ...REQUEST.context, _multi: ACTIONS }],
    );
    bandit.choose(REQUEST);
    bandit.finish();
    assert.equal(bandit.totals.events, 5);
  },

  async "only a checkpoint holds the pending decisions, and they outlast a swap"() {
    const bandit = await Bandit.create();
    const { id } = bandit.choose(REQUEST);
    const holdsContext = (bytes) => new TextDecoder("latin1").decode(bytes).includes("secret");
    assert.deepEqual([bandit.save(), bandit.checkpoint()].map(holdsContext), [false, true]);
    assert.equal((await Bandit.load(bandit.save())).reward(id, 1), "unknown");
    assert.equal((await Bandit.load(bandit.checkpoint())).reward(id, 1), "learned");

    await refuses(() => bandit.swap(bandit.save().subarray(1)), "invalid_file", /not a/);
    await refuses(async () => bandit.swap((await Learner.create()).save()), "invalid_options", /explores/);
    bandit.swap((await Learner.create("--cb_explore_adf --epsilon 1 --hash_seed 3")).save());
    assert.equal(bandit.reward(id, 1), "learned");
    assert.match((await Learner.load(bandit.save())).flags, /--hash_seed 3/);
  },

  async "a bandit refuses bad options and input, and goes on"() {
    for (const options of [
      { windw: 5 },
      { window: "5" },
      { window: -1 },
      { maxPending: Number.NaN },
      { log: [] },
      { rewards: "mean" },
      { holdout: 5 },
    ]) {
      await refuses(() => Bandit.create(options), "invalid_options", new RegExp(Object.keys(options)[0]));
    }
    await refuses(() => Bandit.create("--auto"), "invalid_options", /object/);
    await refuses(() => Bandit.create({ flags: "-q UA" }), "invalid_options", /--auto/);
    const bandit = await Bandit.create();
    await refuses(() => bandit.choose(), "invalid_input", /actions/);
    await refuses(() => bandit.choose({ actions: [] }), "invalid_input", /no action/);
    await refuses(() => bandit.choose({ context: "text", actions: ACTIONS }), "invalid_input", /context/);
    await refuses(() => bandit.choose({ actions: [{}, { x: Number.NaN }] }), "invalid_input", /^`actions\[1\].x`/);
    for (const key of ["contextFeatures", "contxt", "excludedActions"]) {
      await refuses(() => bandit.choose({ actions: ACTIONS, [key]: {} }), "invalid_input", new RegExp(key));
    }
    for (const part of [{ count: 0 }, { count: 1.5 }, { count: "2" }, { id: "" }, { id: {} }, { deferred: "no" }]) {
      await refuses(() => bandit.choose({ ...REQUEST, ...part }), "invalid_input", new RegExp(Object.keys(part)[0]));
    }
    const decision = bandit.choose(REQUEST);
    await refuses(() => bandit.reward(decision, 1), "invalid_input", /id/);
    for (const options of [2, { slots: 0 }, { slot: -1 }, { slot: 1 }]) {
      await refuses(() => bandit.reward(decision.id, 1, options), "invalid_input", /slot/);
    }
    for (const reward of [Number.NaN, 1e300, "1", undefined]) {
      const error = await refuses(() => bandit.reward(decision.id, reward), "invalid_input", /reward/);
      assert.isUndefined(error.line);
    }
    assert.deepEqual([bandit.counts.pending, bandit.reward(decision.id, 1)], [1, "learned"]);
    bandit[Symbol.dispose]();
    await refuses(() => bandit.save(), "disposed", /bandit/);
  },
};
