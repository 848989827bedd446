// The race's controls, curves and figures.

import { proxy } from "comlink";
import { findAdapter, type Learned } from "leveret/gpu";
import uPlot from "uplot";
import { Background, messageOf } from "../background";
import { figure, lineChart } from "../chart";
import { checked, element } from "../dom";
import { compact, digits, whole } from "../numbers";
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
let hasLooked = false;
let devices: Device[] = ["cpu"];
let passes: Record<Device, Learned[]> = { cpu: [], gpu: [] };
let race: Background<Race> | undefined;

element("start").onclick = () => (race ? stop("Stopped.") : start());
draw();

/** Looks for a GPU, unless that has been done. */
export function showRace(): void {
  if (hasLooked) return;
  hasLooked = true;
  findAdapter().then((adapter) => {
    if (adapter) devices = ["cpu", "gpu"];
    element("adapter").textContent = adapter ? `WebGPU adapter: ${adapter.name}` : "This browser offers no WebGPU";
    element("absent").hidden = adapter !== undefined;
    element("software").hidden = !adapter?.isSoftware;
    element("race-controls").hidden = false;
    if (adapter?.isSoftware) element("rows").querySelector("input")?.click();
  });
}

function start(): void {
  const own = new Background<Race>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  const rows = Number(checked("rows"));
  race = own;
  passes = { cpu: [], gpu: [] };
  showState("Making the data…");
  draw();
  const report = (device: Device, pass: Learned) => {
    // A pass may have been on its way when its race was stopped.
    if (race !== own) return;
    showState(`Training on the ${device === "cpu" ? "processor" : "GPU"}…`);
    passes[device].push(pass);
    draw();
  };
  own
    .run((train) => train(rows, devices, proxy(report)))
    .then(
      () => stop(outcome(rows)),
      (error) => stop(`The race failed. ${messageOf(error)}`),
    );
}

/** Ending the worker also frees the GPU's memory. */
function stop(message: string): void {
  race?.stop();
  race = undefined;
  showState(message);
}

function showState(message: string): void {
  element("start").textContent = race ? "Stop" : "Start the race";
  element<HTMLFieldSetElement>("rows").disabled = race !== undefined;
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
    DEVICES.map((device) => figure(device, (passes[device.key].length && text(passes[device.key])) || "–"));
  element("speeds").replaceChildren(...figures((run) => compact(speed(run))));
  element("losses").replaceChildren(...figures((run) => run.at(-1)?.loss?.toFixed(4)));
}

/** Rows a second, over all passes but the first, which includes compiling. */
function speed(run: Learned[]): number {
  const timed = run.length > 1 ? run.slice(1) : run;
  return timed.reduce((sum, it) => sum + it.events, 0) / timed.reduce((sum, it) => sum + it.seconds, 0);
}

function outcome(rows: number): string {
  const size = `On ${whole(rows)} rows`;
  if (!devices.includes("gpu")) return `${size}, the processor trained alone.`;
  const ratio = speed(passes.gpu) / speed(passes.cpu);
  if (ratio > 1) return `${size}, WebGPU ran at ${digits(ratio)} times the speed of wasm SIMD.`;
  return `${size}, wasm SIMD ran at ${digits(1 / ratio)} times the speed of WebGPU.`;
}
