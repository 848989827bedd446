import type { Catalogue } from "../shared/bandit/types.js";
import { wrongType } from "../shared/errors.js";
import { copyOfEncoded, type Encoded } from "../shared/input.js";

declare const isPrepared: unique symbol;

/** Actions from {@link Learner.prepare}. They are a copy, serve any learner, and need no freeing. Those of an array of objects also serve a `Bandit`. */
export interface Actions extends Catalogue<object> {
  /** How many there are, which is never 0. */
  readonly count: number;
  /** Only `prepare` makes these. */
  readonly [isPrepared]: true;
}

/** How many sets of actions one learner keeps hashed. */
const KEPT = 32;

/** The input that each set of actions was prepared from. */
const sources = new WeakMap<Actions, Encoded>();

/**
 * One learner's hashed actions. Nothing says when the user has dropped a set, so only those last used stay in the
 * engine's memory, and any other is hashed again from its source.
 */
export class ActionCache<Hashed extends { count(): number; free(): void }> {
  /** The hashed sets, the least recently used first. */
  readonly #kept = new Map<Actions, Hashed>();
  readonly #hash: (source: Encoded) => Hashed;

  constructor(hash: (source: Encoded) => Hashed) {
    this.#hash = hash;
  }

  /** Hashes new actions. */
  add(input: Encoded): Actions {
    const source = copyOfEncoded(input);
    const hashed = this.#hash(source);
    const actions = Object.freeze({ count: hashed.count() }) as Actions;
    sources.set(actions, source);
    this.#keep(actions, hashed);
    return actions;
  }

  /** The hashed form of any learner's actions. */
  get(actions: Actions): Hashed {
    const source = sources.get(actions);
    if (!source) throw wrongType("actions from prepare()", actions);
    return this.#keep(actions, this.#kept.get(actions) ?? this.#hash(source));
  }

  #keep(actions: Actions, hashed: Hashed): Hashed {
    this.#kept.delete(actions);
    this.#kept.set(actions, hashed);
    for (const [oldest, itsHashed] of this.#kept) {
      if (this.#kept.size <= KEPT) break;
      this.#kept.delete(oldest);
      itsHashed.free();
    }
    return hashed;
  }
}
