import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { PROGRAM } from "../npm/support/project.js";
import { logOf, MARKUP } from "./logs.js";
import { checkAccess, download, drop, give, numbers, scratch, train, visit } from "./support.js";

const leveret = (words) =>
  execFileSync(PROGRAM, `${words} --quiet`.split(" "), {
    cwd: scratch(""),
    encoding: "utf8",
  });

/** Each download predicts on the command line what the command line's own model of that log does. */
async function checkModels(page, input, labels) {
  for (const [label, flags] of Object.entries(labels)) {
    const own = label.includes("Vowpal") ? "own.model" : "own.lvr";
    leveret(`${flags} ${input} -f ${own}`);
    const [expected, found] = [own, await download(page, label)].map((model) => {
      leveret(`-t -i ${model} ${input} -p predictions`);
      return readFileSync(scratch("predictions"), "utf8");
    });
    assert.ok(new Set(expected.split("\n")).size > 2, "the predictions differ by visitor");
    assert.ok(found === expected, `${label}, of ${input}`);
  }
}

/** Runs the command that the page shows on a copy of the log, and returns what it writes. */
async function runShownCommand(page, log) {
  const command = await page.textContent("#command");
  copyFileSync(scratch(log), scratch(command.match(/-d (\S+)/)[1]));
  leveret(command.replace("leveret ", ""));
  return readFileSync(scratch(command.match(/-p (\S+)/)[1]), "utf8");
}

it("the sample gets the verdict `better`, with intervals, a legend, segments and the fields that matter", () =>
  visit("log", async (page) => {
    await checkAccess(page);
    await page.getByRole("button", { name: "Try the sample" }).press("Enter");
    await page.getByRole("heading", { name: "The model that this log teaches does better" }).waitFor();
    const [auto, , logging, uniform] = await numbers(page, "#estimates h3 + p");
    assert.ok(auto > 0.3 && auto > 1.5 * logging && logging > uniform, `${[auto, logging, uniform]}`);
    assert.deepEqual(await page.locator("#legend dt").allTextContents(), [
      "Leveret",
      "Linear",
      "Your policy",
      "Random",
    ]);

    // The log's policy favours money, which is what those who come from a search like.
    assert.equal(await page.inputValue("#segment-field"), "source");
    const gainOf = async (value) => (await numbers(page, `#segments li:has-text('${value}') h3 + p`))[0];
    assert.ok((await gainOf("email")) > (await gainOf("search")));
    await page.selectOption("#segment-field", "device");
    assert.deepEqual((await page.locator("#segments h3").allTextContents()).sort(), ["desktop", "phone"]);
    const fields = await page.locator("#fields span").allTextContents();
    assert.deepEqual(fields.slice(0, 2).sort(), ["source", "the action's topic"]);
    await page.getByText("When source is email, it shows science").waitFor();
    await page.getByText("How it is read").click();
    await checkAccess(page);
  }));

it("the models of a VW, a DSJSON and a CSV log predict the same on the command line, by the command shown", () =>
  visit("log", async (page) => {
    const linear = "--cb_explore_adf -q UB";
    const labels = { "Download the model": "--auto", "Linear, as .lvr": linear, "Linear, for Vowpal": linear };
    await give(page, "log.vw", logOf("vw", 900));
    await checkModels(page, "-d log.vw", labels);
    assert.match(await runShownCommand(page, "log.vw"), /^0:0\.9.*\n\n1:0\.9/);
    await give(page, "log.json.gz", gzipSync(logOf("dsjson", 900)));
    await checkModels(page, "-d log.json.gz --dsjson --chain_hash", labels);
    assert.match(await runShownCommand(page, "log.json.gz"), /^0:0\.9.*\n\n1:0\.9/);

    await give(page, "log.csv", Buffer.from(`\ufeff${logOf("csv", 900)}`, "utf16le"));
    await page.locator("select[name=banner]").selectOption("Action taken");
    await page.getByText(/^3 actions: \w+, \w+, \w+$/).waitFor();
    await train(page);
    await page.getByRole("heading", { name: "The model that this log teaches does better" }).waitFor();
    const input = "-d log.csv --action banner --reward click --probability propensity";
    await checkModels(page, input, { "Download the model": "--auto" });
    assert.match(await runShownCommand(page, "log.csv"), /^line,tag,action.*\n2,,red,0\.9.*\n.*\n.*\n3,,blue,0\.9/);
  }));

it("a bad file shows its line and cause, and markup in a name stays text", () =>
  visit("log", async (page) => {
    const line = `0:-1:0.5 |Banner ${MARKUP}:1,5`;
    await give(page, "bad.vw", `${logOf("vw", 2000)}${line}\n`);
    const [cause, shown] = await page.locator("#fault > *").allTextContents();
    assert.match(cause, /^line 10001: .*1,5/);
    assert.equal(shown, line);
    assert.ok((await page.textContent("#preview")).includes(MARKUP));

    await drop(page, {
      "<b>dropped.csv": logOf("csv", 900).replaceAll("pro,", `${MARKUP},`).replace("banner", "action"),
    });
    await page.getByText("read as a table").waitFor();
    await page.locator("#busy").waitFor({ state: "hidden" });
    await train(page);
    await page.locator("#segments h3", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator("main img, #job b").count(), 0);
    await checkAccess(page);
  }));
