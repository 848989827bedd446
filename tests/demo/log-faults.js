// Logs as people have them. Each gets its result, or advice that the form can follow.

import assert from "node:assert/strict";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { Project } from "../npm/support/project.js";
import { logOf } from "./logs.js";
import { drop, give, train, visit } from "./support.js";

const TABLE = logOf("csv", 900).replace("banner", "action");
const ROWS = TABLE.trimEnd().split("\n");

/** The table with one more column. */
const withColumn = (name, cell, separator = ",") =>
  ROWS.map((row, at) => [...row.split(","), at ? cell(at, row) : name].join(separator)).join("\n");

async function assertJudged(page, events, verdict = "does better") {
  assert.equal(await page.locator("#fault:visible").count(), 0, await page.textContent("#fault"));
  assert.match(await page.textContent("#status"), new RegExp(` ${events.toLocaleString("en")} events`));
  assert.match(await page.textContent("#verdict"), new RegExp(verdict));
}

/** Asserts that a message has no flag, and returns the control that it names in quotes. */
async function advisedControl(page, selector) {
  const message = await page.locator(selector).innerText();
  assert.doesNotMatch(message, /--[a-z]/);
  const control = page.getByLabel(message.match(/“(.*?)”/)[1]);
  assert.ok(await control.isVisible(), message);
  return control;
}

it("ratings get a verdict once the advised box is ticked", () =>
  visit("log", async (page) => {
    await give(
      page,
      "ratings.csv",
      TABLE.replace(/,([01]),0.3333/g, (_, click) => `,${2 + 3 * click},0.3333`),
    );
    await train(page);
    await assertJudged(page, 900, "cannot be trusted");
    await (await advisedControl(page, "#warnings")).check();
    await train(page);
    await assertJudged(page, 900);
  }));

it("a number or a date that could be read in two ways is settled in the form", () =>
  visit("log", async (page) => {
    const incomes = withColumn("income", (at) => `${1 + (at % 11)},140`, "\t").replaceAll("0.3333", "3333e-4");
    await give(page, "incomes.tsv", incomes);
    await train(page);
    await (await advisedControl(page, "#fault")).selectOption(".");
    await train(page);
    await assertJudged(page, 900);
    assert.match(await page.textContent("#command"), /--decimal point/);

    await give(
      page,
      "dates.csv",
      withColumn("day", (at) => `01/${2 + (at % 11)}/2024`),
    );
    await train(page);
    await (await advisedControl(page, "#fault")).selectOption("Day first");
    await train(page);
    await assertJudged(page, 900);
  }));

it("a gzip of several members is read whole, and a damaged one is refused", () =>
  visit("log", async (page) => {
    const member = gzipSync(logOf("vw", 300));
    await give(page, "members.gz", Buffer.concat([member, member, Buffer.alloc(40_000), member, Buffer.alloc(9)]));
    await assertJudged(page, 900);
    await give(page, "cut.gz", member.subarray(0, -20));
    assert.match(await page.innerText("#fault"), /cut short/);
    await give(page, "damaged.gz", Buffer.concat([member.subarray(0, -8), Buffer.alloc(4, 1), member.subarray(-4)]));
    assert.match(await page.innerText("#fault"), /damaged/);
  }));

it("DSJSON whose first line is cut is known, and that line can be skipped", () =>
  visit("log", async (page) => {
    await give(page, "tail.json", logOf("dsjson", 901).slice(30));
    assert.match(await page.textContent("#job-title"), /read as DSJSON/);
    assert.match(await page.innerText("#fault"), /^line 1: /);
    await (await advisedControl(page, "#fault")).check();
    await train(page);
    await assertJudged(page, 900);
  }));

it("a file that is no text says what it is, and none of it is shown", () =>
  visit("log", async (page) => {
    const noise = gzipSync(TABLE).subarray(10);
    const starts = {
      "book.xlsx": ["PK\x03\x04", /Save it as CSV/],
      "log.parquet": ["PAR1", /Parquet/],
      "photo.png": ["\x89PNG\r\n\x1a\n\0", /not a text file/],
    };
    for (const [name, [start, advice]] of Object.entries(starts)) {
      await give(page, name, Buffer.concat([Buffer.from(start, "latin1"), noise]));
      assert.match(await page.innerText("#fault"), advice);
      assert.doesNotMatch(await page.innerText("#job"), /\ufffd/);
    }
  }));

