/**
 * Datasets from libsvm, CSV, typed arrays and Apache Arrow. This entry point has its own `.wasm`, which only those
 * who call it download. Start at {@link Dataset}.
 * @module
 */

import "../shared/all.js";

export type { CsvOptions, ReadOptions, TableOptions } from "../shared/tables.js";
export type {
  ArrayInterface,
  ArrowTable,
  ArrowVector,
  Column,
  ColumnOptions,
  Columns,
  MaskedColumn,
  NumberArray,
} from "./columns.js";
export { type Csr, type DataRuntime, Dataset, type Shape, type Summary } from "./dataset.js";
