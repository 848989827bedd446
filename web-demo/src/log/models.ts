// The models that a log has taught, with the commands that use them.

import type { Remote } from "comlink";
import type { TrainOptions } from "leveret/eval";
import { element, h } from "../dom";
import type { Jobs, Result } from "./worker";

/** Milliseconds for which a download's bytes are kept. */
const DOWNLOAD_TIME = 60_000;

export function offerModels(
  { models: { auto, linear } }: Result,
  options: TrainOptions,
  jobs: Remote<Jobs>,
  onError: (error: unknown) => void,
): void {
  const button = (label: string, name: string, bytes: () => Promise<BlobPart>) =>
    h("button", { type: "button", onclick: () => download(name, bytes).catch(onError) }, label);
  const buttons = [button("Download the model", "auto.lvr", async () => auto as BlobPart)];
  buttons[0]?.classList.add("primary");
  if (linear) {
    buttons.push(button("Linear, as .lvr", "linear.lvr", async () => linear));
    buttons.push(button("Linear, for Vowpal Wabbit", "linear.model", () => jobs.forVowpalWabbit(linear)));
  }
  element("downloads").replaceChildren(...buttons);
  element("command").textContent = commandFor(options);
}

async function download(name: string, bytes: () => Promise<BlobPart>): Promise<void> {
  const href = URL.createObjectURL(new Blob([await bytes()]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/** A model keeps its table's roles, so the command needs only the log's format and its decimal mark. */
function commandFor({ csv, settings }: TrainOptions): string {
  if (csv) {
    const decimal = csv.decimal ? ` --decimal ${csv.decimal === "," ? "comma" : "point"}` : "";
    return `leveret -t -i auto.lvr -d new.csv${decimal} -p best.csv`;
  }
  const format = String(settings).match(/--(ds)?json/)?.[0];
  return `leveret -t -i auto.lvr -d ${format ? `new.json ${format}` : "new.vw"} -p predictions.txt`;
}