it("a column that was left out stays out after Cancel", () =>
  visit("log", async (page) => {
    await give(page, "log.csv", TABLE);
    await page.evaluate(() => {
      const select = document.querySelector("select[name=plan]");
      select.value = "ignore";
      select.dispatchEvent(new Event("change", { bubbles: true }));
      document.getElementById("cancel").click();
    });
    await page.getByText("Cancelled").waitFor();
    await train(page);
    await assertJudged(page, 900, "");
    assert.doesNotMatch(await page.innerText("#results"), /plan/);
  }));

it("of two files that are dropped, the visitor chooses one", () =>
  visit("log", async (page) => {
    await drop(page, { "monday.vw": logOf("vw", 600), "tuesday.vw": logOf("vw", 900) });
    await page.getByText("one log at a time").waitFor();
    await page.getByRole("button", { name: "tuesday.vw" }).click();
    await page.locator("#results").waitFor();
    await assertJudged(page, 900);
    assert.ok(await page.isHidden("#several"));
  }));

it("the header is found under two title rows, and its line can be given", () =>
  visit("log", async (page) => {
    const names = ROWS[0].split(",");
    const columns = () => page.locator("#columns select").evaluateAll((all) => all.map(({ name }) => name));
    await give(page, "titled.csv", `Banner test,,,,\nVisitor,Visit,Action,Reward,Probability\n${TABLE}`);
    assert.deepEqual(await columns(), names);

    await give(page, "summary.csv", `Action,Reward,Probability,Event,Arm,Item\r\nall,240,1,900,3,3\r\n${TABLE}`);
    await page.getByLabel("Header's line").fill("3");
    await page.getByLabel("Header's line").blur();
    await page.locator("select[name=plan]").waitFor();
    assert.deepEqual(await columns(), names);
    await train(page);
    await assertJudged(page, 900);
  }));

it("a bad cell is shown with its own line, whatever ends the lines", () =>
  visit("log", async (page) => {
    const bad = "pro,3,red,oops,0.3333";
    for (const [name, ending] of Object.entries({ lf: "\n", crlf: "\r\n", cr: "\r" })) {
      await give(page, `${name}.csv`, ["A title", ...ROWS.with(700, bad)].join(ending));
      await train(page);
      const [cause, shown] = await page.locator("#fault > *").allTextContents();
      assert.match(cause, /^line 702: .*oops/, name);
      assert.equal(shown, bad);
    }
  }));

it("a missing role is asked for in the form's words", () =>
  visit("log", async (page) => {
    await give(page, "log.csv", logOf("csv", 900).replace("propensity", "odds"));
    await train(page);
    assert.match(await page.innerText("#fault"), /^Choose the column for “Action taken” and for “Probability”/);
    await page.locator("select[name=banner]").selectOption("Action taken");
    await page.locator("select[name=odds]").selectOption("Probability");
    await train(page);
    await assertJudged(page, 900);
  }));

it("no other kind of bad log is answered with a flag", () =>
  visit("log", async (page) => {
    const logs = {
      "letter.txt": "Dear reader,\nthis is no log.\n",
      "empty.txt": "",
      "narrow.csv": "action,reward\na,1\n",
      "regression.vw": "1 | a b\n0 | c\n",
      "libsvm.txt": "1 1:0.5 2:1\n0 3:1\n",
      "unsure.vw": "shared | a\n0:-1 | x\n| y\n",
      "other.json": '{"name":"a"}\n{"name":"b"}\n',
      "totals.csv": `${TABLE}Total,,,240,\n`,
      "headless.csv": ROWS.slice(1).join("\n"),
    };
    for (const [name, text] of Object.entries(logs)) {
      await give(page, name, text);
      if (await page.isHidden("#fault")) await train(page);
      assert.doesNotMatch(await page.locator("#fault p").first().innerText(), /--[a-z]|^$/, name);
    }
  }));

it("the log of a bandit that fills slots is judged, place by place", () =>
  visit("log", async (page) => {
    const { Bandit } = await new Project({ "api.js": 'export * from "leveret";' }).import("api.js");
    const lines = [];
    const bandit = await Bandit.create({ flags: "-t", seed: 1, log: (line) => lines.push(line) });
    for (let visit = 0; visit < 3000; visit++) {
      const liked = visit % 2 ? "a" : "b";
      const { id, slots } = bandit.choose({ context: { liked }, actions: ["a", "b", "c", "d"], count: 2 });
      for (const [slot, { action }] of slots.entries()) bandit.reward(id, Number(action === liked), { slot });
    }
    await give(page, "slots.json", lines.join("\n"));
    await assertJudged(page, 3000);
    assert.deepEqual(await page.locator("#segment-field option").allTextContents(), ["liked", "slot"]);
  }));
