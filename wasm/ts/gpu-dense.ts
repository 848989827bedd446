/// <reference lib="esnext.disposable" preserve="true" />

import type { Descent } from "#bindings/gpu";
import { number, typeName, wrongType } from "./errors.js";
import { awaited, start, Turns } from "./gpu-instance.js";
import type { Runtime } from "./module.js";

/** An update rule. The penalty is `l1 * |w| + l2 * w^2 / 2`, and is applied as a proximal step. */
export interface Rule {
  /** How a gradient becomes a step. */
  method: "sgd" | "adagrad" | "adam" | "ftrl";
  /** The step size. */
  rate: number;
  /** The default is 0. */
  l1?: number | undefined;
  /** The default is 0. */
  l2?: number | undefined;
}

/** Weights and their rule's state, kept on WebGPU, for gradients that you work out. */
export class Optimizer {
  readonly #turns: Turns<Descent>;

  private constructor(descent: Descent) {
    this.#turns = new Turns(descent);
  }

  /** Starts from a copy of these weights. */
  static async create(weights: Float32Array, rule: Rule, runtime?: Runtime): Promise<Optimizer> {
    const [first, { method, rate, l1 = 0, l2 = 0 }] = [copyOfFloats(weights), { ...rule }];
    const numbers = Float32Array.of(number(rate, "rate"), number(l1, "l1"), number(l2, "l2"));
    const { Descent } = await start(runtime);
    return new Optimizer(await awaited(() => Descent.create(first, String(method), numbers)));
  }

  /** Moves the weights against the gradient. It does not wait for the device. */
  async step(gradient: Float32Array): Promise<void> {
    const copy = copyOfFloats(gradient);
    return this.#turns.take((descent) => descent.step(copy));
  }

  /** Brings the weights back. */
  weights(): Promise<Float32Array> {
    return this.#turns.take((descent) => descent.weights());
  }

  /** Lets go of the device, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#turns.dispose("optimizer", (descent) => descent.close());
  }
}

/** The weighted average of models' weights. A model's `say` is one number, or one for each weight. */
export async function average(
  models: readonly { weights: Float32Array; say: number | Float32Array }[],
  runtime?: Runtime,
): Promise<Float32Array> {
  if (!Array.isArray(models)) throw wrongType("an array of models", models);
  const copies = models.map((model) => {
    const say = model?.say;
    return [
      copyOfFloats(model?.weights),
      typeof say === "number" ? say : 0,
      typeof say === "number" ? undefined : copyOfFloats(say),
    ] as const;
  });
  const { Mean } = await start(runtime);
  return awaited(async () => {
    const mean = await Mean.create(copies[0]?.[0].length ?? 0);
    for (const copy of copies) mean.add(...copy);
    return mean.finish();
  });
}

function copyOfFloats(floats: Float32Array): Float32Array {
  if (typeName(floats) !== "Float32Array") throw wrongType("a Float32Array", floats);
  return floats.slice();
}
