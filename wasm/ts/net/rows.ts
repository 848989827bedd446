import type { Dataset } from "../data/dataset.js";

/** Numbers: a list for each row, or all the rows one after another. */
export type Matrix = ArrayLike<number> | readonly ArrayLike<number>[];

/** Rows in memory. */
export interface RowArrays {
  /** Each row's inputs. */
  inputs: Matrix;
  /** The inputs of a row, if `inputs` is one flat list. */
  width?: number | undefined;
  /** Each row's target or targets. One is positive from 0.5 up. */
  targets?: Matrix | undefined;
  /** Each row's weight, by which its error is multiplied. */
  weights?: ArrayLike<number> | undefined;
}

/** Rows for a net: arrays, BBTools' TSV as text or bytes, or a `Dataset` of `leveret/data`. */
export type Rows = RowArrays | string | Uint8Array | ArrayBuffer | Dataset;
