// Reads, trains and evaluates, away from the page's thread.

import { expose } from "comlink";
import { Learner, LeveretError } from "leveret";
import { type Detected, detect, type Trained, train } from "leveret/eval";
import { saveVw } from "leveret/vw";
import { excerpt, open } from "./file";
import { sampleLog } from "./sample";

export type Options = Detected["options"];
export type Result = Trained<keyof Options["policies"]> & { seconds: number };

/** A malformed event, with the text of its line. It is returned, since a thrown error would reach the page without that. */
interface Fault {
  cause: string;
  line: string;
}

const jobs = {
  sampleLog,

  /** What kind of log it is. Without `csv`, a table's roles are guessed. */
  async inspect(file: File, csv?: Options["csv"]) {
    return { ...(await detect(await open(file), { csv })), preview: await excerpt(file, 1, 10) };
  },

  async train(file: File, options: Options, report: (bytes: number, events: number) => void): Promise<Result | Fault> {
    const start = performance.now();
    let bytes = 0;
    let reported = 0;
    const log = await open(file, (more) => (bytes += more));
    const onProgress = ({ events }: { events: number }) => {
      if (performance.now() - reported < 100) return;
      reported = performance.now();
      report(bytes, events);
    };
    try {
      const trained = await train(log, { ...options, onProgress });
      return { ...trained, seconds: (performance.now() - start) / 1000 };
    } catch (error) {
      if (!(error instanceof LeveretError && error.line)) throw error;
      return { cause: error.message, line: await excerpt(file, error.line, 1) };
    }
  },

  async forVowpalWabbit(model: Uint8Array) {
    return saveVw(await Learner.load(model));
  },
};

export type Jobs = typeof jobs;
expose(jobs);
