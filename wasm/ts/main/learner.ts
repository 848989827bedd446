/// <reference lib="esnext.disposable" preserve="true" />

import type { ActionsHandle, LearnerHandle } from "#bindings/leveret";
import { addCatalogue } from "../shared/bandit/offer.js";
import { copyOfModel, join } from "../shared/bytes.js";
import { attempt, checkNumber, LeveretError, wrongType } from "../shared/errors.js";
import { InstanceGuard } from "../shared/guard.js";
import { encode, type Input } from "../shared/input.js";
import { isOneShot, type Log, pieces } from "../shared/log.js";
import { instantiate, type Runtime } from "../shared/module.js";
import type { Options } from "../shared/options.js";
import { readPrediction } from "../shared/packed.js";
import type { Contribution, Prediction, Ranked, Totals, Training } from "../shared/results.js";
import { type Exactly, type PredictionOf, readSettings } from "../shared/settings.js";
import { ActionCache, type Actions } from "./actions.js";
import { mainModule } from "./module.js";

/** What came of choosing an action. */
export interface Outcome {
  /** The action's position, from 0. */
  action: number;
  /** Lower is better: a reward is a negative cost. */
  cost: number;
  /** How likely the action was to be chosen. */
  probability: number;
}

/** What a learner keeps in its instance of the engine. */
interface Instance {
  handle: LearnerHandle;
  cache: ActionCache<ActionsHandle>;
}

/**
 * Any of Vowpal Wabbit's learners that Leveret has, chosen by its flags. It is garbage-collected like any object.
 *
 * @typeParam P - What it predicts.
 * @example
 * ```ts
 * const learner = await Learner.create("--cb_adf --rank_all -q UA");
 * learner.learn("shared |User fan\n|Article music\n0:-1:0.5 |Article sport");
 * const [best] = learner.predict("shared |User fan\n|Article music\n|Article sport"); // best.action is 1
 * ```
 */
export class Learner<P extends Prediction = Prediction> {
  readonly #instance: InstanceGuard<Instance>;

  private constructor(handle: LearnerHandle) {
    const cache = new ActionCache(({ bytes, encoding }) => handle.prepare(bytes, encoding));
    this.#instance = new InstanceGuard({ handle, cache });
  }

  /** A learner that knows nothing yet, from a Vowpal Wabbit argument string or from typed options. */
  static async create<const S extends string | Options = "">(
    settings?: Exactly<S>,
    runtime?: Runtime,
  ): Promise<Learner<PredictionOf<S>>> {
    const options = readSettings(settings ?? "");
    const { LearnerHandle } = await instantiate(mainModule, runtime);
    return new Learner(attempt(() => LearnerHandle.create(options)));
  }

  /**
   * Loads a `.lvr` model, with `settings` laid over its own, such as another `--epsilon`.
   *
   * @typeParam P - What the model predicts, if you know. It is not checked.
   */
  static async load<P extends Prediction = Prediction>(
    model: Uint8Array | ArrayBuffer,
    settings?: string | Options,
    runtime?: Runtime,
  ): Promise<Learner<P>> {
    const bytes = copyOfModel(model);
    const options = readSettings(settings ?? "");
    const { LearnerHandle } = await instantiate(mainModule, runtime);
    return new Learner(attempt(() => LearnerHandle.load(bytes, options)));
  }

  /** Learns one event or many, in as many passes as the flags ask for. After an error, none of them is learned. */
  learn(events: Input): Training {
    const { bytes, encoding } = encode(events);
    return this.#instance.use(({ handle }) => handle.learn(bytes, encoding) as Training);
  }

