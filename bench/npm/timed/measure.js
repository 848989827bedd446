// What is timed, in Node and in a page. Each function returns milliseconds.

import { Bandit, Learner } from "leveret";

const data = {};

async function read(name) {
  const url = new URL(`../${name}`, import.meta.url);
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

export async function load(flags, log = "news", json = "news-dsjson") {
  const text = (bytes) => new TextDecoder().decode(bytes).trim();
  const bytes = await read(log);
  const objects = text(await read(json))
    .split("\n")
    .map((line) => JSON.parse(line));
  const strings = text(bytes).split(text(bytes).includes("\n\n") ? "\n\n" : "\n");
  Object.assign(data, { flags, bytes, objects, strings });
}

function oneByOne(learner, events) {
  for (const event of events) learner.learn(event);
}

const ways = {
  stream: (learner) => learner.learnStream(data.bytes),
  bytes: (learner) => learner.learn(data.bytes),
  strings: (learner) => oneByOne(learner, data.strings),
  objects: (learner) => oneByOne(learner, data.objects),
};

export async function learn(way) {
  const learner = await Learner.create(data.flags);
  const start = performance.now();
  await ways[way](learner);
  return { time: performance.now() - start, loss: learner.totals.loss };
}

export async function live() {
  const bandit = await Bandit.create();
  const events = data.objects.slice(0, 5000).map(({ c: { _multi, ...context } }) => ({ context, actions: _multi }));
  const start = performance.now();
  for (const [at, event] of events.entries()) bandit.reward(bandit.choose(event).id, -data.objects[at]._label_cost);
  return (performance.now() - start) / events.length;
}

export async function rank(count) {
  const learner = await Learner.create(data.flags);
  learner.learn(data.objects.slice(0, 2000));
  const actions = learner.prepare(data.objects.slice(0, count).map(({ c }) => c._multi[0]));
  const contexts = data.objects.slice(-1000).map(({ c: { User, Visit } }) => ({ User, Visit }));
  const start = performance.now();
  for (const context of contexts) learner.rank(context, actions);
  return (performance.now() - start) / contexts.length;
}
