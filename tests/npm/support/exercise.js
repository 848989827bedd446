// A user's module that loads five of the package's `.wasm` files, for the runtimes that must find them by themselves.

/** Its `exercise()` resolves to `EXPECTED`. */
export const EXERCISE = `import { Bandit, Learner } from "leveret";
  import { Bandit as SmallBandit } from "leveret/bandit";
  import { Dataset } from "leveret/data";
  import { withNet } from "leveret/net";
  import { loadVw, saveVw } from "leveret/vw";

  export async function exercise() {
    const bandit = await Bandit.create();
    const { id } = bandit.choose({ context: { town: "Zürich" }, actions: ["a", "b"] });
    const receipt = bandit.reward(id, 1);
    const { totals } = await SmallBandit.load(bandit.save());
    const learner = await loadVw(await saveVw(await Learner.create("-b 5")));
    const dataset = await Dataset.fromLibsvm("1 1:2\\n0 2:1\\n");
    const net = await Learner.create("--cb_explore_adf --net 4", withNet());
    return [receipt, totals.events, learner instanceof Learner, dataset.length, net.flags.includes("--net")].join();
  }`;

export const EXPECTED = "learned,1,true,2,true";
