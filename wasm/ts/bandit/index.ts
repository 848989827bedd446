/**
 * `Bandit` with the recommended policy alone, for a smaller download. It has the calls, the models, the store and the
 * log of the main entry point's, and none of Vowpal Wabbit's learners. Its module is `leveret/bandit.wasm`.
 * @module
 */

import "../shared/all.js";

import bind from "#bindings/bandit";
import file from "#files/bandit";
import { BaseBandit, openBandit } from "../shared/bandit/base.js";
import { connectBandit } from "../shared/bandit/connect.js";
import type { BanditOptions, ConnectOptions } from "../shared/bandit/options.js";
import { copyOfModel } from "../shared/bytes.js";
import type { Runtime } from "../shared/module.js";

export type { BanditOptions, ConnectOptions } from "../shared/bandit/options.js";
export type * from "../shared/bandit/types.js";
export { type ErrorCode, LeveretError } from "../shared/errors.js";
export type { Runtime } from "../shared/module.js";
export type { Options } from "../shared/options.js";
export type { Contribution, Ranked, Totals } from "../shared/results.js";

const banditModule = { bind, file };

/**
 * Chooses actions with the recommended policy, waits for their rewards, and learns from them.
 *
 * @example
 * ```ts
 * const bandit = await Bandit.create();
 * const decision = bandit.choose({ context: { plan: "pro" }, actions: [{ id: "a" }, { id: "b" }] });
 * bandit.reward(decision.id, 1); // now, or much later
 * ```
 */
export class Bandit extends BaseBandit {
  /** A bandit that knows nothing yet. `flags` that ask for another policy are refused. */
  static async create(options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await openBandit(banditModule, undefined, options, runtime));
  }

  /** Loads what {@link save} or {@link checkpoint} gave, or any `.lvr` model of `--auto` that chooses among actions. */
  static async load(model: Uint8Array | ArrayBuffer, options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await openBandit(banditModule, copyOfModel(model), options, runtime));
  }

  /**
   * A bandit of `leveret serve`, by a URL such as `http://localhost:8383/v1/bandits/home`. It chooses here, sends its
   * decisions and rewards in batches, and takes each new model. While the server is away, it goes on choosing. With a
   * page's key it sends nothing, and learns for itself on top of each model.
   */
  static async connect(url: string | URL, options?: ConnectOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await connectBandit(banditModule, url, options, runtime));
  }
}
