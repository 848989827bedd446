// Measures the packed package in Node and Chromium, and fails if it misses a target.
// Usage: main.js [speed] [start] [memory] [net]

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { firstLog, launch, serve } from "../../tests/npm/support/browser.js";
import { places } from "../../tests/npm/support/places.js";
import { Project, vowpalWabbit, workload } from "../../tests/npm/support/project.js";

const RUNS = 5;
const EVENTS = 20_000;

const project = new Project();
project.addModules("bench/npm/timed");

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function repeat(count, measure) {
  const results = [];
  while (results.length < count) results.push(await measure());
  return results;
}

function report(title, figure, isMet, target) {
  console.log(`${title.padEnd(44)} ${figure.padEnd(34)} ${isMet ? "meets" : "MISSES"} ${target}`);
  if (!isMet) process.exitCode = 1;
}

/** Calls `measure(name, call, browser)` for Node, then for a page. */
async function inBothPlaces(measure) {
  const browser = await launch();
  const { Node, "a page": Chromium } = await places(project, browser);
  await measure("Node", Node);
  await measure("Chromium", Chromium, browser);
  await browser.close();
}

/** A function that runs Vowpal Wabbit on the news, and returns its time without Python's start-up. */
function nativeVw(flags) {
  const [python, ...vw] = vowpalWabbit();
  const run = (file) => {
    const start = performance.now();
    const { stderr } = spawnSync(python, [...vw, ...flags.split(" "), "-d", project.path(file)], { encoding: "utf8" });
    return { time: performance.now() - start, loss: Number(stderr.match(/^average loss = (.*)/m)[1]) };
  };
  project.write({ empty: "" });
  const startUp = Math.min(...[1, 2, 3].map(() => run("empty").time));
  return () => {
    const { time, loss } = run("news");
    return { time: time - startUp, loss };
  };
}

async function speed() {
  const flags = workload("news", "--flags").trim();
  const seed = randomInt(1e6);
  for (const name of ["news", "news-dsjson"]) {
    project.write({ [name]: workload(name, `--events=${EVENTS}`, `--seed=${seed}`) });
  }
  const vw = nativeVw(flags);
  console.log(`${EVENTS} events of news, seed ${seed}; medians of ${RUNS} rounds, each with native Vowpal Wabbit`);

  await inBothPlaces(async (place, call) => {
    await call("timed/measure.js", "load", flags);
    const rounds = await repeat(RUNS, async () => {
      const round = { vw: vw() };
      for (const way of ["stream", "bytes", "strings", "objects"]) {
        round[way] = await call("timed/measure.js", "learn", way);
      }
      assert.ok(Math.abs(round.stream.loss / round.vw.loss - 1) < 0.02, "the losses differ");
      return round;
    });
    const compare = (way, other, name, least) => {
      const ratio = median(rounds.map((round) => round[other].time / round[way].time));
      const time = median(rounds.map((round) => round[way].time));
      report(
        `${place}: learn from ${way}`,
        `${time.toFixed(0)} ms, ${ratio.toFixed(2)}x ${name}`,
        ratio >= least,
        `${least}x`,
      );
    };
    for (const way of ["stream", "bytes", "strings"]) compare(way, "vw", "Vowpal Wabbit", place === "Node" ? 2 : 4);
    compare("objects", "strings", "strings", 0.5);
    const live = median(await repeat(RUNS, () => call("timed/measure.js", "live")));
    report(`${place}: Bandit, choose and reward`, `${live.toFixed(3)} ms`, live < 0.2, "0.2 ms");
    const time = median(await repeat(RUNS, () => call("timed/measure.js", "rank", 500)));
    report(`${place}: rank 500 prepared actions`, `${time.toFixed(3)} ms`, time < 0.3, "0.3 ms");
  });
}

async function start() {
  project.write({ "start.html": '<!doctype html><script type="module" src="timed/start.js"></script>' });
  const { url } = await serve(project.folder);
  const browser = await launch();
  const starts = {
    Node: () => project.run("node", "timed/start.js"),
    // A context of its own has no compiled code from the run before.
    Chromium: async () => firstLog(await browser.createBrowserContext(), `${url}start.html`),
  };
  for (const [place, measure] of Object.entries(starts)) {
    const time = median((await repeat(2 * RUNS + 1, measure)).map(Number));
    report(`${place}: from arrival to first prediction`, `${time.toFixed(1)} ms`, time <= 20, "20 ms");
  }
  await browser.close();
}

async function residentMegabytes(browser) {
  if (!browser) return process.memoryUsage.rss() / 2 ** 20;
  const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return Math.max(...project.run("ps", "-o", "rss=", "-p", renderers.join()).trim().split(/\s+/)) / 2 ** 10;
}

/** Memory rises and falls with each collection, so the peaks of the two halves of the work are compared. */
function memory() {
  const STEPS = 40;
  return inBothPlaces(async (place, call, browser) => {
    for (const [work, count] of Object.entries({ calls: 1_000_000, learners: 10_000 })) {
      const sizes = await repeat(STEPS, async () => {
        await call("timed/churn.js", work, count / STEPS);
        return residentMegabytes(browser);
      });
      const early = Math.max(...sizes.slice(0, STEPS / 2));
      const late = Math.max(...sizes.slice(STEPS / 2));
      const figure = `peak ${early.toFixed(0)} MB, then ${late.toFixed(0)} MB`;
      report(`${place}: memory over ${count} ${work}`, figure, late <= 1.25 * early, "1.25x");
    }
  });
}

function net() {
  return inBothPlaces(async (place, call) => {
    const runs = await repeat(3, () => call("timed/net.js", "measure"));
    const medianOf = (figure) => median(runs.map((run) => run[figure]));
    const rows = medianOf("rowsPerSecond").toFixed(0);
    const alone = medianOf("microsecondsAlone").toFixed(1);
    const many = medianOf("microsecondsAmongMany").toFixed(1);
    console.log(`${place}: the net trains ${rows} rows a second, and scores one in ${alone} µs, or ${many} among many`);
  });
}

const parts = { start, memory, net, speed };
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[part]();
