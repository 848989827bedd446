/// <reference lib="esnext.disposable" preserve="true" />

import bind, { type DatasetHandle, type DatasetReader } from "#bindings/data";
import file from "#files/data";
import { Learner } from "../main/learner.js";
import { asBytes, join } from "../shared/bytes.js";
import { attempt, LeveretError, wrongType } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Prediction, Training } from "../shared/results.js";
import { readSettings } from "../shared/settings.js";
import { type CsvOptions, type ReadOptions, readTableOptions } from "../shared/tables.js";
import { bytesOf, type ColumnOptions, type Columns, listColumns, toColumnArray } from "./columns.js";

/** Where the two modules come from, for the runtimes in which the package cannot load them by itself. */
export interface DataRuntime extends Runtime {
  /** As `wasm`, for `leveret/data.wasm`. */
  dataWasm?: Runtime["wasm"];
}

/**
 * What each event is: a row, a group of rows to be ranked, a row with the outcome of a numbered action, a decision
 * with a row for each action, or one with slots.
 */
export type Shape = "examples" | "groups" | "numbered" | "decisions" | "slots" | "slates" | "named";

/** The size of a dataset. */
export interface Summary {
  /** Examples, rows of groups, contexts, actions and slots. */
  rows: number;
  /** The highest id or hash plus 1. */
  columns: number;
  /** Features stored, counting a table's explicit zeros. */
  nonzeros: number;
  /** Groups or decisions. A row that stands alone is one. */
  groups: number;
  /** Events that were left out under `--skip_malformed` when it was read. */
  malformed: number;
}

/** A dataset in compressed sparse row form. */
export interface Csr {
  /** Where each row's features start, and where the last row's end. */
  offsets: Uint32Array;
  /** Each feature's column or hash. */
  indices: Uint32Array;
  /** The same, except that a source's ids of over 32 bits are whole. */
  ids: BigUint64Array;
  /** Each feature's value. */
  values: Float32Array;
  /** For each row of a group and each other event: the label or the reward, or NaN if there is none. */
  labels: Float32Array;
  /** The importance weight that goes with each label. */
  weights: Float32Array;
  /** Where each event's rows start, and where the last event's end. */
  groups: Uint32Array;
}

/** The options of a table that take one column each. */
const ROLES = ["label", "weight", "group", "action", "reward", "probability"];

const dataModule = { bind, file, option: "dataWasm" };

/** Text, or its UTF-8 bytes. */
type Text = string | Uint8Array | ArrayBuffer;

/**
 * Events in memory, for any learner that takes their {@link Shape}. It counts in events, so nothing splits a group
 * or a decision. It is garbage-collected like any object.
 *
 * @example
 * ```ts
 * const dataset = await Dataset.fromColumns({ rooms: Uint8Array.of(4, 1), label: [3, 1] });
 * const { learner } = await dataset.shuffled(7).train(await Learner.create("--passes 20 --holdout_off"));
 * learner.predict({ rooms: 4 });
 * ```
 */
export class Dataset {
  /** Datasets that are made from one another share an instance. It is undefined once this one is disposed of. */
  #handle: DatasetHandle | undefined;

  private constructor(handle: DatasetHandle) {
    this.#handle = handle;
  }

  /** Reads `label[:weight] [qid:N] index[:value]...`. */
  static async fromLibsvm(text: Text, options: ReadOptions = {}, runtime?: DataRuntime): Promise<Dataset> {
    return Dataset.#read(options, runtime, (reader) => reader.libsvm(utf8(text)));
  }

  /** Reads CSV or TSV under a header. */
  static async fromCsv(text: Text, options: CsvOptions = {}, runtime?: DataRuntime): Promise<Dataset> {
    return Dataset.#read(options, runtime, (reader) => reader.csv(utf8(text)));
  }

  /** Reads Vowpal Wabbit's text, or under `--json` or `--dsjson` its JSON. */
  static async fromVw(text: Text, options: ReadOptions = {}, runtime?: DataRuntime): Promise<Dataset> {
    return Dataset.#read(options, runtime, (reader) => reader.vw(utf8(text)));
  }

