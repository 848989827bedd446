import { assert } from "chai";
import { Learner } from "leveret";
import { Dataset } from "leveret/data";
import { saveVw } from "leveret/vw";
import { BANDIT, LESSON, modelOf, refuses } from "./helpers.js";

const lists = (csr) => Object.fromEntries(Object.entries(csr).map(([name, array]) => [name, [...array]]));
const labels = (dataset) => [...dataset.toCsr().labels];

async function modelFrom(dataset, flags) {
  return (await dataset.train(await Learner.create(flags))).learner.save();
}

export default {
  async "libsvm becomes compressed sparse rows, and survives saving"() {
    const dataset = await Dataset.fromLibsvm("1:2 qid:7 3:0 0:1.5\n0:0.5 qid:7 2:-1 # note\n1 qid:9\n");
    const csr = {
      offsets: [0, 2, 3, 3],
      indices: [0, 3, 2],
      ids: [0n, 3n, 2n],
      values: [1.5, 0, -1],
      labels: [1, 0, 1],
      weights: [2, 0.5, 1],
      groups: [0, 2, 3],
    };
    assert.deepEqual(lists(dataset.toCsr()), csr);
    assert.deepEqual(lists((await Dataset.load(dataset.save())).toCsr()), csr);
    assert.deepEqual([dataset.length, dataset.shape], [2, "groups"]);
    assert.deepEqual(dataset.summary(), { rows: 3, columns: 4, nonzeros: 3, groups: 2, malformed: 0 });
  },

  async "every typed array is a column, and masks, NaN and `missing` all apply"() {
    const small = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
    const columns = [...small, Float32Array, Float64Array].map((type) => type.of(0, 7, 9).subarray(1));
    columns.push(BigInt64Array.of(7n, 9n), BigUint64Array.of(7n, 9n));
    assert.deepEqual([...(await Dataset.fromColumns(columns, { missing: 9 })).toCsr().values], Array(11).fill(7));

    const matrix = { data: Uint8Array.of(0, 1, 0, 2, 255, 253, 0, 4), shape: [2, 2], strides: [2, 4], typestr: ">i2" };
    const masked = { values: Float32Array.of(5, 6), validity: Uint8Array.of(0b10) };
    const dataset = await Dataset.fromColumns([matrix, masked, [Number.NaN, null]], { label: [true, false] });
    const { indices, values } = lists(dataset.toCsr());
    assert.deepEqual(
      [indices, values, labels(dataset)],
      [
        [0, 1, 0, 1, 2],
        [1, -3, 2, 4, 6],
        [1, 0],
      ],
    );
  },

  async "a learner learns from CSV, columns and text as it does itself"() {
    const flags = "--cb_explore 2 --passes 3 --holdout_off";
    // A `.lvr` file would differ in the table's columns.
    const weightsFrom = async (dataset) => saveVw((await dataset.train(await Learner.create(flags))).learner);
    const expected = await saveVw(
      await Learner.load(await modelOf(flags, "2:-1:0.5 |U town:Old_Town | size:1.5\n1:0:0.5 |U town:north")),
    );
    const roles = { action: "a", reward: "click", probability: "p", firstAction: 0 };
    const csv = "\ufeffU|town;size;a;click;p\r\nOld Town;1,5;1;1;0,5\r\nnorth;;0;0;0,5\r\n";
    assert.deepEqual(await weightsFrom(await Dataset.fromCsv(csv, roles)), expected);
    const columns = { "U|town": ["Old Town", "north"], size: [1.5, 0], a: [1, 0], click: [1, 0], p: [0.5, 0.5] };
    assert.deepEqual(await weightsFrom(await Dataset.fromColumns(columns, roles)), expected);
    assert.deepEqual(await modelFrom(await Dataset.fromVw(LESSON), BANDIT), await modelOf(BANDIT, LESSON));
  },

  async "the default policy finds a table's actions, and says if its types were not inferred"() {
    const columns = { zip: [10115, 80331], item: ["tea", "jam"], click: [1, 0], p: [0.5, 0.5] };
    const roles = { action: "item", reward: "click", probability: "p" };
    const train = async (settings) => {
      const dataset = await Dataset.fromColumns(columns, { ...roles, settings });
      assert.equal(dataset.shape, "named");
      return (await dataset.train(await Learner.create("--auto"))).warnings;
    };
    assert.deepEqual(await train("--auto"), []);
    assert.match((await train("--cb_adf"))[0], /infers no types/);
  },

  async "datasets are copied, appended, sliced, shuffled, partitioned and batched"() {
    const all = [0, 1, 2, 3, 4, 5, 6];
    const dataset = await Dataset.fromColumns({ label: all.slice(0, 4) });
    const copy = dataset.slice();
    dataset.append(await Dataset.fromLibsvm("4\n5\n6"));
    assert.deepEqual([labels(dataset), copy.length, labels(dataset.slice(-3, 6))], [all, 4, [4, 5]]);
    assert.deepEqual(dataset.partition(3).map(labels), [
      [0, 1],
      [2, 3],
      [4, 5, 6],
    ]);
    assert.deepEqual(
      [...dataset.batches(5)].map((batch) => [...batch.labels]),
      [all.slice(0, 5), [5, 6]],
    );
    const shuffled = labels(dataset.shuffled(1));
    assert.deepEqual([labels(dataset.shuffled(1n)), shuffled.toSorted()], [shuffled, all]);
    assert.notDeepEqual(shuffled, all);
  },

  async "bad data is refused by its place, and the dataset works afterwards"() {
    assert.equal((await refuses(() => Dataset.fromLibsvm("1 1:1\n1 age:3"), "invalid_input", /age:3/)).line, 2);
    await refuses(() => Dataset.fromCsv("a\n1", { lable: "a" }), "invalid_options", /lable/);
    await refuses(() => Dataset.fromColumns({ a: [1], b: [1, 2] }), "invalid_input", /length/);
    await refuses(() => Dataset.fromColumns({ a: [1, "b"] }), "invalid_input", /only numbers or only strings/);
    for (const shape of [[3], [2 ** 32 + 1], [-1]]) {
      const array = { data: new ArrayBuffer(8), shape, typestr: "<f4" };
      await refuses(() => Dataset.fromColumns([array]), "invalid_input", /shape/);
    }
    const dataset = await Dataset.fromLibsvm("1 1:1\n5 2:1");
    await refuses(() => Dataset.load(dataset.save().slice(0, -1)), "invalid_file", /cut short/);
    await refuses(() => modelFrom(dataset, "--oaa 2"), "invalid_input", /line 2: class 5/);
    await refuses(() => dataset.partition(0), "invalid_input", /whole number/);
    await refuses(() => [...dataset.batches(0)], "invalid_input", /whole number/);
    assert.equal(dataset.length, 2);
    dataset[Symbol.dispose]();
    await refuses(() => dataset.length, "disposed", /disposed/);
  },
};
