import type { Bindings, NetRows } from "#bindings/net";
import type { Dataset } from "../data/dataset.js";
import { asBytes } from "../shared/bytes.js";
import { LeveretError, typeName, wrongType } from "../shared/errors.js";
import type { Matrix, RowArrays, Rows } from "./rows.js";

/** Copies the rows now, and returns a function that hands them to an instance. */
export function readRows(rows: Rows): (bindings: Bindings) => NetRows {
  const text = typeof rows === "string" ? new TextEncoder().encode(rows) : asBytes(rows)?.slice();
  if (text) return ({ NetRows }) => NetRows.tsv(text);
  if (typeName(rows) !== "Object") throw wrongType("arrays, TSV or a Dataset as rows", rows);
  if ("toCsr" in (rows as Dataset)) {
    const file = (rows as Dataset).save();
    return ({ NetRows }) => NetRows.dataset(file);
  }
  const { inputs, width = widthOf(inputs), targets, weights } = rows as RowArrays;
  const values = flatten(inputs, width).slice();
  if (!Number.isInteger(width) || !width || width < 0 || width >= 2 ** 31) {
    throw new LeveretError("invalid_input", "a flat list of inputs needs a `width`, the inputs of a row");
  }
  const targetValues = targets && flatten(targets, widthOf(targets)).slice();
  const weightValues = weights && flatten(weights, widthOf(weights)).slice();
  return ({ NetRows }) => NetRows.arrays(values, width, targetValues, weightValues);
}

/** Lays the rows one after another. `Float32Array.from` alone would take `null` or `""` for 0. */
export function flatten(matrix: Matrix, width: number | undefined): Float32Array {
  if (typeName(matrix) === "Float32Array") return matrix as Float32Array;
  if (!isList(matrix)) throw wrongType("a list of numbers or of rows", matrix);
  const isNested = isList(matrix[0]);
  const rows = (isNested ? matrix : [matrix]) as ArrayLike<unknown>[];
  const length = (isNested ? width : undefined) ?? rows[0]?.length ?? 0;
  const floats = new Float32Array(rows.length * length);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (!isList(row) || row.length !== length) {
      const cause = `wrong number of columns: the row has ${row?.length ?? 0}, and ${length} are expected`;
      throw new LeveretError("invalid_input", `line ${at + 1}: ${cause}`, { line: at + 1 });
    }
    for (let column = 0; column < length; column++) {
      const cell = row[column];
      if (typeof cell !== "number") throw wrongType(`a number in row ${at + 1}, column ${column + 1}`, cell);
      floats[at * length + column] = cell;
    }
  }
  return floats;
}

function widthOf(matrix: Matrix | undefined): number | undefined {
  const first = matrix?.[0];
  return isList(first) ? first.length : undefined;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
