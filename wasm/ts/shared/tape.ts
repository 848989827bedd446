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
const INTEGER = 8;
/** The bytes of a text's tag and length. */
const HEAD = 5;
const MAX_NESTING = 64;

/** The most that one call takes, which leaves room for its parsed form in WebAssembly's 4 GiB. */
export const MAX_BYTES = 256 << 20;
/** Below this length, a loop beats a call of the encoder. */
const SHORT_TEXT = 64;
/** Keys are remembered by where they stand in a value, which is hashed to a slot under this mask. */
const SLOTS = 1023;

const encoder = new TextEncoder();

/** The error for input over {@link MAX_BYTES}. */
export function tooLarge(): LeveretError {
  return new LeveretError("invalid_input", "one call takes at most 256 MiB; learnStream takes any length");
}

/** A buffer that values are written into for the engine, which alone knows what they mean. */
export class Tape {
  /** The buffer's length, which costs more to ask of the buffer. */
  capacity = 1 << 14;
  #bytes = new Uint8Array(this.capacity);
  #view = new DataView(this.#bytes.buffer);
  /** The position of the value being written, from 1, which an error gives as its line. */
  #line = 0;
  readonly #keys = new Array<string>(SLOTS + 1).fill("");
  /** Sixteen bytes for each of those keys. They are ASCII, and so never spell a NaN, whose bits could change. */
  readonly #encodedKeys = new Float64Array(2 * (SLOTS + 1));

  /** Replaces the content with `values`, each in the shape that its JSON would have. */
  record(values: readonly unknown[]): Uint8Array {
    let end = 0;
    for (this.#line = 1; this.#line <= values.length; this.#line++) {
      end = this.#value(end, values[this.#line - 1], "", 0, 0);
    }
    return this.#bytes.subarray(0, end);
  }

  /** Replaces the content with `text` as UTF-8. */
  encode(text: string): Uint8Array {
    if (3 * text.length > this.capacity) return encoder.encode(text);
    return this.#bytes.subarray(0, encoder.encodeInto(text, this.#bytes).written);
  }

  /** Like those below, it writes at `at` and returns where it ended. `key` and `slot` are the enclosing field's. */
  #value(at: number, value: unknown, key: string, slot: number, depth: number): number {
    if (typeof value === "string") return this.#text(at, value);
    if (typeof value === "number") return this.#number(at, value);
    if (typeof value === "bigint") return this.#bigint(at, value);
    if (typeof value === "boolean") return this.#tag(at, value ? TRUE : FALSE);
    if (value === null || value === undefined) return this.#tag(at, NULL);
    if (depth >= MAX_NESTING) throw this.#refusal(key, `holds itself, or is nested over ${MAX_NESTING} deep`);

    const isPlain = value.constructor === Object;
    if (!isPlain && (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value))) {
      const items = value as ArrayLike<unknown>;
      at = this.#tag(at, ARRAY);
      for (let index = 0; index < items.length; index++) {
        const item = items[index];
        at = typeof item === "number" ? this.#number(at, item) : this.#value(at, item, key, slot, depth + 1);
      }
      return this.#tag(at, END);
    }
    const object = value as Record<string, unknown>;
    if (typeof object.toJSON === "function") return this.#value(at, object.toJSON(), key, slot, depth + 1);
    // JSON would make `{}` of a Map or a Promise, and its features would be lost in silence.
    if (!isPlain && typeName(value) !== "Object") {
      throw this.#refusal(key, `is of type ${typeName(value)}; give a plain object, an array or a scalar`);
    }
    at = this.#tag(at, OBJECT);
    slot = (slot * 77) & SLOTS;
    for (const name in object) {
      // biome-ignore lint/suspicious/noPrototypeBuiltins: inside for-in, V8 compiles only this spelling away.
      const field = Object.prototype.hasOwnProperty.call(object, name) ? object[name] : undefined;
      slot = (slot + 1) & SLOTS;
      if (field === undefined) continue;
      at = this.#key(at, name, slot);
      // The usual cases first: a recursive call is never inlined.
      if (typeof field === "string") at = this.#text(at, field);
      else if (typeof field === "number") at = this.#number(at, field);
      else at = this.#value(at, field, name, slot, depth + 1);
    }
    return this.#tag(at, END);
  }

  /** Events and actions repeat their shape, so most keys can be copied from the last time. */
  #key(at: number, key: string, slot: number): number {
    if (at + 16 > this.capacity) this.#grow(at + 16);
    if (this.#keys[slot] !== key || key.length === 0) return this.#newKey(at, key, slot);
    this.#view.setFloat64(at, this.#encodedKeys[2 * slot] as number, true);
    this.#view.setFloat64(at + 8, this.#encodedKeys[2 * slot + 1] as number, true);
    return at + HEAD + key.length;
  }

  #newKey(at: number, key: string, slot: number): number {
    this.#view.setFloat64(at, 0);
    this.#view.setFloat64(at + 8, 0);
    const end = this.#text(at, key);
    if (end === at + HEAD + key.length && end <= at + 16) {
      this.#keys[slot] = key;
      this.#encodedKeys[2 * slot] = this.#view.getFloat64(at, true);
      this.#encodedKeys[2 * slot + 1] = this.#view.getFloat64(at + 8, true);
    }
    return end;
  }

  #text(at: number, text: string): number {
    const length = text.length;
    if (length >= SHORT_TEXT || at + HEAD + length > this.capacity) return this.#anyText(at, text);
    const view = this.#view;
    for (let index = 0; index < length; index++) {
      const unit = text.charCodeAt(index);
      if (unit > 0x7f) return this.#anyText(at, text);
      view.setUint8(at + HEAD + index, unit);
    }
    view.setUint8(at, TEXT);
    view.setUint32(at + 1, length, true);
    return at + HEAD + length;
  }

  #anyText(at: number, text: string): number {
    if (at + HEAD + 3 * text.length > this.capacity) this.#grow(at + HEAD + 3 * text.length);
    const { written } = encoder.encodeInto(text, this.#bytes.subarray(at + HEAD));
    this.#view.setUint8(at, TEXT);
    this.#view.setUint32(at + 1, written, true);
    return at + HEAD + written;
  }

  #number(at: number, number: number): number {
    if (at + 9 > this.capacity) this.#grow(at + 9);
    this.#view.setUint8(at, NUMBER);
    this.#view.setFloat64(at + 1, number, true);
    return at + 9;
  }

  #bigint(at: number, integer: bigint): number {
    if (Number.isSafeInteger(Number(integer))) return this.#number(at, Number(integer));
    const end = this.#text(at, String(integer));
    this.#view.setUint8(at, INTEGER);
    return end;
  }

  #tag(at: number, tag: number): number {
    if (at >= this.capacity) this.#grow(at + 1);
    this.#view.setUint8(at, tag);
    return at + 1;
  }

  #grow(needed: number): void {
    if (needed > MAX_BYTES) throw tooLarge();
    const bytes = new Uint8Array(Math.min(2 * needed, MAX_BYTES));
    bytes.set(this.#bytes);
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
    this.capacity = bytes.length;
  }

  #refusal(key: string, fault: string): LeveretError {
    const line = this.#line;
    return new LeveretError("invalid_input", `line ${line}: ${key ? `\`${key}\`` : "the event"} ${fault}`, { line });
  }
}
