// A visitor's file as a stream of text, so that it is never in memory whole.

import { Inflate } from "pako";

type Chunks = AsyncGenerator<Uint8Array>;

const CHUNK = 1 << 18;
/** Compressed bytes are unpacked this many at a time, since each may become a thousand. */
const PACKED_CHUNK = 1 << 14;
/** The most bytes in an excerpt. */
const EXCERPT = 2000;
const LF = 10;
const CR = 13;

/** How files start that the page cannot read, and what to do with each. */
const OTHER_KINDS: [start: RegExp, advice: string][] = [
  [/^(504b0304|d0cf11e0)/, "This is a spreadsheet or a zip archive. Save it as CSV, or unpack it, and drop that here."],
  [/^(50415231|4152524f)/, "This is Parquet or Arrow, which the command line and Python read. Here, save it as CSV."],
  [/^(28b52ffd|fd377a58|425a683)/, "This file is compressed with something other than gzip. Unpack it first."],
  [/^(..)*0[0-8]/, "This is not a text file. A log is CSV, JSON or Vowpal Wabbit's text."],
];

/** The file's text as UTF-8, even if it is gzipped or a spreadsheet's UTF-16. `onRead` is told of the file's own bytes. */
export async function* textOf(file: Blob, onRead?: (bytes: number) => void): Chunks {
  const isGzip = (await startOf(bytesOf(file))).startsWith("1f8b");
  const open = (onRead?: (bytes: number) => void) => (isGzip ? gunzip(bytesOf(file, onRead)) : bytesOf(file, onRead));
  const start = await startOf(open());
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[start.slice(0, 4)];
  if (encoding) return yield* asUtf8(open(onRead), encoding);
  const other = OTHER_KINDS.find(([pattern]) => pattern.test(start));
  if (other) throw new Error(other[1]);
  yield* open(onRead);
}

/** The text with its lines before this one made blank, so that later ones keep their numbers. Lines count from 1. */
export async function* blankBefore(text: Chunks, line: number): Chunks {
  yield new Uint8Array(line - 1).fill(LF);
  yield* fromLine(text, line);
}

/** Up to `count` lines of the file, from this one on. */
export async function excerpt(file: Blob, line: number, count: number): Promise<string[]> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of fromLine(textOf(file), line)) {
    text += decoder.decode(chunk.subarray(0, EXCERPT), { stream: true });
    if (text.length >= EXCERPT / 4) break;
  }
  return text.trimEnd().split(/\r\n?|\n/, count);
}

async function* bytesOf(file: Blob, onRead?: (bytes: number) => void): Chunks {
  for (let at = 0; at < file.size; at += CHUNK) {
    const chunk = new Uint8Array(await file.slice(at, at + CHUNK).arrayBuffer());
    onRead?.(chunk.length);
    yield chunk;
  }
}

/** The first bytes, in hexadecimal. */
async function startOf(chunks: Chunks): Promise<string> {
  const { value = [] } = await chunks.next();
  return Array.from<number, string>(value.slice(0, 64), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The browser's own decompression stops after the first member, and logs that were appended to have many. */
async function* gunzip(chunks: Chunks): Chunks {
  const unpacked: Uint8Array[] = [];
  let member: Inflate | undefined;
  let input = { next_in: 0 };
  for await (let rest of chunks) {
    while (rest.length > 0) {
      // Zeros may pad a member.
      if (!member && rest[0] === 0) {
        rest = rest.subarray(1);
        continue;
      }
      member ??= new Inflate();
      member.onStart = (stream) => (input = stream);
      member.onData = (bytes) => unpacked.push(bytes);
      member.push(rest.subarray(0, PACKED_CHUNK));
      if (member.err) throw new Error(`The gzip file is damaged: ${member.msg}.`);
      if (member.ended) member = undefined;
      rest = rest.subarray(input.next_in);
      yield* unpacked.splice(0);
    }
  }
  if (member) throw new Error("The gzip file is cut short.");
}

async function* asUtf8(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
}

/** A line ends in LF, CRLF or CR alone. */
async function* fromLine(text: Chunks, line: number): Chunks {
  let breaksLeft = line - 1;
  let previous: number | undefined;
  for await (const chunk of text) {
    let at = 0;
    while (at < chunk.length && (breaksLeft > 0 || (previous === CR && chunk[at] === LF))) {
      const byte = chunk[at++];
      if (byte === CR || (byte === LF && previous !== CR)) breaksLeft--;
      previous = byte;
    }
    if (at === chunk.length) continue;
    previous = undefined;
    yield chunk.subarray(at);
  }
}
