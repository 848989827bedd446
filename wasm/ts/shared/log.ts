import { asBytes } from "./bytes.js";
import { wrongType } from "./errors.js";

/** A log of any length, in the format that the flags name. Its chunks may be cut anywhere. */
export type Log =
  | ReadableStream<Uint8Array>
  | ReadableStream<string>
  | AsyncIterable<Uint8Array | string>
  | Blob
  | Uint8Array
  | ArrayBuffer
  | string;

/** The most bytes in a piece, so that it and its parsed form fit in a core's own cache. */
const PIECE = 1 << 16;

/** Whether a log is used up by reading it. */
export function isOneShot(log: Log): boolean {
  return typeof log !== "string" && !asBytes(log) && !isBlob(log);
}

/** The log's bytes, a little at a time. If the caller stops early, a stream is cancelled. */
export async function* pieces(log: Log): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  for await (const chunk of chunks(log)) {
    const bytes = typeof chunk === "string" ? encoder.encode(chunk) : asBytes(chunk);
    if (!bytes) throw wrongType("a log of text or bytes", chunk);
    for (let at = 0; at < bytes.length; at += PIECE) yield bytes.subarray(at, at + PIECE);
  }
}

function chunks(log: Log): AsyncIterable<unknown> | Iterable<unknown> {
  const source = Object(isBlob(log) ? log.stream() : log);
  if (source.getReader) return read(source);
  return Symbol.asyncIterator in source ? source : [log];
}

/** Iterates over a stream, which not every browser's streams do by themselves. */
async function* read(stream: ReadableStream): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

function isBlob(log: Log): log is Blob {
  return typeof (log as Blob | undefined)?.stream === "function";
}
