// What the tests of the store have a tab do.

import { Bandit, Learner } from "leveret";
import { Bandit as SmallBandit } from "leveret/bandit";

const lines = [];
let bandit;

export async function open(store, { now, isSmall, ...options } = {}) {
  if (now) options.clock = () => now;
  const log = (line) => lines.push(JSON.parse(line));
  bandit = await (isSmall ? SmallBandit : Bandit).create({ store, log, ...options });
}

export const call = (method, ...args) => bandit[method](...args);

/** A property of the bandit, or the lines of its log, as they are now. */
export const peek = (name) => (name === "lines" ? lines : bandit[name]);

/** The same after a sync. */
export async function get(name) {
  await bandit.sync();
  return peek(name);
}

export const choose = (likes) => bandit.choose({ context: { likes }, actions: ["music", "sport", "news"] });

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function play(likes, visits) {
  for (let visit = 0; visit < visits; visit++) {
    const { id, action } = choose(likes);
    if (visit % 3) await pause();
    if (bandit.reward(id, Number(action === likes)) !== "learned") throw new Error("a reward was lost");
    if (visit % 7 === 0) await bandit.sync();
  }
}

/** Makes decisions that get no reward, each in a task of its own, and never syncs. */
export async function ignore(visits, likes = "news") {
  for (let visit = 0; visit < visits; visit++) {
    choose(likes);
    await pause();
  }
}

export function rewardAndLeave(id) {
  bandit.reward(id, 1);
  location.reload();
}

export function chooseAndGo(address) {
  sessionStorage.id = choose("news").id;
  location.assign(address);
}

export function rewardOnLeaving(id) {
  addEventListener("pagehide", () => bandit.reward(id, 1));
}

export const isOpen = () => bandit !== undefined;

export const swap = async (flags) => bandit.swap((await Learner.create(flags)).save());

export const rebase = async (flags) => bandit.rebase((await Learner.create(flags)).save());

export async function flags() {
  await bandit.sync();
  return (await Learner.load(bandit.save())).flags;
}

/** Waits, without a sync, until the model has learned from this many events. */
export async function until(events) {
  while (bandit.totals.events < events) await pause(10);
}

/** Makes a decision every moment, without a sync, until the bandit has no warning. Returns how many it made. */
export async function untilWell() {
  let visits = 0;
  for (; bandit.warnings().length > 0; visits++) await ignore(1);
  return visits;
}
