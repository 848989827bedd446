// From a dropped file to its verdict and models.

import { proxy, type Remote } from "comlink";
import { connect } from "../connect";
import { element, h } from "../dom";
import { digits, size, whole } from "../numbers";
import { showFindings } from "./results";
import { keepRolesApart, readRoles, readSettings, showPolicies, showSettings } from "./settings";
import type { Jobs, Result } from "./worker";

const FORMATS = { vw: "Vowpal Wabbit text", json: "JSON", dsjson: "DSJSON", csv: "a table" };

const picker = element<HTMLInputElement>("file");
const progress = element<HTMLProgressElement>("progress");
const details = element<HTMLDetailsElement>("details");
let worker: Worker | undefined;
let file: File;

element("sample").onclick = () => inWorker(async (jobs) => inspectAndTrain(await jobs.sampleLog(), jobs));
element("browse").onclick = () => picker.click();
picker.onchange = () => {
  openFile(picker.files?.[0]);
  picker.value = "";
};
// The whole page takes the drop, since a near miss would open the file in the demo's place.
document.ondragover = (event) => {
  event.preventDefault();
  element("drop").classList.add("over");
};
document.ondragleave = () => element("drop").classList.remove("over");
document.ondrop = (event) => {
  event.preventDefault();
  element("drop").classList.remove("over");
  location.hash = "log";
  openFile(event.dataTransfer?.files[0]);
};
element("columns").onchange = ({ target }) => {
  keepRolesApart(target as HTMLSelectElement);
  inWorker(async (jobs) => showPolicies(await jobs.inspect(file, readRoles())));
};
element("settings").onsubmit = (event) => {
  event.preventDefault();
  inWorker(train);
};
element("cancel").onclick = () => {
  worker?.terminate();
  setBusy(false);
  say("Cancelled.");
};

function openFile(chosen: File | undefined): void {
  if (chosen) inWorker((jobs) => inspectAndTrain(chosen, jobs));
}

/** Each job gets a new worker. Ending the last one cancels it at once, and frees its memory. */
async function inWorker(job: (jobs: Remote<Jobs>) => Promise<void>): Promise<void> {
  worker?.terminate();
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  element("results").hidden = true;
  element("fault").hidden = true;
  say("");
  setBusy(true);
  await job(connect<Jobs>(worker)).catch((error: Error) => showFault(error.message));
  setBusy(false);
}

async function inspectAndTrain(chosen: File, jobs: Remote<Jobs>): Promise<void> {
  file = chosen;
  element("job").hidden = false;
  element("job-title").textContent = file.name;
  details.hidden = true;
  const { preview, ...detected } = await jobs.inspect(file);
  showSettings(detected, preview);
  element("job-title").append(h("small", {}, ` ${size(file.size)}, read as ${FORMATS[detected.format]}`));
  details.hidden = false;
  details.open = detected.format === "csv";
  // A table's roles are a guess, and a wrong one would give a wrong verdict.
  if (!details.open) await train(jobs);
}

async function train(jobs: Remote<Jobs>): Promise<void> {
  const report = (bytes: number, events: number) => {
    progress.value = bytes / (file.size || 1);
    element("count").textContent = `${whole(events)} events`;
  };
  const result = await jobs.train(file, readSettings(), proxy(report));
  if ("cause" in result) return showFault(result.cause, result.line);
  const { findings, seconds } = result;
  details.open = false;
  say(`Trained and judged two policies on ${whole(findings.events)} events in ${digits(seconds)} s.`);
  showFindings(findings);
  offerModels(result, jobs);
  element("verdict").focus();
}

function offerModels({ models }: Result, jobs: Remote<Jobs>): void {
  const button = (label: string, name: string, bytes: () => BlobPart | Promise<BlobPart>, className = "") => {
    const onclick = async () => {
      try {
        const href = URL.createObjectURL(new Blob([await bytes()]));
        h("a", { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      } catch (error) {
        showFault((error as Error).message);
      }
    };
    return h("button", { type: "button", className, onclick }, label);
  };
  element("downloads").replaceChildren(
    button("Download the model", "auto.lvr", () => models.auto, "primary"),
    button("Linear, as .lvr", "linear.lvr", () => models.linear),
    button("For Vowpal Wabbit", "linear.model", () => jobs.forVowpalWabbit(models.linear)),
  );
}

function showFault(cause: string, line?: string): void {
  element("fault").replaceChildren(h("p", {}, cause), ...(line ? [h("pre", {}, line)] : []));
  element("job").hidden = false;
  element("fault").hidden = false;
}

function setBusy(isBusy: boolean): void {
  element("busy").hidden = !isBusy;
  element("settings").querySelector("button")?.toggleAttribute("disabled", isBusy);
  element("count").textContent = "";
  progress.removeAttribute("value");
}

function say(text: string): void {
  element("status").textContent = text;
}
