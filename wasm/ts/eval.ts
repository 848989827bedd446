/**
 * Offline evaluation: what a model would have earned on a log. This entry point has its own `.wasm`, and needs no
 * other. Start at {@link evaluate}, or to keep the models that are learned on the way, at {@link train}.
 * @module
 */

import bind from "#bindings/eval";
import { copyOfModel } from "./bytes.js";
import { type Detected, headOf, readDetected } from "./detect.js";
import { attempt, LeveretError, typeName, wrongType } from "./errors.js";
import { type Findings, readFindings } from "./findings.js";
import { type Log, pieces } from "./log.js";
import { instantiate, type Runtime } from "./module.js";
import type { Options } from "./options.js";
import { readSettings } from "./settings.js";
import { type CsvOptions, setEach } from "./tables.js";

export type { Detected } from "./detect.js";
export type { Doubt, Estimate, Findings, PolicyFindings, Verdict } from "./findings.js";

/** A `Bandit` or a `Learner`, or a model file of Leveret or of Vowpal Wabbit. */
export type Model = { save(): Uint8Array } | Uint8Array | ArrayBuffer;

/** What to evaluate, and how to read the log. */
export interface EvaluateOptions {
  /** Models by name, as they are at the call. They learn nothing from the log. */
  models?: Readonly<Record<string, Model>> | undefined;
  /** Flags by name. Each starts from nothing, and learns an event after it has been judged on it. */
  policies?: Readonly<Record<string, string | Options>> | undefined;
  /** Flags for input, such as `--dsjson`, and flags to lay over the models' own, such as `--epsilon 0`. */
  settings?: string | Options | undefined;
  /** Reads the log as a table with these columns. */
  csv?: Omit<CsvOptions, "settings"> | undefined;
  /** That a log in which every event has a reward above 0 was not filtered to be so. */
  completeLog?: boolean | undefined;
  /** Is told how far the job has come, at least every 64 KiB. If it throws, the job ends with that error. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** How much of a log has been read. */
export interface Progress {
  /** Its bytes. */
  bytes: number;
  /** Its events that had an outcome. */
  events: number;
}

/** What to train, and how to read the log. */
export interface TrainOptions<Name extends string = string> extends Omit<EvaluateOptions, "models"> {
  /** Flags by name. Each starts from nothing, and learns an event after it has been judged on it. */
  policies: Readonly<Record<Name, string | Options>>;
}

/** The end of {@link train}. */
export interface Trained<Name extends string = string> {
  /** What each policy would have earned while it learned. */
  findings: Findings;
  /** Each policy's model, as `.lvr`. */
  models: Record<Name, Uint8Array<ArrayBuffer>>;
}

/**
 * Estimates what each model and policy would have earned on a log, and whether it beats the policy that made the
 * log. The log is read once, in memory that does not grow with it. To cancel, abort the log's stream.
 *
 * @param runtime - Its `wasm` is `leveret/eval.wasm`.
 * @example
 * ```ts
 * const { policies, warnings } = await evaluate(file, { models: { next: bandit }, settings: "--dsjson" });
 * if (policies[0].verdict === "better") ship(bandit.save());
 * ```
 */
export function evaluate(log: Log, options: EvaluateOptions = {}, runtime?: Runtime): Promise<Findings> {
  return run(log, options, runtime);
}

/**
 * {@link evaluate}, which also hands back the model that each policy has learned. One pass over the log does both.
 *
 * @example
 * ```ts
 * const { options } = await detect(file);
 * const { findings, models } = await train(file, options);
 * if (findings.policies[0].verdict === "better") bandit.swap(models.auto);
 * ```
 */
export async function train<Name extends string>(
  log: Log,
  options: TrainOptions<Name>,
  runtime?: Runtime,
): Promise<Trained<Name>> {
  const names = Object.keys(plain(plain(options, "options").policies, "flags by name"));
  if ("models" in options) throw new LeveretError("invalid_options", "`models` is not an option of train");
  const files: Uint8Array[] = [];
  const findings = await run(log, options, runtime, files);
  return {
    findings,
    models: Object.fromEntries(names.map((name, at) => [name, files[at]])) as Trained<Name>["models"],
  };
}

/**
 * Works out from a log's first 4 MiB how to read it, and which flags suit it. It refuses no text: {@link train} says
 * what is wrong with one that is no log. A stream is used up.
 *
 * @param options - A table's roles, if they are not to be guessed from its header.
 */
export async function detect(
  log: Log,
  options: Pick<EvaluateOptions, "csv"> = {},
  runtime?: Runtime,
): Promise<Detected> {
  const { csv = {}, ...unknown } = plain(options, "options");
  for (const name in unknown) throw new LeveretError("invalid_options", `\`${name}\` is not an option of detect`);
  const { Plan, Options } = await start(runtime);
  const [head, isWhole] = await headOf(log, Plan.sample());
  return attempt(() => {
    const plan = new Plan(new Options(""), false, false);
    setEach(plan, csv);
    return readDetected(plan.detect(head, isWhole), csv);
  });
}

async function run(log: Log, options: EvaluateOptions, runtime?: Runtime, learned?: Uint8Array[]): Promise<Findings> {
  const { models = {}, policies = {}, settings = "", ...rest } = plain(options, "options");
  const { csv, completeLog, onProgress, ...unknown } = rest;
  for (const name in unknown) throw new LeveretError("invalid_options", `\`${name}\` is not an option of evaluate`);
  const files = Object.entries(plain(models, "models by name")).map(([name, model]) => [name, fileOf(model)] as const);
  const flags = Object.entries(plain(policies, "flags by name")).map(([name, it]) => [name, readSettings(it)] as const);
  const configure = readSettings(settings);

  const { Plan, Options } = await start(runtime);
  const trial = attempt(() => {
    const plan = new Plan(configure(Options), !!csv, !!completeLog);
    setEach(plan, csv ?? {});
    for (const [name, file] of files) blaming(name, () => plan.model(name, file));
    for (const [name, configure] of flags) blaming(name, () => plan.policy(name, configure(Options)));
    return plan.start();
  });
  let bytes = 0;
  for await (const piece of pieces(log)) {
    attempt(() => trial.push(piece));
    bytes += piece.length;
    onProgress?.({ bytes, events: trial.events() });
  }
  return readFindings(attempt(() => trial.finish(learned)));
}

function start(runtime?: Runtime) {
  return instantiate(bind, () => new URL("./eval.wasm", import.meta.url), runtime);
}

function plain<T extends object>(value: T, expected: string): T {
  if (typeName(value) !== "Object") throw wrongType(`an object of ${expected}`, value, "invalid_options");
  return value;
}

function fileOf(model: Model): Uint8Array {
  return "save" in Object(model) ? (model as { save(): Uint8Array }).save() : copyOfModel(model);
}

/** An error names the model or policy that it is about. */
function blaming(name: string, call: () => void): void {
  try {
    attempt(call);
  } catch (cause) {
    const { code, message } = cause as LeveretError;
    throw new LeveretError(code, `${name}: ${message}`, { cause });
  }
}