  /** Reads columns of one length, which must not change until it is done. An error's line is the row, from 1. */
  static async fromColumns(columns: Columns, options: ColumnOptions = {}, runtime?: DataRuntime): Promise<Dataset> {
    const { missing, ...rest }: Record<string, unknown> = { ...options };
    if (missing !== undefined && typeof missing !== "number") throw wrongType("a number as `missing`", missing);
    const given = listColumns(columns);
    // A role that is given a column of its own adds that column, under a name.
    for (const role of ROLES) {
      if (!rest[role] || typeof rest[role] === "string") continue;
      given.push({ name: `_${role}`, column: rest[role] });
      rest[role] = `_${role}`;
    }
    // A column that is left out here need not be of a type that can be read. The engine sees to the other names.
    const ignored = new Set(options.ignore);
    rest.ignore = [...ignored].filter((ignoredName) => !given.some(({ name }) => name === ignoredName));
    const kept = given.filter(({ name }) => name === undefined || !ignored.has(name));
    return Dataset.#read(rest, runtime, (reader) => {
      for (const { name, column } of kept) {
        const { data, validity, offset = 0, ...layout } = toColumnArray(column);
        reader.addArray({ ...layout, name, offset }, bytesOf(data), validity);
      }
      return reader.columns(missing);
    });
  }

  /** Loads `.lvd`. */
  static async load(file: Uint8Array | ArrayBuffer, runtime?: DataRuntime): Promise<Dataset> {
    const bytes = asBytes(file);
    if (!bytes) throw wrongType("a dataset as a Uint8Array or an ArrayBuffer", file, "invalid_file");
    const { DatasetHandle } = await instantiate(dataModule, { wasm: runtime?.dataWasm });
    return new Dataset(attempt(() => DatasetHandle.load(bytes)));
  }

  static async #read(
    { settings = "", ...options }: ReadOptions,
    runtime: DataRuntime | undefined,
    read: (reader: DatasetReader) => DatasetHandle,
  ): Promise<Dataset> {
    const flags = readSettings(settings);
    const { DatasetReader } = await instantiate(dataModule, { wasm: runtime?.dataWasm });
    return new Dataset(attempt(() => read(new DatasetReader(flags, readTableOptions(options)))));
  }

  /** The number of events: rows, or groups or decisions if there are any. */
  get length(): number {
    return this.#call((handle) => handle.events());
  }

  /** What each event is. */
  get shape(): Shape {
    return this.#call((handle) => handle.shape() as Shape);
  }

  /** Counts the rows and features. */
  summary(): Summary {
    return this.#call((handle) => handle.summary());
  }

  /** A copy of the arrays. */
  toCsr(): Csr {
    return this.#call((handle) => ({
      offsets: handle.offsets(),
      indices: handle.indices(),
      ids: handle.ids(),
      values: handle.values(),
      labels: handle.labels(),
      weights: handle.weights(),
      groups: handle.groups(),
    }));
  }

  /** The dataset as `.lvd`, which the command line and the Rust crate read too. */
  save(): Uint8Array<ArrayBuffer> {
    return join(this.#call((handle) => handle.save()));
  }

  /** Adds another dataset's events, which must have the same shape and hashing. */
  append(other: Dataset): void {
    if (!(other instanceof Dataset)) throw wrongType("a Dataset", other);
    const file = other.save();
    this.#call((handle) => handle.append(file));
  }

  /** A copy of some of the events, or of all. As for an array, a negative position counts from the end. */
  slice(start = 0, end = this.length): Dataset {
    const { length } = this;
    const clamp = (at: number) => (at < 0 ? Math.max(length + at, 0) : Math.min(at, length));
    return this.#derive((handle) => handle.slice(clamp(checkWhole(start)), clamp(checkWhole(end))));
  }

  /** A copy in an order that depends only on `seed` and the number of events. */
  shuffled(seed: number | bigint): Dataset {
    return this.#derive((handle) => handle.shuffled(typeof seed === "bigint" ? seed : BigInt(checkWhole(seed))));
  }

  /** Copies of up to 65,536 consecutive runs of events, whose lengths differ by at most 1. */
  partition(parts: number): Dataset[] {
    const handles = this.#call((handle) => handle.partition(checkWhole(parts, 1, 2 ** 16)));
    return handles.map((handle) => new Dataset(handle));
  }

  /** The events as arrays, `size` at a time; the last batch may have fewer. */
  *batches(size: number): Generator<Csr, void> {
    for (let start = 0; start < this.length; start += size) {
      const batch = this.slice(start, start + checkWhole(size, 1));
      const arrays = batch.toCsr();
      batch[Symbol.dispose]();
      yield arrays;
    }
  }

  /**
   * A copy of `learner` that has also learned these events, in as many passes as its flags ask for. Under `-t` it
   * only reports the loss. `learner` stays as it was. `warnings` says what looks wrong with the flags or the events.
   */
  async train<P extends Prediction>(
    learner: Learner<P>,
    runtime?: Runtime,
  ): Promise<{ learner: Learner<P>; training: Training; warnings: string[] }> {
    if (!(learner instanceof Learner)) throw wrongType("a Learner", learner);
    const model = learner.save();
    const { flags } = learner;
    const trained: Uint8Array[] = [];
    const warnings: string[] = [];
    const training: Training = this.#call((handle) => handle.train(model, readSettings(flags), trained, warnings));
    return { learner: await Learner.load<P>(join(trained), flags, runtime), training, warnings };
  }

  /** Lets go of the events now, even if something still refers to the dataset. Later calls throw. */
  [Symbol.dispose](): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  #derive(make: (handle: DatasetHandle) => DatasetHandle): Dataset {
    return new Dataset(this.#call(make));
  }

  #call<T>(call: (handle: DatasetHandle) => T): T {
    const handle = this.#handle;
    if (!handle) throw new LeveretError("disposed", "the dataset was disposed of");
    return attempt(() => call(handle));
  }
}

function utf8(text: Text): Uint8Array {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : asBytes(text);
  if (!bytes) throw wrongType("text or bytes", text);
  return bytes;
}

/** Checks that a number is whole and in range. WebAssembly would take NaN for 0, and 1.5 for 1. */
function checkWhole(value: number, lowest = -Infinity, highest = Infinity): number {
  if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
  const range = lowest === -Infinity ? "" : ` from ${lowest} to ${highest}`;
  throw new LeveretError("invalid_input", `expected a whole number${range}, not ${String(value)}`);
}
