/// <reference lib="esnext.disposable" preserve="true" />

import type { GpuOptimizer } from "#bindings/gpu";
import { attemptAsync, checkNumber, typeName, wrongType } from "../shared/errors.js";
import { instantiate, type Runtime } from "../shared/module.js";
import { gpuModule } from "./module.js";
import { CallQueue } from "./queue.js";

/** An update rule. The penalty is `l1 * |w| + l2 * w^2 / 2`, and is applied as a proximal step. */
export interface Rule {
  /** How a gradient becomes a step. */
  method: "sgd" | "adagrad" | "adam" | "ftrl";
  /** The step size. */
  rate: number;
  /** The L1 penalty. The default is 0. */
  l1?: number | undefined;
  /** The L2 penalty. The default is 0. */
  l2?: number | undefined;
}

/** Weights and their rule's state, kept on WebGPU, for gradients that you work out. */
export class Optimizer {
  readonly #queue: CallQueue<GpuOptimizer>;

  private constructor(optimizer: GpuOptimizer) {
    this.#queue = new CallQueue(optimizer);
  }

  /** Starts from a copy of these weights. */
  static async create(weights: Float32Array, rule: Rule, runtime?: Runtime): Promise<Optimizer> {
    const first = copyOfFloats(weights);
    const { method, rate, l1 = 0, l2 = 0 } = { ...rule };
    const checked = {
      method: String(method),
      rate: checkNumber(rate, "rate"),
      l1: checkNumber(l1, "l1"),
      l2: checkNumber(l2, "l2"),
    };
    const { GpuOptimizer } = await instantiate(gpuModule, runtime);
    return new Optimizer(await attemptAsync(() => GpuOptimizer.create(first, checked)));
  }

  /** Moves the weights against the gradient. It does not wait for the device. */
  async step(gradient: Float32Array): Promise<void> {
    const copy = copyOfFloats(gradient);
    return this.#queue.run((optimizer) => optimizer.step(copy));
  }

  /** Brings the weights back. */
  weights(): Promise<Float32Array> {
    return this.#queue.run((optimizer) => optimizer.weights());
  }

  /** Lets go of the device, once the calls so far are answered. Later calls fail. */
  [Symbol.dispose](): void {
    this.#queue.dispose("optimizer", (optimizer) => optimizer.close());
  }
}

/** The weighted average of models' weights. A model's `say` is how much it counts: one number, or one for each weight. */
export async function average(
  models: readonly { weights: Float32Array; say: number | Float32Array }[],
  runtime?: Runtime,
): Promise<Float32Array> {
  if (!Array.isArray(models)) throw wrongType("an array of models", models);
  const copies = models.map((model) => ({
    weights: copyOfFloats(model?.weights),
    say: typeof model.say === "number" ? model.say : copyOfFloats(model.say),
  }));
  const { GpuAverage } = await instantiate(gpuModule, runtime);
  return attemptAsync(async () => {
    const mean = await GpuAverage.create(copies[0]?.weights.length ?? 0);
    for (const { weights, say } of copies) {
      if (typeof say === "number") mean.addWithShare(weights, say);
      else mean.addWithShares(weights, say);
    }
    return mean.finish();
  });
}

function copyOfFloats(floats: Float32Array): Float32Array {
  if (typeName(floats) !== "Float32Array") throw wrongType("a Float32Array", floats);
  return floats.slice();
}
