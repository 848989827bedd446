// leveret/gpu: on the processor in Node, and on WebGPU in a page and a worker.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch } from "./support/browser.js";
import { places } from "./support/places.js";
import { PROGRAM, Project } from "./support/project.js";

const project = new Project({ "api.js": 'export * from "leveret/gpu";' });
project.addModules("tests/npm/suite");
project.addModules("tests/npm/gpu");
const { cases, gpuCases, CLICKS, FLAGS, train } = await project.import("gpu/cases.js");
const browser = await launch();
const everywhere = await places(project, browser);

describe("leveret/gpu", { timeout: 300_000 }, () => {
  after(() => browser.close());

  for (const [place, call] of Object.entries(everywhere)) {
    const device = place === "Node" || process.env.LEVERET_BROWSER.includes("firefox") ? "cpu" : "gpu";
    describe(`in ${place}, on the ${device}`, () => {
      for (const name of Object.keys({ ...cases, ...(device === "gpu" && gpuCases) }))
        it(name, () => call("gpu/cases.js", "run", name, device));
    });
  }

  it("says when there is no WebGPU, and otherwise takes the processor", async () => {
    const { findAdapter, Trainer } = await project.import("api.js");
    assert.equal(await findAdapter(), undefined);
    await assert.rejects(Trainer.create("", { minibatch: 8, device: "gpu" }), {
      code: "unavailable",
      message: /WebGPU/,
    });
    assert.equal((await Trainer.create("", { minibatch: 8 })).adapter, undefined);
  });

  it("trains on the processor the bytes that the command line does", async () => {
    project.write({ "clicks.vw": CLICKS });
    const flags = `${FLAGS} -d clicks.vw --minibatch 64 --passes 3 --holdout_off -f model.lvr`;
    project.run(PROGRAM, ...flags.split(" "));
    assert.deepEqual((await train("cpu")).model, project.read("model.lvr"));
  });
});
