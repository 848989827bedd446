// Trains one model twice: on the processor, and then on the GPU, so that neither slows the other.

import { expose } from "comlink";
import { type Learned, Trainer } from "leveret/gpu";
import { clickLog } from "./clicks";

const FLAGS = "--loss_function logistic -q ui -l 0.1";
const PASSES = 10;

export type Device = "cpu" | "gpu";

async function race(rows: number, devices: Device[], report: (device: Device, pass: Learned) => Promise<void> | void) {
  const log = clickLog(rows);
  const minibatch = Math.min(16_384, rows / 2);
  for (const device of devices) {
    const trainer = await Trainer.create(FLAGS, { minibatch, device });
    // Parsed once, and kept on the device.
    const clicks = await trainer.prepare(log);
    for (let pass = 0; pass < PASSES; pass++) {
      const learned = await trainer.learn(clicks);
      await report(device, learned);
    }
  }
}

export type Race = typeof race;
expose(race);
