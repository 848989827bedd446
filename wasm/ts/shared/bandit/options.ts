import { LeveretError, typeName, wrongType } from "../errors.js";
import type { Options } from "../options.js";

/** The settings of a `Bandit`. Only the flags are saved with its model. */
export interface BanditOptions {
  /**
   * More flags for `--auto`, such as `--half_life`, or `--cb_explore_adf` with the flags of another policy. They are
   * laid over those of a model that is loaded or swapped in.
   */
  flags?: string | Options;
  /** How many milliseconds a decision waits for its reward. The default is ten minutes. */
  window?: number;
  /** The reward of a decision that is given none. The default is 0. */
  defaultReward?: number;
  /** How the rewards of a decision combine, or of each of its slots. By default only the first counts. */
  rewards?: "first" | "sum" | "max" | "last";
  /** The share of subjects that get the actions in the order given, for `report()` to compare with. The default is 0. */
  holdout?: number;
  /**
   * How many decisions may wait, for a reward or for their turn to be learned. Past that, the oldest gets the default
   * reward. The default is 1,000,000.
   */
  maxPending?: number;
  /** The same limit for the memory that they hold, up to 2 GiB. The default is 256 MiB. */
  maxPendingBytes?: number;
  /** Is given each decision with its reward as a line of DSJSON, without a line break, when its wait ends. */
  log?: (line: string) => void;
  /** Is given each decision when it is shown, for `leveret join --decisions`. */
  decisionLog?: (line: string) => void;
  /**
   * Keeps the model and the pending decisions in IndexedDB under this name, for all the pages and workers that
   * give it. What is stored there takes the place of a new or loaded model. While storage fails, the bandit works
   * from memory, and `warnings()` says so.
   */
  store?: string;
  /** Fixes the draws and the ids, for a test. Copies that are live must not share a seed. */
  seed?: number | bigint;
  /** Replaces `Date.now`. */
  clock?: () => number;
}

/** The settings of `Bandit.connect`. With the full key, the window, the rewards and the holdout are the server's. */
export interface ConnectOptions extends BanditOptions {
  /** The server's key, if it has one. */
  key?: string;
  /** How many milliseconds pass before it asks for a new model. The default is five seconds, or with a page's key five minutes. */
  refresh?: number;
}

const isLimit = (value: unknown) => typeof value === "number" && value >= 0;
const isFunction = (value: unknown) => typeof value === "function";

/** Whether a value suits each option. */
const CHECKS: Record<keyof BanditOptions, (value: unknown) => boolean> = {
  // `readSettings` checks these, with a message of its own.
  flags: () => true,
  window: isLimit,
  defaultReward: (value) => typeof value === "number" && value >= -Number.MAX_VALUE,
  rewards: (value) => ["first", "sum", "max", "last"].includes(value as string),
  holdout: (value) => isLimit(value) && (value as number) <= 1,
  maxPending: isLimit,
  maxPendingBytes: isLimit,
  log: isFunction,
  decisionLog: isFunction,
  store: (value) => typeof value === "string",
  seed: (value) => typeof value === "bigint" || Number.isInteger(value),
  clock: isFunction,
};

const CONNECT_CHECKS = { ...CHECKS, key: CHECKS.store, refresh: isLimit };

/** {@link checkOptions} for `Bandit.connect`. */
export function checkConnectOptions(options: ConnectOptions): void {
  checkOptions(options, CONNECT_CHECKS);
}

/** Refuses a mistyped or misspelled option, which would otherwise leave its default in force. */
export function checkOptions(options: BanditOptions, checks = CHECKS): void {
  if (typeName(options) !== "Object") throw wrongType("an object of options", options, "invalid_options");
  for (const [name, value] of Object.entries(options)) {
    const isValid = Object.hasOwn(checks, name) && checks[name as keyof BanditOptions](value);
    if (!isValid && value !== undefined) {
      throw new LeveretError("invalid_options", `\`${name}\` is not an option of a Bandit, or cannot be ${value}`);
    }
  }
}
