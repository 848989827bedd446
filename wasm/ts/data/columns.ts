import { asBytes, join } from "../shared/bytes.js";
import { LeveretError, typeName, wrongType } from "../shared/errors.js";
import type { TableOptions } from "../shared/tables.js";

/** A typed array of any kind of number. */
export type NumberArray = ArrayBufferView & ArrayLike<number | bigint>;

/** An Apache Arrow vector of numbers, booleans or strings. Its nulls are missing. */
export interface ArrowVector extends Iterable<unknown> {
  /** Its Arrow type. */
  readonly type: { readonly typeId: number };
  /** Its chunks. */
  readonly data: readonly ArrowChunk[];
}

interface ArrowChunk {
  readonly values: unknown;
  readonly length: number;
  readonly nullCount: number;
  getValid(row: number): boolean;
}

/** An Apache Arrow table or record batch. */
export interface ArrowTable {
  /** The columns' names. */
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  /** The column at this position. */
  getChildAt(index: number): ArrowVector | null;
}

/** Numbers with a mask: row `r` is there if bit `r % 8` of byte `r / 8` is 1. */
export interface MaskedColumn {
  /** A number for each row. */
  values: NumberArray;
  /** The mask. */
  validity: Uint8Array;
}

/** An array as NumPy's array interface describes it. One of two dimensions is a column for each of its columns. */
export interface ArrayInterface {
  /** The buffer, outside which no cell may lie. */
  data: ArrayBuffer | ArrayBufferView;
  /** `[rows]` or `[rows, columns]`. */
  shape: readonly number[];
  /** The byte order, kind and size, such as `<f4`. */
  typestr: string;
  /** In bytes, for each dimension. Without them the rows are packed. */
  strides?: readonly number[] | null | undefined;
  /** The byte at which the first cell starts. */
  offset?: number | undefined;
}

/** The cells of a column. Strings are categories, and `null`, `undefined` and NaN are missing. */
export type Column =
  | NumberArray
  | ArrowVector
  | MaskedColumn
  | ArrayInterface
  | readonly (number | bigint | boolean | null | undefined)[]
  | readonly (string | null | undefined)[];

/** Columns by name, which is hashed as in CSV, or in a list, where each one's index is its position. */
export type Columns = ArrowTable | Readonly<Record<string, Column>> | readonly Column[];

/** How to read columns. A role takes the name of a column, or a column of its own. */
export interface ColumnOptions extends TableOptions<string | Column> {
  /** A value that stands for none, as NaN always does. */
  missing?: number | undefined;
}

/** A column whose type is not checked yet, with its name if it has one. */
export interface NamedColumn {
  name: string | undefined;
  column: unknown;
}

/** A column as the engine takes it. */
export interface ColumnArray extends ArrayInterface {
  /** The mask of {@link MaskedColumn}. */
  validity?: Uint8Array | undefined;
  /** For a column of strings, the word that each number stands for. */
  words?: string[];
}

// Arrow's `typeId` for each kind of number.
const ARROW_INT = 2;
const ARROW_FLOAT = 3;

/** Lists the columns of an object, an array or an Arrow table. */
export function listColumns(columns: Columns): NamedColumn[] {
  if (Array.isArray(columns)) return columns.map((column) => ({ name: undefined, column }));
  const table = columns as ArrowTable;
  if (typeof table?.getChildAt === "function") {
    return table.schema.fields.map(({ name }, at) => ({ name, column: table.getChildAt(at) }));
  }
  if (typeName(columns) !== "Object") throw wrongType("columns in an object, an array or an Arrow table", columns);
  return Object.entries(columns).map(([name, column]) => ({ name, column }));
}

