// Route handlers of Next.js, built for production with no configuration.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { it } from "node:test";
import { EXPECTED } from "../support/exercise.js";
import { newProject } from "./project.js";

process.env.NEXT_TELEMETRY_DISABLED = "1";
const RUNTIMES = ["nodejs", "edge"];

const route = (runtime) => `import { exercise } from "../../exercise.js";
  export const runtime = "${runtime}";
  export const dynamic = "force-dynamic";
  export const GET = async () => new Response(await exercise().catch(String));`;

/** Starts the server for the length of a test, and returns its address. */
function start(project, test) {
  const args = ["node_modules/.bin/next", "start", "--hostname", "127.0.0.1", "--port", "0"];
  const server = spawn("node", args, { cwd: project.folder, stdio: ["ignore", "pipe", "inherit"] });
  test.after(() => server.kill());
  return new Promise((resolve, reject) => {
    let output = "";
    server.on("exit", () => reject(new Error(output)));
    server.stdout.on("data", (text) => {
      output += text;
      if (output.includes("Ready")) resolve(output.match(/http:\/\/[\d.:]+/)[0]);
    });
  });
}

for (const [bundler, flags] of Object.entries({ webpack: [], Turbopack: ["--turbopack"] })) {
  it(`the package runs in Next.js's route handlers, built by ${bundler}`, { timeout: 600_000 }, async (test) => {
    const project = newProject(Object.fromEntries(RUNTIMES.map((name) => [`app/${name}/route.js`, route(name)])));
    project.run("node_modules/.bin/next", "build", ...flags);
    const url = await start(project, test);
    for (const runtime of RUNTIMES) assert.equal(await (await fetch(`${url}/${runtime}`)).text(), EXPECTED, runtime);
  });
}
