import { BaseBandit, openBandit } from "../shared/bandit/base.js";
import { connectBandit } from "../shared/bandit/connect.js";
import type { BanditOptions, ConnectOptions } from "../shared/bandit/options.js";
import { copyOfModel } from "../shared/bytes.js";
import type { Runtime } from "../shared/module.js";
import { mainModule } from "./module.js";

/**
 * Chooses actions, waits for their rewards, and learns from them.
 *
 * @example
 * ```ts
 * const bandit = await Bandit.create();
 * const decision = bandit.choose({ context: { plan: "pro" }, actions: [{ id: "a" }, { id: "b" }] });
 * bandit.reward(decision.id, 1); // now, or much later
 * ```
 */
export class Bandit extends BaseBandit {
  /** A bandit that knows nothing yet, with the recommended policy unless `flags` ask for another. */
  static async create(options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await openBandit(mainModule, undefined, options, runtime));
  }

  /** Loads what {@link save} or {@link checkpoint} gave, or any `.lvr` model that explores among actions. */
  static async load(model: Uint8Array | ArrayBuffer, options?: BanditOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await openBandit(mainModule, copyOfModel(model), options, runtime));
  }

  /**
   * A bandit of `leveret serve`, by a URL such as `http://localhost:8383/v1/bandits/home`. It chooses here, sends its
   * decisions and rewards in batches, and takes each new model. While the server is away, it goes on choosing. With a
   * page's key it sends nothing, and learns for itself on top of each model.
   */
  static async connect(url: string | URL, options?: ConnectOptions, runtime?: Runtime): Promise<Bandit> {
    return new Bandit(await connectBandit(mainModule, url, options, runtime));
  }
}
