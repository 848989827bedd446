import { assert } from "chai";
import { Learner } from "leveret";
import { modelOf, refuses } from "./helpers.js";

async function meansText(features, text) {
  assert.deepEqual(await modelOf("", { _label: 1, ...features }), await modelOf("", `1 ${text}`), text);
}

export default {
  async "strings, numbers, booleans and nested objects mean what their text means"() {
    await meansText({ u: { plan: "pro", visits: 12, new: true, big: 5n } }, "|u plan:pro visits:12 new big:5");
    await meansText({ u: { a: false, b: null, c: undefined, d: 0, e: -0.1 } }, "|u e:-0.1");
    await meansText({ u: { a: 1, v: { b: 1 } }, w: ["x", "y"] }, "|u a |v b |w x y");
    await meansText({ ü: { größe: "日本🐇", lone: "x\ud800" } }, "|ü größe:日本🐇 lone:x\ufffd");
    await meansText({ u: { long: "x".repeat(40_000) } }, `|u long:${"x".repeat(40_000)}`);
  },

  async "arrays and typed arrays are dense vectors"() {
    for (const type of [Array, Float32Array, Float64Array, Int16Array, Uint8Array]) {
      await meansText({ v: type.from([9, 3, 0, 2]).slice(1) }, "|v 0:3 2:2");
    }
    await meansText({ v: BigInt64Array.of(3n, 0n, 2n) }, "|v 0:3 2:2");
    await meansText({ v: new Float32Array(10_000).fill(0.1) }, `|v${" :0.1".repeat(10_000)}`);
  },

  async "instances, prototypes and toJSON count as they do for JSON"() {
    class User {
      plan = "pro";
    }
    await meansText({ u: new User() }, "|u plan:pro");
    await meansText({ u: Object.assign(Object.create({ inherited: 1 }), { own: 1 }) }, "|u own");
    await meansText({ u: Object.assign(Object.create(null), { constructor: 2 }) }, "|u constructor:2");
    await meansText({ u: { day: { toJSON: () => "monday" } } }, "|u day:monday");
  },

  async "an array is many events"() {
    const events = [1, 2, 3].map((size) => ({ _label: size, x: { size } }));
    assert.deepEqual(await modelOf("", events), await modelOf("", "1 |x size:1\n2 |x size:2\n3 |x size:3"));
  },

  async "what JSON would lose is refused, with its field and its event"() {
    const cycle = {};
    Object.assign(cycle, { bad: cycle, again: cycle });
    const learner = await Learner.create();
    const before = learner.save();
    const values = [Number.NaN, -1 / 0, 1e300, Float32Array.of(Number.NaN), [[1]], cycle];
    for (const bad of [...values, new Map(), new Set(), Promise.resolve(), () => 1, Symbol(), new ArrayBuffer(1)]) {
      const error = await refuses(() => learner.learn([{ _label: 1, a: 1 }, { bad }]), "invalid_input", /`bad`/);
      assert.equal(error.line, 2);
    }
    await refuses(() => learner.learn(["1 |x a"]), "invalid_input", /must be an object/);
    assert.deepEqual(learner.save(), before);
  },

  async "a getter may call the learner, or throw"() {
    const learner = await Learner.create();
    learner.learn({
      _label: 1,
      u: {
        a: 1,
        get b() {
          return 2 + learner.predict({ other: "features" });
        },
      },
    });
    const broken = {
      get a() {
        throw new SyntaxError("the user's own");
      },
    };
    assert.throws(() => learner.learn(broken), SyntaxError);
    assert.deepEqual(learner.save(), await modelOf("", "1 |u a b:2"));
  },
};
