import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { checkout } from "../npm/support/project.js";
import { logOf, MARKUP } from "./logs.js";
import { checkAccess, numbers, scratch, visit } from "./support.js";

const leveret = (words) =>
  execFileSync(checkout("target/release/leveret"), `${words} --quiet`.split(" "), {
    cwd: scratch(""),
    encoding: "utf8",
  });

async function give(page, name, content) {
  writeFileSync(scratch(name), content);
  await page.setInputFiles("#file", scratch(name));
  await page.locator("#job-title", { hasText: name }).waitFor();
  await page.locator("#busy").waitFor({ state: "hidden" });
}

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: label }).click()]);
  await file.saveAs(scratch(file.suggestedFilename()));
  return file.suggestedFilename();
}

/** Each download predicts on the command line what the command line's own model of that log does. */
async function checkModels(page, input, policies) {
  const labels = {
    "Download the model": policies.auto,
    "Linear, as .lvr": policies.linear,
    "For Vowpal": policies.linear,
  };
  for (const [label, flags] of Object.entries(labels)) {
    const own = label === "For Vowpal" ? "own.model" : "own.lvr";
    leveret(`${flags} ${input} -f ${own}`);
    const [expected, found] = [own, await download(page, label)].map((model) => {
      leveret(`-t -i ${model} ${input} -p predictions`);
      return readFileSync(scratch("predictions"), "utf8");
    });
    assert.ok(new Set(expected.split("\n")).size > 2, "the predictions differ by visitor");
    assert.ok(found === expected, `${label}, of ${input}`);
  }
}

it("the sample gets the verdict `better`, with intervals", () =>
  visit("log", async (page) => {
    await checkAccess(page);
    await page.getByRole("button", { name: "Try the sample" }).press("Enter");
    await page.getByRole("heading", { name: "The model that this log teaches does better" }).waitFor();
    const [auto, , logging, uniform] = await numbers(page, "#estimates h3 + p");
    assert.ok(auto > 0.3 && auto > 1.5 * logging && logging > uniform, `${[auto, logging, uniform]}`);
    await page.click("summary");
    await checkAccess(page);
  }));

it("the models of a VW, a DSJSON and a CSV log load in the command line and predict the same", () =>
  visit("log", async (page) => {
    const listed = { auto: "--auto", linear: "--cb_explore_adf -q UB" };
    await give(page, "log.vw", logOf("vw", 900));
    await checkModels(page, "-d log.vw", listed);
    await give(page, "log.json.gz", gzipSync(logOf("dsjson", 900)));
    await checkModels(page, "-d log.json.gz --dsjson --chain_hash", listed);

    await give(page, "log.csv", Buffer.from(`\ufeff${logOf("csv", 900)}`, "utf16le"));
    await page.getByLabel("banner").selectOption("Action taken");
    await page.getByText(/^3 actions: \w+, \w+, \w+$/).waitFor();
    await page.getByRole("button", { name: "Train" }).click();
    await page.getByRole("heading", { name: "The model that this log teaches does better" }).waitFor();
    const roles = "--action banner --reward click --probability propensity";
    await checkModels(page, `-d log.csv ${roles}`, { auto: "--auto", linear: await page.inputValue("#linear") });
  }));

it("a bad file shows its line and cause, and markup in a name stays text", () =>
  visit("log", async (page) => {
    const line = `0:-1:0.5 |Banner ${MARKUP}:1,5`;
    await give(page, "bad.vw", `${logOf("vw", 2000)}${line}\n`);
    const [cause, shown] = await page.locator("#fault > *").allTextContents();
    assert.match(cause, /^line 10001: .*1,5/);
    assert.equal(shown, line);
    assert.ok((await page.textContent("#preview")).includes(MARKUP));

    const drop = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "<b>dropped.csv"));
        return transfer;
      },
      logOf("csv", 9),
    );
    await page.dispatchEvent("#drop", "drop", { dataTransfer: drop });
    await page.getByLabel(MARKUP).waitFor();
    await page.getByRole("button", { name: "Train" }).click();
    await page.getByText("either an action or a group").waitFor();
    assert.equal(await page.locator("main img, #job b").count(), 0);
    await checkAccess(page);
  }));
