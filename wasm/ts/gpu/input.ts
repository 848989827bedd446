import { copyOfEncoded, type Encoded, encode, type Input } from "../shared/input.js";

/** Events as a `Learner` takes them, or a `Dataset` of `leveret/data`. */
export type Events = Input | { save(): Uint8Array };

/** The encoding of a `.lvd` file. The number is that of `EventsEncoding` in src/gpu/events.rs. */
const DATASET = 2;

/** {@link Events} as the engine takes them. */
export interface EncodedEvents {
  bytes: Uint8Array;
  encoding: Encoded["encoding"] | typeof DATASET;
}

/** Encodes events in bytes that the caller cannot change any more. */
export function copyOfEvents(events: Events): EncodedEvents {
  const { save } = Object(events) as { save?: unknown };
  return typeof save === "function" ? { bytes: save.call(events), encoding: DATASET } : copyOfRows(events);
}

/** Encodes rows in bytes that the caller cannot change any more. */
export function copyOfRows(rows: Input): Encoded {
  return copyOfEncoded(encode(rows));
}
