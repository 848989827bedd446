import { join } from "./bytes.js";
import { type Log, pieces } from "./log.js";
import type { CsvOptions } from "./tables.js";

/** What the start of a log shows. */
export interface Detected {
  /** Vowpal Wabbit's text or one of its two kinds of JSON, or a table. */
  format: "vw" | "json" | "dsjson" | "csv";
  /** The names in a table's header. */
  columns: string[];
  /** What `train` and `evaluate` take. */
  options: {
    /** The flags for input. */
    settings: string;
    /** A table's roles. Guessed ones may be wrong or missing, so show them to whoever knows the log. */
    csv: Omit<CsvOptions, "settings"> | undefined;
    /** The recommended policy, and a linear one whose model Vowpal Wabbit can load. */
    policies: { auto: string; linear: string };
  };
}

/** What `Plan::detect` of src/eval.rs writes. */
type Reply = [
  flags: [settings: string, auto: string, linear: string],
  columns: string[],
  table: [roles: [string, string][], categorical: string[], ignore: string[], choices: string[], boolean] | null,
];

/** `given` has what the engine does not hand back, such as the separator. */
export function readDetected(json: string, given: object): Detected {
  const [[settings, auto, linear], columns, table]: Reply = JSON.parse(json);
  const options = { settings, csv: undefined, policies: { auto, linear } };
  if (!table) return { format: (settings.match(/(ds)?json/)?.[0] ?? "vw") as Detected["format"], columns, options };
  const [roles, categorical, ignore, choices, isFromZero] = table;
  const firstAction = isFromZero ? 0 : 1;
  const csv = { ...given, ...Object.fromEntries(roles), categorical, ignore, choices, firstAction } as const;
  return { format: "csv", columns, options: { ...options, csv } };
}

/** The log's first `length` bytes, and whether they are all of it. */
export async function headOf(log: Log, length: number): Promise<[Uint8Array, boolean]> {
  const head: Uint8Array[] = [];
  let room = length;
  for await (const piece of pieces(log)) {
    // A copy, since a stream may use its buffer again.
    head.push(new Uint8Array(piece.subarray(0, room)));
    room -= piece.length;
    if (room < 0) break;
  }
  return [join(head), room >= 0];
}
