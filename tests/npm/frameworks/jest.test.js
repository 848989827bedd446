// Jest with no configuration, which loads packages by `require` into a realm of its own.

import assert from "node:assert/strict";
import { it } from "node:test";
import { transformSync } from "esbuild";
import { EXERCISE, EXPECTED } from "../support/exercise.js";
import { newProject } from "./project.js";

const project = newProject({
  "exercise.cjs": transformSync(EXERCISE, { format: "cjs" }).code,
  "user.test.cjs": `const { Bandit } = require("leveret");
    const { exercise } = require("./exercise.cjs");
    test("the modules load", async () => expect(await exercise()).toBe("${EXPECTED}"));
    test("a store works from memory", async () => {
      const bandit = await Bandit.create({ store: "banners" });
      expect(bandit.reward(bandit.choose({ actions: ["a", "b"] }).id, 1)).toBe("learned");
      expect(bandit.warnings()).toEqual([expect.stringContaining("from memory")]);
    });`,
});

for (const environment of ["node", "jsdom"]) {
  it(`the package runs in Jest's ${environment} environment`, () => {
    const flags = ["--json", "--no-watchman", "--cacheDirectory=cache", `--env=${environment}`];
    assert.equal(JSON.parse(project.run("node_modules/.bin/jest", ...flags)).numPassedTests, 2);
  });
}
