// From a dropped file to its verdict and models.

import { proxy, type Remote } from "comlink";
import { Background, messageOf } from "../background";
import { element, h } from "../dom";
import { digits, size, whole } from "../numbers";
import { inFormsWords } from "./advice";
import { offerModels } from "./models";
import { showFindings } from "./results";
import * as form from "./settings";
import type { Jobs } from "./worker";

const FORMATS = { vw: "Vowpal Wabbit text", json: "JSON", dsjson: "DSJSON", csv: "a table" };

const picker = element<HTMLInputElement>("file");
const progress = element<HTMLProgressElement>("progress");
const details = element<HTMLDetailsElement>("details");
let background: Background<Jobs> | undefined;
let file: File;

element("sample").onclick = () => inWorker(async (jobs) => open(await jobs.sampleLog(), jobs));
element("browse").onclick = () => picker.click();
picker.onchange = () => {
  openFiles([...(picker.files ?? [])]);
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
  openFiles([...(event.dataTransfer?.files ?? [])]);
};
element("columns").onchange = ({ target }) => {
  form.keepRolesApart(target as HTMLSelectElement);
  inWorker(inspect);
};
element("decimal").onchange = () => inWorker(inspect);
element("header-line").onchange = () => inWorker(findColumns);
element("settings").onsubmit = (event) => {
  event.preventDefault();
  inWorker(train);
};
element("cancel").onclick = () => {
  background?.stop();
  background = undefined;
  setBusy(false);
  say("Cancelled.");
};

/** Several files may be parts of one log or different logs, so the visitor is asked which to read. */
function openFiles(files: File[]): void {
  const [first] = files;
  if (!first) return;
  location.hash = "log";
  const button = (it: File) => h("button", { type: "button", onclick: () => openFiles([it]) }, it.name);
  element("several").hidden = files.length === 1;
  element("files").replaceChildren(...files.map(button));
  if (files.length === 1) inWorker((jobs) => open(first, jobs));
}

/** Each job gets a new worker. Ending the last one cancels it at once, and frees its memory. */
async function inWorker(job: (jobs: Remote<Jobs>) => Promise<unknown>): Promise<void> {
  background?.stop();
  background = new Background(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  element("results").hidden = true;
  element("fault").hidden = true;
  say("");
  setBusy(true);
  await background.run(job).catch((error) => showFault(messageOf(error)));
  setBusy(false);
}

async function open(chosen: File, jobs: Remote<Jobs>): Promise<void> {
  file = chosen;
  element("job").hidden = false;
  element("job-name").textContent = file.name;
  element("job-kind").textContent = size(file.size);
  details.hidden = true;
  form.resetForm(await jobs.preview(file));
  const format = await findColumns(jobs);
  element("job-kind").textContent = `${size(file.size)}, read as ${FORMATS[format]}`;
  details.hidden = false;
  details.open = format === "csv";
  // A table's roles are a guess, and a wrong one would give a wrong verdict.
  if (!details.open) await train(jobs);
}

async function findColumns(jobs: Remote<Jobs>): Promise<keyof typeof FORMATS> {
  const headerLine = form.readHeaderLine();
  const detected = await jobs.inspect(file, { headerLine });
  if (headerLine && detected.format !== "csv") throw new Error(`No table starts on line ${headerLine}.`);
  form.showColumns(detected);
  form.showDetected(detected);
  return detected.format;
}

async function inspect(jobs: Remote<Jobs>): Promise<void> {
  form.showDetected(await jobs.inspect(file, form.readReading()));
}

async function train(jobs: Remote<Jobs>): Promise<void> {
  const own = background;
  const reading = form.readReading();
  const missing = form.missingRoles(reading);
  if (missing) return showFault(missing);
  // The last change of a role may have been cancelled before it was followed up.
  if (reading.csv) await inspect(jobs);

  const options = form.readOptions();
  const report = (bytes: number, events: number) => {
    if (background !== own) return;
    progress.value = bytes / (file.size || 1);
    element("count").textContent = `${whole(events)} events`;
  };
  const result = await jobs.train(file, reading, options, proxy(report));
  if ("cause" in result) return showFault(result.cause, result.line);
  const { findings, seconds } = result;
  // The remedy for a warning is often in the form.
  details.open = findings.warnings.some((warning) => warning !== inFormsWords(warning));
  say(`Learned and judged ${whole(findings.events)} events in ${digits(seconds)} s.`);
  showFindings(findings);
  offerModels(result, options, jobs, (error) => showFault(messageOf(error)));
  element("verdict").focus();
}

function showFault(cause: string, line?: string): void {
  const advice = inFormsWords(cause);
  const canSkip = line && !advice.includes("“") && !element<HTMLInputElement>("skip-malformed").checked;
  element("fault").replaceChildren(
    h("p", {}, advice),
    ...(line ? [h("pre", {}, line)] : []),
    ...(canSkip ? [h("p", {}, "Mend that line, or tick “Skip lines that cannot be read” and train again.")] : []),
  );
  element("job").hidden = false;
  element("fault").hidden = false;
  details.open = true;
  element("fault").scrollIntoView({ block: "nearest" });
}

function setBusy(isBusy: boolean): void {
  element("busy").hidden = !isBusy;
  element("count").textContent = "";
  progress.removeAttribute("value");
}

function say(text: string): void {
  element("status").textContent = text;
}
