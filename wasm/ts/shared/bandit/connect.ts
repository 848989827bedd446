// The start of a connected bandit.

import { LeveretError } from "../errors.js";
import { InstanceGuard } from "../guard.js";
import type { Runtime, WasmModule } from "../module.js";
import { type BanditParts, openBandit, randomSeed } from "./base.js";
import { Client } from "./client.js";
import { Endpoint, type ServerSettings } from "./endpoint.js";
import type { BanditBindings } from "./handle.js";
import { type BanditOptions, type ConnectOptions, checkConnectOptions } from "./options.js";

/** The milliseconds between two models, with the full key and with a page's. */
const REFRESH = 5000;
const PAGE_REFRESH = 300_000;

/** Asks a server for a bandit's model and its settings, and starts an instance of `module` with them. */
export async function connectBandit(
  module: WasmModule<BanditBindings>,
  url: string | URL,
  connectOptions: ConnectOptions = {},
  runtime?: Runtime,
): Promise<BanditParts> {
  checkConnectOptions(connectOptions);
  const { key, refresh, ...options } = connectOptions;
  const endpoint = new Endpoint(url, key, options.clock);
  const greet = () => endpoint.send(new Uint8Array());
  const { file, etag } = await endpoint.fetchModel().catch(async (error) => {
    if (endpoint.status !== 404) throw error;
    // With the full key, this makes the bandit.
    await greet().catch((other) => Promise.reject(endpoint.status === 403 ? error : other));
    return endpoint.fetchModel();
  });
  const { isPage } = endpoint;
  if (!isPage) {
    const { settings } = await greet();
    checkAgreement(options, settings);
    Object.assign(options, settings, { clock: endpoint.now });
  }

  const parts = await openBandit(module, file, options, runtime);
  const { instance, setup, store } = parts;
  const takeModel = (model: Uint8Array) => {
    if (!isPage) instance.use((bandit) => bandit.swap(model));
    else if (instance.use((bandit) => bandit.rebase(model))) store?.replace("rebase", model);
  };
  // What a page has stored has taken the place of the model.
  if (store) takeModel(file);
  if (!isPage) instance.use((bandit) => bandit.connect(randomSeed()));
  const period = refresh ?? (isPage ? PAGE_REFRESH : REFRESH);
  const ownGuard = isPage ? instance : instance.use((bandit) => new InstanceGuard(bandit));
  return { ...parts, client: new Client({ endpoint, instance: ownGuard, setup, takeModel, etag, refresh: period }) };
}

/** Refuses an option that the server would overrule. */
function checkAgreement(options: BanditOptions, settings: ServerSettings): void {
  for (const [name, value] of Object.entries({ ...settings, store: undefined })) {
    const given = options[name as keyof BanditOptions];
    if (given !== undefined && given !== value) {
      throw new LeveretError(
        "invalid_options",
        `\`${name}\` is set by the server${value === undefined ? "" : `, to ${value}`}`,
      );
    }
  }
}
