import { asBytes } from "./bytes.js";
import { wrongType } from "./errors.js";
import { MAX_BYTES, Tape, tooLarge } from "./tape.js";

/**
 * Events, a context or actions: as text, as its UTF-8 bytes, as an object, or as an array of objects.
 *
 * Text is Vowpal Wabbit's, or for events JSON under `--json` or `--dsjson`. An object means what its JSON means
 * under `--chain_hash`: a nested object is a namespace, a number is a value, a string is a category, `true` is 1,
 * and an array or typed array of numbers is a dense vector. Fields that start with `_` hold the label, and
 * `_multi` the actions.
 */
export type Input = string | Uint8Array | ArrayBuffer | object | readonly object[];

/** An {@link Input} as the engine takes it. */
export interface Encoded {
  bytes: Uint8Array;
  isText: boolean;
}

/** A tape that has grown past this is let go after its call. */
const KEPT_CAPACITY = 1 << 20;

/** Absent while in use, because a getter of the input may call a learner too. */
let idle: Tape | undefined;

/** The bytes last until the next call. */
export function encode(input: Input): Encoded {
  const tape = idle ?? new Tape();
  idle = undefined;
  const text = typeof input === "string" ? tape.encode(input) : input?.constructor !== Object && asBytes(input);
  if (!text && (typeof input !== "object" || !input || Symbol.asyncIterator in input)) {
    throw wrongType("text, bytes or objects (streams go to learnStream)", input);
  }
  const bytes = text || tape.record(Array.isArray(input) ? input : [input]);
  if (tape.capacity <= KEPT_CAPACITY) idle = tape;
  if (bytes.length > MAX_BYTES) throw tooLarge();
  return { bytes, isText: !!text };
}
