import { LeveretError, typeName } from "./errors.js";

// The format is `Tape`, in core/src/format/object/tape.rs.
const NULL = 0;
const FALSE = 1;
const TRUE = 2;
const NUMBER = 3;
const TEXT = 4;
const OBJECT = 5;
const ARRAY = 6;
const END = 7;
const MAX_NESTING = 64;

/** The most that one call takes, which leaves room for its parsed form in WebAssembly's 4 GiB. */
export const MAX_BYTES = 256 << 20;
/** Below this length, a loop beats a call of the encoder. */
const SHORT_TEXT = 64;

const encoder = new TextEncoder();
const { hasOwnProperty: hasOwn } = Object.prototype;

/** The error for input over {@link MAX_BYTES}. */
export function tooLarge(): LeveretError {
  return new LeveretError("invalid_input", "one call takes at most 256 MiB; learnStream takes any length");
}

/** A buffer that values are written into for the engine, which alone knows what they mean. */
export class Tape {
  #bytes = new Uint8Array(1 << 14);
  #view = new DataView(this.#bytes.buffer);

  /** The bytes that the buffer has grown to. */
  get capacity(): number {
    return this.#bytes.length;
  }

  /** Replaces the content with `values`, each in the shape that its JSON would have. */
  record(values: readonly unknown[]): Uint8Array {
    let end = 0;
    for (let index = 0; index < values.length; index++) end = this.#value(end, values[index], "", 0, index + 1);
    return this.#bytes.subarray(0, end);
  }

  /** Replaces the content with `text` as UTF-8. */
  encode(text: string): Uint8Array {
    if (3 * text.length > this.#bytes.length) return encoder.encode(text);
    return this.#bytes.subarray(0, encoder.encodeInto(text, this.#bytes).written);
  }

  /** Like those below, it writes at `at` and returns where it ended. The other arguments are for errors. */
  #value(at: number, value: unknown, key: string, depth: number, line: number): number {
    if (typeof value === "string") return this.#text(at, value);
    if (typeof value === "number") return this.#number(at, value);
    if (typeof value === "bigint") return this.#number(at, Number(value));
    if (typeof value === "boolean") return this.#tag(at, value ? TRUE : FALSE);
    if (value === null || value === undefined) return this.#tag(at, NULL);
    if (depth >= MAX_NESTING) throw refusal(line, key, `holds itself, or is nested over ${MAX_NESTING} deep`);

    if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
      const items = value as ArrayLike<unknown>;
      at = this.#tag(at, ARRAY);
      for (let index = 0; index < items.length; index++) {
        const item = items[index];
        at = typeof item === "number" ? this.#number(at, item) : this.#value(at, item, key, depth + 1, line);
      }
      return this.#tag(at, END);
    }
    const object = value as Record<string, unknown>;
    if (typeof object.toJSON === "function") return this.#value(at, object.toJSON(), key, depth + 1, line);
    // JSON would make `{}` of a Map or a Promise, and its features would be lost in silence.
    if (object.constructor !== Object && typeName(value) !== "Object") {
      throw refusal(line, key, `is of type ${typeName(value)}; give a plain object, an array or a scalar`);
    }
    at = this.#tag(at, OBJECT);
    for (const name in object) {
      const field = hasOwn.call(object, name) ? object[name] : undefined;
      if (field !== undefined) at = this.#value(this.#text(at, name), field, name, depth + 1, line);
    }
    return this.#tag(at, END);
  }

  #text(at: number, text: string): number {
    const start = at + 5;
    const length = text.length;
    if (start + 3 * length > this.#bytes.length) this.#grow(start + 3 * length);
    const bytes = this.#bytes;
    let written = 0;
    let allUnits = 0;
    for (; written < length && length < SHORT_TEXT; written++) {
      const unit = text.charCodeAt(written);
      bytes[start + written] = unit;
      allUnits |= unit;
    }
    if (written < length || allUnits > 0x7f) written = encoder.encodeInto(text, bytes.subarray(start)).written;
    bytes[at] = TEXT;
    this.#view.setUint32(at + 1, written, true);
    return start + written;
  }

  #number(at: number, number: number): number {
    if (at + 9 > this.#bytes.length) this.#grow(at + 9);
    this.#bytes[at] = NUMBER;
    this.#view.setFloat64(at + 1, number, true);
    return at + 9;
  }

  #tag(at: number, tag: number): number {
    if (at >= this.#bytes.length) this.#grow(at + 1);
    this.#bytes[at] = tag;
    return at + 1;
  }

  #grow(needed: number): void {
    if (needed > MAX_BYTES) throw tooLarge();
    const bytes = new Uint8Array(Math.min(2 * needed, MAX_BYTES));
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }
}

function refusal(line: number, key: string, fault: string): LeveretError {
  return new LeveretError("invalid_input", `line ${line}: ${key ? `\`${key}\`` : "the event"} ${fault}`, { line });
}
