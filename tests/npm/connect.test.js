// Bandits that are connected to `leveret serve`, in Node and in a page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, serve } from "./support/browser.js";
import { PROGRAM, Project } from "./support/project.js";

const KEY = "the-full-key";
const PAGE_KEY = "the-key-of-pages";
const ACTIONS = ["a", "b", "c"];

const project = new Project({
  "api.js": 'export { Bandit } from "leveret"; export { Bandit as Small } from "leveret/bandit";',
  "index.html": "<!doctype html><title>Shop</title>",
});
const { Bandit, Small } = await project.import("api.js");
const site = await serve(project.folder, { "content-security-policy": "" });
const otherSite = await serve(project.folder, { "content-security-policy": "" });

/** A port below those that the system hands out, so that nothing takes it while the server is away. */
async function quietPort(port = 19_000) {
  const probe = createServer().listen(port, "127.0.0.1");
  const isFree = await once(probe, "listening").then(Boolean, () => false);
  await new Promise((resolve) => probe.close(resolve));
  return isFree ? port : quietPort(port + 1);
}

const port = await quietPort();
const urlOf = (name) => `http://127.0.0.1:${port}/v1/bandits/${name}`;
let server;

async function start() {
  const access = ["--key", KEY, "--page_key", PAGE_KEY, "--origin", site.url];
  const flags = ["serve", "--port", port, "--store", project.path("store"), "--rewards", "sum", ...access];
  server = spawn(PROGRAM, flags, { stdio: ["ignore", "ignore", "pipe"] });
  assert.match(String(await once(server.stderr, "data")), /^listening/);
}

async function kill() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

async function ask(path, request = {}) {
  const headers = { authorization: `Bearer ${KEY}`, connection: "close" };
  return (await fetch(urlOf(path), { ...request, headers })).json();
}

async function until(condition) {
  while (!(await condition())) await sleep(20);
}

await start();
after(kill);

describe("a connected bandit", { timeout: 300_000 }, () => {
  it("learns from what another has chosen and a third rewarded", async () => {
    const chooser = await Bandit.connect(urlOf("shared"), { key: KEY });
    const rewarder = await Small.connect(new URL(urlOf("shared")), { key: KEY });
    const newcomer = await Bandit.connect(`${urlOf("shared")}/`, { key: KEY, refresh: 50 });
    for (let number = 0; number < 300; number++) {
      const likes = ACTIONS[number % 2];
      const { id, action } = chooser.choose({ context: { likes }, actions: ACTIONS });
      assert.equal(rewarder.reward(id, Number(action === likes)), "forwarded");
    }
    await until(() => newcomer.totals.events === 300);
    const [a, b] = newcomer.estimate({ context: { likes: "b" }, actions: ACTIONS });
    assert.ok(b.reward > a.reward + 0.5);
    assert.deepEqual([newcomer.counts.pending, ...chooser.warnings(), ...rewarder.warnings()], [0]);
    for (const bandit of [chooser, rewarder, newcomer]) bandit[Symbol.dispose]();
  });

  it("goes on while the server is away, and loses nothing", async () => {
    const bandit = await Bandit.connect(urlOf("away"), { key: KEY });
    await kill();
    const { id } = bandit.choose({ actions: ACTIONS });
    assert.deepEqual([bandit.reward(id, 1), bandit.reward(id, 2)], ["learned", "learned"]);
    await assert.rejects(bandit.sync(), { code: "unavailable" });
    assert.match(bandit.warnings().join(), /the server cannot be used/);
    await start();
    await until(async () => (await ask("away/report")).reward === 3);
    await until(() => bandit.warnings().length === 0);
    bandit.reward(id, 4);
    bandit[Symbol.dispose]();
    await until(async () => (await ask("away/report")).reward === 7);
  });

  it("sends its events before a script ends, and then lets it end", async () => {
    project.write({
      "script.js": `import { Bandit } from "leveret";
        const bandit = await Bandit.connect("${urlOf("script")}", { key: "${KEY}", clock: () => Date.now() + 1e9 });
        bandit.reward(bandit.choose({ actions: ["a"] }).id, 1);
        bandit.reward("never made", 1);`,
    });
    project.run("node", "script.js");
    assert.equal((await ask("script/report")).reward, 1);
  });

  it("follows the server's settings, and refuses others", async () => {
    const bandit = await Bandit.connect(urlOf("settings"), { key: KEY, rewards: "sum" });
    await ask("settings", { method: "PUT", body: '{ "holdout": 1 }' });
    await bandit.sync();
    assert.ok(bandit.choose({ actions: ACTIONS }).isHoldout);
    assert.throws(() => bandit.reset(), /on its server/);
    bandit[Symbol.dispose]();
    const refusals = [
      [
        { key: KEY, window: 5 },
        { code: "invalid_options", message: "`window` is set by the server, to 600000" },
      ],
      [{ key: KEY, store: "home" }, { code: "invalid_options" }],
      [{ keys: KEY }, { code: "invalid_options" }],
      [{ key: "wrong" }, { code: "unavailable", message: /401: the key is missing or wrong/ }],
    ];
    for (const [options, error] of refusals) await assert.rejects(Bandit.connect(urlOf("settings"), options), error);
    await assert.rejects(Bandit.connect(urlOf("new"), { key: PAGE_KEY }), /no such bandit/);
  });

  it("only fetches models in a page, keeps what it has learned there, and serves no other origin", async (test) => {
    const browser = await launch();
    test.after(() => browser.close());
    const visit = async ({ url }) => {
      const page = await browser.newPage();
      await page.goto(url);
      const play = async (url, key) => {
        const { Bandit } = await import("/node_modules/leveret/dist/bandit.js");
        const bandit = await Bandit.connect(url, { key, store: "home" });
        bandit.reward(bandit.choose({ actions: ["a", "b"] }).id, 1);
        await bandit.sync();
        return bandit.totals.events;
      };
      return page.evaluate(play, urlOf("shared"), PAGE_KEY).finally(() => page.close());
    };
    assert.deepEqual([await visit(site), await visit(site)], [301, 302]);
    assert.equal((await ask("shared/report")).decisions, 300);
    await assert.rejects(visit(otherSite), /bandits\/shared/);
  });
});
