// An offer as the engine takes it, and the catalogues that it may have for its actions.

import { LeveretError, wrongType } from "../errors.js";
import { encode } from "../input.js";
import type { Action, Catalogue, Offer } from "./types.js";

/** An offer whose parts have been checked. */
export interface EncodedOffer<A> {
  /** A tape with the context, and then the array of actions. It lasts only until the next call. */
  request: Uint8Array;
  actions: readonly A[];
  id: string | undefined;
  subject: string | undefined;
}

const KEYS = ["context", "actions", "id", "subject", "count", "deferred"];

/** The actions of each catalogue, with their tape once a bandit has needed it. */
const catalogues = new WeakMap<object, { actions: readonly Action[]; tape?: Uint8Array }>();

/** Copies actions, to be offered for any number of contexts. */
export function prepare<A extends Action>(actions: readonly A[]): Catalogue<A> {
  if (!Array.isArray(actions)) throw wrongType("an array of actions", actions);
  const catalogue = Object.freeze({ count: actions.length }) as Catalogue<A>;
  catalogues.set(catalogue, { actions: [...actions], tape: encode([rowsOf(actions)]).bytes.slice() });
  return catalogue;
}

/** Lets what a `Learner` has prepared from an array of objects serve a bandit too. */
export function addCatalogue(catalogue: object, actions: readonly Action[]): void {
  catalogues.set(catalogue, { actions: [...actions] });
}

/** Checks an offer, and encodes its request. A misspelled key is refused, since its part would be left out in silence. */
export function encodeOffer<A extends Action>(offer: Offer<A>): EncodedOffer<A> {
  for (const key in offer) {
    if (!KEYS.includes(key)) {
      throw new LeveretError("invalid_input", `\`${key}\` is not a key of an offer, which has ${KEYS.join(", ")}`);
    }
  }
  const context = offer?.context ?? {};
  const ids = { id: textOf(offer?.id, "`id`"), subject: textOf(offer?.subject, "`subject`") };
  if (Array.isArray(offer?.actions)) {
    return { request: encode([context, rowsOf(offer.actions)]).bytes, actions: offer.actions, ...ids };
  }
  const catalogue = catalogues.get(offer?.actions);
  if (!catalogue) throw wrongType("an array or a catalogue of objects as `actions`", offer?.actions);
  catalogue.tape ??= encode([rowsOf(catalogue.actions)]).bytes.slice();
  const start = encode([context]).bytes;
  const request = new Uint8Array(start.length + catalogue.tape.length);
  request.set(start);
  request.set(catalogue.tape, start.length);
  return { request, actions: catalogue.actions as readonly A[], ...ids };
}

/** An id as text. It may be a whole number, as long as that has all its digits. */
export function textOf(id: unknown, name: string): string | undefined {
  if (id === undefined || id === null) return undefined;
  if (typeof id === "string" || typeof id === "bigint" || Number.isSafeInteger(id)) return String(id);
  throw wrongType(`a string or a whole number as ${name}`, id);
}

/** An action that is a string or a number stands for `{ id: it }`. */
function rowsOf(actions: readonly Action[]): readonly Action[] {
  return actions.map((id) => (typeof id === "string" || typeof id === "number" ? { id } : id));
}