  /**
   * Learns a log of any length as it arrives, in memory that does not grow. The learner takes other calls
   * meanwhile. After an error, the events before the bad one have been learned.
   *
   * @param log - The log, or a function that opens it. Under `--passes` a stream must come from a function,
   * which is called for each pass.
   */
  async learnStream(log: Log | (() => Log | Promise<Log>)): Promise<Training> {
    if (typeof log !== "function" && isOneShot(log) && /--passes (?!1\b)/.test(this.flags)) {
      throw new LeveretError("invalid_input", "--passes reads the log again; give a function that opens the stream");
    }
    const stream = this.#instance.use(({ handle }) => handle.startStream());
    try {
      for (;;) {
        for await (const piece of pieces(typeof log === "function" ? await log() : log)) {
          this.#instance.use(({ handle }) => stream.push(handle, piece));
        }
        const training = this.#instance.use(({ handle }) => stream.endPass(handle));
        if (training) return training as Training;
      }
    } finally {
      this.#instance.use(() => stream.free());
    }
  }

  /** Predicts one event. Its label, if it has one, is not used. */
  predict(event: Input): P {
    const { bytes, encoding } = encode(event);
    return readPrediction(this.#instance.use(({ handle }) => handle.predict(bytes, encoding))) as P;
  }

  /** Hashes actions once, to be ranked for any number of contexts. Each is an object or a line, without a label. */
  prepare(actions: Input): Actions {
    const source = encode(actions);
    const prepared = this.#instance.use(({ cache }) => cache.add(source));
    if (Array.isArray(actions)) addCatalogue(prepared, actions);
    return prepared;
  }

  /** Ranks prepared actions for a context, which is one object or one line. Needs `--cb_explore_adf` or `--cb_adf`. */
  rank(context: Input, actions: Actions): Ranked[] {
    const { bytes, encoding } = encode(context);
    const numbers = this.#instance.use(({ handle, cache }) => handle.rank(bytes, encoding, cache.get(actions)));
    return readPrediction(numbers) as Ranked[];
  }

  /** Learns what came of choosing one of the prepared actions in a context. */
  learnOutcome(context: Input, actions: Actions, outcome: Outcome): void {
    const action = checkNumber(outcome?.action, "action");
    const cost = checkNumber(outcome.cost, "cost");
    const probability = checkNumber(outcome.probability, "probability");
    const { bytes, encoding } = encode(context);
    this.#instance.use(({ handle, cache }) =>
      handle.learnOutcome(bytes, encoding, cache.get(actions), action, cost, probability),
    );
  }

  /**
   * The features of a score by name, those that move it most first. Their effects add up to the score before any
   * clamp or link.
   *
   * @param choice - An action's position or a class, and 0 for a regression.
   */
  explain(event: Input, choice = 0): Contribution[] {
    checkNumber(choice, "choice");
    const { bytes, encoding } = encode(event);
    return this.#instance.use(({ handle }) => handle.explain(bytes, encoding, choice) as Contribution[]);
  }

  /** The model as `.lvr`. Loading it and going on gives what going on now would. */
  save(): Uint8Array<ArrayBuffer> {
    return join(this.#instance.use(({ handle }) => handle.save()));
  }

  /** Starts the draws of `--cb_sample`, `--cbify` and slots anew. Copies of one model otherwise draw alike. */
  reseed(seed: number | bigint): void {
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) throw wrongType("a whole number as the seed", seed);
    this.#instance.use(({ handle }) => handle.reseed(BigInt(seed)));
  }

  /** The options in force, as an argument string. */
  get flags(): string {
    return this.#instance.use(({ handle }) => handle.flags());
  }

  /** What the model has learned from, over all its runs. */
  get totals(): Totals {
    return this.#instance.use(({ handle }) => handle.totals() as Totals);
  }

  /** What looks wrong with the flags, judging by the events learned since the learner was made or loaded. */
  warnings(): string[] {
    return this.#instance.use(({ handle }) => handle.warnings());
  }

  /** Lets go of the learner's memory now, even if something still refers to the learner. Later calls throw. */
  [Symbol.dispose](): void {
    this.#instance.dispose("learner");
  }
}
