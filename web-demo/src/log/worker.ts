// Reads, trains and evaluates, away from the page's thread.

import { expose } from "comlink";
import { Learner, LeveretError } from "leveret";
import { type Detected, detect, type Findings, type TrainOptions, train } from "leveret/eval";
import { saveVw } from "leveret/vw";
import { blankBefore, excerpt, textOf } from "./file";
import { sampleLog } from "./sample";

/** How to read a file. Whatever is left out is detected. */
export interface Reading {
  /** The line on which a table's header is, from 1. */
  headerLine?: number | undefined;
  csv?: Detected["options"]["csv"];
}

export interface Result {
  findings: Findings;
  /** Each policy's model, by the policy's name. */
  models: Record<string, Uint8Array<ArrayBuffer>>;
  seconds: number;
}

/** A malformed event, with the text of its line. It is returned, since a thrown error would reach the page without that. */
interface Fault {
  cause: string;
  line: string;
}

type Report = (bytes: number, events: number) => void;

/** The least milliseconds between two reports of progress. */
const REPORT_GAP = 100;

const jobs = {
  sampleLog,

  preview: (file: File) => excerpt(file, 1, 10),

  async inspect(file: File, { headerLine = 1, csv }: Reading): Promise<Detected> {
    const log = blankBefore(textOf(file), headerLine);
    const detected = await detect(log, { csv });
    return detected;
  },

  async train(
    file: File,
    { headerLine = 1 }: Reading,
    settings: TrainOptions,
    report: Report,
  ): Promise<Result | Fault> {
    const start = performance.now();
    let bytes = 0;
    let reported = 0;
    const log = blankBefore(
      textOf(file, (more) => (bytes += more)),
      headerLine,
    );
    const onProgress = ({ events }: { events: number }) => {
      if (performance.now() - reported < REPORT_GAP) return;
      reported = performance.now();
      report(bytes, events);
    };
    try {
      const options = { ...settings, explain: true, onProgress };
      const { findings, models } = await train(log, options);
      return { findings, models, seconds: (performance.now() - start) / 1000 };
    } catch (error) {
      if (!(error instanceof LeveretError && error.line)) throw error;
      const [line = ""] = await excerpt(file, error.line, 1);
      return { cause: error.message, line };
    }
  },

  async forVowpalWabbit(model: Uint8Array) {
    return saveVw(await Learner.load(model));
  },
};

export type Jobs = typeof jobs;
expose(jobs);
