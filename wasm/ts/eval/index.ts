/**
 * Offline evaluation: what a model would have earned on a log. This entry point has its own `.wasm`, and needs no
 * other. Start at {@link evaluate}, or to keep the models that are learned on the way, at {@link train}.
 * @module
 */

import "../shared/all.js";

import bind from "#bindings/eval";
import file from "#files/eval";
import { copyOfModel, join } from "../shared/bytes.js";
import { attempt, LeveretError, typeName, wrongType } from "../shared/errors.js";
import { type Log, pieces } from "../shared/log.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Options } from "../shared/options.js";
import { readSettings } from "../shared/settings.js";
import { type CsvOptions, readTableOptions } from "../shared/tables.js";
import type { Detected, Findings } from "./reports.js";

export type * from "./reports.js";

const evalModule = { bind, file };

/** A `Bandit` or a `Learner`, or a model file of Leveret or of Vowpal Wabbit. */
export type Model = { save(): Uint8Array } | Uint8Array | ArrayBuffer;

/** What to evaluate, and how to read the log. */
export interface EvaluateOptions {
  /** Models by name, as they are at the call. They learn nothing from the log. */
  models?: Readonly<Record<string, Model>> | undefined;
  /**
   * Flags by name. Each starts from nothing, and learns an event after it has been judged on it. That measures the model
   * which this log teaches, and not what the flags would earn live.
   */
  policies?: Readonly<Record<string, string | Options>> | undefined;
  /** Flags for input, such as `--dsjson`, and flags to lay over the models' own, such as `--epsilon 0`. */
  settings?: string | Options | undefined;
  /** Reads the log as a table with these columns. */
  csv?: Omit<CsvOptions, "settings"> | undefined;
  /** States that a log in which every event has a reward above 0 was not filtered to be so. */
  completeLog?: boolean | undefined;
  /** Fields of the context, for each of whose values every candidate's gain is given too. */
  by?: string | readonly string[] | undefined;
  /** A table's column with another policy's probability for the logged action. That policy is then a candidate too. */
  targetProbability?: string | undefined;
  /** The same for a column, or a field of the context, with another policy's action. */
  targetAction?: string | undefined;
  /** Finds what the models and policies would have earned live, learning from their own choices. */
  exploreEval?: boolean | undefined;
  /** Also says of each model which fields matter, and what it prefers for whom. It slows the reading. */
  explain?: boolean | undefined;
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
export interface TrainOptions<Name extends string = string> extends Omit<EvaluateOptions, "models" | "exploreEval"> {
  /** Flags by name. Each starts from nothing, and learns an event after it has been judged on it. */
  policies: Readonly<Record<Name, string | Options>>;
}

/** The result of {@link train}. */
export interface Trained<Name extends string = string> {
  /** What each policy's model would have earned while this log taught it. */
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
  checkObject(options, "options");
  checkObject(options.policies, "flags by name");
  const names = Object.keys(options.policies);
  for (const name of ["models", "exploreEval"]) {
    if (name in options) throw new LeveretError("invalid_options", `\`${name}\` is not an option of train`);
  }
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
  checkObject(options, "options");
  const { csv = {}, ...unknown } = options;
  refuseUnknown(unknown, "detect");
  const bindings = await instantiate(evalModule, runtime);
  const { head, isWhole } = await readHead(log, bindings.sampleSize());
  const detected: Detected = attempt(() => bindings.detect(head, isWhole, readTableOptions(csv)));
  // The engine hands back only the roles, and not an option such as the separator.
  if (detected.options.csv) detected.options.csv = { ...csv, ...detected.options.csv };
  return detected;
}

/** Evaluates. `learned` gets the model of each policy. */
async function run(log: Log, options: EvaluateOptions, runtime?: Runtime, learned?: Uint8Array[]): Promise<Findings> {
  checkObject(options, "options");
  const { models = {}, policies = {}, settings = "", csv, onProgress, ...rest } = options;
  const { completeLog, by = [], targetProbability, targetAction, exploreEval, explain, ...unknown } = rest;
  refuseUnknown(unknown, "evaluate");
  checkObject(models, "models by name");
  checkObject(policies, "flags by name");
  const files = Object.entries(models).map(([name, model]) => ({ name, file: fileOf(model) }));
  const policySettings = Object.entries(policies).map(([name, flags]) => ({ name, flags: readSettings(flags) }));
  const inputSettings = readSettings(settings);
  const tableOptions = csv ? readTableOptions(csv) : undefined;

  const { EvalBuilder } = await instantiate(evalModule, runtime);
  const questions = {
    completeLog: Boolean(completeLog),
    by: [by].flat(),
    targetProbability,
    targetAction,
    exploreEval: Boolean(exploreEval),
    explain: Boolean(explain),
  };
  const builder = attempt(() => new EvalBuilder(inputSettings, tableOptions, questions));
  for (const { name, file } of files) attemptFor(name, () => builder.addModel(name, file));
  for (const { name, flags } of policySettings) attemptFor(name, () => builder.addPolicy(name, flags));
  const evaluation = attempt(() => builder.start());

  let bytes = 0;
  for await (const piece of pieces(log)) {
    attempt(() => evaluation.push(piece));
    bytes += piece.length;
    onProgress?.({ bytes, events: evaluation.events() });
  }
  return attempt(() => evaluation.finish(learned));
}

/** The log's first `length` bytes, and whether they are all of it. */
async function readHead(log: Log, length: number): Promise<{ head: Uint8Array; isWhole: boolean }> {
  const copies: Uint8Array[] = [];
  let room = length;
  for await (const piece of pieces(log)) {
    // A stream may use its buffer again.
    copies.push(new Uint8Array(piece.subarray(0, room)));
    room -= piece.length;
    if (room < 0) break;
  }
  return { head: join(copies), isWhole: room >= 0 };
}

function checkObject(value: unknown, content: string): void {
  if (typeName(value) !== "Object") throw wrongType(`an object of ${content}`, value, "invalid_options");
}

function refuseUnknown(options: object, call: string): void {
  const [name] = Object.keys(options);
  if (name !== undefined) throw new LeveretError("invalid_options", `\`${name}\` is not an option of ${call}`);
}

function fileOf(model: Model): Uint8Array {
  return "save" in Object(model) ? (model as { save(): Uint8Array }).save() : copyOfModel(model);
}

/** {@link attempt}, with an error that names the model or policy that it is about. */
function attemptFor(name: string, call: () => void): void {
  try {
    attempt(call);
  } catch (cause) {
    const { code, message } = cause as LeveretError;
    throw new LeveretError(code, `${name}: ${message}`, { cause });
  }
}