/** Checks a column's type, and gives it as an array. The engine checks that it lies in its buffer. */
export function toColumnArray(column: unknown): ColumnArray {
  if (ArrayBuffer.isView(column)) return ofNumbers(column);
  if (Array.isArray(column)) return ofCells(column);
  const given = Object(column);
  if (Array.isArray(given.data) && given.type) return ofArrow(given);
  if (given.values && asBytes(given.validity)) return { ...ofNumbers(given.values), validity: asBytes(given.validity) };
  if (typeof given.typestr !== "string" || !Array.isArray(given.shape)) throw wrongType("a column", column);
  const { data, shape, typestr, strides, offset = 0 } = given as ArrayInterface;
  // WebAssembly would wrap any other number into one that fits.
  if (![...shape, offset].every((size) => size >>> 0 === size) || strides?.some((step) => (step | 0) !== step)) {
    throw new LeveretError("invalid_input", "an array's shape, strides and offset must be whole numbers of 32 bits");
  }
  return { data, shape, typestr, strides, offset };
}

/** The bytes behind any view or buffer. */
export function bytesOf(data: unknown): Uint8Array {
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : asBytes(data);
  if (!bytes) throw wrongType("a buffer as an array's data", data);
  return bytes;
}

function ofNumbers(values: unknown): ColumnArray {
  const [, kind, bits] = /^(?:Big)?(Int|Uint|Float)(\d+)(?:Clamped)?Array$/.exec(typeName(values)) ?? [];
  if (!kind) throw wrongType("a typed array", values);
  const data = values as NumberArray;
  return { data, shape: [data.length], typestr: `=${kind.charAt(0).toLowerCase()}${Number(bits) / 8}` };
}

function ofArrow(vector: ArrowVector): ColumnArray {
  const { typeId } = vector.type;
  const [first] = vector.data;
  // Arrow gives dates and times as bare numbers, which would pass for features.
  if (!/^(Null|Bool|Int(?!erval)|Uint|Float|(Large)?Utf8|Dictionary)/.test(String(vector.type))) {
    throw new LeveretError("invalid_input", `an Arrow column of ${vector.type} is not numbers, booleans or strings`);
  }
  if (!first || (typeId !== ARROW_INT && typeId !== ARROW_FLOAT)) return ofCells([...vector]);
  // Arrow keeps half-precision floats in a Uint16Array.
  const typestr = ofNumbers(first.values).typestr.replace("u", typeId === ARROW_FLOAT ? "f" : "u");
  const pieces = vector.data.map(({ values, length }) => bytesOf((values as Uint8Array).subarray(0, length)));
  const rows = vector.data.reduce((sum, { length }) => sum + length, 0);
  const hasNulls = vector.data.some(({ nullCount }) => nullCount > 0);
  return { data: join(pieces), shape: [rows], typestr, validity: hasNulls ? maskOf(vector.data, rows) : undefined };
}

function maskOf(chunks: readonly Pick<ArrowChunk, "length" | "getValid">[], rows: number): Uint8Array {
  const mask = new Uint8Array(Math.ceil(rows / 8));
  let row = 0;
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at++, row++) {
      if (chunk.getValid(at)) mask[row >> 3] = (mask[row >> 3] ?? 0) | (1 << (row & 7));
    }
  }
  return mask;
}

function ofBooleans(cells: readonly unknown[]): ColumnArray {
  const { length } = cells;
  const validity = maskOf([{ length, getValid: (row) => typeof cells[row] === "boolean" }], length);
  return { data: Uint8Array.from(cells, Number), shape: [length], typestr: "|b1", validity };
}

function ofCells(cells: readonly unknown[]): ColumnArray {
  if (cells.every((cell) => typeof (cell ?? false) === "boolean")) return ofBooleans(cells);
  const positions = new Map<string, number>();
  const isText = cells.some((cell) => typeof cell === "string");
  const numbers = Float64Array.from(cells, (cell) => {
    if (cell === null || cell === undefined) return Number.NaN;
    if (typeof cell === "string") {
      if (!positions.has(cell)) positions.set(cell, positions.size);
      return positions.get(cell) as number;
    }
    if (isText || !["number", "bigint", "boolean"].includes(typeof cell)) {
      throw wrongType("a column of only numbers or only strings", cell);
    }
    if (typeof cell === "bigint" && BigInt(Number(cell)) !== cell) {
      throw wrongType("a BigInt64Array for large ids", cells);
    }
    return Number(cell);
  });
  return isText ? { ...ofNumbers(numbers), words: [...positions.keys()] } : ofNumbers(numbers);
}
