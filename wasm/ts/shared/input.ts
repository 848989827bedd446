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

/** What an input's bytes are. The numbers are those of `Encoding` in src/js/input.rs. */
export const Encoding = { Text: 0, Tape: 1 } as const;

/** An {@link Input} as the engine takes it. */
export interface Encoded {
  bytes: Uint8Array;
  encoding: (typeof Encoding)[keyof typeof Encoding];
}

/** A tape that has grown past this is let go after its call. */
const KEPT_CAPACITY = 1 << 20;

/** The tape for the next call. It is absent while in use, because a getter of the input may call a learner too. */
let idle: Tape | undefined;

/** Encodes an input in a buffer that is reused, so the bytes last only until the next call. */
export function encode(input: Input): Encoded {
  const tape = idle ?? new Tape();
  idle = undefined;
  const encoded = encodeOn(tape, input);
  if (tape.capacity <= KEPT_CAPACITY) idle = tape;
  if (encoded.bytes.length > MAX_BYTES) throw tooLarge();
  return encoded;
}

/** A copy whose bytes outlast the next call, and any change that the caller makes to the input. */
export function copyOfEncoded({ bytes, encoding }: Encoded): Encoded {
  return { bytes: new Uint8Array(bytes), encoding };
}

function encodeOn(tape: Tape, input: Input): Encoded {
  if (typeof input === "string") return { bytes: tape.encode(input), encoding: Encoding.Text };
  // Plain objects are the usual case, and skip the slower test for bytes.
  const bytes = input?.constructor === Object ? undefined : asBytes(input);
  if (bytes) return { bytes, encoding: Encoding.Text };
  if (typeof input !== "object" || !input || Symbol.asyncIterator in input) {
    throw wrongType("text, bytes or objects (streams go to learnStream)", input);
  }
  return { bytes: tape.record(Array.isArray(input) ? input : [input]), encoding: Encoding.Tape };
}
