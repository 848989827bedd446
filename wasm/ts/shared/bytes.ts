import { typeName, wrongType } from "./errors.js";

/** The bytes of a `Uint8Array` or an `ArrayBuffer`. `instanceof` would miss those of another frame. */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return typeName(value) === "Uint8Array" ? (value as Uint8Array) : undefined;
  return typeName(value) === "ArrayBuffer" ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** A model's bytes, copied so that the caller may change them while the engine starts. */
export function copyOfModel(model: unknown): Uint8Array {
  const bytes = asBytes(model);
  if (!bytes) throw wrongType("a model as a Uint8Array or an ArrayBuffer", model, "invalid_file");
  return new Uint8Array(bytes);
}

/** Joins pieces into one array. */
export function join(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
