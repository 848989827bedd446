// The race's controls, curves and figures.

import { proxy } from "comlink";
import { findAdapter, type Learned } from "leveret/gpu";
import uPlot from "uplot";
import { lineChart } from "../chart";
import { connect } from "../connect";
import { checked, element, figure } from "../dom";
import { compact, digits } from "../numbers";
import type { Device, Race } from "./worker";

const DEVICES = [
  { key: "cpu", label: "Wasm SIMD", colour: "--rival", width: 3 },
  { key: "gpu", label: "WebGPU", colour: "--accent", width: 3, dash: [8, 8] },
] as const;

const byTime = lineChart(element("by-time"), DEVICES, {
  x: "Loss by seconds of training",
  y: compact,
  range: [0, 0.8],
});
const byPass = lineChart(element("by-pass"), DEVICES, { x: "Loss by pass", y: compact, range: [0, 0.8] });
const adapter = await findAdapter();
let passes: Record<Device, Learned[]> = { cpu: [], gpu: [] };
let worker: Worker | undefined;

element("adapter").textContent = adapter ? `WebGPU adapter: ${adapter.name}` : "This browser offers no WebGPU";
element("absent").hidden = adapter !== undefined;
element("software").hidden = !adapter?.isSoftware;
if (adapter?.isSoftware) element("rows").querySelector("input")?.click();
element("start").onclick = () => (worker ? stop("Stopped.") : start());
draw();

function start(): void {
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  passes = { cpu: [], gpu: [] };
  element("start").textContent = "Stop";
  element("outcome").textContent = "Making the data…";
  draw();
  const report = (device: Device, pass: Learned) => {
    element("outcome").textContent = `Training on the ${device === "cpu" ? "processor" : "GPU"}…`;
    passes[device].push(pass);
    draw();
  };
  connect<Race>(worker)(Number(checked("rows")), adapter ? ["cpu", "gpu"] : ["cpu"], proxy(report)).then(
    () => stop(outcome()),
    (error: Error) => stop(`It failed: ${error.message}`),
  );
}

/** Ending the worker also frees the GPU's memory. */
function stop(message: string): void {
  worker?.terminate();
  worker = undefined;
  element("start").textContent = "Start the race";
  element("outcome").textContent = message;
}

function draw(): void {
  const table = (run: Learned[], x: (passes: number) => number): uPlot.AlignedData => [
    run.map((_, at) => x(at + 1)),
    run.map(({ loss }) => loss),
  ];
  const runs = DEVICES.map(({ key }) => passes[key]);
  const seconds = (run: Learned[], passes: number) => run.slice(0, passes).reduce((sum, it) => sum + it.seconds, 0);
  byTime.setData(uPlot.join(runs.map((run) => table(run, (passes) => seconds(run, passes)))));
  byPass.setData(uPlot.join(runs.map((run) => table(run, (passes) => passes))));

  const figures = (text: (run: Learned[]) => string | undefined) =>
    DEVICES.map(({ key, label, colour }) => figure(label, (passes[key].length && text(passes[key])) || "–", colour));
  element("speeds").replaceChildren(...figures((run) => compact(speed(run))));
  element("losses").replaceChildren(...figures((run) => run.at(-1)?.loss?.toFixed(4)));
}

/** Rows a second, over all passes but the first, which includes compiling. */
function speed(run: Learned[]): number {
  const timed = run.length > 1 ? run.slice(1) : run;
  return timed.reduce((sum, it) => sum + it.events, 0) / timed.reduce((sum, it) => sum + it.seconds, 0);
}

function outcome(): string {
  if (!adapter) return "Done, on the processor alone.";
  const ratio = speed(passes.gpu) / speed(passes.cpu);
  if (ratio > 1) return `WebGPU ran at ${digits(ratio)} times the speed of wasm SIMD.`;
  return `Wasm SIMD ran at ${digits(1 / ratio)} times the speed of WebGPU.`;
}
