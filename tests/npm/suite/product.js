import { assert } from "chai";
import { Bandit, Learner } from "leveret";
import * as smaller from "leveret/bandit";

const ITEMS = ["boots", "hat", "scarf", "socks", "belt"].map((sku) => ({ sku }));

/** A visitor clicks what they like, in whichever slot it is. Returns the last page. */
function shop(bandit, actions, visits, likes = (visit) => ITEMS[visit % 2].sku) {
  let page;
  for (let visit = 0; visit < visits; visit++) {
    const liked = likes(visit);
    page = bandit.choose({ context: { user: { segment: `s${visit % 2}` } }, actions, count: 2, subject: visit });
    for (const [slot, { action }] of page.slots.entries()) {
      assert.equal(bandit.reward(page.id, Number(action.sku === liked), { slot }), "learned");
    }
  }
  return page;
}

export default {
  async "slots are filled alike from an array and from any catalogue, in both entry points"() {
    const learner = await Learner.create("--cb_adf");
    const logs = [];
    for (const { create } of [Bandit, smaller.Bandit]) {
      for (const prepare of [() => ITEMS, (bandit) => bandit.prepare(ITEMS), () => learner.prepare(ITEMS)]) {
        const lines = [];
        const bandit = await create({ seed: 1, clock: () => 0, log: (line) => lines.push(line) });
        const page = shop(bandit, prepare(bandit), 200);
        assert.deepEqual([page.action, page.slots[0].action, page.isHoldout], [ITEMS[1], ITEMS[1], false]);
        assert.equal(page.slots[1].action, ITEMS[page.slots[1].index]);
        logs.push(lines.join("\n"));
      }
    }
    assert.equal(new Set(logs).size, 1);
    assert.equal((await Learner.create("--auto --ccb_explore_adf --dsjson")).learn(logs[0]).events, 200);
  },

  async "an own id repeats its decision, and takes several rewards once it is activated"() {
    const lines = [];
    const bandit = await Bandit.create({ rewards: "sum", log: (line) => lines.push(JSON.parse(line)) });
    const offer = { id: 17, actions: ITEMS, deferred: true };
    const page = bandit.choose(offer);
    bandit.choose({ actions: ITEMS, deferred: true });
    assert.deepEqual([page.id, bandit.choose(offer)], ["17", page]);
    const receipts = [bandit.activate(17), bandit.reward("17", 1), bandit.reward(17n, 40), bandit.activate("17")];
    assert.deepEqual(receipts, ["learned", "learned", "learned", "repeated"]);
    bandit.finish();
    assert.deepEqual(
      lines.map((line) => [line.EventId, line._label_cost]),
      [["17", -41]],
    );
    assert.deepInclude(bandit.report(), { decisions: 1, reward: 41, inactive: 1, lift: undefined });
  },

  async "the report shows the lift and what matters, and estimates and explanations agree"() {
    const bandit = await smaller.Bandit.create({ holdout: 0.2, seed: 1 });
    shop(bandit, ITEMS, 2000, (visit) => ITEMS[2 + (visit % 2)].sku);
    const { lift, holdout, actions, fields } = bandit.report();
    assert.closeTo(holdout.decisions, 400, 80);
    assert.isTrue(lift.low > 0.8 && lift.high >= lift.value && holdout.reward === 0);
    assert.closeTo(actions.find(({ name }) => name === "scarf").shown, 1000, 650);
    assert.sameMembers(
      fields.map(({ name }) => name),
      ["user.segment", "action.sku"],
    );

    const offer = { context: { user: { segment: "s1" } }, actions: ITEMS };
    const { reward, low, high } = bandit.estimate(offer)[3];
    assert.isTrue(low <= reward && reward > 0.9 && reward <= high);
    const terms = bandit.explain(offer, 3);
    assert.sameMembers(
      terms.map(({ name }) => name),
      ["user.segment^s1", "action.sku^socks", "Constant"],
    );
    assert.closeTo(
      terms.reduce((sum, { effect }) => sum - effect, 0),
      reward,
      1e-5,
    );
  },

  async "a rebased bandit keeps what it has learned of its own user"() {
    const crowd = await Bandit.create({ seed: 1 });
    shop(crowd, ITEMS, 300, () => "hat");
    const own = await Bandit.load(crowd.save(), { seed: 2 });
    shop(own, ITEMS, 400, () => "belt");
    shop(crowd, ITEMS, 100, () => "hat");
    for (let time = 0; time < 2; time++) own.rebase(crowd.save());
    assert.equal(own.totals.events, 800);
    const rewards = own.estimate({ context: { user: { segment: "s0" } }, actions: ITEMS }).map(({ reward }) => reward);
    assert.equal(rewards.indexOf(Math.max(...rewards)), 4);
  },
};
