// Compiles only if the package's types say what they should.

import {
  Bandit,
  type Classification,
  Learner,
  LeveretError,
  type Options,
  type Prediction,
  type Ranked,
} from "leveret";
import { Bandit as DefaultBandit } from "leveret/bandit";
import { Dataset } from "leveret/data";
import { evaluate, type Verdict } from "leveret/eval";
import { Net, withNet } from "leveret/net";
import { loadVw, saveVw } from "leveret/vw";

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Predicts<L extends Learner, P> = Same<ReturnType<L["predict"]>, P>;
declare function predicts<P>(): <L extends Learner>(learner: Promise<L>, proof: Predicts<L, P>) => void;
declare const flags: string;
declare const options: Options;

predicts<number>()(Learner.create(), true);
predicts<number>()(Learner.create("--loss_function logistic"), true);
predicts<number>()(Learner.create({ l1: 0.1 }), true);
predicts<Ranked[]>()(Learner.create("-q UA --cb_explore_adf"), true);
predicts<Ranked[]>()(Learner.create({ cb_adf: true, quadratic: ["UA"] }), true);
predicts<Ranked[]>()(Learner.create("--auto"), true);
predicts<Ranked[][]>()(Learner.create("--ccb_explore_adf --cb_type dr"), true);
predicts<Classification>()(Learner.create("--cbify 3"), true);
predicts<Classification>()(Learner.create({ oaa: 3 }), true);
predicts<Prediction>()(Learner.create(flags), true);
predicts<Prediction>()(Learner.create(`${flags} -b 20`), true);
predicts<Prediction>()(Learner.create(options), true);
predicts<Ranked[]>()(loadVw<Ranked[]>(new Uint8Array()), true);

const decision = (await Bandit.create()).choose({ actions: [{ id: "a", price: 3 }] });
decision.action.price satisfies number;
export const sameCalls: Same<Bandit, DefaultBandit> = true;
// @ts-expect-error: only `create` and `load` make a bandit
new DefaultBandit();

// @ts-expect-error: no such option
await Learner.create({ cb_adf: true, epsilom: 0.1 });
// @ts-expect-error: no such loss
await Learner.create({ loss_function: "cubic" });

using learner = await Learner.create("--cb_adf", { wasm: new WebAssembly.Module(new Uint8Array()) });
await learner.learnStream(new Blob([learner.save(), await saveVw(learner)]).stream());
// @ts-expect-error: a number is no event
learner.learn(7);
// @ts-expect-error: actions must be prepared
learner.rank({}, { count: 1 });
// @ts-expect-error: no such code
export const isTimeout = (error: unknown) => error instanceof LeveretError && error.code === "timeout";

using dataset = await Dataset.fromColumns({ town: ["Basel", null] }, { label: new Float32Array(2) });
predicts<Ranked[]>()(
  dataset.train(learner).then((trained) => trained.learner),
  true,
);
// @ts-expect-error: CSV's columns have names
await Dataset.fromCsv("", { label: new Float32Array(2) });

const findings = await evaluate("", { models: { learner, saved: learner.save() }, policies: { a: { cb_adf: true } } });
export const verdict: Verdict | null | undefined = findings.policies[0]?.verdict;
// @ts-expect-error: models have names
await evaluate("", { models: [learner] });

const { net, summary } = await Net.train(dataset, { dims: [2, 8, 1], optimizer: "sgd" }, { validation: "0\t1\t1" });
export const calls: boolean[] = [...net.predict([[0, 1]])].map((score) => score >= summary.evaluation.cutoff);
await Learner.create({ cb_explore_adf: true, net: "64,32" }, withNet());
// @ts-expect-error: no such optimizer
await Net.train("", { optimizer: "newton" });
