import { after, describe, it } from "node:test";
import { launch } from "./support/browser.js";
import { places } from "./support/places.js";
import { Project } from "./support/project.js";

const project = new Project();
project.addModules("tests/npm/suite");
const { cases } = await project.import("suite/index.js");
const browser = await launch();
const everywhere = await places(project, browser);

describe("the API", () => {
  after(() => browser.close());
  for (const [place, call] of Object.entries(everywhere)) {
    describe(`in ${place}`, () => {
      for (const name of Object.keys(cases)) it(name, () => call("suite/index.js", "run", name));
    });
  }
});
