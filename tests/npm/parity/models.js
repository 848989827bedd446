// Digests of what the package makes of a log.

import { Learner } from "leveret";
import { Bandit } from "leveret/bandit";
import { merge } from "leveret/merge";
import { loadVw, saveVw } from "leveret/vw";
import { logs, textOf } from "./logs.js";

export async function digest(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}

/** The model after each way of giving the log. */
export async function train(log, flags) {
  const ways = {
    text: (learner) => learner.learn(textOf(log)),
    objects: (learner) => learner.learn(logs[log].map(({ object }) => object)),
    stream: (learner) => learner.learnStream(new Blob([textOf(log)])),
  };
  const digests = {};
  for (const [way, teach] of Object.entries(ways)) {
    const learner = await Learner.create(flags);
    await teach(learner);
    digests[way] = await digest(learner.save());
  }
  return digests;
}

/** Vowpal Wabbit's file after the log, and the `.lvr` after loading that file and learning the log again. */
export async function throughVw(log, flags) {
  const learner = await Learner.create(flags);
  learner.learn(textOf(log));
  const file = await saveVw(learner);
  const resumed = await loadVw(file, flags);
  resumed.learn(textOf(log));
  return [await digest(file), await digest(resumed.save())];
}

/** The average of a model that has learned the log once and one that has learned it twice. */
export async function merged(log, flags) {
  const learner = await Learner.create(flags);
  return digest(await merge([1, 2].map(() => learner.learn(textOf(log)) && learner.save())));
}

/** The action drawn for each event. */
export async function draws(log, flags) {
  const learner = await Learner.create(flags);
  return logs[log].map(({ object }) => learner.predict(object).flat()[0].action);
}

/** The model after a file of DSJSON, given as its bytes and as its parsed lines. */
export async function trainOnDsjson(text, flags) {
  const fromBytes = await Learner.create(flags);
  const fromObjects = await Learner.create(flags);
  fromBytes.learn(new TextEncoder().encode(text));
  for (const line of text.trim().split("\n")) fromObjects.learn(JSON.parse(line));
  return [await digest(fromBytes.save()), await digest(fromObjects.save())];
}

/** The log and the model of the `Bandit` of leveret/bandit, after some visits. */
export async function playDefaultBandit() {
  const lines = [];
  const bandit = await Bandit.create({ seed: 1, clock: () => 0, log: (line) => lines.push(line) });
  for (let visit = 0; visit < 100; visit++) {
    const context = { User: { plan: `plan ${visit % 3}`, age: visit / 77 } };
    const { id, index } = bandit.choose({ context, actions: ["a", "b", { id: "c", price: visit / 3 }] });
    bandit.reward(id, index === visit % 3 ? visit / 99 : 0);
  }
  return { lines, model: await digest(bandit.save()) };
}
