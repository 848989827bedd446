// Datasets beside what only Node can run: Apache Arrow's own library, and the command line.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import * as arrow from "apache-arrow";
import { PROGRAM, Project } from "./support/project.js";

const project = new Project({ "api.js": 'export * from "leveret"; export * from "leveret/data";' });
const { Dataset, Learner } = await project.import("api.js");
const csrOf = async (...source) => (await Dataset.fromColumns(...source)).toCsr();

describe("leveret/data", () => {
  it("reads Arrow vectors with nulls, in chunks and in slices, as the arrays that they stand for", async () => {
    const numbers = Array.from({ length: 21 }, (_, row) => (row % 4 === 1 ? null : row));
    const as = (convert) => numbers.map((cell) => (cell === null ? null : convert(cell)));
    const kinds = [
      ...[arrow.Int8, arrow.Uint16, arrow.Int32, arrow.Float16, arrow.Float32, arrow.Float64].map((type) => [
        numbers,
        new type(),
      ]),
      [as(BigInt), new arrow.Int64()],
      [as((cell) => cell % 3 === 0), new arrow.Bool()],
      [as((cell) => `word ${cell % 3}`), new arrow.Utf8()],
      [as((cell) => `word ${cell % 3}`), new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32())],
    ];
    for (const [cells, type] of kinds) {
      const whole = arrow.vectorFromArray(cells, type);
      const vector = whole.slice(3, 14).concat(whole.slice(14, 20));
      assert.deepEqual(await csrOf({ x: vector }), await csrOf({ x: cells.slice(3, 20) }), String(type));
    }
  });

  it("gives booleans other fields than the numbers that they stand for", async () => {
    const booleans = await Dataset.fromColumns({ fan: [true, null, false] });
    const numbers = await Dataset.fromColumns({ fan: [1, null, 0] });
    assert.deepEqual(booleans.toCsr(), numbers.toCsr());
    assert.notDeepEqual(booleans.save(), numbers.save());
  });

  it("reads an Arrow table, less the columns that it is told to ignore", async () => {
    const columns = {
      y: Float32Array.of(1, 0),
      town: ["Basel", "Bern"],
      query: BigUint64Array.of(2n ** 63n, 2n ** 63n + 1n),
    };
    const table = arrow.tableFromArrays({ ...columns, day: [new Date(0), new Date(1)] });
    const roles = { label: "y", group: "query" };
    await assert.rejects(csrOf(table, roles), /Timestamp.* is not numbers/);
    const csr = await csrOf(arrow.tableFromIPC(arrow.tableToIPC(table)), { ...roles, ignore: ["day"] });
    assert.deepEqual([csr, [...csr.groups]], [await csrOf(columns, roles), [0, 1, 2]]);
  });

  it("shares .lvd files and models with the command line", async () => {
    const leveret = (words) => project.run(PROGRAM, ...words.split(" "));
    const text = "2 qid:1 1:0.5 99999999999:2\n0 qid:1 2:1\n1 qid:2 1:1\n0 qid:2 2:3\n";
    project.write({ "a.svm": text, "ours.lvd": (await Dataset.fromLibsvm(text)).save() });
    leveret("convert --libsvm -d a.svm -o theirs.lvd");
    leveret("--cb_adf -d ours.lvd -f model.lvr --quiet");
    const { learner } = await (await Dataset.load(project.read("theirs.lvd"))).train(await Learner.create("--cb_adf"));
    assert.deepEqual(learner.save(), project.read("model.lvr"));
  });
});
