// The net's training and scoring, in Node and in a page.

import { Net } from "leveret/net";

const DIMS = [23, 96, 40, 56, 9, 1];
const ROWS = 25_600;

/** Rows trained a second, and the microseconds that a row takes to score alone and among many. */
export async function measure() {
  const [width] = DIMS;
  const inputs = Float32Array.from({ length: ROWS * width }, Math.random);
  const targets = Float32Array.from({ length: ROWS }, (_, row) => Number(inputs[row * width] > 0.5));
  const start = performance.now();
  const options = { dims: DIMS, batch_size: 256, batches: 1000, patience: 0 };
  const { net, summary } = await Net.train({ inputs, width, targets }, options);
  const trained = performance.now();
  for (let at = 0; at < inputs.length; at += width) net.predict(inputs.subarray(at, at + width));
  const singly = performance.now();
  net.predict(inputs);
  const each = (milliseconds) => (1000 * milliseconds) / ROWS;
  return {
    rowsPerSecond: (1000 * summary.rows) / (trained - start),
    microsecondsAlone: each(singly - trained),
    microsecondsAmongMany: each(performance.now() - singly),
  };
}
