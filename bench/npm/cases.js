// For bench/speed/matrix.py: answers each line `[flags, folder]` with the seconds that the folder's events take, one
// in each call, as text and as objects, in Node and then in Chromium.

import { copyFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { launch } from "../../tests/npm/support/browser.js";
import { places } from "../../tests/npm/support/places.js";
import { Project } from "../../tests/npm/support/project.js";

const project = new Project();
project.addModules("bench/npm/timed");
const browser = await launch();
const { Node, "a page": Chromium } = await places(project, browser);

for await (const line of createInterface({ input: process.stdin })) {
  const [flags, folder] = JSON.parse(line);
  for (const name of ["data", "values"]) copyFileSync(`${folder}/${name}`, project.path(name));
  const seconds = [];
  for (const call of [Node, Chromium]) {
    await call("timed/measure.js", "load", flags, "data", "values");
    for (const way of ["strings", "objects"]) seconds.push((await call("timed/measure.js", "learn", way)).time / 1000);
  }
  console.log(seconds.join(" "));
}
await browser.close();
