import { type Encoded, encode, type Input } from "./input.js";

/** Events as a `Learner` takes them, or a `Dataset` of `leveret/data`. */
export type Events = Input | { save(): Uint8Array };

/** The bytes, which the caller cannot change any more, and the name of their encoding. */
export function copyOfEvents(events: Events): { bytes: Uint8Array; encoding: "Text" | "Tape" | "Dataset" } {
  const { save } = Object(events) as { save?: unknown };
  if (typeof save === "function") return { bytes: save.call(events), encoding: "Dataset" };
  const { bytes, isText } = copyOfRows(events);
  return { bytes, encoding: isText ? "Text" : "Tape" };
}

/** {@link encode}, in bytes that outlast the next call. */
export function copyOfRows(rows: Input): Encoded {
  const { bytes, isText } = encode(rows);
  return { bytes: new Uint8Array(bytes), isText };
}
