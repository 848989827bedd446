// A visitor's file as a stream, so that it is never in memory whole.

/** The file's text as UTF-8, even if it is gzipped or a spreadsheet's UTF-16. */
export async function open(
  file: Blob,
  onRead?: (bytes: number) => void,
): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  // The first two bytes, in decimal, show gzip or a byte-order mark.
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const stream = file.stream().pipeThrough(
    new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
      transform(chunk, next) {
        onRead?.(chunk.length);
        next.enqueue(chunk);
      },
    }),
  );
  if (mark === "31,139") return stream.pipeThrough(new DecompressionStream("gzip"));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  return encoding ? stream.pipeThrough(new TextDecoderStream(encoding)).pipeThrough(new TextEncoderStream()) : stream;
}

/** The start of the file's text from a line on. Lines count from 1. */
export async function excerpt(file: Blob, line: number, lines: number): Promise<string> {
  const LENGTH = 2000;
  const reader = (await open(file)).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  let skipped = 0;
  while (text.length < LENGTH) {
    const { value } = await reader.read();
    if (value === undefined) break;
    const parts = value.split("\n");
    text += parts.slice(Math.max(0, line - 1 - skipped)).join("\n");
    skipped += parts.length - 1;
  }
  await reader.cancel();
  return text
    .slice(0, LENGTH)
    .split(/\r\n?|\n/, lines)
    .join("\n")
    .trimEnd();
}
